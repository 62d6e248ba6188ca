import { DAY } from '../../kube/duration';
import { matchesSelector } from '../../kube/selectors';
import { activeRevision, livePodCount } from '../api/scaling';
import { noObjects } from '../base/v8-shapes';
import { servingContainerOf } from '../cluster/meters';
import type { Workload, World } from '../cluster/world';
import type { Usage } from '../traffic/behavior';
import { appMetric, metricsAvailable, podGroups, podMetric, type PodGroup as MeteredGroup } from '../traffic/metrics';
import { readsEachPod, type Metric } from './config';
import type { HpaEntry } from './entries';
import { serveMetric } from './keda-metrics';
import type { MetricInput, Observation, PodGroup } from './observation';
import { repeatedReadings } from './repeats';
import { othersOf } from './selection';

// The simulated world as the metrics APIs would serve it.

/** Warm pods are past every initialization period, whatever their age in the run. */
const LONG_AGO = -365 * DAY;

function resourceSample({ sample, cohort }: MeteredGroup, { name, container }: Metric): number | null {
  if (!sample || (name !== 'cpu' && name !== 'memory')) return null;
  const { others } = cohort;
  const milliOf = (usage: Usage): number => (name === 'cpu' ? usage.cpuMilli : usage.memoryBytes * 1000);
  if (container === null) return others.reduce((sum, other) => sum + milliOf(other), milliOf(sample));
  const usage =
    container === servingContainerOf(cohort)?.name ? sample : others.find((other) => other.name === container);
  return usage ? milliOf(usage) : null;
}

function sampleOf(workload: Workload, group: MeteredGroup, metric: Metric): number | null {
  if (!group.sample || !readsEachPod(metric)) return null;
  if (metric.type === 'Pods') return Math.round(podMetric(workload, metric.name, group.sample) * 1000);
  return resourceSample(group, metric);
}

function toGroup(world: World, { count, shape, state, pod, sample }: MeteredGroup, value: number | null): PodGroup {
  return {
    count,
    spec: shape.spec,
    phase: pod?.phase ?? (state === 'waiting' ? 'Pending' : 'Running'),
    terminating: pod !== null && pod.deletedAt !== null,
    startedAt: pod && !pod.warm ? pod.startedAt : LONG_AGO,
    ready: (pod?.ready ?? state === 'settled') ? 'True' : 'False',
    readyChangedAt: pod?.readyChangedAt ?? LONG_AGO,
    warmingUp: pod?.warmingUp ?? false,
    value,
    sampledFrom: world.scrapedAt - (sample?.windowSeconds ?? 0),
  };
}

/** An Object or External metric, in thousandths; null if its API fails. */
function readTotal(world: World, { keda }: HpaEntry, workload: Workload, { name }: Metric): number | null {
  const ofKeda = keda?.config.metrics.find((metric) => metric.name === name);
  if (keda && ofKeda) return serveMetric(world, workload, keda, ofKeda, 'sync').milli;
  return metricsAvailable(world) ? Math.round(appMetric(workload, name) * 1000) : null;
}

function readMetric(world: World, entry: HpaEntry, workload: Workload, metric: Metric): MetricInput | null {
  const active = activeRevision(workload);
  const pods = noObjects<PodGroup>();
  let empty = true;
  for (const group of podGroups(workload)) {
    if (active && group.shape.owner?.name !== active.name) continue;
    pods.push(toGroup(world, group, sampleOf(workload, group, metric)));
    empty &&= !group.sample;
  }
  const { selection } = entry;
  if (selection && selection.apps.size > 1) {
    for (const other of othersOf(world, selection, workload)) {
      for (const group of podGroups(other)) {
        if (!matchesSelector(selection.selector, group.shape.labels)) continue;
        pods.push(toGroup(world, group, sampleOf(other, group, metric)));
        empty &&= !group.sample;
      }
    }
  }
  if (readsEachPod(metric)) return metricsAvailable(world) ? { empty, pods, series: [] } : null;
  const total = readTotal(world, entry, workload, metric);
  return total === null ? null : { empty: false, pods, series: [total] };
}

export function observe(world: World, entry: HpaEntry, workload: Workload): Observation {
  return {
    now: world.time,
    replicas: workload.replicas,
    statusReplicas: activeRevision(workload)?.livePods ?? livePodCount(workload),
    readings: repeatedReadings(world, entry, workload),
    podWith(spec) {
      const others = entry.selection ? othersOf(world, entry.selection, workload) : [];
      for (const { pods } of [workload, ...others])
        for (const pod of pods) if (pod.shape.spec === spec) return pod.name;
      return workload.manifest.metadata.name;
    },
    read: (metric) => readMetric(world, entry, workload, metric),
  };
}
