import { LIMITS, type LimitName } from '../limits';
import type { RatePeriod, TrafficChoices } from './choices';
import type { Column, TimedCell } from './columns';
import { Refusal, type Observe } from './notes';
import { findDecimalMark, isGap, parseRate, PERIOD_SECONDS, periodIn } from './rates';

export type Point = [seconds: number, requestsPerSecond: number];

export interface Recording {
  /** In time order, one for each second at most. */
  points: Point[];
  /** What the file's numbers were taken to count over. */
  per: RatePeriod;
}

/** Enough digits for any chart, and few enough to keep a link short. */
export const rounded = (rate: number): number => (rate >= 1000 ? Math.round(rate * 100) / 100 : Number(rate.toPrecision(6)));

function usualStep(cells: TimedCell[]): number {
  const steps = cells.map(({ at }, index) => at - (cells[index - 1]?.at ?? at)).filter((step) => step > 0);
  return steps.toSorted((a, b) => a - b)[(steps.length - 1) >> 1] ?? 1;
}

/** Rows of one second are averaged, as when a clock is set back or a file has two samples a second. */
function averageRepeats(rows: (TimedCell & { rate: number })[], observe: Observe): Point[] {
  const bySecond = new Map<number, { sum: number; count: number }>();
  const repeats: TimedCell[] = [];
  for (const row of rows) {
    const { sum = 0, count = 0 } = bySecond.get(row.at) ?? {};
    if (count > 0) repeats.push(row);
    bySecond.set(row.at, { sum: sum + row.rate, count: count + 1 });
  }
  const [first] = repeats;
  if (first) observe({ code: 'traffic-repeats', values: { count: repeats.length, found: first.text } }, first.line);
  return [...bySecond].map(([at, { sum, count }]) => [at, rounded(sum / count)]);
}

function withinLimits(points: Point[]): Point[] {
  const passed: [LimitName, boolean][] = [
    ['listItems', points.length > LIMITS.listItems],
    ['seconds', !((points.at(-1)?.[0] ?? 0) <= LIMITS.seconds)],
    ['rate', points.some(([, rate]) => rate > LIMITS.rate)],
  ];
  const [limit] = passed.find(([, isPassed]) => isPassed) ?? [];
  if (limit) throw new Refusal({ code: 'over-limit', values: { limit } });
  return points;
}

export function recordingOf(column: Column, choices: TrafficChoices, observe: Observe): Recording {
  const cells = column.cells().toSorted((a, b) => a.at - b.at);
  const filled = cells.filter(({ text }) => !isGap(text));
  const mark = choices.decimal ?? findDecimalMark(filled, column.separator);
  const seconds = { ...PERIOD_SECONDS, row: usualStep(cells) };
  let per = choices.per ?? periodIn(column.captions.join(' ')) ?? 'second';
  const rows = filled.map(({ at, line, text }) => {
    const parsed = parseRate(text, mark);
    if (!parsed) throw new Refusal({ code: 'traffic-bad-rate', values: { column: column.name, found: text } }, line);
    per = choices.per ?? parsed.per ?? per;
    return { at, line, text, rate: parsed.amount / seconds[per] };
  });
  const gap = cells.find(({ text }) => isGap(text));
  const count = cells.length - filled.length;
  if (gap) observe({ code: 'traffic-gaps', values: { column: column.name, count, found: gap.text } }, gap.line);
  return { points: withinLimits(averageRepeats(rows, observe)), per };
}

/** A series counts as zero before its first point and after its last, as a pod's does. Gaps within it are bridged. */
export function addUp(recordings: Recording[]): Recording {
  const times = [...new Set(recordings.flatMap(({ points }) => points.map(([at]) => at)))].toSorted((a, b) => a - b);
  if (times.length * recordings.length > 10 * LIMITS.values)
    throw new Refusal({ code: 'over-limit', values: { limit: 'values' } });
  const sums = times.map(() => 0);
  for (const { points } of recordings) {
    let next = 0;
    for (const [index, time] of times.entries()) {
      if ((points[next]?.[0] ?? Infinity) < time) next++;
      const [before, after] = [points[next - 1], points[next]];
      if (!after) break;
      const share = before ? (after[0] - time) / (after[0] - before[0]) : 0;
      if (before || after[0] === time)
        sums[index] = (sums[index] ?? 0) + after[1] + share * ((before?.[1] ?? 0) - after[1]);
    }
  }
  const points = times.map((time, index): Point => [time, rounded(sums[index] ?? 0)]);
  return { points: withinLimits(points), per: recordings[0]?.per ?? 'second' };
}
