import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  ALL_COLUMNS,
  DATE_ORDERS,
  DECIMAL_MARKS,
  RATE_PERIODS,
  TIME_UNITS,
  type Pairing,
  type TrafficChoices,
} from '../../../scenario/traffic-csv/choices';
import type { TrafficReading } from '../../../scenario/traffic-csv/read-traffic';
import { describeNote } from '../../../text/explain/input';
import type { Knob } from '../../../text/knob';
import { Button } from '../../kit/Button';
import { FieldError, Select } from '../../kit/inputs';
import { useText } from '../../state/text';
import { TrafficChart } from './TrafficChart';

interface TrafficCardProps {
  reading: TrafficReading;
  choices: TrafficChoices;
  onChange: (choices: TrafficChoices) => void;
}

/** Notes whose answer is one of the options about reading. */
const ASKS_HOW = new Set(['traffic-which-dates', 'traffic-which-decimal', 'traffic-in-seconds']);

function Pairings({ reading: { replays, columns, apps }, choices, onChange }: TrafficCardProps): ReactNode {
  const { traffic: text } = useText().data;
  const pairings = replays.map(({ column, app }): Pairing => ({ column, app }));
  const set = (changed: Pairing[]): void => onChange({ ...choices, pairings: changed });
  const open = (value: string | undefined): { value: string; label: string }[] =>
    value === undefined ? [{ value: '', label: text.choose }] : [];
  const sum =
    columns.length > 1 && !columns.includes(ALL_COLUMNS) ? [{ value: ALL_COLUMNS, label: text.allColumns }] : [];
  const spareApp = apps.find((app) => !pairings.some((pairing) => pairing.app === app));
  return (
    <>
      {replays.map(({ column, app, points }, index) => (
        <div key={index} className="flex flex-col gap-2">
          <div className="flex items-end gap-3">
            <div className="grid flex-1 grid-cols-2 gap-3">
              <Select
                text={text.column}
                options={[...open(column), ...columns, ...sum]}
                value={column ?? ''}
                onChange={(chosen) => set(pairings.with(index, { app, column: chosen }))}
              />
              <Select
                text={text.app}
                options={[...open(app), ...apps]}
                value={app ?? ''}
                onChange={(chosen) => set(pairings.with(index, { column, app: chosen }))}
              />
            </div>
            {replays.length > 1 && (
              <Button
                variant="ghost"
                icon={X}
                aria-label={text.remove}
                onClick={() => set(pairings.toSpliced(index, 1))}
              />
            )}
          </div>
          {points && <TrafficChart points={points} />}
        </div>
      ))}
      {spareApp && columns.length > replays.length && replays.every(({ app, points }) => app && points) && (
        <Button size="small" icon={Plus} className="self-start" onClick={() => set([...pairings, { app: spareApp }])}>
          {text.another}
        </Button>
      )}
    </>
  );
}

interface OverrideProps<Value extends string> {
  text: Knob;
  values: readonly Value[];
  labels: Record<Value, string>;
  value: Value | undefined;
  onChange: (value: Value | undefined) => void;
}

function Override<Value extends string>({ text, values, labels, value, onChange }: OverrideProps<Value>): ReactNode {
  const { automatic } = useText().data.traffic;
  const options = [{ value: '', label: automatic }, ...values.map((each) => ({ value: each, label: labels[each] }))];
  return (
    <Select
      text={text}
      options={options}
      value={value ?? ''}
      onChange={(chosen) => onChange(values.find((each) => each === chosen))}
    />
  );
}

export function TrafficCard(props: TrafficCardProps): ReactNode {
  const { reading, choices, onChange } = props;
  const t = useText();
  const { traffic: text } = t.data;
  const refusal = reading.notes.find(({ severity }) => severity === 'refused');
  const set = (changed: TrafficChoices): void => onChange({ ...choices, ...changed });
  const { per, dates, decimal, timeUnit } = choices;
  return (
    <section aria-label={text.title(reading.file)} className="flex flex-col gap-3 rounded-xl border p-3">
      <h3 className="font-semibold wrap-anywhere">{text.title(reading.file)}</h3>
      <Pairings {...props} />
      <FieldError error={refusal && describeNote(refusal, t)} />
      <details
        open={Boolean(per ?? dates ?? decimal ?? timeUnit) || reading.notes.some(({ code }) => ASKS_HOW.has(code))}
      >
        <summary className="text-muted">{text.reading}</summary>
        <div className="grid gap-3 pt-2 sm:grid-cols-2 md:grid-cols-4">
          <Override
            text={text.per}
            values={RATE_PERIODS}
            labels={text.periods}
            value={per}
            onChange={(chosen) => set({ per: chosen })}
          />
          <Override
            text={text.dates}
            values={DATE_ORDERS}
            labels={text.dateOrders}
            value={dates}
            onChange={(chosen) => set({ dates: chosen })}
          />
          <Override
            text={text.decimal}
            values={DECIMAL_MARKS}
            labels={text.decimalMarks}
            value={decimal}
            onChange={(chosen) => set({ decimal: chosen })}
          />
          <Override
            text={text.timeUnit}
            values={TIME_UNITS}
            labels={text.timeUnits}
            value={timeUnit}
            onChange={(chosen) => set({ timeUnit: chosen })}
          />
        </div>
      </details>
    </section>
  );
}
