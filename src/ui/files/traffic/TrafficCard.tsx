import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL_COLUMNS, type Pairing, type TrafficChoices } from '../../../scenario/traffic-csv/choices';
import type { TrafficReading } from '../../../scenario/traffic-csv/read-traffic';
import { describeNote } from '../../../text/explain/input';
import { Button } from '../../kit/Button';
import { FieldError, Select } from '../../kit/inputs';
import { useFullText } from '../../state/full-text';
import { ReadingOptions } from './ReadingOptions';
import { TrafficChart } from './TrafficChart';

interface TrafficCardProps {
  reading: TrafficReading;
  choices: TrafficChoices;
  onChange: (choices: TrafficChoices) => void;
}

const NO_OPTION_HELPS = new Set(['traffic-spreadsheet', 'traffic-prometheus', 'traffic-too-long', 'traffic-no-table']);

function Pairings({ reading: { replays, columns, apps, start }, choices, onChange }: TrafficCardProps): ReactNode {
  const { traffic: text } = useFullText().data;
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
          {points && <TrafficChart points={points} start={start} />}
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

export function TrafficCard(props: TrafficCardProps): ReactNode {
  const { reading } = props;
  const t = useFullText();
  const { traffic: text } = t.data;
  const refusal = reading.notes.find(({ severity }) => severity === 'refused');
  return (
    <section aria-label={text.title(reading.file)} className="flex flex-col gap-3 rounded-xl border p-3">
      <h3 className="font-semibold wrap-anywhere">{text.title(reading.file)}</h3>
      <Pairings {...props} />
      <FieldError error={refusal && describeNote(refusal, t)} />
      {!(refusal && NO_OPTION_HELPS.has(refusal.code)) && <ReadingOptions {...props} />}
    </section>
  );
}
