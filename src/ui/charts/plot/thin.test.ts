import { expect, test } from 'vitest';
import { risesOf, thin } from './thin';

const times = Array.from({ length: 10_000 }, (_, index) => index);

test('a long series is thinned to its pixels, and keeps a spike, a dip and an outage of one sample', () => {
  const values = times.map((time) =>
    time === 4321 ? 900 : time === 777 ? 0 : time === 8005 ? null : 100 + (time % 7),
  );
  const kept = thin(times, [values], [0, 10_000], 200);
  expect(kept.length).toBeLessThan(200);
  expect(kept).toEqual(expect.arrayContaining([0, 777, 4321, 8005, 9999]));
});

test('flat stretches keep only their ends, where any column changes', () => {
  const columns = [
    [1, 1, 1, 1, 2, 2, 2, 2, 2, 2],
    [5, 5, 5, 5, 5, 5, 5, 5, 6, 6],
  ];
  expect(thin(times.slice(0, 10), columns, [0, 10], 800)).toEqual([0, 3, 4, 7, 8, 9]);
});

test('a zoomed line reaches both edges', () => {
  expect(thin([0, 10, 20, 30, 40, 50], [[0, 1, 2, 3, 4, 5]], [15, 35], 800)).toEqual([1, 2, 3, 4]);
  expect(thin([], [[]], [0, 60], 800)).toEqual([]);
});

test('a running total is marked where it rises', () => {
  expect(risesOf([0, 5, 10, 15], [2, 2, 3, 3])).toEqual([10]);
});
