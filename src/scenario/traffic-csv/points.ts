import { LIMITS } from '../../kube/schema/limits';
import type { Repeats, TrafficChoices } from './choices';
import type { Column, TimedCell } from './columns';
import { Refusal, type Observe } from './notes';
import { COUNTINGS, findCounting, type Counting } from './period';
import { findDecimalMark, isGap, parseRate } from './rates';
import { periodIn, scaleIn } from './units';

export type Point = [seconds: number, requestsPerSecond: number];

export interface Recording {
  /** In time order, one for each second at most. */
  points: Point[];
  /** What the file's numbers were taken to count over. */
  per: Counting;
}

type Sample = TimedCell & { amount: number };

/** Enough digits for any chart, and few enough to keep a link short. */
export function rounded(rate: number): number {
  if (rate >= 1000) return Math.round(rate * 100) / 100;
  // Most rates are short already, and `toPrecision` is slow.
  return Math.round(rate * 1000) / 1000 === rate ? rate : Number(rate.toPrecision(6));
}

function usualStep(cells: TimedCell[]): number {
  const steps = cells.map(({ at }, index) => at - (cells[index - 1]?.at ?? at)).filter((step) => step > 0);
  return steps.toSorted((a, b) => a - b)[(steps.length - 1) >> 1] ?? 1;
}

/** A few repeated times come from a clock change. Many mean unlabelled series, or several samples of one series. */
function chooseRepeats(samples: Sample[], chosen: Repeats | undefined, observe: Observe): Repeats {
  const repeats = samples.filter(({ at }, index) => at === samples[index - 1]?.at);
  const [first] = repeats;
  if (chosen || !first) return chosen ?? 'average';
  const values = { count: repeats.length, found: first.text };
  if (repeats.length > 1 && repeats.length >= samples.length / 4)
    throw new Refusal({ code: 'traffic-which-repeats', values }, first.line);
  observe({ code: 'traffic-repeats', values }, first.line);
  return 'average';
}

/** One point for each time that `timeOf` gives. The points are in time order. */
function combine(points: Point[], how: Repeats, timeOf: (at: number) => number = (at) => at): Point[] {
  const combined: Point[] = [];
  let [sum, count] = [0, 0];
  points.forEach((point, index) => {
    const at = timeOf(point[0]);
    sum += point[1];
    count++;
    if (timeOf(points[index + 1]?.[0] ?? NaN) === at) return;
    combined.push([at, how === 'sum' ? sum : sum / count]);
    sum = count = 0;
  });
  return combined;
}

/** Each row gets the rate since the row before, and the first that of the second. A fall is a restart from zero. */
function ratesOfCounter(totals: Point[]): Point[] {
  return totals.map(([at], index) => {
    const [[from, before] = [0, 0], [to, after] = [from + 1, before]] = totals.slice(
      Math.max(0, index - 1),
      Math.max(2, index + 1),
    );
    return [at, (after < before ? after : after - before) / (to - from)];
  });
}

function withinLimits(points: Point[]): Point[] {
  if (points.length > LIMITS.listItems)
    throw new Refusal({ code: 'traffic-too-long', values: { most: LIMITS.listItems } });
  if (!((points.at(-1)?.[0] ?? 0) <= LIMITS.seconds))
    throw new Refusal({ code: 'over-limit', values: { limit: 'seconds' } });
  if (points.some(([, rate]) => !(rate <= LIMITS.rate)))
    throw new Refusal({ code: 'over-limit', values: { limit: 'rate' } });
  return points;
}

/** Where the cells have units of their own, the amounts are all turned into the first of them, `per`. */
function readSamples(column: Column, cells: TimedCell[], choices: TrafficChoices): { samples: Sample[]; per?: number } {
  const mark = choices.decimal ?? findDecimalMark(cells, column.separator);
  const scale = Math.max(1, ...column.captions.map(scaleIn));
  let per: number | undefined;
  let last: { unit: string; period: ReturnType<typeof periodIn> } = { unit: '', period: null };
  const samples = cells.map(({ at, line, text }): Sample => {
    const parsed = parseRate(text, mark);
    if (!parsed) throw new Refusal({ code: 'traffic-bad-rate', values: { column: column.name, found: text } }, line);
    if (parsed.unit !== last.unit) last = { unit: parsed.unit, period: periodIn(parsed.unit) };
    if (choices.per || typeof last.period !== 'number') return { at, line, text, amount: parsed.amount * scale };
    per ??= last.period;
    return { at, line, text, amount: (parsed.amount * scale * per) / last.period };
  });
  return { samples, per };
}

export function recordingOf(column: Column, choices: TrafficChoices, observe: Observe): Recording {
  const cells = column.cells().toSorted((a, b) => a.at - b.at);
  const filled = cells.filter(({ text }) => !isGap(text));
  const { samples, per: inCells } = readSamples(column, filled, choices);
  const count = cells.length - filled.length;
  const gap = count > 0 && cells.find(({ text }) => isGap(text));
  if (gap) observe({ code: 'traffic-gaps', values: { column: column.name, count, found: gap.text } }, gap.line);
  const amounts = combine(
    samples.map(({ at, amount }) => [at, amount]),
    chooseRepeats(samples, choices.repeats, observe),
  );
  const step = usualStep(cells);
  const per = choices.per
    ? COUNTINGS[choices.per]
    : (inCells ??
      findCounting(
        column,
        amounts.map(([, amount]) => amount),
        step,
        observe,
      ));
  const rates =
    per === 'counter'
      ? ratesOfCounter(amounts)
      : amounts.map(([at, amount]): Point => [at, amount / (per === 'row' ? step : per)]);
  return { points: withinLimits(combine(rates, 'average', Math.round).map(([at, rate]) => [at, rounded(rate)])), per };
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
  return { points: withinLimits(points), per: recordings[0]?.per ?? 1 };
}
