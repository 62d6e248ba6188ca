import type { ReactNode } from 'react';
import { METRIC_SOURCES } from '../../../../scenario/app-spec';
import { useField } from '../../../kit/form/context';
import { TextField } from '../../../kit/form/fields';
import { ListField, Row } from '../../../kit/form/groups';
import { Select } from '../../../kit/inputs';
import { useCallsText } from '../use-calls-text';
import { ShapeFields } from './LoadEditor';

const SUGGESTED_NAMES = ['requests_per_second', 'queue_length'];
const FIRST_VALUE = 100;

function Metric(): ReactNode {
  const { metrics: text } = useCallsText();
  const { value, set } = useField('to');
  const source = METRIC_SOURCES.find((name) => name === value) ?? 'own';
  return (
    <>
      <Row>
        <TextField at="name" text={text.name} suggestions={SUGGESTED_NAMES} />
        <Select
          text={text.source}
          options={[...METRIC_SOURCES, 'own' as const].map((name) => ({ value: name, label: text.sources[name] }))}
          value={source}
          onChange={(chosen) => set(chosen === 'own' ? FIRST_VALUE : chosen)}
        />
      </Row>
      {source === 'own' && <ShapeFields rate={FIRST_VALUE} words={text.shapeWords} />}
    </>
  );
}

/** In the scope of an app's draft. */
export function AppMetricFields(): ReactNode {
  return (
    <ListField at="metrics" text={useCallsText().metrics.list} newItem={{ to: 'inFlight' }}>
      <Metric />
    </ListField>
  );
}
