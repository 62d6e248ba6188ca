import type { Range } from './axes';

export type Column = readonly (number | null)[];
type Scale = (value: number) => number;

/** Series with the scales that turn them into pixels. */
export interface Plot {
  times: readonly number[];
  x: Scale;
  y: Scale;
}

type Point = [x: number, y: number];

const rounded = (value: number): number => Math.round(value * 10) / 10;

/** The gap-free segments of a column. A stepped value holds until the next sample. */
function stretches({ times, x, y }: Plot, values: Column, stepped: boolean): Point[][] {
  const all: Point[][] = [];
  let points: Point[] = [];
  times.forEach((time, index) => {
    const value = values[index] ?? null;
    if (value === null) {
      if (points.length > 0) points = [];
      return;
    }
    const point: Point = [rounded(x(time)), rounded(y(value))];
    const last = points.at(-1);
    if (!last) all.push(points);
    else if (stepped && last[1] !== point[1]) extend(points, [point[0], last[1]]);
    extend(points, point);
  });
  return all;
}

/** A flat segment needs only its two ends, and most series are flat most of the time. */
function extend(points: Point[], point: Point): void {
  if (points.at(-1)?.[1] === point[1] && points.at(-2)?.[1] === point[1]) points.pop();
  points.push(point);
}

const through = (points: Point[]): string => `M${points.map(([x, y]) => `${x},${y}`).join('L')}`;

export function linePath(plot: Plot, values: Column, stepped: boolean): string {
  return stretches(plot, values, stepped).map(through).join('');
}

export function areaPath(plot: Plot, values: Column, stepped: boolean): string {
  const floor = rounded(plot.y(0));
  return stretches(plot, values, stepped)
    .map((points) => `${through(points)}V${floor}H${points[0]?.[0]}Z`)
    .join('');
}

/** The area between two stepped columns. Where only the upper one is missing, the area extends to the top. */
export function bandPath(plot: Plot, lower: Column, upper: Column): string {
  const floors = stretches(plot, lower, true);
  const ceilings = lower.map((floor, index) => (floor === null ? null : (upper[index] ?? Infinity)));
  return stretches({ ...plot, y: (value) => (value === Infinity ? 0 : plot.y(value)) }, ceilings, true)
    .map((ceiling, index) => `${through([...ceiling, ...(floors[index] ?? []).toReversed()])}Z`)
    .join('');
}

/** The index of the last sample at or before `time`; -1 if there is none. */
export function sampleAt(times: readonly number[], time: number): number {
  return times.findLastIndex((sampled) => sampled <= time);
}

export function highestIn(times: readonly number[], values: Column, [from, to]: Range): number {
  let highest = 0;
  for (let index = Math.max(0, sampleAt(times, from)); (times[index] ?? Infinity) <= to; index++) {
    highest = Math.max(highest, values[index] ?? 0);
  }
  return highest;
}

/** The moments at which a running total rose. */
export function risesOf(times: readonly number[], totals: Column): number[] {
  return times.filter((_, index) => index > 0 && (totals[index] ?? 0) > (totals[index - 1] ?? 0));
}
