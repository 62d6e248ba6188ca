import { expect, test } from 'vitest';
import { areaPath, bandPath, highestIn, linePath, risesOf, sampleAt } from './paths';

const times = [0, 10, 20, 30];
const plot = { times, x: (time: number) => time, y: (value: number) => 100 - value };

test.each([
  { name: 'joins samples', values: [1, 2, 4, 3], stepped: false, path: 'M0,99L10,98L20,96L30,97' },
  { name: 'keeps only the ends of a level run', values: [5, 5, 5, 5], stepped: false, path: 'M0,95L30,95' },
  { name: 'holds a count until it changes', values: [1, 1, 3, 3], stepped: true, path: 'M0,99L20,99L20,97L30,97' },
  { name: 'breaks where a metric is unknown', values: [1, null, 3, 4], stepped: false, path: 'M0,99M20,97L30,96' },
  { name: 'is empty for a series that is absent', values: [], stepped: false, path: '' },
])('a line $name', ({ values, stepped, path }) => {
  expect(linePath(plot, values, stepped)).toBe(path);
});

test('an area is closed along the floor', () => {
  expect(areaPath(plot, [null, 2, 4, null], false)).toBe('M10,98L20,96V100H10Z');
});

test('a band runs along its upper bound and back along its lower', () => {
  expect(bandPath(plot, [null, 1, 1, 1], [null, 9, 9, 9])).toBe('M10,91L30,91L30,99L10,99Z');
});

test('a band reaches the top while it has no upper bound', () => {
  expect(bandPath(plot, [1, 1, 1, 1], [null, null, 9, 9])).toBe('M0,0L20,0L20,91L30,91L30,99L0,99Z');
});

test('a readout takes the last sample at or before the moment', () => {
  expect([-1, 0, 19, 20, 99].map((time) => sampleAt(times, time))).toEqual([-1, 0, 1, 2, 3]);
});

test('the highest value counts the sample that a range begins on, and none outside', () => {
  expect(highestIn(times, [90, 7, 2, 80], [15, 25])).toBe(7);
});

test('a running total is marked where it rises', () => {
  expect(risesOf(times, [2, 2, 3, 5])).toEqual([20, 30]);
});
