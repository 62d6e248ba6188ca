import { expect, it } from 'vitest';
import { libraryScenario, Run } from '../support/run';
import { inspect } from '../../src/engine/views/inspect';
import { english } from '../../src/text/catalog';
import { figuresOf } from '../../src/text/explain/figures';

const rowsOf = (path: string, time: string, kind: 'workload' | 'node', name: string) =>
  inspect(new Run(libraryScenario(path)).to(time).world, { kind, name }).findings.flatMap(
    (finding) => figuresOf(finding, english)?.rows.map((row) => row.join(': ')) ?? [],
  );

it('stops at the tolerance when the formula is not applied', () => {
  expect(rowsOf('cases/f02-inside-the-tolerance', '5m', 'workload', 'checkout')).toEqual([
    'CPU measured: 65% on 20 pods',
    'Tolerance: inside 54% to 66%',
  ]);
});

it('goes from the reading to the count', () => {
  expect(rowsOf('cases/f01-memory-holds-the-count', '15m', 'workload', 'carts')).toEqual([
    'Memory measured: 60% on 5 pods',
    'Tolerance: outside 63% to 77%',
    'Formula: 5 × 60 ÷ 70 = 4.29',
    expect.stringMatching(/^Rounded up: 5, within/),
  ]);
});

it('names the window that overrules the formula', () => {
  expect(rowsOf('cases/f04-window-is-no-cooldown', '13m', 'workload', 'feed').slice(-2)).toEqual([
    'Rounded up: 4',
    'Stabilization: holds 12',
  ]);
});
