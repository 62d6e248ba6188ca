import { ownsReplicaSets } from '../../kube/manifests';
import { requestOf } from '../../kube/requests';
import { caching } from '../base/caching';
import { noObjects } from '../base/v8-shapes';
import { containerUsage, servingContainerOf, type Cohort } from '../cluster/meters';
import type { PodShape } from '../cluster/placement';
import { NO_PEAKS } from '../cluster/pods';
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
  /** No pod that has peaks was without a sample, or has a second container, whose peak is not watched. */
  coversAll: boolean;
  /** Some pod has no peaks yet. */
  awaitsSample: boolean;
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
  const { containers } = shape.spec;
  for (let index = 0; index < containers.length; index++) {
    const usage = containerUsage(cohort, serving, index);
    if (usage) visit(aggregateFor(log.aggregates, containers[index]?.name ?? '', revisionOf(shape)), usage, index);
  }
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

/**
 * Consecutive pods with the same peaks and usage are processed as one. While `stable` holds, only the pods that have no
 * peaks yet are.
 */
function learnPeaks(
  world: World,
  workload: Workload,
  log: UsageLog,
  sampledPods: number,
  stable: StablePeaks | null,
): StablePeaks {
  const { time, configRevision } = world;
  const { podsCreated } = workload;
  const { until = Infinity, lowestPeakBytes = Infinity } = stable ?? {};
  const calm = {
    until,
    lowestPeakBytes,
    podsCreated,
    sampledPods,
    configRevision,
    coversAll: true,
    awaitsSample: false,
  };
  let peers = noObjects<Pod>();
  let first: Pod | undefined;
  const learnPeers = (): void => {
    if (!first) return;
    const peaks = learnPeaksOf(first, peers.length, log, calm, time);
    for (const pod of peers) pod.memoryPeaks = peaks;
    if (peaks.length > 1) calm.coversAll = false;
    first = undefined;
    peers = noObjects();
  };
  for (const pod of workload.pods) {
    const hasPeaks = pod.memoryPeaks !== NO_PEAKS;
    if (stable && hasPeaks && !first) continue;
    if (!pod.meter.sample) {
      if (hasPeaks) calm.coversAll = false;
      else calm.awaitsSample = true;
      continue;
    }
    if (!isPeer(pod, first)) learnPeers();
    first ??= pod;
    peers.push(pod);
  }
  learnPeers();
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
  const isStable =
    caching.enabled &&
    calm !== null &&
    world.time < calm.until &&
    highestBytes <= calm.lowestPeakBytes &&
    calm.configRevision === world.configRevision;
  if (isStable && calm.podsCreated === workload.podsCreated) {
    // A ReplicaSet counts every pod that it creates, so these can only have become fewer.
    const areAllKnown = calm.coversAll && !calm.awaitsSample && ownsReplicaSets(workload.manifest);
    if (areAllKnown || calm.sampledPods === sampledPods) return;
  }
  log.calm = learnPeaks(world, workload, log, sampledPods, isStable && calm.coversAll ? calm : null);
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
    const revisions = workload?.traffic.cohorts.map(({ shape }) => revisionOf(shape)) ?? [];
    log.aggregates = withoutExpired(log.aggregates, world.time, ({ revision }) => revisions.includes(revision));
    if (!workload && log.aggregates.length === 0) world.vpa.usage.delete(app);
  }
}
