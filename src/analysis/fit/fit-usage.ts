import { chunk, median, partition } from 'es-toolkit';
import { findCostChange } from './cost-change';
import { regress, type Regression, type Sample } from './regression';
import { quantile, spread, withoutSpikes } from './series';

export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** Why the measurements give no number. */
export type Doubt =
  | 'no-load'
  | 'no-cpu'
  | 'few-points'
  | 'flat-load'
  | 'throttled'
  | 'over-limit'
  | 'bent'
  | 'scatter'
  | 'changed'
  | 'pods-unknown';

export type Span = [from: number, to: number];

export type SampleUse = 'fitted' | 'heldOut' | 'leftOut' | 'earlier';

export interface CpuFit {
  /** Milliseconds. */
  perRequest: Estimate | null;
  /** Millicores of one whole pod. */
  idle: Estimate | null;
  doubt: Doubt | null;
  scatter: number;
  /** The time that the fit did not see. Null if it needed all of it. */
  heldOut: Span | null;
  /** When the app's cost last changed. Only the samples from then on are used. */
  changedAt: number | null;
  counts: Record<'fitted' | 'throttled' | 'starting' | 'outliers', number>;
  /** Some of the samples, for one pod. */
  plot: { load: number; cpu: number; use: SampleUse }[];
}

export interface MemoryFit {
  /** Mebibytes of one whole pod. */
  base: Estimate;
  /** Mebibytes for each request per second that it serves. */
  perRequest: number;
}

const FEWEST_SAMPLES = 12;
/** Load is flat if its low end is within this share of its high end. */
const FLAT_SHARE = 0.2;
/** CPU is throttled in bursts well before its mean reaches the limit. */
const THROTTLED_SHARE = 0.9;
const OVER_LIMIT = 1.5;
/** A number that may be off by more than this share is not given. */
const WIDEST_MARGIN = 0.35;
/** No real app is more exactly a straight line than this. */
const LEAST_MARGIN = 0.02;
const MOST_BEND = 0.1;
const BELOW_LIMIT = 0.95;
const LATEST_SHARE = 1 / 12;
const MOST_PLOTTED = 400;

const around = (value: number, margin: number): Estimate => ({
  value,
  low: Math.max(0, value - margin),
  high: value + margin,
});

function isFlat(samples: Sample[]): boolean {
  const loads = samples.map(({ load }) => load);
  return quantile(loads, 0.05) >= (1 - FLAT_SHARE) * quantile(loads, 0.95);
}

/** Whether a fifth of the samples, by load on a pod, lies to one side of the line by more than chance explains. */
function isBent(samples: Sample[], { missOf, scatter }: Regression): boolean {
  const byLoad = samples.toSorted((a, b) => a.load / a.pods - b.load / b.pods);
  const size = Math.ceil(samples.length / 5);
  return chunk(byLoad, size).some(
    (part) =>
      2 * part.length > size && Math.abs(median(part.map(missOf))) > MOST_BEND + (2 * scatter) / Math.sqrt(part.length),
  );
}

export interface PodFacts {
  /** The most millicores that one pod can use. */
  cpuLimit: number;
  /** In mebibytes. */
  memoryLimit: number;
  /** Whether a pod was added shortly before. */
  isStarting: (time: number) => boolean;
}

const isFree = ({ used, pods }: Sample, { cpuLimit }: PodFacts): boolean => used / pods < THROTTLED_SHARE * cpuLimit;

const settledOf = (samples: Sample[], facts: PodFacts): Sample[] =>
  samples.filter((sample) => isFree(sample, facts) && !facts.isStarting(sample.time));

const latestOf = <Item>(items: Item[]): Item[] =>
  items.slice(-Math.max(FEWEST_SAMPLES, Math.round(LATEST_SHARE * items.length)));

/** Whether the latest samples lie clearly above the line, so that it would understate what the app needs now. */
function isOutgrown(samples: Sample[], { missOf, scatter }: Regression): boolean {
  const latest = latestOf(samples);
  return median(latest.map(missOf)) > MOST_BEND + (2 * scatter) / Math.sqrt(latest.length);
}

const plotOf = (samples: Sample[], useOf: (sample: Sample) => SampleUse): CpuFit['plot'] =>
  spread(samples, MOST_PLOTTED).map((sample) => ({
    load: sample.load / sample.pods,
    cpu: sample.used / sample.pods,
    use: useOf(sample),
  }));

function fitPart(all: Sample[], heldOut: Span | null, facts: PodFacts): CpuFit {
  const { cpuLimit, isStarting } = facts;
  const isHeldOut = ({ time }: Sample): boolean => heldOut !== null && time >= heldOut[0] && time <= heldOut[1];
  const seen = all.filter((sample) => !isHeldOut(sample));
  const free = seen.filter((sample) => isFree(sample, facts));
  const samples = free.filter(({ time }) => !isStarting(time));

  const line = samples.length >= FEWEST_SAMPLES && !isFlat(samples) ? regress(samples) : null;
  const kept = new Set(samples.filter((sample) => !line?.isOutlier(sample)));
  const throttled = seen.length - free.length;
  const isOverLimit = seen.filter(({ used, pods }) => used / pods > OVER_LIMIT * cpuLimit).length > seen.length / 4;

  function findDoubt(): Doubt | null {
    if (isOverLimit) return 'over-limit';
    if (throttled > seen.length / 2) return 'throttled';
    if (samples.length < FEWEST_SAMPLES) return 'few-points';
    if (isFlat(samples)) return 'flat-load';
    if (!line || !(line.margin.perLoad < WIDEST_MARGIN * line.perLoad)) return 'scatter';
    if (isBent(samples, line)) return 'bent';
    return isOutgrown(settledOf(all, facts), line) ? 'changed' : null;
  }
  const doubt = findDoubt();
  const fit: CpuFit = {
    perRequest: null,
    idle: null,
    doubt: doubt && !isOverLimit && throttled > seen.length / 10 ? 'throttled' : doubt,
    scatter: line?.scatter ?? Infinity,
    heldOut,
    changedAt: null,
    counts: {
      fitted: kept.size,
      throttled,
      starting: free.length - samples.length,
      outliers: samples.length - kept.size,
    },
    plot: plotOf(all, (sample) => (isHeldOut(sample) ? 'heldOut' : kept.has(sample) ? 'fitted' : 'leftOut')),
  };
  if (doubt || !line) return fit;
  const perPod = median(samples.map(({ used, pods }) => used / pods));
  return {
    ...fit,
    perRequest: around(line.perLoad, Math.max(line.margin.perLoad, LEAST_MARGIN * line.perLoad)),
    idle: around(line.perPod, Math.max(line.margin.perPod, (LEAST_MARGIN * perPod) / 2)),
  };
}

/** Where pods start so often that the rest cannot tell, their bursts are left to the regression, as outliers. */
function fitSettledOrAll(samples: Sample[], heldOut: Span | null, facts: PodFacts): CpuFit {
  const settled = fitPart(samples, heldOut, facts);
  if (!settled.doubt || settled.doubt === 'bent' || settled.doubt === 'changed' || settled.counts.starting === 0)
    return settled;
  return fitPart(samples, heldOut, { ...facts, isStarting: () => false });
}

/** Holds out the last third of the time. If the rest cannot tell, it holds out another third, and then nothing. */
function fitSteady(samples: Sample[], facts: PodFacts): CpuFit {
  const [from, to] = [samples[0]?.time ?? 0, samples.at(-1)?.time ?? 0];
  const third = Math.floor((to - from) / 3);
  const first = fitSettledOrAll(samples, [to - third, to], facts);
  if (!first.doubt || first.doubt === 'changed') return first;
  const whole = fitSettledOrAll(samples, null, facts);
  // A part that looks straight is no reason to trust a whole that is not.
  if (whole.doubt) return whole;
  const others = [from, from + third].map((start) => fitSettledOrAll(samples, [start, start + third], facts));
  return others.find(({ doubt }) => !doubt) ?? whole;
}

/** An app that a deploy changed is fitted as it is now. */
export function fitCpu(samples: Sample[], facts: PodFacts): CpuFit {
  const changedAt = findCostChange(settledOf(samples, facts));
  if (changedAt === null) return fitSteady(samples, facts);
  const [earlier, since] = partition(samples, ({ time }) => time < changedAt);
  const fit = fitSteady(since, facts);
  return { ...fit, changedAt, plot: [...plotOf(earlier, () => 'earlier'), ...fit.plot] };
}

/** Memory follows the load only if that is both certain and a twentieth of it. */
export function fitMemory(samples: Sample[], { memoryLimit }: Pick<PodFacts, 'memoryLimit'>): MemoryFit | null {
  if (samples.length < FEWEST_SAMPLES) return null;
  const perPod = samples.map(({ used, pods }) => used / pods);
  const line = isFlat(samples) ? null : regress(samples);
  const busy = quantile(
    samples.map(({ load, pods }) => load / pods),
    0.95,
  );
  const follows =
    line && line.margin.perLoad < WIDEST_MARGIN * line.perLoad && line.perLoad * busy > median(perPod) / 20;
  const perRequest = follows ? line.perLoad : 0;
  const bases = samples.map(({ used, load, pods }) => Math.max(0, used - perRequest * load) / pods);
  // An app that has grown, as after a deploy, is taken as it is now.
  const [usual, latest] = [median(bases), median(latestOf(bases))];
  const value = latest > (1 + MOST_BEND) * usual ? latest : usual;
  const margin = follows ? line.margin.perPod : 0;
  // A pod must have room for its peak, however short. More than its limit was that of pods that were not counted.
  const peak = withoutSpikes(bases).reduce((most, each) => Math.max(most, each), 0);
  const room = BELOW_LIMIT * memoryLimit - perRequest * busy;
  const [low, high] = [
    Math.min(quantile(bases, 0.1), Math.max(0, value - margin)),
    Math.max(quantile(bases, 0.9), value + margin, Math.min(peak, room)),
  ];
  return { base: { value, low, high }, perRequest };
}
