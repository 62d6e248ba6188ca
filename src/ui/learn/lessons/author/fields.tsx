import { clsx } from 'clsx';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { canBeSolution, isSameAction } from '../../../../scenario/lesson/author';
import { describeChange } from '../../../../text/explain/explain';
import { describeGoal, describeSeries } from '../../../../text/explain/lessons';
import { formatClock } from '../../../../text/format';
import type { Knob } from '../../../../text/knob';
import { Button, IconButton } from '../../../kit/Button';
import { Checkbox, FieldError, INPUT_STYLE, Labelled, Select, TextInput } from '../../../kit/inputs';
import { usePlayground } from '../../../state/store';
import { useFullText } from '../../../state/full-text';
import {
  actionsBefore,
  isSolution,
  keptGoalsOf,
  taskOf,
  noteAt,
  type Draft,
  type DraftErrors,
  type NoteDraft,
} from './draft';

const PREDICTABLE = /^(nodes|pendingPods$|replicas|readyPods|servedPercent|cpuRequested\/|memoryRequested\/)/;

const MOST_TASKS = 20;

export interface FieldsProps {
  draft: Draft;
  errors: DraftErrors;
  onChange: (change: Partial<Draft>) => void;
}

interface TypedProps {
  text: Knob;
  value: string;
  error?: string;
  /** If set, renders a text area. */
  rows?: number;
  onChange: (value: string) => void;
}

export function Typed({ text, value, error, rows, onChange }: TypedProps): ReactNode {
  const input = { value, onChange: ({ target }: { target: { value: string } }) => onChange(target.value) };
  return (
    <Labelled text={text} error={error}>
      {(control) =>
        rows === undefined ? (
          <TextInput {...control} {...input} />
        ) : (
          <textarea {...control} {...input} rows={rows} className={clsx(INPUT_STYLE, 'h-auto py-1.5')} />
        )
      }
    </Labelled>
  );
}

function NoteRow({
  draft,
  errors,
  onChange,
  note,
  index,
}: FieldsProps & { note: NoteDraft; index: number }): ReactNode {
  const t = useFullText();
  const { author: text } = t.lessons;
  const { view, series, scenario } = usePlayground.getState();
  const task = taskOf(note, draft, scenario.timeline);
  const edit = (change: Partial<NoteDraft>): void =>
    onChange({ notes: draft.notes.with(index, { ...note, ...change }) });
  const nothing = { value: '', label: text.nothing };
  const places = [
    nothing,
    ...(view?.workloads ?? []).map(({ app }) => ({ value: `workload/${app}`, label: app })),
    ...(view?.pools ?? []).map(({ name }) => ({ value: `pool/${name}`, label: name })),
    ...Object.entries(text.places).map(([value, label]) => ({ value, label })),
  ];
  const predictable = Object.keys(series).filter((name) => PREDICTABLE.test(name));
  return (
    <fieldset
      data-note
      aria-label={text.note(index + 1)}
      className="relative flex min-w-0 flex-col gap-2 rounded-xl border p-3"
    >
      <div className="grid gap-2 pr-6 sm:grid-cols-[7rem_1fr_1fr]">
        <Typed text={text.at} value={note.at} error={errors[`notes.${index}.at`]} onChange={(at) => edit({ at })} />
        <Select text={text.point} options={places} value={note.point} onChange={(point) => edit({ point })} />
        {draft.kind === 'lesson' && (
          <Select
            text={text.watch}
            options={[nothing, ...predictable.map((value) => ({ value, label: describeSeries(value, t) }))]}
            value={note.watch}
            error={errors[`notes.${index}.watch`]}
            onChange={(watch) => edit({ watch })}
          />
        )}
      </div>
      {draft.kind === 'lesson' && (
        <>
          <Typed
            rows={1}
            text={text.say}
            value={note.say ?? ''}
            error={errors[`notes.${index}.say`]}
            onChange={(say) => edit({ say })}
          />
          {actionsBefore(note, draft, scenario.timeline)
            .slice(0, MOST_TASKS)
            .map((action, position) => (
              <Checkbox
                key={position}
                text={{ label: text.asTask(formatClock(action.at), describeChange(action, t)) }}
                checked={task.includes(action)}
                onChange={(checked) =>
                  edit({ task: checked ? [...task, action] : task.filter((other) => other !== action) })
                }
              />
            ))}
          {task.length > 0 && (
            <Typed
              text={text.ask}
              value={note.ask ?? ''}
              error={errors[`notes.${index}.ask`]}
              onChange={(ask) => edit({ ask })}
            />
          )}
          {(note.kept?.predict ?? note.kept?.trials ?? note.kept?.check) && (
            <p className="text-xs text-muted">{text.keptStep}</p>
          )}
        </>
      )}
      <Typed
        rows={2}
        text={text.text}
        value={note.text}
        error={errors[`notes.${index}.text`]}
        onChange={(typed) => edit({ text: typed })}
      />
      <IconButton
        size="small"
        icon={X}
        label={text.removeNote(index + 1)}
        className="absolute top-2 right-2"
        onClick={() => onChange({ notes: draft.notes.toSpliced(index, 1) })}
      />
    </fieldset>
  );
}

export function NoteFields(props: FieldsProps): ReactNode {
  const { draft, errors, onChange } = props;
  const { author: text } = useFullText().lessons;
  const add = (): void => onChange({ notes: [...draft.notes, noteAt(usePlayground.getState().time)] });
  return (
    <div className="flex flex-col gap-2">
      <h3 className="font-semibold">{text.notes}</h3>
      {draft.notes.map((note, index) => (
        <NoteRow key={index} {...props} note={note} index={index} />
      ))}
      <FieldError error={errors.notes} />
      <div className="flex items-center gap-3">
        <Button icon={Plus} onClick={add}>
          {text.addNote}
        </Button>
        <p className="text-xs text-muted">{text.draftKept}</p>
      </div>
    </div>
  );
}

function SolutionFields({ draft, errors, onChange }: FieldsProps): ReactNode {
  const t = useFullText();
  const { author: text } = t.lessons;
  const actions = usePlayground(({ scenario }) => scenario.timeline).filter((action) =>
    canBeSolution(action, draft.keptChallenge),
  );
  if (actions.length === 0) return <p className="text-xs text-muted">{text.noSolution}</p>;
  return (
    <fieldset className="flex min-w-0 flex-col gap-1">
      <legend className="font-semibold">{text.solution}</legend>
      <p className="mb-1 text-xs text-muted">{text.solutionHelp}</p>
      {actions.map((action, index) => {
        const others = draft.inProblem.filter((other) => !isSameAction(action, other));
        return (
          <Checkbox
            key={index}
            text={{ label: `${formatClock(action.at)} ${describeChange(action, t)}` }}
            checked={isSolution(action, draft)}
            onChange={(checked) => onChange({ inProblem: checked ? others : [...others, action] })}
          />
        );
      })}
      <div className="mt-2">
        <Typed
          rows={2}
          text={text.explain}
          value={draft.explain}
          error={errors.explain}
          onChange={(explain) => onChange({ explain })}
        />
      </div>
    </fieldset>
  );
}

export function ChallengeFields(props: FieldsProps): ReactNode {
  const { draft, errors, onChange } = props;
  const t = useFullText();
  const { author: text } = t.lessons;
  return (
    <>
      <div className="grid grid-cols-2 gap-2 sm:grid-cols-5">
        {(['served', 'latencyMs', 'cost', 'from', 'end'] as const).map((field) => (
          <Typed
            key={field}
            text={text[field]}
            value={draft[field]}
            error={errors[field]}
            onChange={(value) => onChange({ [field]: value })}
          />
        ))}
      </div>
      {keptGoalsOf(draft).map((goal, index) => (
        <p key={index} className="text-xs text-muted">
          {text.keptGoal(describeGoal(goal, t))}
        </p>
      ))}
      <Typed
        text={text.pagedAt}
        value={draft.pagedAt ?? ''}
        error={errors.pagedAt}
        onChange={(pagedAt) => onChange({ pagedAt })}
      />
      <Checkbox text={text.lockPools} checked={draft.lockPools} onChange={(lockPools) => onChange({ lockPools })} />
      <SolutionFields {...props} />
      <Typed
        rows={3}
        text={text.hints}
        value={draft.hints}
        error={errors.hints}
        onChange={(hints) => onChange({ hints })}
      />
    </>
  );
}
