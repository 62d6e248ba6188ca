import { clsx } from 'clsx';
import { useId, type ComponentProps, type ReactNode } from 'react';
import type { Knob } from '../../text/knob';

export const INPUT_STYLE =
  'h-8 w-full min-w-0 rounded-lg border border-line-strong bg-surface px-2 aria-invalid:border-danger disabled:opacity-60';

export function FieldError({ id, error }: { id?: string; error: string | undefined }): ReactNode {
  if (error === undefined) return null;
  return (
    <p id={id} data-field-error className="text-xs font-medium wrap-anywhere text-danger-ink">
      {error}
    </p>
  );
}

interface ControlProps {
  id: string;
  'aria-invalid': boolean;
  'aria-describedby': string;
}

interface LabelledProps {
  text: Knob;
  error?: string;
  /** Puts the control before its label, as for a checkbox. */
  inline?: boolean;
  children: (control: ControlProps) => ReactNode;
}

/** A control with its label, unit, explanation and error. */
export function Labelled({ text, error, inline, children }: LabelledProps): ReactNode {
  const id = useId();
  const control = children({ id, 'aria-invalid': error !== undefined, 'aria-describedby': `${id}-u ${id}-e ${id}-h` });
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <div className="flex items-center gap-x-2">
        {inline && control}
        <label htmlFor={id} className="max-w-full shrink-0 font-medium">
          {text.label}
        </label>
        {/* A unit that does not fit wraps out of sight, as a stump of it says nothing. */}
        <span id={`${id}-u`} className="flex h-4 min-w-0 flex-wrap overflow-hidden text-xs text-muted before:h-4">
          <span className="whitespace-nowrap">{text.unit}</span>
        </span>
      </div>
      {!inline && control}
      <FieldError id={`${id}-e`} error={error} />
      <p id={`${id}-h`} className={clsx('text-xs text-muted empty:hidden', inline && 'pl-6')}>
        {text.help}
      </p>
    </div>
  );
}

export function TextInput(props: ComponentProps<'input'> & { suggestions?: readonly string[] }): ReactNode {
  const { suggestions, className, ...rest } = props;
  const listId = useId();
  return (
    <>
      <input
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        list={suggestions && listId}
        className={clsx(INPUT_STYLE, className)}
        {...rest}
      />
      {suggestions && (
        <datalist id={listId}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </>
  );
}

/** Selects its value on focus, for copying by hand where the clipboard is refused. */
export function CopyField({ text, ...rest }: ComponentProps<'input'> & { text: Knob; value: string }): ReactNode {
  return (
    <Labelled text={text}>
      {(control) => <TextInput {...control} {...rest} readOnly onFocus={({ target }) => target.select()} />}
    </Labelled>
  );
}

/** A bare string is its own label, as Kubernetes' names are. */
export type Option = string | { value: string; label: string };

interface SelectProps {
  text: Knob;
  options: readonly Option[];
  value: string;
  error?: string;
  onChange: (value: string) => void;
}

export function Select({ text, options, value, error, onChange }: SelectProps): ReactNode {
  const offered = options.map((option) => (typeof option === 'string' ? { value: option, label: option } : option));
  // An imported value must be shown even if it is not among the options.
  const all = offered.some((option) => option.value === value) ? offered : [{ value, label: value }, ...offered];
  return (
    <Labelled text={text} error={error}>
      {(control) => (
        <select {...control} className={INPUT_STYLE} value={value} onChange={(event) => onChange(event.target.value)}>
          {all.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

interface CheckboxProps {
  text: Knob;
  checked: boolean;
  error?: string;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ text, checked, error, onChange }: CheckboxProps): ReactNode {
  return (
    <Labelled inline text={text} error={error}>
      {(control) => (
        <input
          {...control}
          type="checkbox"
          className="size-4 shrink-0 accent-accent"
          checked={checked}
          onChange={(event) => onChange(event.target.checked)}
        />
      )}
    </Labelled>
  );
}
