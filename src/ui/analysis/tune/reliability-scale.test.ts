import { expect, test } from 'vitest';
import { reliabilityScale } from './reliability-scale';

test('each nine is an equal step, and 100% is one step above the goal', () => {
  const { ticks, shareOf } = reliabilityScale(0, 99.9);
  expect(ticks).toEqual([0, 90, 99, 99.9, 100]);
  expect(ticks.map(shareOf)).toEqual([0, 0.25, 0.5, 0.75, 1]);
});

test('the axis has a height even when every run and the goal are at 100%', () => {
  const { ticks, shareOf } = reliabilityScale(100, 100);
  expect(ticks.map(shareOf)).toEqual([0, 0.5, 1]);
});
