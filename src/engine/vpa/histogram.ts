import { DAY } from '../../kube/duration';
import { exp2, ln, powInteger } from '../../kube/math';
import type { VpaResource } from '../../kube/objects/autoscalers';
import { caching } from '../base/caching';

// The recommender's decaying histogram: buckets grow by 5%, and a sample loses half its weight in a day.
// Rather than shrink old weights, new ones grow, measured from a reference midnight.

const BUCKETS = 176;
const GROWTH = 1.05;
const LOG_GROWTH = ln(GROWTH);
const NEGLIGIBLE = 0.0001;
const MAX_DAYS_PAST_REFERENCE = 100;
/** In cores, and in bytes. */
const FIRST_BUCKET_SIZE: Record<VpaResource, number> = { cpu: 0.01, memory: 1e7 };

export interface Histogram {
  readonly resource: VpaResource;
  readonly weights: number[];
  total: number;
  reference: number | null;
  /** All buckets outside this range have always been empty. */
  lowest: number;
  highest: number;
}

export function createHistogram(resource: VpaResource): Histogram {
  const weights = Array.from({ length: BUCKETS }, () => 0);
  return { resource, weights, total: 0, reference: null, lowest: BUCKETS, highest: -1 };
}

const POWERS = Array.from({ length: BUCKETS }, (_, exponent) => powInteger(GROWTH, exponent));

/** `GROWTH - 1` is not 0.05 in doubles, and the difference shows in the last byte. */
export function bucketUpperEdge(resource: VpaResource, bucket: number): number {
  const next = Math.min(bucket + 1, BUCKETS - 1);
  return (FIRST_BUCKET_SIZE[resource] * ((POWERS[next] ?? NaN) - 1)) / (GROWTH - 1);
}

function bucketOf(resource: VpaResource, value: number): number {
  const first = FIRST_BUCKET_SIZE[resource];
  if (value < first) return 0;
  return Math.min(BUCKETS - 1, Math.trunc(ln((value * (GROWTH - 1)) / first + 1) / LOG_GROWTH));
}

const nearestMidnight = (time: number): number => Math.round(time / DAY) * DAY;

function addScaled(sum: Histogram, part: Histogram, factor: number): void {
  for (let bucket = part.lowest; bucket <= part.highest; bucket++) {
    sum.weights[bucket] = (sum.weights[bucket] ?? 0) + (part.weights[bucket] ?? 0) * factor;
  }
  sum.total += part.total * factor;
  sum.lowest = Math.min(sum.lowest, part.lowest);
  sum.highest = Math.max(sum.highest, part.highest);
}

// The samples of one pass are all taken at the same time.
const lastGrowth = { seconds: NaN, factor: NaN };

function growthAfter(seconds: number): number {
  if (seconds !== lastGrowth.seconds || !caching.enabled) lastGrowth.factor = exp2(seconds / DAY);
  lastGrowth.seconds = seconds;
  return lastGrowth.factor;
}

function decayed(histogram: Histogram, weight: number, time: number): number {
  histogram.reference ??= nearestMidnight(time);
  if (time > histogram.reference + MAX_DAYS_PAST_REFERENCE * DAY) {
    const reference = nearestMidnight(time);
    const factor = exp2((histogram.reference - reference) / DAY);
    histogram.weights.forEach((old, bucket) => (histogram.weights[bucket] = old * factor));
    histogram.total *= factor;
    histogram.reference = reference;
  }
  return weight * growthAfter(time - histogram.reference);
}

export function addSample(histogram: Histogram, value: number, weight: number, time: number): void {
  const bucket = bucketOf(histogram.resource, value);
  const added = decayed(histogram, weight, time);
  histogram.weights[bucket] = (histogram.weights[bucket] ?? 0) + added;
  histogram.total += added;
  histogram.lowest = Math.min(histogram.lowest, bucket);
  histogram.highest = Math.max(histogram.highest, bucket);
}

const orNothing = (weight: number): number => (weight < NEGLIGIBLE ? 0 : weight);

export function subtractSample(histogram: Histogram, value: number, weight: number, time: number): void {
  const bucket = bucketOf(histogram.resource, value);
  const taken = decayed(histogram, weight, time);
  histogram.weights[bucket] = orNothing((histogram.weights[bucket] ?? 0) - taken);
  histogram.total = orNothing(histogram.total - taken);
}

/** A single histogram is returned as it is, so the result is for reading only. */
export function sumHistograms(resource: VpaResource, parts: readonly Histogram[]): Histogram {
  if (parts.length === 1 && parts[0]) return parts[0];
  const sum = createHistogram(resource);
  const latest = Math.max(...parts.map(({ reference }) => reference ?? -Infinity));
  for (const part of parts) {
    if (part.reference === null) continue;
    sum.reference = latest;
    addScaled(sum, part, exp2((part.reference - latest) / DAY));
  }
  return sum;
}

/** The first and last buckets with any weight; null for an empty histogram. */
export function occupiedRange({ weights, lowest, highest }: Histogram): [number, number] | null {
  let first = lowest;
  let last = highest;
  while (first <= last && (weights[first] ?? 0) < NEGLIGIBLE) first++;
  while (last > first && (weights[last] ?? 0) < NEGLIGIBLE) last--;
  return first <= last ? [first, last] : null;
}

/** The bucket in which the given share of the weight is reached. */
export function percentileBucket(histogram: Histogram, [first, last]: [number, number], share: number): number {
  const threshold = share * histogram.total;
  let sum = 0;
  for (let bucket = first; bucket < last; bucket++) {
    sum += histogram.weights[bucket] ?? 0;
    if (sum >= threshold) return bucket;
  }
  return last;
}
