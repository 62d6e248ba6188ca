import { DAY, HOUR, MINUTE } from '../../kube/duration';
import { startOf, timeOfDayAt } from '../../scenario/start-time';
import { formatClock, formatTimeOfDay } from '../../text/format';

export type Range = [from: number, to: number];

/** How far along a range a moment lies: 0 at its start and 1 at its end. */
export const shareOf = ([from, to]: Range, time: number): number => (time - from) / (to - from);

// Both axes grow in steps, so that a chart is stable and seldom redrawn in full.

const AXIS_ENDS = [
  ...[2, 6, 10, 15, 20, 30, 45].map((minutes) => minutes * MINUTE),
  ...[1, 1.5, 2, 3, 4, 6, 9, 12, 18].map((hours) => hours * HOUR),
  ...[1, 1.5, 2, 3, 4, 6, 8, 12, 16].map((days) => days * DAY),
];

/** The first round length that leaves some room after `horizon`. */
export function axisEnd(horizon: number): number {
  const needed = horizon * 1.04;
  return AXIS_ENDS.find((end) => end >= needed) ?? Math.ceil(needed / (8 * DAY)) * 8 * DAY;
}

const TICK_STEPS = [
  ...[1, MINUTE].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((amount) => amount * unit)),
  ...[1, 2, 3, 6, 12].map((hours) => hours * HOUR),
  ...[1, 2, 4].map((days) => days * DAY),
];

/** Round moments within the range, with at most `most` intervals between its ends. */
export function timeTicks([from, to]: Range, most: number): number[] {
  const needed = (to - from) / most;
  const step = TICK_STEPS.find((candidate) => candidate >= needed) ?? Math.ceil(needed / (8 * DAY)) * 8 * DAY;
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, index) => (first + index) * step);
}

/** `5:00` on a short axis; `1h30`, `6h` or `2d 12h` on a long one, where `1:30` would be ambiguous. */
export function formatTick(time: number, [from, to]: Range): string {
  if (to - from <= HOUR || time === 0) return formatClock(time % DAY);
  const days = Math.floor(time / DAY);
  const hours = Math.floor((time % DAY) / HOUR);
  const minutes = Math.floor((time % HOUR) / MINUTE);
  if (time < HOUR) return `${minutes}m`;
  const withinDay = `${hours}h${minutes > 0 ? String(minutes).padStart(2, '0') : ''}`;
  if (days === 0) return withinDay;
  return time % DAY === 0 ? `${days}d` : `${days}d ${withinDay}`;
}

/** A run with a `startTime` has times of day on its axis, and `+1d` at the first midnight. */
export function labelledTicks(
  range: Range,
  most: number,
  startTime: string | undefined,
): [time: number, label: string][] {
  if (!startTime) return timeTicks(range, most).map((time) => [time, formatTick(time, range)]);
  const shift = timeOfDayAt(startOf(startTime), 0);
  return timeTicks([range[0] + shift, range[1] + shift], most).map((time) => [
    time - shift,
    time > 0 && time % DAY === 0 ? `+${time / DAY}d` : formatTimeOfDay(time),
  ]);
}

/** A round maximum at or above `highest` whose half is round too; for counts, a whole number. */
export function axisTop(highest: number, whole: boolean): number {
  const needed = highest;
  if (needed <= 0) return 2;
  const power = 10 ** Math.floor(Math.log10(needed));
  const tops = [1, 1.2, 1.6, 2, 2.4, 3, 4, 5, 6, 8, 10].map((factor) => Number((factor * power).toPrecision(2)));
  return tops.find((top) => top >= needed && (!whole || top % 2 === 0)) ?? 2;
}

const SHORTEST_ZOOM = 30;
const PIXELS_PER_VALUE = 30;

/** The range between two moments in either order, widened if it is too short to hold a few samples. */
export function zoomRangeOf(one: number, other: number): Range {
  const from = Math.max(0, Math.round(Math.min(one, other)));
  return [from, Math.max(from + SHORTEST_ZOOM, Math.round(Math.max(one, other)))];
}

/** The range at `factor` times its length, with `moment` at the same place in it. It never begins before 0:00. */
export function scaledAround(moment: number, [from, to]: Range, factor: number): Range {
  const start = Math.max(0, moment - (moment - from) * factor);
  return zoomRangeOf(start, start + (to - from) * factor);
}

/** The values to label on an axis of this height, at least a line of text apart. */
export function valueTicks(top: number, pixels: number, whole: boolean): number[] {
  const isRound = (step: number): boolean =>
    (!whole || Number.isInteger(step)) && Number(step.toPrecision(2)) === Number(step.toPrecision(6));
  const parts = [5, 4, 3, 2].find((count) => pixels / count >= PIXELS_PER_VALUE && isRound(top / count)) ?? 1;
  return Array.from({ length: parts + 1 }, (_, index) => (top * index) / parts);
}
