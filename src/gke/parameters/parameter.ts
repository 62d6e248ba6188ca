/** How a value is known: seen on a real controller, published by Google or upstream, or our own guess. */
export type Basis = 'recorded' | 'documented' | 'assumed';

export type Unit = 'seconds' | 'ratio' | 'count' | 'millicores' | 'MiB';

interface Known<Value> {
  basis: Basis;
  /** The value in `gke-2026`. */
  value: Value;
  /** The value in `gke-2021`, where it differs. */
  in2021?: Value;
}

export interface NumberParameter extends Known<number> {
  type: 'number';
  unit: Unit;
  min: number;
  max: number;
}

export interface SwitchParameter extends Known<boolean> {
  type: 'switch';
}

export interface ChoiceParameter<Choice extends string = string> extends Known<Choice> {
  type: 'choice';
  choices: readonly Choice[];
}

export type Parameter = NumberParameter | SwitchParameter | ChoiceParameter;

type NumberOptions = Partial<Pick<NumberParameter, 'min' | 'max' | 'in2021'>>;

const numberIn =
  (unit: Unit, max: number) =>
  (basis: Basis, value: number, options?: NumberOptions): NumberParameter => ({
    type: 'number',
    unit,
    basis,
    value,
    min: 0,
    max,
    ...options,
  });

export const seconds = numberIn('seconds', 30 * 86_400);
export const ratio = numberIn('ratio', 1);
export const count = numberIn('count', 100_000);
export const millicores = numberIn('millicores', 100_000);
export const mebibytes = numberIn('MiB', 1_000_000);

export function onOff(basis: Basis, value: boolean, options?: { in2021: boolean }): SwitchParameter {
  return { type: 'switch', basis, value, ...options };
}

export function choice<const Choice extends string>(
  basis: Basis,
  choices: readonly Choice[],
  value: NoInfer<Choice>,
  options?: { in2021: NoInfer<Choice> },
): ChoiceParameter<Choice> {
  return { type: 'choice', basis, choices, value, ...options };
}
