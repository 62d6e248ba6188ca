import type { MetricSource } from '../../scenario/app-spec';
import { findFault } from '../cluster/config';
import { isAlive, switchMeter, type Cohort, type Meter, type Sample } from '../cluster/meters';
import type { PodShape } from '../cluster/placement';
import type { Pod, Workload, World } from '../cluster/world';
import type { Usage } from './behavior';
import { rateAt } from './load';
import { listMeters } from './pod-shares';
import { accumulate, offeredAt, projectQueue } from './serving';
import type { Figures, Traffic } from './state';

// metrics-server reports a new container only once it has run for this long.
const MIN_WINDOW_SECONDS = 10;

// Kubernetes rounds a sample up, so floating-point error in an average must not add a whole unit.
const roundUp = (value: number): number => Math.max(0, Math.ceil(value - 1e-6));

function takeSample(meter: Meter, world: World): void {
  const windowSeconds = world.time - meter.windowFrom;
  if (!meter.sample && windowSeconds < Math.min(MIN_WINDOW_SECONDS, world.rules.metricScrapeSeconds)) return;
  meter.sample = {
    cpuMilli: roundUp(meter.cpuMilliSeconds / windowSeconds),
    memoryBytes: roundUp(meter.memoryBytes),
    rps: meter.requests / windowSeconds,
    inFlight: meter.inFlight,
    windowSeconds,
  };
  meter.cpuMilliSeconds = meter.requests = 0;
  meter.windowFrom = world.time;
}

const isSteady = (pod: Pod): boolean =>
  pod.ready &&
  pod.deletedAt === null &&
  !pod.warmingUp &&
  pod.meter.grantedCpuMilli === Infinity &&
  pod.meter.leakedBytes === 0 &&
  pod.meter.probeFailures === null &&
  pod.workload.traffic.behavior.leakBytesPerSecond === 0;

function joinSiblings(pod: Pod): void {
  const { cohort, inFlight, waitSeconds, efficiency } = pod.meter;
  // These are not computed for a meter without pods.
  if (cohort.settled.pods === 0) Object.assign(cohort.settled, { inFlight, waitSeconds, efficiency });
  switchMeter(pod, cohort.settled);
  // Sums over the pods now round differently.
  pod.workload.traffic.stale = true;
}

/** metrics-server's pass over every pod. A pod that has matched its siblings for a whole window joins their cohort. */
export function scrapeMetrics(world: World): void {
  for (const workload of world.workloads.values()) {
    const { traffic } = workload;
    accumulate(world, traffic);
    const individuals = traffic.individuals.size;
    for (const pod of traffic.individuals) {
      if (!isAlive(pod)) pod.meter.sample = null;
      else if (Math.max(pod.meter.differedAt, traffic.sticky.evenAt) <= world.scrapedAt && isSteady(pod))
        joinSiblings(pod);
      else takeSample(pod.meter, world);
    }
    for (const { settled } of traffic.cohorts) takeSample(settled, world);
    if (traffic.service && traffic.individuals.size < individuals) listMeters(traffic.service, workload);
  }
  world.scrapedAt = world.time;
}

/** At 0:00 every running pod has a full sample. */
export function sampleInitialPods(world: World): void {
  const fromRates = (meter: Meter): Sample => ({
    cpuMilli: roundUp(meter.cpuMilli),
    memoryBytes: roundUp(meter.memoryBytes),
    rps: meter.rps,
    inFlight: meter.inFlight,
    windowSeconds: world.rules.metricScrapeSeconds,
  });
  for (const { traffic } of world.workloads.values()) {
    for (const { settled } of traffic.cohorts) settled.sample = fromRates(settled);
    for (const { meter } of traffic.individuals) meter.sample = fromRates(meter);
  }
}

function figuresOf(world: World, traffic: Traffic, waiting: number): Figures {
  // A broker counts a message until it is acknowledged, so a queue that is keeping up does not read as idle.
  const { served, behavior, service, latencyMs: latency } = traffic;
  const inFlight = service
    ? service.meters.reduce((sum, meter) => sum + meter.pods * meter.inFlight, 0)
    : (served * behavior.cpuMilliPerRps) / 1000;
  const inHand = served > 0 && behavior.queue ? Math.max(1, Math.ceil(inFlight)) : 0;
  const queued = Math.round(waiting);
  const load = offeredAt(traffic, world.time) + (traffic.offered - traffic.outside);
  return { load, served, queued, backlog: queued + inHand, latency, inFlight, time: world.time };
}

/** As a broker or a database would answer in this second. */
export const presentFigures = (world: World, traffic: Traffic): Figures =>
  figuresOf(world, traffic, projectQueue(world, traffic).queued);

/** Cloud Monitoring's slower pass over the figures of whole apps. */
export function publishExternalMetrics(world: World): void {
  for (const { traffic, system } of world.workloads.values()) {
    if (system) continue;
    accumulate(world, traffic);
    traffic.published = figuresOf(world, traffic, traffic.queued);
  }
}

export const metricsAvailable = (world: World): boolean => !findFault(world, 'metricsOutage');

/** Pods with identical data in the metrics APIs. */
export interface PodGroup {
  count: number;
  shape: PodShape;
  /** `pod` is set for a group of one that differs from its siblings. `settled` pods are long Ready. */
  state: 'settled' | 'waiting' | 'individual';
  pod: Pod | null;
  /** The serving container's sample, taken at `world.scrapedAt`. */
  sample: Sample | null;
  /** Its other containers' steady usage counts whenever there is a sample. */
  cohort: Cohort;
}

/** All the workload's pods, terminating ones included. `waiting` ones are in phase Pending. */
export function podGroups({ traffic }: Workload): PodGroup[] {
  const groups: PodGroup[] = [];
  const add = (state: PodGroup['state'], { pods, sample, cohort }: Meter, pod: Pod | null): void => {
    if (pods > 0) groups.push({ count: pods, shape: cohort.shape, state, pod, sample, cohort });
  };
  for (const { settled, waiting } of traffic.cohorts) {
    add('settled', settled, null);
    add('waiting', waiting, null);
  }
  for (const pod of traffic.individuals) add('individual', pod.meter, pod);
  return groups;
}

export function metricSourceOf({ traffic }: Workload, metricName: string): MetricSource | 'own' {
  const source = traffic.behavior.metrics.get(metricName);
  return typeof source === 'object' ? 'own' : (source ?? (traffic.behavior.queue ? 'backlog' : 'load'));
}

/** An Object or External metric of the app: requests per second, messages or milliseconds. */
export function appMetric(workload: Workload, metricName: string, figures = workload.traffic.published): number {
  const { behavior } = workload.traffic;
  const source = metricSourceOf(workload, metricName);
  const perRps = behavior.metricPerRps.get(metricName);
  const own = behavior.metrics.get(metricName);
  if (typeof own === 'object') return rateAt(own.plan, figures.time);
  if (source === 'inFlight') return figures.inFlight;
  if (source === 'latency') return figures.latency;
  if (source === 'backlog') return perRps === undefined ? figures.backlog : figures.queued + figures.served * perRps;
  return (figures.load * (perRps ?? 1)) / (source === 'loadPerPod' ? Math.max(1, workload.readyPods) : 1);
}

/** A Pods metric of one pod with this sample: its own requests, or its share of a total such as the backlog. */
export function podMetric(workload: Workload, metricName: string, sample: Sample): number {
  const source = metricSourceOf(workload, metricName);
  if (source === 'load' || source === 'loadPerPod')
    return sample.rps * (workload.traffic.behavior.metricPerRps.get(metricName) ?? 1);
  if (source === 'inFlight') return sample.inFlight;
  return appMetric(workload, metricName) / (source === 'latency' ? 1 : Math.max(1, workload.readyPods));
}

/** The app's load at times before 0:00, when every request is taken to have been served at its first attempt. */
export function loadInHistory(world: World, { traffic }: Workload): (time: number) => number {
  const { service } = traffic;
  if (!service) return (time) => offeredAt(traffic, time);
  // How many requests reach the app for each one that a service gets.
  const reaching = new Map([[service, 1]]);
  for (const each of world.callGraph.services.values()) {
    const count = each.calls.reduce((sum, { to, behavior }) => sum + behavior.perRequest * (reaching.get(to) ?? 0), 0);
    if (count > 0) reaching.set(each, count);
  }
  const sources = [...reaching];
  return (time) =>
    sources.reduce((sum, [{ workload }, count]) => sum + (workload ? count * offeredAt(workload.traffic, time) : 0), 0);
}

/** What the serving container of such a pod used at a time before 0:00. */
export function usageInHistory({ traffic }: Workload, cohort: Cohort, podRps: number): Usage {
  const { behavior } = traffic;
  const rps = Math.min(podRps, traffic.maxPodRps);
  return {
    cpuMilli: roundUp(Math.min(behavior.idleCpuMilli + rps * behavior.cpuMilliPerRps, cohort.cpuCeilingMilli)),
    memoryBytes: roundUp(Math.min(behavior.memoryBytes + rps * behavior.memoryBytesPerRps, cohort.memoryLimitBytes)),
  };
}
