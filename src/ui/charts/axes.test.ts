import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../kube/duration';
import { axisEnd, axisTop, formatTick, timeTicks, scaledAround, valueTicks, zoomRangeOf } from './axes';
import { formatAxisValue } from './specs/chart-spec';

test.each([
  { name: 'a run that has just begun', horizon: 0, end: 120, labels: ['0:00', '0:30', '1:00', '1:30', '2:00'] },
  { name: 'eleven minutes', horizon: 680, end: 900, labels: ['0:00', '5:00', '10:00', '15:00'] },
  { name: 'exactly an hour', horizon: HOUR, end: 5400, labels: ['0:00', '30m', '1h', '1h30'] },
  { name: 'a day', horizon: DAY, end: 1.5 * DAY, labels: ['0:00', '12h', '1d', '1d 12h'] },
  { name: 'a week', horizon: 7 * DAY, end: 8 * DAY, labels: ['0:00', '2d', '4d', '6d', '8d'] },
  { name: 'a month', horizon: 30 * DAY, end: 32 * DAY, labels: ['0:00', '8d', '16d', '24d', '32d'] },
])('the time axis of $name has room to spare and round ticks', ({ horizon, end, labels }) => {
  expect(axisEnd(horizon)).toBe(end);
  expect(timeTicks([0, end], 4).map((tick) => formatTick(tick, [0, end]))).toEqual(labels);
});

test('a zoomed axis has its ticks at round moments inside the range', () => {
  expect(timeTicks([130, 400], 5)).toEqual([180, 240, 300, 360]);
});

test('ticks that are seconds apart differ even days into a run', () => {
  expect(formatTick(2 * DAY + HOUR + 75, [2 * DAY + HOUR, 2 * DAY + HOUR + 120])).toBe('1:01:15');
});

test.each([
  { name: 'nothing', highest: 0, whole: true, top: 2 },
  { name: 'one pod', highest: 1, whole: true, top: 2 },
  { name: 'three pods', highest: 3, whole: true, top: 4 },
  { name: '25 pods', highest: 25, whole: true, top: 30 },
  { name: 'a round 100%', highest: 100, whole: true, top: 100 },
  { name: '27 cents', highest: 0.27, whole: false, top: 0.3 },
])('the value axis holds $name', ({ highest, whole, top }) => {
  expect(axisTop(highest, whole)).toBe(top);
});

test.each([
  [1500, 'plain', '1.5k'],
  [400, 'millicores', '400m'],
  [8000, 'millicores', '8'],
  [2048, 'mebibytes', '2Gi'],
  [1500, 'milliseconds', '1.5s'],
  [0.3, 'dollars', '$0.30'],
  [4000, 'dollars', '$4k'],
] as const)('%d %s reads %s on an axis', (value, unit, label) => {
  expect(formatAxisValue(value, unit)).toBe(label);
});

test('a zoom runs forwards, begins at or after 0:00 and is never too short', () => {
  expect(zoomRangeOf(500, 200)).toEqual([200, 500]);
  expect(zoomRangeOf(200, 203)).toEqual([200, 230]);
  expect(scaledAround(100, [0, 1200], 0.5)).toEqual([50, 650]);
  expect(scaledAround(150, [50, 650], 2)).toEqual([0, 1200]);
});

test('a taller axis has more ticks, and those of a count are whole', () => {
  expect(valueTicks(24, 40, true)).toEqual([0, 24]);
  expect(valueTicks(24, 160, true)).toEqual([0, 6, 12, 18, 24]);
  expect(valueTicks(2, 160, true)).toEqual([0, 1, 2]);
});
