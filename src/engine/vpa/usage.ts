import { requestOf } from '../../kube/requests';
import { caching } from '../base/caching';
import { noObjects } from '../base/v8-shapes';
import { containerUsage, servingContainerOf, type Cohort } from '../cluster/meters';
import type { PodShape } from '../cluster/placement';
import type { Pod, Workload, World } from '../cluster/world';
import type { Usage } from '../traffic/behavior';
import { podGroups } from '../traffic/metrics';
import {
  aggregateFor,
  copyPeak,
  learnCpu,
  learnMemory,
  learnOomKill,
  movesPeak,
  NO_PEAK,
  withoutExpired,
  type Aggregate,
} from './aggregate';

// Feeds the recommender from the simulated world. CPU is sampled by group. Memory is one peak per pod and day, so pods
// are visited only when a peak may have changed.

/** While all of this still holds, no pod's memory peak can change. */
interface StablePeaks {
  until: number;
  lowestPeakBytes: number;
  podsCreated: number;
  sampledPods: number;
  configRevision: number;
}

export interface UsageLog {
  aggregates: Aggregate[];
  calm: StablePeaks | null;
}

export function usageLogOf(world: World, { app }: Workload): UsageLog {
  let log = world.vpa.usage.get(app);
  if (!log) world.vpa.usage.set(app, (log = { aggregates: [], calm: null }));
  return log;
}

const revisionOf = ({ owner }: PodShape): string => (owner?.kind === 'ReplicaSet' ? owner.name : '');

/** Visits the ordinary containers. The VPA leaves sidecars alone. */
export function forEachContainer(
  log: UsageLog,
  cohort: Cohort,
  serving: Usage,
  visit: (aggregate: Aggregate, usage: Usage, index: number) => void,
): void {
  const { shape } = cohort;
  shape.spec.containers.forEach(({ name }, index) => {
    const usage = containerUsage(cohort, serving, index);
    if (usage) visit(aggregateFor(log.aggregates, name, revisionOf(shape)), usage, index);
  });
}

/** Returns the peaks that `count` pods like this one have now. */
function learnPeaksOf(
  { meter, memoryPeaks }: Pod,
  count: number,
  log: UsageLog,
  calm: StablePeaks,
  time: number,
): Pod['memoryPeaks'] {
  const { sample, cohort } = meter;
  const { containers } = cohort.shape.spec;
  let peaks = memoryPeaks;
  for (let index = 0; index < containers.length; index++) {
    const bytes = sample ? containerUsage(cohort, sample, index)?.memoryBytes : undefined;
    if (bytes === undefined) continue;
    let peak = peaks[index] ?? NO_PEAK;
    if (movesPeak(peak, bytes, time)) {
      const aggregate = aggregateFor(log.aggregates, containers[index]?.name ?? '', revisionOf(cohort.shape));
      learnMemory(aggregate, (peak = copyPeak(peak)), bytes, time, count);
      peaks = peaks.toSpliced(index, 1, peak);
    }
    calm.until = Math.min(calm.until, peak.windowEnd ?? time);
    if (index === cohort.servingIndex)
      calm.lowestPeakBytes = Math.min(calm.lowestPeakBytes, Math.max(peak.usageBytes, peak.oomBytes));
  }
  return peaks;
}

const isPeer = (pod: Pod, other: Pod | undefined): boolean =>
  pod.memoryPeaks === other?.memoryPeaks && pod.meter === other.meter;

/** Consecutive pods with the same peaks and usage are processed as one. */
function learnPeaks(world: World, workload: Workload, log: UsageLog, sampledPods: number): StablePeaks {
  const { time, configRevision } = world;
  const { podsCreated } = workload;
  const calm = { until: Infinity, lowestPeakBytes: Infinity, podsCreated, sampledPods, configRevision };
  const pods = noObjects<Pod>();
  for (const pod of workload.pods) if (pod.meter.sample) pods.push(pod);
  for (let from = 0, to = 1, first; from < pods.length && (first = pods[from]); from = to++) {
    while (to < pods.length && isPeer(first, pods[to])) to++;
    const peaks = learnPeaksOf(first, to - from, log, calm, time);
    if (peaks !== first.memoryPeaks) for (const pod of pods.slice(from, to)) pod.memoryPeaks = peaks;
  }
  return calm;
}

export function learnUsage(world: World, workload: Workload): void {
  const log = usageLogOf(world, workload);
  let sampledPods = 0;
  let highestBytes = 0;
  for (const group of podGroups(workload)) {
    const { sample, count } = group;
    if (!sample) continue;
    sampledPods += count;
    highestBytes = Math.max(highestBytes, sample.memoryBytes);
    forEachContainer(log, group.cohort, sample, (aggregate, { cpuMilli }) =>
      learnCpu(aggregate, cpuMilli, world.time, count),
    );
  }
  const { calm } = log;
  const isCalm =
    caching.enabled &&
    calm !== null &&
    world.time < calm.until &&
    highestBytes <= calm.lowestPeakBytes &&
    calm.podsCreated === workload.podsCreated &&
    calm.sampledPods === sampledPods &&
    calm.configRevision === world.configRevision;
  if (!isCalm) log.calm = learnPeaks(world, workload, log, sampledPods);
}

/** `usedBytes` is given for an eviction under memory pressure, and takes the place of the request. */
export function learnFromOomKill(world: World, pod: Pod, usedBytes: number | null): void {
  const { cohort } = pod.meter;
  const container = servingContainerOf(cohort);
  if (!container) return;
  const log = usageLogOf(world, pod.workload);
  const aggregate = aggregateFor(log.aggregates, container.name, revisionOf(pod.shape));
  const bytes = Math.round(usedBytes ?? requestOf(container.resources, 'memory') ?? 0);
  const peak = copyPeak(pod.memoryPeaks[cohort.servingIndex] ?? NO_PEAK);
  learnOomKill(aggregate, peak, bytes, world.time);
  const { memoryPeaks } = pod;
  // A pod may be killed before any of its containers has a peak.
  const length = Math.max(memoryPeaks.length, cohort.servingIndex + 1);
  pod.memoryPeaks = Array.from({ length }, (_, index) =>
    index === cohort.servingIndex ? peak : (memoryPeaks[index] ?? NO_PEAK),
  );
  log.calm = null;
}

export function forgetOldUsage(world: World): void {
  for (const [app, log] of world.vpa.usage) {
    const workload = world.workloads.get(app);
    const revisions = [...(workload?.traffic.cohorts.keys() ?? [])].map(revisionOf);
    log.aggregates = withoutExpired(log.aggregates, world.time, ({ revision }) => revisions.includes(revision));
    if (!workload && log.aggregates.length === 0) world.vpa.usage.delete(app);
  }
}
