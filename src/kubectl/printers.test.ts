import { expect, test } from 'vitest';
import { field, formatAge, formatDescription, section } from './printers';

test.each([
  [0, '0s'],
  [119, '119s'],
  [120, '2m'],
  [599, '9m59s'],
  [10_799, '179m'],
  [10_860, '3h1m'],
  [172_799, '47h'],
  [176_400, '2d1h'],
  [700_000, '8d'],
])('an age of %i seconds reads %s', (seconds, text) => {
  expect(formatAge(seconds)).toBe(text);
});

test('a heading ends a column, so each block of a description lines up by itself', () => {
  const lines = [...field('Name', 'a'), ...field('Labels', ['b', 'c']), ...section('Capacity', field('cpu', 4))];
  expect(formatDescription(lines)).toBe('Name:    a\nLabels:  b\n         c\nCapacity:\n  cpu:  4');
});
