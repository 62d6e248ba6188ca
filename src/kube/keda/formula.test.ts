import { expect, test } from 'vitest';
import { evaluateFormula, parseFormula } from './formula';

const values = new Map([
  ['a', 3],
  ['b', 8],
  ['order_lag', null],
  ['mail-queue', 5],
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
  ['if a > 2 { a + b } else { 1 }', 11],
  ['if a > 5 {1} else if count([a, b], {# > 1}) > 1 {\n -a ** 2 } else {3}', -9],
  ['let n = if (a > b) { a } else { if b > 9 { 0 } else { b } }; n * 2', 16],
  ['b / a | ceil()', 3],
  ['[a, b] | filter({# > 3}) | map(# * 2) | sum()', 16],
  ['$env["mail-queue"] + $env.a', 8],
  ['order_lag ?? b', 8],
  ['order_lag', null],
  ['order_lag + 1', NaN],
  ['a / (b - 8)', NaN],
])('%s gives %s', (text, result) => {
  expect(evaluateFormula(parse(text).formula, (name) => values.get(name))).toBe(result);
});

test.each([
  ['a > 0 ? a : typo', 'typo'],
  ['constructor(a)', undefined],
  ['sum([a, b], # * 2)', undefined],
  ['if a > 1 { a }', undefined],
  ['a | b', undefined],
  ['a.b', undefined],
  ['a +', undefined],
  ['a b', undefined],
  ['a > b', undefined],
  ['('.repeat(5000), undefined],
])('%#: a formula is not evaluated', (text, unknown) => {
  expect(parse(text)).toEqual({ unknown });
});
