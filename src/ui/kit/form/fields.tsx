import { useState, type ReactNode } from 'react';
import { isSame } from '../../../kube/schema/plain-data';
import type { Knob } from '../../../text/knob';
import { Checkbox, Labelled, Select, TextInput, type Option } from '../inputs';
import { useField } from './context';
import { halfWidth, listOf, parseNumber, textOf, type At } from './draft';

export interface FieldProps {
  at: At;
  text: Knob;
}

interface TypedFieldProps extends FieldProps {
  /** What applies when the field is left empty. */
  placeholder?: string;
  suggestions?: readonly string[];
}

interface Codec {
  parse: (typed: string) => unknown;
  format?: (value: unknown) => string;
}

/** Shows exactly what was typed, such as `0.`, as long as it parses to the draft's value. */
export function TypedField({ at, text, parse, format = textOf, ...rest }: TypedFieldProps & Codec): ReactNode {
  const { value, set, error } = useField(at);
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <Labelled text={text} error={error}>
      {(control) => (
        <TextInput
          {...control}
          {...rest}
          value={typed !== null && isSame(parse(halfWidth(typed)), value) ? typed : format(value)}
          onChange={({ target }) => {
            setTyped(target.value);
            set(parse(halfWidth(target.value)));
          }}
        />
      )}
    </Labelled>
  );
}

export const TextField = (props: TypedFieldProps): ReactNode => (
  <TypedField {...props} parse={(typed) => typed.trim() || undefined} />
);

/** Also for what is either a number or text, such as `25%` or `90s`. */
export const NumberField = (props: TypedFieldProps): ReactNode => <TypedField {...props} parse={parseNumber} />;

function parseWords(typed: string): string[] | undefined {
  const words = typed.split(/[\s,、]+/).filter(Boolean);
  return words.length > 0 ? words : undefined;
}

/** A list typed with commas between its entries. */
export const WordsField = (props: TypedFieldProps): ReactNode => (
  <TypedField {...props} parse={parseWords} format={(value) => listOf(value).map(textOf).join(', ')} />
);

interface SelectFieldProps extends FieldProps {
  /** The option whose value is empty removes the field. */
  options: readonly Option[];
  /** What Kubernetes assumes when the field is absent. */
  absent?: string;
}

export function SelectField({ at, text, options, absent = '' }: SelectFieldProps): ReactNode {
  const { value, set, error } = useField(at);
  const shown = textOf(value) || absent;
  return <Select {...{ text, options, error }} value={shown} onChange={(chosen) => set(chosen || undefined)} />;
}

interface SwitchFieldProps extends FieldProps {
  on?: unknown;
  off?: unknown;
}

export function SwitchField({ at, text, on = true, off }: SwitchFieldProps): ReactNode {
  const { value, set, ownError } = useField(at);
  const checked = value !== undefined && value !== false;
  return <Checkbox text={text} error={ownError} checked={checked} onChange={(next) => set(next ? on : off)} />;
}

/** Chooses between shapes of the object in scope: picking another one replaces the object. */
export function VariantField(props: { text: Knob; value: string; variants: Record<string, unknown> }): ReactNode {
  const { text, value, variants } = props;
  const { set } = useField('');
  const { error } = useField('type');
  return (
    <Select {...{ text, value, error }} options={Object.keys(variants)} onChange={(name) => set(variants[name])} />
  );
}
