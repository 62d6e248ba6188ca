import { expect, test } from 'vitest';
import { DEFAULT_GOAL } from '../goal';
import { bestTradeOffs } from './frontier';
import { listChoices } from './grid';
import { parseValues } from './knobs';

test('a small grid is run whole', () => {
  const choices = listChoices(
    [
      { knob: 'target', values: ['50%', '70%'] },
      { knob: 'replicas', values: ['1', '2'] },
    ],
    200,
  );
  expect(choices.map(({ target, replicas }) => `${target} ${replicas}`)).toEqual(['50% 1', '70% 1', '50% 2', '70% 2']);
});

test('a large grid is sampled without repeats, and evenly on every axis', () => {
  const knobs = ['target', 'replicas', 'min-nodes', 'spare-pods', 'min-replicas'] as const;
  const values = ['1', '2', '3', '4', '5'];
  const choices = listChoices(
    knobs.map((knob) => ({ knob, values })),
    200,
  );
  expect(new Set(choices.map((choice) => JSON.stringify(choice))).size).toBe(200);
  const counts = knobs.flatMap((knob) =>
    values.map((value) => choices.filter((choice) => choice[knob] === value).length),
  );
  expect(Math.min(...counts)).toBeGreaterThanOrEqual(30);
});

test.each([
  { knob: 'target', text: '50, 60% 50', current: '70%', read: ['50%', '60%'] },
  { knob: 'target', text: '500m,2', current: '30', read: ['500m', '2'] },
  { knob: 'target', text: '0', current: '70%', read: { value: '0', expected: 'positiveCount' } },
  { knob: 'cpu-request', text: '250m, 500', current: '1', read: { value: '500', expected: 'cpu' } },
  { knob: 'memory-request', text: '512', current: '1Gi', read: { value: '512', expected: 'memory' } },
  { knob: 'scale-down-window', text: '0, 90, 2h', current: '5m', read: { value: '2h' } },
  { knob: 'machine-type', text: 'e2-standrd-4', current: 'e2-small', read: { meant: 'e2-standard-4' } },
  { knob: 'max-replicas', text: '2、4', current: '8', read: ['2', '4'] },
  { knob: 'spare-pods', text: ' , ', current: '0', read: { value: '' } },
] as const)('$knob reads $text', ({ knob, text, current, read }) => {
  expect(parseValues(knob, text, current)).toMatchObject(read);
});

test('the best trade-offs are those that nothing cheaper equals', () => {
  const point = (name, cost, servedPercent, latencyP95Ms = 100) => ({
    name,
    figures: { cost, servedPercent, latencyP95Ms, longestWaitSeconds: 0 },
  });
  const points = [
    point('dear and no better', 5, 100),
    point('meets the goal', 4, 100),
    point('serves all but slowly', 3, 100, 900),
    point('dearer and worse', 2, 80),
    point('as cheap but worse', 1, 85),
    point('cheapest', 1, 90),
  ];
  expect(bestTradeOffs(points, DEFAULT_GOAL).map(({ name }) => name)).toEqual([
    'cheapest',
    'serves all but slowly',
    'meets the goal',
  ]);
});
