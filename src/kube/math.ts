// Math.exp, log, pow and sin differ in the last bit between JavaScript engines.
// These use only + - * /, which do not, so a run is the same everywhere.

/** By squaring, in the order that Go's math.Pow multiplies. */
export function powInteger(base: number, exponent: number): number {
  let result = 1;
  let square = base;
  for (let rest = Math.abs(exponent); rest > 0; rest = Math.floor(rest / 2)) {
    if (rest % 2 === 1) result *= square;
    square *= square;
  }
  return exponent < 0 ? 1 / result : result;
}

/** Exact for whole exponents. */
export function exp2(exponent: number): number {
  const whole = Math.round(exponent);
  const small = (exponent - whole) * Math.LN2;
  let sum = 1;
  for (let term = 14; term >= 1; term--) sum = 1 + (sum * small) / term;
  return sum * powInteger(2, Math.max(-1100, Math.min(1100, whole)));
}

export const exp = (value: number): number => exp2(value * Math.LOG2E);

/** For positive, finite values. */
export function ln(value: number): number {
  if (!(value > 0 && value < Infinity)) throw new RangeError(`ln(${value})`);
  let mantissa = value;
  let twos = 0;
  for (; mantissa > Math.SQRT2; twos++) mantissa /= 2;
  for (; mantissa < Math.SQRT1_2; twos--) mantissa *= 2;
  const ratio = (mantissa - 1) / (mantissa + 1);
  let sum = 0;
  for (let odd = 23; odd >= 1; odd -= 2) sum = 1 / odd + sum * ratio * ratio;
  return 2 * ratio * sum + twos * Math.LN2;
}

export const pow = (base: number, exponent: number): number => exp(exponent * ln(base));

export function tanh(value: number): number {
  return value > 20 ? 1 : 1 - 2 / (exp(2 * value) + 1);
}

/** The cosine of a fraction of a full turn. */
export function cosTurns(turns: number): number {
  const fromPeak = Math.abs(turns - Math.round(turns));
  const angle = 2 * Math.PI * Math.min(fromPeak, 0.5 - fromPeak);
  let sum = 1;
  for (let even = 20; even >= 2; even -= 2) sum = 1 - (sum * angle * angle) / (even * (even - 1));
  return fromPeak > 0.25 ? -sum : sum;
}

export const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));
