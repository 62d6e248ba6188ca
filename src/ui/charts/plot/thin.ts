import type { Range } from '../axes';

export type Column = readonly (number | null)[];

const PIXELS_PER_BUCKET = 5;

/** The index of the last sample at or before `time`; -1 if there is none. */
export const sampleAt = (times: readonly number[], time: number): number =>
  times.findLastIndex((sampled) => sampled <= time);

/**
 * The indexes to draw on an axis `width` pixels wide. Every few pixels keep each column's lowest and highest sample, one
 * that is unknown, and the last. A flat stretch keeps its two ends, and one sample is kept beyond each end of the range.
 */
export function thin(times: readonly number[], columns: Column[], [from, to]: Range, width: number): number[] {
  const first = Math.max(0, sampleAt(times, from));
  const last = Math.min(times.length - 1, sampleAt(times, to) + 1);
  const bucketOf = (index: number): number =>
    Math.floor((((times[index] ?? 0) - from) / (to - from)) * (width / PIXELS_PER_BUCKET));
  const kept = new Set(last < 0 ? [] : [first]);
  for (let start = first, end = first; end <= last; end++) {
    if (end < last && bucketOf(end + 1) === bucketOf(start)) continue;
    for (const values of columns) for (const index of extremesOf(values, start, end)) kept.add(index);
    kept.add(end);
    start = end + 1;
  }
  const isSame = (one: number, other?: number): boolean =>
    other !== undefined && columns.every((values) => values[one] === values[other]);
  return [...kept]
    .toSorted((one, other) => one - other)
    .filter((index, place, all) => !(isSame(index, all[place - 1]) && isSame(index, all[place + 1])));
}

function extremesOf(values: Column, start: number, end: number): number[] {
  let [low, high, unknown] = [start, start, end];
  for (let index = start; index <= end; index++) {
    const value = values[index] ?? null;
    if (value === null) unknown = index;
    else {
      if (value < (values[low] ?? Infinity)) low = index;
      if (value > (values[high] ?? -Infinity)) high = index;
    }
  }
  return [low, high, unknown];
}

/** The moments at which a running total rose. */
export const risesOf = (times: readonly number[], totals: Column): number[] =>
  times.filter((_, index) => index > 0 && (totals[index] ?? 0) > (totals[index - 1] ?? 0));
