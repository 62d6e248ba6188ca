import { median } from 'es-toolkit';
import type { Points } from '../../scenario/measured/metrics';

/** Two points further apart than this many usual steps have a gap between them. */
const GAP_STEPS = 1.5;

export const stepOf = (points: Points): number =>
  points.length < 2 ? 0 : median(points.slice(1).map(([at], index) => at - (points[index]?.[0] ?? 0)));

/** The index of the last point at or before `time`, or -1. */
function indexAt(points: Points, time: number): number {
  let [low, high] = [-1, points.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((points[middle]?.[0] ?? 0) <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Null where the value is not known. */
export type Reader = (time: number) => number | null;

/** Straight lines between the points, level before the first and after the last. */
export function bridged(points: Points, time: number): number {
  const index = Math.max(0, indexAt(points, time));
  const [from = 0, value = 0] = points[index] ?? [];
  const [to, next] = points[index + 1] ?? [from, value];
  return to > from && time > from ? value + ((next - value) * (time - from)) / (to - from) : value;
}

/** Straight lines between the points, and nothing in gaps. */
export function lineReader(points: Points): Reader {
  const longest = GAP_STEPS * stepOf(points);
  return (time) => {
    const index = indexAt(points, time);
    const [before, after] = [points[index], points[index + 1]];
    if (before?.[0] === time) return before[1];
    return before && after && after[0] - before[0] <= longest ? bridged(points, time) : null;
  };
}

/** A count holds until the next point. Some tables list only its changes, so it has no gaps. */
export const countReader =
  (points: Points): Reader =>
  (time) =>
    points[indexAt(points, time)]?.[1] ?? null;

/** The mean of the points after `time + from`, up to `time + to`. */
export function meanReader(points: Points, from: number, to: number): Reader {
  const fewest = Math.max(1, Math.floor((to - from) / stepOf(points)));
  return (time) => {
    const within = points.slice(indexAt(points, time + from) + 1, indexAt(points, time + to) + 1);
    return within.length < fewest ? null : within.reduce((sum, [, value]) => sum + value, 0) / within.length;
  };
}

/** At most `most` of the items, evenly spread. */
export function spread<Item>(items: Item[], most: number): Item[] {
  const every = Math.ceil(items.length / most);
  return every > 1 ? items.filter((_, index) => index % every === 0) : items;
}

export const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))] ?? 0;

/** The median of each value and its neighbours, which removes single readings that are far off. */
export const withoutSpikes = (values: number[]): number[] =>
  values.map((_, index) => {
    const from = Math.max(0, Math.min(index - 1, values.length - 3));
    return median(values.slice(from, from + 3));
  });
