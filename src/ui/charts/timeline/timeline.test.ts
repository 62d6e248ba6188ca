import { expect, test } from 'vitest';
import { clusterByTime, offsetIn } from './markers';
import { momentAfterKey } from './scrub-keys';
import { parseTypedTime } from './typed-time';

test('markers that are close together merge, and those outside the range are left out', () => {
  const clusters = clusterByTime([5, 100, 104, 109, 110, 200, 201], (time) => time, [100, 200], 10);
  expect(clusters.map(({ items }) => items)).toEqual([[100, 104, 109], [110], [200]]);
});

test('a moment outside the range stays at its edge', () => {
  expect([50, 125, 900].map((time) => offsetIn([100, 200], time))).toEqual(['0.00%', '25.00%', '100.00%']);
});

test.each([
  ['4:05', 245],
  [' 90:00 ', 5400],
  ['1:02:30', 3750],
  ['2d 03:00', 183_600],
  ['1h 30m', 5400],
  ['0', 0],
  ['12', null],
  ['4:75', null],
  ['-5m', null],
  ['soon', null],
  ['', null],
])('the typed time "%s" is %s', (typed, seconds) => {
  expect(parseTypedTime(typed)).toBe(seconds);
});

test.each([
  { name: 'an arrow moves half a minute of an hour', key: 'ArrowLeft', shiftKey: false, moment: 570 },
  { name: 'with Shift it moves a second', key: 'ArrowRight', shiftKey: true, moment: 601 },
  { name: 'a page key moves ten steps', key: 'PageUp', shiftKey: false, moment: 900 },
  { name: 'Home goes to the start', key: 'Home', shiftKey: false, moment: 0 },
  { name: 'End goes to the end', key: 'End', shiftKey: false, moment: 3600 },
  { name: 'other keys are left alone', key: 'Tab', shiftKey: false, moment: null },
])('on the scrubber $name', ({ key, shiftKey, moment }) => {
  expect(momentAfterKey({ key, shiftKey }, 600, 3600, [0, 3600])).toBe(moment);
});
