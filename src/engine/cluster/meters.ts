import { podTemplateOf } from '../../kube/manifests';
import type { Container } from '../../kube/objects/pod';
import { limitOf, requestOf, runningContainers } from '../../kube/requests';
import { expectValues, FRACTION } from '../base/v8-shapes';
import type { Behavior, Usage } from '../traffic/behavior';
import type { Traffic } from '../traffic/state';
import type { PodShape } from './placement';
import type { Pod, Workload } from './world';

// Ready, warm and unthrottled pods of one shape have identical usage, so they share one meter and are simulated as one
// pod. A pod has its own meter only while it differs.

/** The serving container's averages over the window that ended at the last scrape; memory and `inFlight` are the values then. */
export interface Sample extends Usage {
  rps: number;
  inFlight: number;
  windowSeconds: number;
}

/** One pod's usage, or that of each pod that shares the meter. CPU and memory are the serving container's. */
export interface Meter extends Usage {
  readonly cohort: Cohort;
  pods: number;
  /** Requests that reach the pod, and those it answers. */
  rps: number;
  servedRps: number;
  /** In the call graph only: its share of the app's load, the mean wait in its queue, and the requests it works on. */
  share: number;
  hasClients: boolean;
  waitSeconds: number;
  inFlight: number;
  /** That of its queue for a place. */
  efficiency: number;
  /** Failures in a row of the probes that an overload has put in doubt. Replaced, never edited in place. */
  probeFailures: Readonly<Partial<Record<'readinessProbe' | 'livenessProbe', number>>> | null;
  /** What it would use if the node had CPU to spare. */
  wantedCpuMilli: number;
  /** CPU used for anything other than requests. */
  overheadCpuMilli: number;
  /** Memory leaked before the leak rate last changed. Only a restart frees it. */
  leakedBytes: number;
  /** The CPU that a saturated node allows it. */
  grantedCpuMilli: number;
  /** Sums over time since `windowFrom`. */
  cpuMilliSeconds: number;
  requests: number;
  windowFrom: number;
  /** When the pod last differed from its settled siblings. */
  differedAt: number;
  sample: Sample | null;
}

/** An app's pods of one shape. */
export interface Cohort {
  readonly shape: PodShape;
  /** Which of the shape's containers takes the load. */
  servingIndex: number;
  /** The serving container's limit; Infinity if it has none. */
  cpuLimitMilli: number;
  /** The lower of that and the app's `maxCpu`. */
  cpuCeilingMilli: number;
  memoryLimitBytes: number;
  /** The CPU that a queue worker can use. */
  workerCpuMilli: number;
  /** The steady usage of the other containers, in their order, and its sum. */
  others: (Usage & { name: string })[];
  othersTotal: Usage;
  /** The allocatable CPU of the node that last took one of its pods. */
  nodeCpuMilli: number;
  pods: number;
  settled: Meter;
  /** Shared by the pods whose containers have never started. */
  waiting: Meter;
}

const BUSY_METER: Partial<Meter> = {
  cpuMilli: FRACTION,
  memoryBytes: FRACTION,
  rps: FRACTION,
  servedRps: FRACTION,
  share: FRACTION,
  waitSeconds: FRACTION,
  inFlight: FRACTION,
  efficiency: FRACTION,
  wantedCpuMilli: FRACTION,
  cpuMilliSeconds: FRACTION,
  requests: FRACTION,
};

function createMeter(cohort: Cohort, now: number): Meter {
  return {
    cohort,
    pods: 0,
    cpuMilli: 0,
    memoryBytes: 0,
    rps: 0,
    servedRps: 0,
    share: 0,
    hasClients: false,
    waitSeconds: 0,
    inFlight: 0,
    efficiency: 1,
    probeFailures: null,
    wantedCpuMilli: 0,
    overheadCpuMilli: 0,
    leakedBytes: 0,
    grantedCpuMilli: Infinity,
    cpuMilliSeconds: 0,
    requests: 0,
    windowFrom: now,
    differedAt: now,
    sample: null,
  };
}

/** A copy for one pod. Fields are listed because a spread would give it a different V8 shape. */
export function copyMeter(meter: Meter, cohort: Cohort, now: number): Meter {
  return {
    cohort,
    pods: 0,
    cpuMilli: meter.cpuMilli,
    memoryBytes: meter.memoryBytes,
    rps: meter.rps,
    servedRps: meter.servedRps,
    share: meter.share,
    hasClients: meter.hasClients,
    waitSeconds: meter.waitSeconds,
    inFlight: meter.inFlight,
    efficiency: meter.efficiency,
    probeFailures: meter.probeFailures,
    wantedCpuMilli: meter.wantedCpuMilli,
    overheadCpuMilli: meter.overheadCpuMilli,
    leakedBytes: meter.leakedBytes,
    grantedCpuMilli: meter.grantedCpuMilli,
    cpuMilliSeconds: meter.cpuMilliSeconds,
    requests: meter.requests,
    windowFrom: meter.windowFrom,
    differedAt: now,
    sample: meter.sample,
  };
}

const ONE_CORE_MILLI = 1000;

export const servingContainerOf = ({ shape, servingIndex }: Cohort): Container | undefined =>
  shape.spec.containers[servingIndex];

/** In the workload's present pod template. */
export function servingNameOf({ manifest, traffic }: Workload): string | undefined {
  const { containers } = podTemplateOf(manifest).spec;
  return (containers.find(({ name }) => name === traffic.behavior.container) ?? containers[0])?.name;
}

/** The usage of the shape's container at `index`, given that of the serving one. */
export function containerUsage({ servingIndex, others }: Cohort, serving: Usage, index: number): Usage | undefined {
  return index === servingIndex ? serving : others[index < servingIndex ? index : index - 1];
}

export function assignContainers(cohort: Cohort, behavior: Behavior): void {
  // Pods from before a container was renamed do not have the name.
  cohort.servingIndex = Math.max(
    0,
    cohort.shape.spec.containers.findIndex(({ name }) => name === behavior.container),
  );
  const serving = servingContainerOf(cohort)?.resources;
  cohort.cpuLimitMilli = limitOf(serving, 'cpu') || Infinity;
  cohort.cpuCeilingMilli = Math.min(cohort.cpuLimitMilli, behavior.maxCpuMilli);
  cohort.memoryLimitBytes = limitOf(serving, 'memory') || Infinity;
  // Without a cap of its own, a worker is taken to have as many threads as its resources suggest.
  const hasCap = behavior.maxCpuMilli < Infinity || behavior.concurrency < Infinity;
  cohort.workerCpuMilli = hasCap
    ? cohort.cpuCeilingMilli
    : limitOf(serving, 'cpu') || requestOf(serving, 'cpu') || ONE_CORE_MILLI;
  cohort.others = runningContainers(cohort.shape.spec)
    .toSpliced(cohort.servingIndex, 1)
    .map(({ name, resources }) => ({
      name,
      cpuMilli: Math.min(behavior.others.get(name)?.cpuMilli ?? 0, limitOf(resources, 'cpu') || Infinity),
      memoryBytes: Math.min(behavior.others.get(name)?.memoryBytes ?? 0, limitOf(resources, 'memory') || Infinity),
    }));
  cohort.othersTotal = {
    cpuMilli: cohort.others.reduce((sum, { cpuMilli }) => sum + cpuMilli, 0),
    memoryBytes: cohort.others.reduce((sum, { memoryBytes }) => sum + memoryBytes, 0),
  };
}

export function cohortOf(traffic: Traffic, shape: PodShape, now: number): Cohort {
  for (const known of traffic.cohorts) if (known.shape === shape) return known;
  const fields: Omit<Cohort, 'settled' | 'waiting'> & Record<'settled' | 'waiting', Meter | null> = {
    shape,
    servingIndex: 0,
    cpuLimitMilli: Infinity,
    cpuCeilingMilli: Infinity,
    memoryLimitBytes: Infinity,
    workerCpuMilli: ONE_CORE_MILLI,
    others: [],
    othersTotal: { cpuMilli: 0, memoryBytes: 0 },
    nodeCpuMilli: Infinity,
    pods: 0,
    settled: null,
    waiting: null,
  };
  // A cohort and its meters refer to each other, so it is completed in two steps.
  const cohort = fields as Cohort;
  cohort.settled = expectValues(createMeter(cohort, now), BUSY_METER);
  cohort.waiting = createMeter(cohort, now);
  assignContainers(cohort, traffic.behavior);
  traffic.cohorts.push(cohort);
  traffic.stale = true;
  return cohort;
}

const isShared = (meter: Meter): boolean => meter === meter.cohort.settled || meter === meter.cohort.waiting;

export function attachMeter(pod: Pod, meter: Meter): void {
  pod.meter = meter;
  meter.pods++;
  meter.cohort.pods++;
  if (!isShared(meter)) pod.workload.traffic.individuals.add(pod);
}

export function detachMeter(pod: Pod): void {
  const { meter, workload } = pod;
  meter.pods--;
  if (!isShared(meter)) workload.traffic.individuals.delete(pod);
  const { cohorts } = workload.traffic;
  if (--meter.cohort.pods === 0) cohorts.splice(cohorts.indexOf(meter.cohort), 1);
}

export function switchMeter(pod: Pod, meter: Meter): void {
  // Counted first, so that moving a cohort's only pod does not delete the cohort.
  meter.cohort.pods++;
  detachMeter(pod);
  attachMeter(pod, meter);
  meter.cohort.pods--;
}

/** Gives the pod a meter of its own, if it has none, because it is about to differ from its siblings. */
export function singleOut(pod: Pod, now: number): Meter {
  if (isShared(pod.meter)) switchMeter(pod, copyMeter(pod.meter, pod.meter.cohort, now));
  pod.meter.differedAt = now;
  pod.workload.traffic.stale = true;
  return pod.meter;
}

/** A container that starts or stops has no usage history. */
export function resetMeter(pod: Pod, now: number): void {
  switchMeter(pod, createMeter(pod.meter.cohort, now));
  pod.workload.traffic.stale = true;
}

/** Whether the pod's containers are actually running, regardless of its reported status. */
export const isAlive = (pod: Pod): boolean => pod.runningSince !== null && pod.node?.trouble !== 'down';

/** Over all its containers. */
export function usageOf(pod: Pod): Usage {
  if (!isAlive(pod)) return { cpuMilli: 0, memoryBytes: 0 };
  const { cpuMilli, memoryBytes, cohort } = pod.meter;
  return {
    cpuMilli: cpuMilli + cohort.othersTotal.cpuMilli,
    memoryBytes: memoryBytes + cohort.othersTotal.memoryBytes,
  };
}
