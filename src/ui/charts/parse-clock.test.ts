import { expect, test } from 'vitest';
import { parseClock } from './parse-clock';

test.each([
  { name: 'minutes and seconds', text: '4:05', seconds: 245 },
  { name: 'more than sixty minutes', text: '90:00', seconds: 5400 },
  { name: 'hours', text: ' 1:02:30 ', seconds: 3750 },
  { name: 'hours and minutes after days', text: '2d 03:10', seconds: 184_200 },
  { name: 'no sixtieth second', text: '1:60', seconds: null },
  { name: 'no duration', text: '90s', seconds: null },
])('the clock reads $name', ({ text, seconds }) => expect(parseClock(text)).toBe(seconds));
