import { expect, test } from 'vitest';
import { findTimeZone, utcOffsetAt } from './time-zone';

test.each([
  ['Asia/Tokyo', '2026-07-01T00:00:00Z', 9],
  ['Asia/Kolkata', '2026-07-01T00:00:00Z', 5.5],
  ['Etc/GMT+5', '2026-07-01T00:00:00Z', -5],
  ['Europe/Berlin', '2026-03-29T00:59:59Z', 1],
  ['Europe/Berlin', '2026-03-29T01:00:00Z', 2],
  ['Europe/Berlin', '2026-10-25T00:59:59Z', 2],
  ['Europe/Berlin', '2026-10-25T01:00:00Z', 1],
  ['America/New_York', '2026-03-08T06:59:59Z', -5],
  ['US/Eastern', '2026-03-08T07:00:00Z', -4],
  ['America/St_Johns', '2026-01-05T00:00:00Z', -3.5],
  ['Australia/Sydney', '2026-01-05T00:00:00Z', 11],
  ['Australia/Sydney', '2026-04-04T16:00:00Z', 10],
  ['Europe/Dublin', '2026-01-05T00:00:00Z', 0],
  ['Europe/Dublin', '2026-07-01T00:00:00Z', 1],
])('%s at %s is %d hours ahead of UTC', (name, time, hours) => {
  expect(utcOffsetAt(findTimeZone(name), Date.parse(time) / 1000)).toBe(hours * 3600);
});

test.each(['Tokyo', 'asia/tokyo', 'JST', 'constructor'])('%s is no zone', (name) => {
  expect(findTimeZone(name)).toBeNull();
});
