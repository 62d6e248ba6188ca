import { expect, test } from 'vitest';
import { evaluateFormula, parseFormula } from './formula';

const values = new Map([
  ['a', 3],
  ['b', 8],
  ['order_lag', null],
]);
const parse = (text: string) => parseFormula(text, [...values.keys()]);

test.each([
  ['(a + b) / 2', 5.5],
  ['b - a - 1 + a * 2 ** 3 ** 1', 28],
  ['-a ** 2 + (-a) ** 2 * 2', 9],
  ['a > 2 ? a + b : 1', 11],
  ['a < 2 ? a + b >= 2 ? 5 : 10 : 0', 0],
  ['count([a, b, 1], {# > 1}) > 1 ? 5 : 0', 5],
  ['a > 1 and not (b < 2) || false ? max(a, b) : min([a, b])', 8],
  ['float(ceil(b / a)) + round(-0.5) + mean([a, b])', 7.5],
  ['let total = a + b; let half = total / 2;\n half + 1', 6.5],
  ['order_lag ?? b', 8],
  ['order_lag', null],
  ['order_lag + 1', NaN],
  ['a / (b - 8)', NaN],
])('%s gives %s', (text, result) => {
  expect(evaluateFormula(parse(text).formula, (name) => values.get(name))).toBe(result);
});

test.each([
  ['a > 0 ? a : typo', 'typo'],
  ['constructor(a)', 'constructor'],
  ['a.b', undefined],
  ['a +', undefined],
  ['a b', undefined],
  ['a > b', undefined],
  ['('.repeat(5000), undefined],
])('%#: a formula is refused', (text, unknown) => {
  expect(parse(text)).toEqual({ unknown });
});
