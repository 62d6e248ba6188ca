import { expect, test } from 'vitest';
import { weightedQuantile } from './app-figures';
import { DEFAULT_GOAL, missedParts, parseGoalPart } from './goal';
import { distanceToGoal } from './tune/frontier';

test.each([
  { part: 'servedPercent', typed: '99.9 %', value: 99.9 },
  { part: 'servedPercent', typed: '101', value: null },
  { part: 'servedPercent', typed: '', value: null },
  { part: 'latencyP95Ms', typed: '300', value: 300 },
  { part: 'latencyP95Ms', typed: '1.5s', value: 1500 },
  { part: 'latencyP95Ms', typed: '0', value: null },
  { part: 'latencyP95Ms', typed: '-5', value: null },
  { part: 'longestWaitSeconds', typed: '2m', value: 120 },
  { part: 'longestWaitSeconds', typed: '0', value: 0 },
  { part: 'longestWaitSeconds', typed: 'soon', value: null },
] as const)('$typed as $part reads $value', ({ part, typed, value }) => {
  expect(parseGoalPart(part, typed)).toBe(value);
});

test('a goal is met at its very edge, and missed just past it', () => {
  expect(missedParts(DEFAULT_GOAL, DEFAULT_GOAL)).toEqual([]);
  expect(missedParts({ servedPercent: 99.89, latencyP95Ms: 301, longestWaitSeconds: 601 }, DEFAULT_GOAL)).toHaveLength(
    3,
  );
});

test.each([
  { name: 'leaves out a slow 4%', slow: 4, p95: 50 },
  { name: 'is set by a slow 6%', slow: 6, p95: 900 },
])('the p95 $name', ({ slow, p95 }) => {
  expect(
    weightedQuantile(
      new Map([
        [900, slow],
        [50, 100 - slow],
      ]),
      0.95,
    ),
  ).toBe(p95);
});

test('harm to one app takes a run further from the goal, even while another fares worse', () => {
  const serving = (servedPercent) => ({ ...DEFAULT_GOAL, servedPercent });
  const distance = (small) =>
    distanceToGoal({ figures: { ...serving(60), apps: { large: serving(50), small: serving(small) } } }, DEFAULT_GOAL);
  expect(distance(90)).toBeGreaterThan(distance(100));
});
