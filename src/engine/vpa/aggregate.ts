import { DAY } from '../../kube/duration';
import { MI } from '../../kube/quantity';
import { addSample, createHistogram, subtractSample, sumHistograms, type Histogram } from './histogram';

const CPU_SAMPLE_WEIGHT = 0.1;
const KEPT_SECONDS = 8 * DAY;
const OOM_BUMP_RATIO = 1.2;
const OOM_MIN_BUMP_BYTES = 100 * MI;

/** The recommender's history for one container of one revision. It outlives the pods. */
export interface Aggregate {
  readonly container: string;
  readonly revision: string;
  readonly cpu: Histogram;
  readonly memory: Histogram;
  cpuSamples: number;
  firstSampleAt: number;
  lastSampleAt: number;
}

/** One container's highest memory use in its current day, which is all that it adds to the histogram. */
export interface MemoryPeak {
  windowEnd: number | null;
  usageBytes: number;
  oomBytes: number;
}

export const createPeak = (): MemoryPeak => ({ windowEnd: null, usageBytes: 0, oomBytes: 0 });

export const NO_PEAK: Readonly<MemoryPeak> = createPeak();

export const copyPeak = ({ windowEnd, usageBytes, oomBytes }: MemoryPeak): MemoryPeak => ({
  windowEnd,
  usageBytes,
  oomBytes,
});

function createAggregate(container: string, revision: string, cpu: Histogram, memory: Histogram): Aggregate {
  return { container, revision, cpu, memory, cpuSamples: 0, firstSampleAt: 0, lastSampleAt: 0 };
}

/** Finds it in the list, or adds it. */
export function aggregateFor(aggregates: Aggregate[], container: string, revision: string): Aggregate {
  let found = aggregates.findLast((other) => other.container === container && other.revision === revision);
  if (!found) {
    found = createAggregate(container, revision, createHistogram('cpu'), createHistogram('memory'));
    aggregates.push(found);
  }
  return found;
}

function countSamples(aggregate: Aggregate, samples: number, first: number, last: number): void {
  const isFirst = aggregate.cpuSamples === 0;
  aggregate.firstSampleAt = isFirst ? first : Math.min(aggregate.firstSampleAt, first);
  aggregate.lastSampleAt = isFirst ? last : Math.max(aggregate.lastSampleAt, last);
  aggregate.cpuSamples += samples;
}

export function learnCpu(aggregate: Aggregate, milli: number, time: number, pods: number): void {
  addSample(aggregate.cpu, milli / 1000, CPU_SAMPLE_WEIGHT * pods, time);
  countSamples(aggregate, pods, time, time);
}

const heightOf = ({ usageBytes, oomBytes }: MemoryPeak): number => Math.max(usageBytes, oomBytes);

/** Whether the value begins a new window, or passes the peak of the present one. */
export function movesPeak(peak: MemoryPeak, bytes: number, time: number): boolean {
  return time >= (peak.windowEnd ?? time) || (heightOf(peak) > 0 && bytes > heightOf(peak));
}

/** Whether the value became the peak of its window, replacing the earlier peak in the histogram. */
function raisePeak({ memory }: Aggregate, peak: MemoryPeak, bytes: number, time: number, pods: number): boolean {
  if (!movesPeak(peak, bytes, time)) return false;
  peak.windowEnd ??= time;
  if (time >= peak.windowEnd) {
    peak.windowEnd += (Math.floor((time - peak.windowEnd) / DAY) + 1) * DAY;
    peak.usageBytes = 0;
    peak.oomBytes = 0;
  } else subtractSample(memory, heightOf(peak), pods, peak.windowEnd);
  addSample(memory, bytes, pods, peak.windowEnd);
  return true;
}

/** `pods` is the number of identical pods that share `peak`. */
export function learnMemory(aggregate: Aggregate, peak: MemoryPeak, bytes: number, time: number, pods: number): void {
  if (raisePeak(aggregate, peak, bytes, time, pods)) peak.usageBytes = bytes;
}

/** Counts as a peak of 20% or 100 MiB more than was requested or used. Repeated kills do not compound. */
export function learnOomKill(aggregate: Aggregate, peak: MemoryPeak, requestBytes: number, time: number): void {
  if (peak.windowEnd !== null && time < peak.windowEnd - DAY) return;
  const used = Math.max(requestBytes, peak.usageBytes);
  const needed = Math.max(used + OOM_MIN_BUMP_BYTES, Math.trunc(used * OOM_BUMP_RATIO));
  if (raisePeak(aggregate, peak, needed, time, 1)) peak.oomBytes = needed;
}

/** The aggregates that have not expired. */
export function withoutExpired(
  aggregates: readonly Aggregate[],
  now: number,
  inUse: (aggregate: Aggregate) => boolean,
): Aggregate[] {
  return aggregates.filter((aggregate) =>
    aggregate.cpuSamples === 0 ? inUse(aggregate) : now - aggregate.lastSampleAt < KEPT_SECONDS,
  );
}

/** All revisions of one container together, for reading only. */
export function sumAggregates(aggregates: readonly Aggregate[], container: string): Aggregate {
  const parts = aggregates.filter((aggregate) => aggregate.container === container);
  if (parts.length === 1 && parts[0]) return parts[0];
  const sumOf = (resource: 'cpu' | 'memory'): Histogram =>
    sumHistograms(
      resource,
      parts.map((part) => part[resource]),
    );
  const sum = createAggregate(container, '', sumOf('cpu'), sumOf('memory'));
  for (const { cpuSamples, firstSampleAt, lastSampleAt } of parts) {
    if (cpuSamples > 0) countSamples(sum, cpuSamples, firstSampleAt, lastSampleAt);
  }
  return sum;
}
