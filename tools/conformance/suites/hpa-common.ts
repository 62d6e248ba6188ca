import type { Cohort, Meter, Sample } from '../../../src/engine/cluster/meters';
import { startOf } from '../../../src/scenario/start-time';
import type { Pod, Workload, World } from '../../../src/engine/cluster/world';
import { readsEachPod, type Metric } from '../../../src/engine/hpa/config';
import type { HpaEntry } from '../../../src/engine/hpa/entries';
import type { HpaRules, MetricInput, Observation, PodGroup } from '../../../src/engine/hpa/observation';
import { observe } from '../../../src/engine/hpa/observe';
import type { HpaPlace } from '../../../src/engine/hpa/sync-messages';
import { resolveBehavior, type Usage } from '../../../src/engine/traffic/behavior';
import type { PodSpec, ResourceList } from '../../../src/kube/objects/pod';
import { toMilli, type Quantity } from '../../../src/kube/quantity';

// Puts a recorded moment into the meters of a world, so that the HPA reads it as it does in the playground.

export const RECORDED_MINOR = 34;

export const RECORDED_RULES: HpaRules = {
  hpaTolerance: 0.1,
  hpaDownscaleWindowSeconds: 300,
  hpaCpuInitializationSeconds: 300,
  hpaInitialReadinessSeconds: 30,
};

export const RECORDED_PLACE: HpaPlace = {
  namespace: 'default',
  target: { kind: 'Deployment', name: 'web' },
  selector: 'app=web',
};

/** By default long ready, with no sample. Times are in seconds from the sync. */
export interface RecordedPods {
  count?: number;
  phase?: PodGroup['phase'];
  startTime?: number | null;
  ready?: PodGroup['ready'];
  lastTransitionTime?: number;
  deleting?: boolean;
  gone?: boolean;
  spec?: PodSpec;
  usage?: Record<string, ResourceList>;
  timestamp?: number;
  window?: number;
  custom?: Record<string, Quantity>;
}

export interface Served {
  pods: RecordedPods[];
  /** Of an Object or External metric. */
  series: Quantity[];
  isDown: boolean;
}

interface Moment {
  now: number;
  replicas: number;
  statusReplicas: number;
  podSpec: PodSpec;
  serve(metric: Metric): Served;
}

const NO_USAGE: Usage = { cpuMilli: 0, memoryBytes: 0 };
const STATE_FIELDS = ['phase', 'startTime', 'ready', 'lastTransitionTime', 'deleting', 'gone'] as const;

const hasEntry = ({ usage, custom }: RecordedPods, { type, name }: Metric): boolean =>
  (type === 'Pods' ? custom?.[name] : usage) !== undefined;

/** The metrics client drops a pod's entry if a container that counts lacks the resource. A meter always has both. */
function isComplete({ usage = {} }: RecordedPods, { type, name, container }: Metric): boolean {
  const counted = Object.entries(usage).filter(([each]) => each === (container ?? each));
  return type === 'Pods' || (Object.keys(usage).length > 0 && counted.every(([, used]) => used[name] !== undefined));
}

function meterOf(pods: RecordedPods, spec: PodSpec, metric: Metric): Meter {
  const containers = Object.entries(pods.usage ?? {}).map(([name, { cpu = 0, memory = 0 }]) => ({
    name,
    cpuMilli: toMilli(cpu),
    memoryBytes: toMilli(memory) / 1000,
  }));
  const servingIndex = spec.containers.findIndex(({ name }) => pods.usage?.[name]);
  const serving = containers.find(({ name }) => name === spec.containers[servingIndex]?.name);
  const sample: Sample = {
    ...(serving ?? NO_USAGE),
    inFlight: 0,
    rps: toMilli(pods.custom?.[metric.name] ?? 0) / 1000,
    windowSeconds: (pods.window ?? 30) - (pods.timestamp ?? -10),
  };
  const cohort = { shape: { spec }, servingIndex, others: containers.filter((each) => each !== serving) } as Cohort;
  const hasSample = hasEntry(pods, metric) && isComplete(pods, metric);
  return { cohort, pods: pods.count ?? 1, sample: hasSample ? sample : null } as Meter;
}

function podOf(pods: RecordedPods, meter: Meter, now: number): Pod {
  const { gone, phase = 'Running', startTime = -3600, ready = 'True', lastTransitionTime = -3590, deleting } = pods;
  return {
    meter,
    phase: gone ? 'Gone' : phase,
    deletedAt: deleting ? now : null,
    startedAt: startTime === null ? null : now + startTime,
    ready: ready === 'True',
    readyChangedAt: now + lastTransitionTime,
  } as Pod;
}

/** Only the parts of a world that the observation reads. */
function observeWorld(moment: Moment, isDown: boolean, load: number, metered: [RecordedPods, Meter][]): Observation {
  const { now, replicas, statusReplicas } = moment;
  const traffic = {
    behavior: resolveBehavior({}, { time: now, start: startOf(undefined) }),
    published: { load },
    cohorts: [] as object[],
    individuals: new Set(),
  };
  for (const [pods, meter] of metered) {
    if (STATE_FIELDS.some((field) => field in pods)) traffic.individuals.add(podOf(pods, meter, now));
    else traffic.cohorts.push({ settled: meter, waiting: { pods: 0 } });
  }
  // The controller names any pod that lacks a request, so the recordings hold a placeholder.
  const manifest = { metadata: { name: '<pod>' } };
  const workload = { manifest, replicas, revisions: [{ livePods: statusReplicas }], pods: [], traffic };
  const world = { time: now, scrapedAt: now, faults: isDown ? [{ kind: 'metricsOutage' }] : [] };
  return observe(
    world as unknown as World,
    { selection: null, keda: null } as HpaEntry,
    workload as unknown as Workload,
  );
}

function read(moment: Moment, metric: Metric): MetricInput | null {
  const { pods, series, isDown } = moment.serve(metric);
  const metered = pods.map((each): [RecordedPods, Meter] => [
    each,
    meterOf(each, { ...(each.spec ?? moment.podSpec) }, metric),
  ]);
  const readAt = (value: Quantity): MetricInput | null =>
    observeWorld(moment, isDown, toMilli(value) / 1000, metered).read(metric);
  const input = readAt(0);
  if (!input) return null;
  // A simulated pod is either Ready or not, and a simulated app has exactly one series of each metric.
  const groups = metered.flatMap(([{ ready }, { cohort }]) =>
    input.pods
      .filter(({ spec }) => spec === cohort.shape.spec)
      .map((group) => (ready === null || ready === 'Unknown' ? { ...group, ready } : group)),
  );
  if (readsEachPod(metric))
    return { ...input, pods: groups, empty: input.empty && !pods.some((each) => hasEntry(each, metric)) };
  return { empty: series.length === 0, pods: groups, series: series.flatMap((value) => readAt(value)?.series ?? []) };
}

export const observeRecorded = (moment: Moment): Observation => ({
  ...observeWorld(moment, false, 0, []),
  read: (metric) => read(moment, metric),
});
