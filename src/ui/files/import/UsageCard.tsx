import type { ReactNode } from 'react';
import { answerFor, type UsageChoices, type UsageReading } from '../../../scenario/cluster-import/usage-choices';
import type { ImportNote } from '../../../scenario/read';
import { describeNoteBody } from '../../../text/explain/input';
import { Button } from '../../kit/Button';
import { Labelled, Select, TextInput } from '../../kit/inputs';
import { useFullText } from '../../state/full-text';

interface UsageCardProps {
  reading: UsageReading;
  notes: ImportNote[];
  choices: UsageChoices;
  onChange: (choices: UsageChoices) => void;
}

const PRESETS = ['peak', 'average'] as const;
/** With more lists than this they are collapsed, so that the report stays visible. */
const MOST_LISTS_OPEN = 2;

function Moment({ notes, choices, onChange }: UsageCardProps): ReactNode {
  const t = useFullText();
  const { usage: text } = t.data;
  const typed = choices.moments?.[0]?.value ?? '';
  const set = (value: string): void => onChange({ ...choices, moments: value ? [{ value }] : [] });
  const question = notes.find(({ code }) => code === 'usage-which-moment');
  return (
    <Labelled text={text.moment} error={question && describeNoteBody(question, t)}>
      {(control) => (
        <div className="flex flex-wrap gap-2">
          <TextInput
            {...control}
            className="max-w-36"
            placeholder="13:00"
            value={typed}
            onChange={({ target }) => set(target.value)}
          />
          {PRESETS.map((preset) => (
            <Button key={preset} aria-pressed={typed === preset} onClick={() => set(preset)}>
              {text.presets[preset]}
            </Button>
          ))}
        </div>
      )}
    </Labelled>
  );
}

function Containers({ reading: { containers }, choices, onChange }: UsageCardProps): ReactNode {
  const { usage: text } = useFullText().data;
  const choose = (app: string, value: string): void =>
    onChange({
      ...choices,
      containers: [...(choices.containers ?? []).filter((each) => each.app !== app), { app, value }],
    });
  return (
    <details open={containers.length <= MOST_LISTS_OPEN}>
      <summary className="text-muted">{text.containers}</summary>
      <div className="grid gap-3 pt-2 sm:grid-cols-2">
        {containers.map(({ app, names, serving }) => (
          <Select
            key={app}
            text={{ label: app, help: '' }}
            options={names}
            value={names.find((name) => name === answerFor(app, choices.containers)) ?? serving}
            onChange={(name) => choose(app, name)}
          />
        ))}
      </div>
    </details>
  );
}

/** Asks for the usage figures that `kubectl top` and the manifests do not give. */
export function UsageCard(props: UsageCardProps): ReactNode {
  const { usage: text } = useFullText().data;
  const { varying, containers } = props.reading;
  if (varying.length + containers.length === 0) return null;
  return (
    <section aria-label={text.title} className="flex flex-col gap-3 rounded-xl border p-3">
      {varying.length > 0 && <Moment {...props} />}
      {containers.length > 0 && <Containers {...props} />}
    </section>
  );
}
