import type { Axis, Choice } from './knobs';

export const DEFAULT_CANDIDATES = 200;
export const MAX_CANDIDATES = 5000;

const GOLDEN_SECTION = (Math.sqrt(5) - 1) / 2;

export const gridSize = (axes: Axis[]): number => axes.reduce((size, { values }) => size * values.length, 1);

function choiceAt(axes: Axis[], position: bigint): Choice {
  const choice: Choice = {};
  let rest = position;
  for (const { knob, values } of axes) {
    choice[knob] = values[Number(rest % BigInt(values.length))];
    rest /= BigInt(values.length);
  }
  return choice;
}

const greatestCommonDivisor = (a: bigint, b: bigint): bigint => (b === 0n ? a : greatestCommonDivisor(b, a % b));

/** Every combination, or `limit` of them spread evenly over every axis. */
export function listChoices(axes: Axis[], limit: number): Choice[] {
  const size = axes.reduce((product, { values }) => product * BigInt(values.length), 1n);
  // A stride coprime with the size never repeats an index, and one near the golden ratio leaves no large gap.
  let stride = size > limit ? BigInt(Math.floor(Number(size) * GOLDEN_SECTION)) : 1n;
  while (greatestCommonDivisor(stride, size) !== 1n) stride++;
  return Array.from({ length: Math.min(limit, Number(size)) }, (_, index) =>
    choiceAt(axes, (BigInt(index) * stride) % size),
  );
}
