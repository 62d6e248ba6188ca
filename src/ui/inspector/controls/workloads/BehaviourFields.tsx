import type { ReactNode } from 'react';
import { useField } from '../../../kit/form/context';
import { parseNumber, textOf } from '../../../kit/form/draft';
import { NumberField, SelectField, SwitchField, TextField, TypedField, WordsField } from '../../../kit/form/fields';
import { Disclosure, Group, RecordField, Row } from '../../../kit/form/groups';
import { useFullText } from '../../../state/full-text';
import { useCallsText } from '../use-calls-text';
import { AppMetricFields } from './AppMetricFields';

/** A bare number in a field marked `%` means percent, not a fraction. */
function parsePercent(typed: string): unknown {
  const parsed = parseNumber(typed);
  return typeof parsed === 'number' ? `${parsed}%` : parsed;
}

const formatShare = (share: unknown): string =>
  typeof share === 'number' ? String(Number((share * 100).toFixed(6))) : textOf(share).replace(/%$/, '');

interface BehaviourProps {
  containers: string[];
  /** The init containers that keep running. */
  sidecars: string[];
  isNew: boolean;
  isJob: boolean;
  poolNames: string[];
}

/** In the scope of an AppSpec. A running app's load is set on its card. */
export function BehaviourFields({ containers, sidecars, isNew, isJob, poolNames }: BehaviourProps): ReactNode {
  const { behaviour: text, form } = useFullText().controls;
  const { app: caps, noLimit } = useCallsText();
  const startup = textOf(useField('startup').value);
  const isQueue = useField('queue').value === true;
  const chosen = textOf(useField('container').value);
  const serving = containers.includes(chosen) ? chosen : containers[0];
  const otherContainers = [...new Set([...containers, ...sidecars])].filter((name) => name !== serving);
  return (
    <>
      {containers.length > 1 && (
        <SelectField at="container" text={text.serving} options={containers} absent={serving} />
      )}
      <Row>
        {isNew && <NumberField at="load" text={text.load} placeholder="0" />}
        <TextField at="cpuPerRequest" text={text.cpuPerRequest} placeholder="0ms" />
        <TextField at="idleCpu" text={text.idleCpu} placeholder="0" />
        <TypedField at="noise" text={text.noise} placeholder="0" parse={parsePercent} format={formatShare} />
      </Row>
      <Row>
        <TextField at="memory" text={text.memory} placeholder="0" />
        <TextField at="memoryPerRequest" text={text.memoryPerRequest} placeholder="0" />
        <TextField at="leak" text={text.leak} placeholder="0" />
      </Row>
      {!isJob && (
        <Row>
          <TextField at="waitPerRequest" text={caps.waitPerRequest} placeholder="0ms" />
          <NumberField at="concurrency" text={caps.concurrency} placeholder={noLimit} />
          <TextField at="maxCpu" text={caps.maxCpu} placeholder={noLimit} />
          <TextField at="connectionAge" text={caps.connectionAge} placeholder="0s" />
        </Row>
      )}
      <Row>
        <NumberField at="startup" text={text.startup} placeholder="0s" />
        <TextField at="startupCpu" text={text.startupCpu} placeholder="0" />
        <NumberField at="warmup" text={text.warmup} placeholder={startup || '0s'} />
        <NumberField at="shutdown" text={text.shutdown} placeholder="5s" />
      </Row>
      {isJob && <NumberField at="runtime" text={text.runtime} placeholder="5m" />}
      <SwitchField at="queue" text={text.queue} />
      {isQueue && <NumberField at="partitions" text={text.partitions} placeholder={form.notSet} />}
      {otherContainers.map((name) => (
        <Group key={name} text={text.container(name)}>
          <Row>
            <TextField at={['containers', name, 'idleCpu']} text={text.containerCpu} placeholder="0" />
            <TextField at={['containers', name, 'memory']} text={text.containerMemory} placeholder="0" />
          </Row>
        </Group>
      ))}
      <AppMetricFields />
      <Disclosure label={form.advanced}>
        <RecordField at="metricPerRps" text={text.metricPerRps} parse={parseNumber} />
        <WordsField at="startOn" text={text.startOn} suggestions={poolNames} />
      </Disclosure>
    </>
  );
}
