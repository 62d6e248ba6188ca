import type { ReactNode } from 'react';
import { fieldsAt, isFields } from '../../../../kube/schema/plain-data';
import type { Load } from '../../../../scenario/app-spec';
import type { Catalog } from '../../../../text/catalog';
import { FormDialog } from '../../../kit/form/FormDialog';
import { useField } from '../../../kit/form/context';
import { NumberField, SwitchField } from '../../../kit/form/fields';
import { ListField, Row } from '../../../kit/form/groups';
import { checkedChange } from '../../../kit/form/submit-result';
import { FieldError, Select } from '../../../kit/inputs';
import { useFullText } from '../../../state/full-text';

/** So that an idle app's shapes are not flat. */
const SMALLEST_BASE = 10;

const SHAPES = ['steady', 'wave', 'daily', 'points'] as const;

/** For the load shape at `to`. `words` replace the labels that speak of a rate. */
export function ShapeFields({
  rate,
  words,
}: {
  rate: number;
  words?: Partial<Catalog['controls']['load']>;
}): ReactNode {
  const text = { ...useFullText().controls.load, ...words };
  const { value, set, ownError } = useField('to');
  const shape = SHAPES.find((name) => isFields(value) && name in value) ?? 'steady';
  const base = rate >= 1 ? Math.round(rate) : SMALLEST_BASE;
  const starts: Record<string, unknown> = {
    steady: rate,
    wave: { wave: { min: base, max: 3 * base, period: '30m' } },
    daily: { daily: { min: base, max: 4 * base } },
    points: { points: [['0s', rate]] },
  };
  const options = SHAPES.map((name) => ({ value: name, label: text.shapes[name] }));
  return (
    <>
      <Select text={text.shape} options={options} value={shape} onChange={(chosen) => set(starts[chosen])} />
      {shape === 'steady' ? <NumberField at="to" text={text.rate} /> : <FieldError error={ownError} />}
      {(shape === 'wave' || shape === 'daily') && (
        <Row>
          <NumberField at={`to.${shape}.min`} text={text.min} />
          <NumberField at={`to.${shape}.max`} text={text.max} />
          {shape === 'wave' && <NumberField at="to.wave.period" text={text.period} />}
          {shape === 'daily' && <NumberField at="to.daily.peakAt" text={text.peakAt} placeholder="14h" />}
        </Row>
      )}
      {shape === 'points' && (
        <>
          <ListField at="to.points" text={text.points} newItem={['10m', rate]}>
            <Row>
              <NumberField at={[0]} text={text.pointTime} />
              <NumberField at={[1]} text={text.pointRate} />
            </Row>
          </ListField>
          <SwitchField at="to.repeat" text={text.repeat} />
        </>
      )}
    </>
  );
}

/** With more points than this, the form starts from the current rate instead of the recorded traffic. */
const MOST_EDITED_POINTS = 48;

export function LoadEditor({ app, load, rate }: { app: string; load: Load | undefined; rate: number }): ReactNode {
  const t = useFullText();
  const { load: text } = t.controls;
  const isEditable = typeof load === 'object' && !('points' in load && load.points.length > MOST_EDITED_POINTS);
  return (
    <FormDialog
      title={t.controls.form.forApp(text.label, app)}
      description={text.help}
      initial={{ to: isEditable ? load : rate }}
      build={(draft) => checkedChange('load', { app, ...fieldsAt(draft) }, t)}
    >
      <ShapeFields rate={rate} />
      <Row>
        <NumberField at="over" text={text.over} placeholder="0s" />
        <NumberField at="for" text={text.for} placeholder={t.controls.form.forGood} />
      </Row>
    </FormDialog>
  );
}
