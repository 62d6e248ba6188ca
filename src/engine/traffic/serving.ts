import { HOUR } from '../../kube/duration';
import { randomAt } from '../base/random';
import { isAlive, singleOut, type Meter } from '../cluster/meters';
import type { Pod, Workload, World } from '../cluster/world';
import type { Behavior } from './behavior';
import { isConstantFrom, rateAt } from './load';
import type { Traffic } from './state';

/** How often drifting rates are recomputed. Changes to pods take effect at once. */
export const TRAFFIC_STEP_SECONDS = 5;

const NOISE_STEP_SECONDS = 15;
// In a single-server queue the 95th percentile of the response time is ln(20), about 3, times its mean.
const P95_OVER_MEAN = 3;
export const MAX_BUSY = 0.95;
const MAX_BACKLOG_WAIT_SECONDS = HOUR;
// Shares of a load do not always add up to it exactly.
const ROUNDING = 1e-6;

/** With noise. A time before 0:00 gives the load that the app had in its history. */
export function offeredAt({ plan, behavior, noise }: Traffic, time: number): number {
  const rate = rateAt(plan, time);
  if (behavior.noise === 0) return rate;
  return Math.max(0, rate * (1 + behavior.noise * (2 * randomAt(noise, Math.floor(time / NOISE_STEP_SECONDS)) - 1)));
}

function accumulateMeter(meter: Meter, seconds: number): void {
  meter.cpuMilliSeconds += meter.cpuMilli * seconds;
  meter.requests += meter.rps * seconds;
}

/** What the queue holds, and how many requests have failed, once the present rates have held until now. */
export function projectQueue(world: World, traffic: Traffic): { queued: number; failed: number } {
  const waiting = traffic.queued + (traffic.offered - traffic.served) * (world.time - traffic.updatedAt);
  if (traffic.behavior.queue) return { queued: waiting > ROUNDING ? waiting : 0, failed: 0 };
  // In the call graph a queue has its settled length at once.
  if (traffic.service)
    return { queued: traffic.queued, failed: (traffic.offered - traffic.served) * (world.time - traffic.updatedAt) };
  if (traffic.served >= traffic.offered) return { queued: 0, failed: 0 };
  const queued = Math.min(waiting, traffic.served * world.rules.requestTimeoutSeconds);
  return { queued, failed: waiting - queued };
}

/** Of the `failed` requests since the last update, the outside ones that failed for good. */
export function failedOutside(world: World, traffic: Traffic, failed: number): number {
  if (!traffic.service || traffic.behavior.queue) return failed;
  return (traffic.outside - traffic.outsideServed) * (world.time - traffic.updatedAt);
}

/** Adds up the time since the last update, at the rates that held during it. */
export function accumulate(world: World, traffic: Traffic): void {
  const seconds = world.time - traffic.updatedAt;
  if (seconds === 0) return;
  for (const { settled } of traffic.cohorts) accumulateMeter(settled, seconds);
  for (const { meter } of traffic.individuals) accumulateMeter(meter, seconds);
  if (traffic.offered > 0 || traffic.queued > 0) {
    const { queued, failed } = projectQueue(world, traffic);
    traffic.queued = queued;
    world.requests.offered += traffic.outside * seconds;
    world.requests.failed += failedOutside(world, traffic, failed);
    traffic.failed += failed;
  }
  traffic.updatedAt = world.time;
}

/** The part of `rps` that gets one of the pod's `concurrency` places. */
export const placed = ({ efficiency }: Meter, { service, maxPodRps }: Traffic, rps: number): number =>
  service ? Math.min(rps, maxPodRps) * efficiency : rps;

function setDemand(meter: Meter, traffic: Traffic, rps: number, extraCpuMilli: number, leakedBytes: number): void {
  const { behavior, workingShare } = traffic;
  const { cpuCeilingMilli, workerCpuMilli } = meter.cohort;
  meter.rps = rps;
  meter.overheadCpuMilli = behavior.idleCpuMilli + extraCpuMilli;
  const forRequests = Math.min(
    placed(meter, traffic, rps) * behavior.cpuMilliPerRps,
    behavior.queue ? workerCpuMilli * workingShare : Infinity,
  );
  meter.wantedCpuMilli = Math.min(meter.overheadCpuMilli + forRequests, cpuCeilingMilli);
  meter.memoryBytes = behavior.memoryBytes + leakedBytes + behavior.memoryBytesPerRps * rpsWithin(meter, traffic);
}

/** The requests that the pod can answer with the CPU it gets. Start-up work and requests share a shortage evenly. */
export function rpsWithCpu(
  meter: Meter,
  { cpuMilliPerRps, idleCpuMilli }: Behavior,
  rps: number,
  available: number,
): number {
  const needed = meter.overheadCpuMilli + rps * cpuMilliPerRps;
  if (available >= needed || cpuMilliPerRps === 0 || rps === 0) return rps;
  return (rps * Math.max(0, available - idleCpuMilli)) / (needed - idleCpuMilli);
}

const rpsWithin = (meter: Meter, traffic: Traffic): number =>
  rpsWithCpu(
    meter,
    traffic.behavior,
    placed(meter, traffic, meter.rps),
    Math.min(meter.wantedCpuMilli, meter.grantedCpuMilli),
  );

const leakedBy = ({ meter, runningSince }: Pod, behavior: Behavior, now: number): number =>
  meter.leakedBytes + behavior.leakBytesPerSecond * (now - Math.max(runningSince ?? now, behavior.leakingSince));

/** Call after the app's leak rate changes from `before`, so that its pods keep the memory leaked so far. */
export function keepLeakedMemory(world: World, { traffic, pods }: Workload, before: Behavior): void {
  if (before.leakBytesPerSecond === 0 || before.leakBytesPerSecond === traffic.behavior.leakBytesPerSecond) return;
  for (const pod of pods) {
    if (pod.runningSince !== null) singleOut(pod, world.time).leakedBytes = leakedBy(pod, before, world.time);
  }
}

function setOwnDemand(pod: Pod, behavior: Behavior, rps: number, now: number): void {
  const { meter } = pod;
  const share = pod.ready && pod.deletedAt === null ? rps : 0;
  setDemand(
    meter,
    pod.workload.traffic,
    share,
    pod.warmingUp ? behavior.startupCpuMilli : 0,
    leakedBy(pod, behavior, now),
  );
  // A pod on a dead node is still sent its share until Kubernetes notices.
  if (!isAlive(pod)) meter.wantedCpuMilli = meter.memoryBytes = 0;
}

function noteBurst({ burst }: Traffic, { wantedCpuMilli, memoryBytes, cohort }: Meter): void {
  const { othersTotal, shape } = cohort;
  burst.cpu = Math.max(burst.cpu, (wantedCpuMilli + othersTotal.cpuMilli) / shape.requests.cpuMilli || 0);
  burst.memory = Math.max(burst.memory, (memoryBytes + othersTotal.memoryBytes) / shape.requests.memoryBytes || 0);
}

/** One pod's part of `rate`, while a router divides it among the ReplicaSets. */
export function routedShare({ traffic, revisions }: Workload, { cohort }: Meter, rate = 1): number {
  const revision = revisions.find(({ name }) => name === cohort.shape.owner?.name);
  return revision?.readyPods ? (rate * (traffic.routes?.[revision.name] ?? 0)) / revision.readyPods : 0;
}

function rpsOn(workload: Workload, meter: Meter, evenRps: number): number {
  const { service, routes, behavior, offered } = workload.traffic;
  if (service) return service.toServe * meter.share;
  // Workers pull from their queue, so no router applies to them.
  return routes && !behavior.queue ? routedShare(workload, meter, offered) : evenRps;
}

export function setWorkingShare(world: World, { traffic, app, readyPods }: Workload): void {
  if (!traffic.behavior.queue) return;
  const partitions = traffic.behavior.partitions ?? world.hpa.byApp.get(app)?.[0]?.keda?.config.partitions;
  traffic.workingShare = Math.min(1, (partitions ?? Infinity) / readyPods);
}

/** Computes each pod's demand. With `keepsGrants`, the CPU that saturated nodes have allowed still holds. */
export function setDemands(world: World, workload: Workload, evenRps: number, keepsGrants: boolean): void {
  const { traffic } = workload;
  const { behavior } = traffic;
  if (behavior.leakBytesPerSecond > 0) {
    for (const pod of workload.pods) if (pod.runningSince !== null) singleOut(pod, world.time);
  }
  traffic.burst.cpu = traffic.burst.memory = 0;
  for (const { settled } of traffic.cohorts) {
    setDemand(settled, traffic, rpsOn(workload, settled, evenRps), 0, 0);
    if (settled.pods > 0) noteBurst(traffic, settled);
  }
  for (const pod of traffic.individuals) {
    if (!keepsGrants) pod.meter.grantedCpuMilli = Infinity;
    setOwnDemand(pod, behavior, rpsOn(workload, pod.meter, evenRps), world.time);
    noteBurst(traffic, pod.meter);
  }
}

/** Splits the load evenly among the Ready pods and computes each one's demand. Call `accumulate` first. */
export function shareLoad(world: World, workload: Workload): void {
  const { traffic, readyPods } = workload;
  traffic.offered = traffic.outside = offeredAt(traffic, world.time);
  const toServe = traffic.offered + (traffic.behavior.queue ? traffic.queued / TRAFFIC_STEP_SECONDS : 0);
  setWorkingShare(world, workload);
  traffic.throttled = false;
  setDemands(world, workload, readyPods > 0 ? toServe / readyPods : 0, false);
}

/** The response time of a pod that is not busy, which more pods cannot lower. */
export const idleLatencyMs = ({ cpuMilliPerRps, waitSeconds }: Behavior): number =>
  P95_OVER_MEAN * cpuMilliPerRps + waitSeconds * 1000;

/** Returns the requests per second that the meter's pods serve, each weighted by its response time. */
function serveOn(traffic: Traffic, meter: Meter, alive: boolean): number {
  const { cohort, pods } = meter;
  if (meter.memoryBytes > cohort.memoryLimitBytes) traffic.overLimit = true;
  meter.cpuMilli = Math.min(meter.wantedCpuMilli, meter.grantedCpuMilli);
  meter.servedRps = alive ? rpsWithin(meter, traffic) : 0;
  if (!alive) return 0;
  traffic.served += meter.servedRps * pods;
  traffic.used.cpuMilli += (meter.cpuMilli + cohort.othersTotal.cpuMilli) * pods;
  traffic.used.memoryBytes += (meter.memoryBytes + cohort.othersTotal.memoryBytes) * pods;
  const ceiling = Math.min(cohort.cpuCeilingMilli, cohort.nodeCpuMilli, meter.grantedCpuMilli);
  const busy = Math.min(MAX_BUSY, meter.cpuMilli / ceiling || 0);
  return (meter.servedRps * pods * P95_OVER_MEAN * traffic.behavior.cpuMilliPerRps) / (1 - busy);
}

/** Sums what the pods use and work on. Returns the latter, weighted by response time. */
export function sumUsage(traffic: Traffic): number {
  traffic.served = traffic.used.cpuMilli = traffic.used.memoryBytes = 0;
  traffic.overLimit = false;
  let weightedMs = 0;
  for (const { settled } of traffic.cohorts) weightedMs += serveOn(traffic, settled, true);
  for (const pod of traffic.individuals) weightedMs += serveOn(traffic, pod.meter, isAlive(pod));
  return weightedMs;
}

/** Computes throughput and latency, after the nodes have allocated CPU. */
export function serveLoad(world: World, { traffic }: Workload): void {
  const { behavior, offered, queued } = traffic;
  const weightedMs = sumUsage(traffic);
  if (Math.abs(traffic.served - offered) < ROUNDING) traffic.served = offered;

  const { served } = traffic;
  traffic.outsideServed = served;
  const longestWait = behavior.queue ? MAX_BACKLOG_WAIT_SECONDS : world.rules.requestTimeoutSeconds;
  if (served === 0) traffic.latencyMs = offered > 0 || queued > 0 ? longestWait * 1000 : 0;
  else traffic.latencyMs = weightedMs / served + Math.min(longestWait, queued / served) * 1000;
  const isBehind = served < offered && !behavior.queue;
  traffic.longestWaitSeconds = isBehind ? Math.min(longestWait, served > 0 ? queued / served : Infinity) : 0;

  traffic.stale = false;
  traffic.drifting =
    served !== offered ||
    queued > 0 ||
    behavior.noise > 0 ||
    behavior.leakBytesPerSecond > 0 ||
    !isConstantFrom(traffic.plan, world.time);
}
