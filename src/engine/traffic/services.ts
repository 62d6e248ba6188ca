import { HOUR } from '../../kube/duration';
import { powInteger } from '../../kube/math';
import { LIMITS } from '../../kube/schema/limits';
import { caching } from '../base/caching';
import type { Workload, World } from '../cluster/world';
import { answerLoad } from './answers';
import { handOutConnections } from './backend-connections';
import { rebuildCallGraph, type Service } from './call-graph';
import { chance, pairsOf } from './calls';
import { percentile95 } from './durations';
import { findEquilibrium, isOutdated, spreadLoad } from './equilibrium';
import { isConstantFrom } from './load';
import { listMeters, sharePods } from './pod-shares';
import { accumulate, idleLatencyMs, offeredAt, setDemands, setWorkingShare, sumUsage } from './serving';

// What `shareLoad` and `serveLoad` do for one app, for a group of apps that call each other.

/** A throttled pod asks its node for this much more than it needs, so that it learns how much it could have. */
const THROTTLED_ASKS_FOR = 1.25;
/** A larger change in demand has the nodes divide their CPU again at once, and not at the next step. */
const LARGE_CHANGE = 0.01;
/** More make no difference, and a deep fan-out would overflow. */
const MOST_VISITS = 1000;

export function refreshCallGraph(world: World): void {
  if (!world.callGraph.isStale) return;
  const isConcerned = ({ traffic }: Workload): boolean => traffic.service !== null;
  const before = [...world.workloads.values()].filter(isConcerned);
  rebuildCallGraph(world);
  for (const workload of new Set([...before, ...[...world.callGraph.services.values()].map((each) => each.workload)])) {
    if (!workload) continue;
    const { traffic, app } = workload;
    accumulate(world, traffic);
    traffic.service = world.callGraph.services.get(app) ?? null;
    traffic.stale = true;
    if (traffic.service) continue;
    traffic.maxPodRps = Infinity;
    traffic.sticky.evenAt = Math.min(world.time, traffic.sticky.evenAt);
    if (!traffic.behavior.queue) traffic.queued = 0;
  }
}

export function refreshConnections(world: World): void {
  const { callGraph, clusterRevision } = world;
  if (callGraph.connectedAt === clusterRevision && caching.enabled) return;
  callGraph.connectedAt = clusterRevision;
  for (const service of callGraph.services.values()) if (service.backend) handOutConnections(service, service.backend);
}

function mostOpenAt({ outside, callers }: Service): number {
  let most = outside > 0 ? Infinity : 0;
  for (const { from } of callers) {
    if (!from.workload?.readyPods) continue;
    const { concurrency, queue } = from.workload.traffic.behavior;
    most += Math.min(from.workload.readyPods * concurrency, queue ? Infinity : from.mostOpen);
  }
  return most || Infinity;
}

function countVisits(service: Service): void {
  let load = service.outside;
  let repeats = 0;
  for (const { from, behavior } of service.callers) {
    const { perRequest } = behavior;
    load += from.plainLoad * perRequest;
    repeats += from.plainLoad * (pairsOf(perRequest) + perRequest * perRequest * (from.visits - 1));
  }
  service.plainLoad = Math.min(load, LIMITS.rate);
  service.visits = load > 0 ? Math.min(MOST_VISITS, 1 + repeats / load) : 1;
}

/** Computes each pod's demand. Call `accumulate` first. */
export function shareGroupLoad(world: World, group: readonly Service[]): void {
  for (const service of group.toReversed()) {
    const { workload } = service;
    if (workload) {
      service.outside = offeredAt(workload.traffic, world.time);
      setWorkingShare(world, workload);
      sharePods(world, workload);
      listMeters(service, workload);
    }
    service.mostOpen = mostOpenAt(service);
    countVisits(service);
  }
  spreadLoad(group);
  for (const { workload, meters } of group) {
    if (!workload) continue;
    const throttled = workload.traffic.throttled ? meters.filter((meter) => meter.grantedCpuMilli < Infinity) : null;
    workload.traffic.throttled = false;
    setDemands(world, workload, 0, false);
    if (!throttled) continue;
    workload.traffic.burst.cpu *= THROTTLED_ASKS_FOR;
    for (const meter of throttled)
      meter.wantedCpuMilli = Math.min(meter.cohort.cpuCeilingMilli, meter.wantedCpuMilli * THROTTLED_ASKS_FOR);
  }
}

/** The 95th percentile of the time to an answer, in milliseconds. Null if nothing is answered. */
export function answerTimeMs({ answers, work, longWork, calls, workload }: Service): number | null {
  let share = 0;
  let sum = 0;
  let squares = 0;
  let slowest = 0;
  for (const answer of answers) {
    share += answer.share;
    sum += answer.share * answer.mean;
    squares += answer.share * (answer.variance + answer.mean * answer.mean);
    const mean = answer.mean - work.mean + longWork.mean;
    const variance = answer.variance - work.variance + longWork.variance;
    slowest = Math.max(slowest, percentile95({ least: longWork.least, mean, variance }));
  }
  if (share === 0) return null;
  const mean = sum / share;
  const together = percentile95({ least: work.least, mean, variance: squares / share - mean * mean });
  // A rare long delay distorts the fitted distribution, but cannot make a request quicker than its parts.
  let leastMs = workload ? idleLatencyMs(workload.traffic.behavior) : 0;
  for (const { to, behavior, connected } of calls) {
    if (behavior.perRequest < 1 || connected < 1 || !to.workload || to.workload.traffic.behavior.queue) continue;
    if (to.worked > 0)
      leastMs = Math.max(leastMs, Math.min(behavior.timeoutSeconds * 1000, to.workload.traffic.latencyMs));
  }
  return Math.max(leastMs, 1000 * Math.min(together, slowest));
}

function publish(world: World, service: Service, workload: Workload): void {
  const { traffic } = workload;
  const { behavior } = traffic;
  const { load, outside } = service;
  const patience = world.rules.requestTimeoutSeconds;
  sumUsage(traffic);
  const served = service.worked * service.callsSucceed;
  const failure = load > 0 ? chance(1 - served / load) : 0;
  traffic.offered = load;
  traffic.served = failure === 0 && (!behavior.queue || traffic.queued === 0) ? load : served;
  traffic.outside = outside;
  traffic.outsideServed = failure > 0 ? outside * (1 - powInteger(failure, behavior.retries + 1)) : outside;
  traffic.longestWaitSeconds = 0;
  const answerMs = answerTimeMs(service);
  if (behavior.queue) {
    const waitSeconds = served > 0 ? Math.min(HOUR, traffic.queued / served) : load + traffic.queued > 0 ? HOUR : 0;
    traffic.latencyMs = (served > 0 ? (answerMs ?? 0) : 0) + waitSeconds * 1000;
    return;
  }
  traffic.latencyMs = load > 0 ? (answerMs ?? patience * 1000) : 0;
  traffic.queued = Math.max(0, load - service.worked) * patience;
  for (const { pods, servedRps, waitSeconds } of service.meters) {
    traffic.queued += pods * servedRps * waitSeconds;
    traffic.longestWaitSeconds = Math.max(traffic.longestWaitSeconds, waitSeconds);
  }
}

function isDrifting(world: World, { traffic }: Workload): boolean {
  const { behavior } = traffic;
  return (
    traffic.throttled ||
    behavior.noise > 0 ||
    behavior.leakBytesPerSecond > 0 ||
    world.time < traffic.sticky.evenAt ||
    (behavior.queue && (traffic.queued > 0 || traffic.served !== traffic.offered)) ||
    !isConstantFrom(traffic.plan, world.time)
  );
}

/** Computes throughput and latency, after the nodes have allocated CPU. Returns whether they should do so again. */
export function serveGroupLoad(world: World, group: readonly Service[]): boolean {
  const patience = world.rules.requestTimeoutSeconds;
  const asked = group.map(({ admitted }) => admitted);
  // A pod that its node throttles has just been given a meter of its own.
  for (const service of group) if (service.workload?.traffic.throttled) listMeters(service, service.workload);
  const isSettled = findEquilibrium(group, patience);
  let hasChangedMuch = false;
  for (const [index, service] of group.entries()) {
    const { workload, admitted } = service;
    if (!workload) continue;
    const before = asked[index] ?? 0;
    hasChangedMuch ||= Math.abs(admitted - before) > LARGE_CHANGE * before;
    if (isOutdated(service)) answerLoad(service, service.toServe, patience);
    setDemands(world, workload, 0, true);
    publish(world, service, workload);
    workload.traffic.stale = false;
    workload.traffic.drifting = !isSettled || admitted !== before || isDrifting(world, workload);
  }
  return hasChangedMuch;
}
