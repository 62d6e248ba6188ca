import { DAY, toSeconds } from '../../kube/duration';
import { clamp, cosTurns } from '../../kube/math';
import { DEFAULT_PEAK_SECONDS, type Load } from '../../scenario/app-spec';
import { timeOfDayAt } from '../../scenario/start-time';
import { caching } from '../base/caching';
import type { Clock } from '../base/clock';

type Curve =
  | { kind: 'constant'; rate: number }
  | { kind: 'wave'; min: number; max: number; period: number; peakAt: number }
  | { kind: 'points'; times: number[]; rates: number[]; from: number; repeat: boolean };

/** An app's load over time: `before` ramps to `target`, followed by `after` if there is one. */
export interface LoadPlan {
  readonly before: Curve;
  readonly target: Curve;
  readonly after: Curve | null;
  readonly from: number;
  readonly blendSeconds: number;
  readonly holdSeconds: number;
}

function toCurve(load: Load, { time: now, start }: Clock): Curve {
  if (typeof load === 'number') return { kind: 'constant', rate: load };
  if ('wave' in load) {
    const period = toSeconds(load.wave.period);
    return { kind: 'wave', min: load.wave.min, max: load.wave.max, period, peakAt: now + period / 2 };
  }
  if ('daily' in load) {
    const { min, max, peakAt = DEFAULT_PEAK_SECONDS } = load.daily;
    return { kind: 'wave', min, max, period: DAY, peakAt: toSeconds(peakAt) - timeOfDayAt(start, 0) };
  }
  const points = load.points.map(([at, rate]) => ({ at: toSeconds(at), rate })).toSorted((a, b) => a.at - b.at);
  const [times, rates] = [points.map(({ at }) => at), points.map(({ rate }) => rate)];
  // Frozen, so that checkpoints share a long recording.
  return Object.freeze({ kind: 'points', times, rates, from: now, repeat: load.repeat ?? false });
}

const mix = (from: number, to: number, share: number): number => from + (to - from) * share;

function rateBetweenPoints({ times, rates, from, repeat }: Curve & { kind: 'points' }, time: number): number {
  const length = times.at(-1) ?? 0;
  const elapsed = repeat && length > 0 ? (((time - from) % length) + length) % length : time - from;
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((times[middle] ?? 0) <= elapsed) low = middle;
    else high = middle - 1;
  }
  const [start = 0, end = start, rate = 0, nextRate = rate] = [times[low], times[low + 1], rates[low], rates[low + 1]];
  return end > start ? mix(rate, nextRate, clamp((elapsed - start) / (end - start), 0, 1)) : rate;
}

// Apps often peak together, and a cosine costs as much as the rest of an app's update.
const recent = { turns: new Float64Array(8).fill(NaN), heights: new Float64Array(8), next: 0 };

/** From 0 to 1, that many periods after a peak. */
function heightOfWave(turns: number): number {
  for (let index = 0; index < recent.turns.length && caching.enabled; index++)
    if (recent.turns[index] === turns) return recent.heights[index] ?? NaN;
  recent.next = (recent.next + 1) % recent.turns.length;
  recent.turns[recent.next] = turns;
  return (recent.heights[recent.next] = (1 + cosTurns(turns)) / 2);
}

function rateOnCurve(curve: Curve, time: number): number {
  if (curve.kind === 'constant') return curve.rate;
  if (curve.kind === 'points') return rateBetweenPoints(curve, time);
  return mix(curve.min, curve.max, heightOfWave((time - curve.peakAt) / curve.period));
}

const returnsAt = (plan: LoadPlan): number => plan.from + plan.blendSeconds + plan.holdSeconds;
const restsAt = (plan: LoadPlan): number => (plan.after ? returnsAt(plan) : plan.from) + plan.blendSeconds;

/** Without noise. A time before 0:00 gives the load that the app had in its history. */
export function rateAt(plan: LoadPlan, time: number): number {
  const { before, target, after, from, blendSeconds } = plan;
  if (time >= restsAt(plan)) return rateOnCurve(after ?? target, time);
  if (time < from) return rateOnCurve(before, time);
  const rate = rateOnCurve(target, time);
  if (time < from + blendSeconds) return mix(rateOnCurve(before, time), rate, (time - from) / blendSeconds);
  if (!after || time < returnsAt(plan)) return rate;
  return mix(rate, rateOnCurve(after, time), (time - returnsAt(plan)) / blendSeconds);
}

export function isConstantFrom(plan: LoadPlan, time: number): boolean {
  return time >= restsAt(plan) && (plan.after ?? plan.target).kind === 'constant';
}

export function planLoad(load: Load, clock: Clock): LoadPlan {
  const curve = toCurve(load, clock);
  return { before: curve, target: curve, after: null, from: clock.time, blendSeconds: 0, holdSeconds: 0 };
}

/** A spike during a spike returns to the load from before both. */
export function replanLoad(
  plan: LoadPlan,
  load: Load,
  clock: Clock,
  { blendSeconds, holdSeconds }: { blendSeconds: number; holdSeconds: number | null },
): LoadPlan {
  const now = clock.time;
  const resting = plan.after ?? plan.target;
  return {
    before: now >= restsAt(plan) ? resting : toCurve(rateAt(plan, now), clock),
    target: toCurve(load, clock),
    after: holdSeconds === null ? null : resting,
    from: now,
    blendSeconds,
    holdSeconds: holdSeconds ?? 0,
  };
}
