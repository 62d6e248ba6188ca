import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cosTurns, exp, exp2, ln, pow, powInteger, tanh } from './math';

test.each([
  { name: 'exp', own: exp, reference: Math.exp, min: -50, max: 50 },
  { name: 'exp2', own: exp2, reference: (x) => 2 ** x, min: -200, max: 200 },
  { name: 'ln', own: ln, reference: Math.log, min: 1e-9, max: 1e15 },
  { name: 'pow', own: (x) => pow(1.65, x), reference: (x) => 1.65 ** x, min: 0, max: 10 },
  { name: 'tanh', own: tanh, reference: Math.tanh, min: -30, max: 900 },
  { name: 'cosTurns', own: cosTurns, reference: (x) => Math.cos(2 * Math.PI * x), min: -3, max: 3 },
])('$name agrees with the built-in to 13 digits', ({ own, reference, min, max }) => {
  const error = (x) => Math.abs(own(x) - reference(x)) / Math.max(1, Math.abs(reference(x)));
  const steps = fc.integer({ min: 0, max: 1e9 }).map((step) => min + ((max - min) * step) / 1e9);
  fc.assert(
    fc.property(steps, (x) => error(x) < 1e-13),
    { seed: 1, numRuns: 500 },
  );
});

test('whole powers are exact', () => {
  expect([exp2(10), exp2(-3), powInteger(3, 5), ln(1), cosTurns(7)]).toEqual([1024, 0.125, 243, 0, 1]);
});
