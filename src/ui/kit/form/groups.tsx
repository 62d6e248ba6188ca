import { Plus, X } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { isFields, isSame } from '../../../kube/schema/plain-data';
import type { Knob } from '../../../text/knob';
import { useFullText } from '../../state/full-text';
import { Button } from '../Button';
import { FieldError, TextInput } from '../inputs';
import { Scope, useField } from './context';
import { halfWidth, listOf, textOf } from './draft';
import type { FieldProps } from './fields';

/** Fields side by side, as many as fit. */
export function Row({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid grid-cols-[repeat(auto-fit,minmax(8.5rem,1fr))] gap-3">{children}</div>;
}

interface GroupProps {
  text: Knob;
  error?: string;
  onAdd?: () => void;
  children: ReactNode;
}

export function Group({ text, error, onAdd, children }: GroupProps): ReactNode {
  const { form } = useFullText().controls;
  const id = useId();
  return (
    <fieldset aria-labelledby={id} className="flex min-w-0 flex-col gap-2.5">
      <div className="flex items-start justify-between gap-3">
        <div>
          <p id={id} className="font-semibold">
            {text.label}
          </p>
          <p className="text-xs text-muted">{text.help}</p>
        </div>
        {onAdd && (
          <Button size="small" icon={Plus} aria-label={form.addTo(text.label)} onClick={onAdd}>
            {form.add}
          </Button>
        )}
      </div>
      {children}
      <FieldError error={error} />
    </fieldset>
  );
}

function RemoveButton({ from, index, onClick }: { from: Knob; index: number; onClick: () => void }): ReactNode {
  const label = useFullText().controls.form.removeFrom(from.label, index + 1);
  return (
    <Button
      variant="ghost"
      size="small"
      icon={X}
      aria-label={label}
      onClick={({ currentTarget }) => {
        // The focused button is about to be removed, so focus moves to the group's Add button.
        currentTarget.closest('fieldset')?.querySelector('button')?.focus();
        onClick();
      }}
    />
  );
}

interface ListFieldProps extends FieldProps {
  newItem: unknown;
  /** Shown above the items, such as suggestions. */
  lead?: ReactNode;
  /** The fields of one item. */
  children: ReactNode;
}

export function ListField({ at, text, newItem, lead, children }: ListFieldProps): ReactNode {
  const { value, set, ownError } = useField(at);
  const items = listOf(value);
  const remove = (index: number): void => set(items.length > 1 ? items.toSpliced(index, 1) : undefined);
  return (
    <Group text={text} error={ownError} onAdd={() => set([...items, newItem])}>
      {lead}
      <Scope at={at}>
        {items.map((_, index) => (
          <div key={index} className="flex items-start gap-1 rounded-xl border bg-canvas py-3 pr-1.5 pl-3">
            <div className="flex min-w-0 grow flex-col gap-3">
              <Scope at={[index]}>
                {children}
                <ItemError />
              </Scope>
            </div>
            <RemoveButton from={text} index={index} onClick={() => remove(index)} />
          </div>
        ))}
      </Scope>
    </Group>
  );
}

const ItemError = (): ReactNode => <FieldError error={useField('').ownError} />;

type Pair = [key: string, value: string];

interface RecordFieldProps extends FieldProps {
  /** Suggested keys, each with its suggested values. */
  suggestions?: ReadonlyMap<string, readonly string[]>;
  parse?: (typed: string) => unknown;
}

/** Pairs of key and value, such as labels. */
export function RecordField({ at, text, suggestions, parse = (typed) => typed.trim() }: RecordFieldProps): ReactNode {
  const { form } = useFullText().controls;
  const { value, set, error } = useField(at);
  const [typed, setTyped] = useState<Pair[]>([]);
  const toRecord = (pairs: Pair[]): unknown => {
    const filled = pairs
      .filter((pair) => pair.some(Boolean))
      .map(([key, item]) => [halfWidth(key).trim(), parse(halfWidth(item))]);
    return filled.length > 0 ? Object.fromEntries(filled) : undefined;
  };
  const stored = Object.entries(isFields(value) ? value : {}).map(([key, item]): Pair => [key, textOf(item)]);
  const pairs = isSame(toRecord(typed), value) ? typed : stored;
  const change = (next: Pair[]): void => {
    setTyped(next);
    set(toRecord(next));
  };
  const repeated = pairs.find(([key], index) => key !== '' && pairs.findIndex(([other]) => other === key) < index);
  return (
    <Group
      text={text}
      error={error ?? (repeated && form.repeatedKey(repeated[0]))}
      onAdd={() => change([...pairs, ['', '']])}
    >
      {pairs.map(([key, item], index) => (
        <div key={index} className="flex items-center gap-2">
          <TextInput
            aria-label={form.key}
            placeholder={form.key}
            suggestions={suggestions && [...suggestions.keys()]}
            value={key}
            onChange={({ target }) => change(pairs.with(index, [target.value, item]))}
          />
          <TextInput
            aria-label={form.value}
            placeholder={form.value}
            suggestions={suggestions?.get(key)}
            value={item}
            onChange={({ target }) => change(pairs.with(index, [key, target.value]))}
          />
          <RemoveButton from={text} index={index} onClick={() => change(pairs.toSpliced(index, 1))} />
        </div>
      ))}
    </Group>
  );
}

/** A collapsible section for rarely used fields. */
export function Disclosure({
  label,
  open,
  children,
}: {
  label: string;
  open?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <details open={open}>
      <summary className="w-fit rounded py-0.5 font-medium text-muted hover:text-ink">{label}</summary>
      <div className="mt-3 flex flex-col gap-4">{children}</div>
    </details>
  );
}
