import { expect, test } from 'vitest';
import { cronMatches, parseCron } from './cron';
import { formatDuration, parseDuration } from './duration';
import { formatBytes, formatMilli, parseMilli, toUnits } from './quantity';

test.each([
  ['500m', 500n],
  [0.5, 500n],
  ['.25', 250n],
  ['1e-1', 100n],
  ['1e3', 1_000_000n],
  ['1.5Gi', 1_610_612_736_000n],
  ['100u', 1n],
  ['+2', 2000n],
  ['512MB', null],
  ['1K', null],
  ['1 Gi', null],
  ['', null],
])('the quantity %s is %s thousandths', (quantity, milli) => {
  expect(parseMilli(quantity)).toBe(milli);
});

test('quantities round up, and print as Kubernetes prints them', () => {
  expect([toUnits('512m'), formatMilli(1500), formatMilli(2_000_000), formatBytes(1_610_612_736)]).toEqual([
    1,
    '1500m',
    '2k',
    '1536Mi',
  ]);
});

test.each([
  ['90s', 90],
  ['1h30m', 5400],
  ['14d', 1_209_600],
  ['10ms', 0.01],
  ['1.5m', 90],
  [0, 0],
  ['5', null],
  ['5 m', null],
  ['-1s', null],
])('the duration %s is %s seconds', (duration, seconds) => {
  expect(parseDuration(duration)).toBe(seconds);
});

test('durations print in their shortest form', () => {
  expect([0, 5400, 90_061].map(formatDuration)).toEqual(['0s', '1h30m', '1d1h1m1s']);
});

test.each([
  ['*/30 * * * *', '2026-01-05T03:30Z', true],
  ['*/30 * * * *', '2026-01-05T03:31Z', false],
  ['0 9-17 * * mon-fri', '2026-01-09T17:00Z', true],
  ['0 9-17 * * mon-fri', '2026-01-10T17:00Z', false],
  ['0 0 13 * 1', '2026-01-05T00:00Z', true],
  ['@weekly', '2026-01-11T00:00Z', true],
])('the schedule %s at %s: %s', (schedule, date, matches) => {
  expect(cronMatches(parseCron(schedule), new Date(date))).toBe(matches);
});

test.each(['* * * *', '60 * * * *', '*/0 * * * *', '5-1 * * * *', '* * * * * *'])(
  '%s is not a schedule',
  (schedule) => {
    expect(parseCron(schedule)).toBeNull();
  },
);
