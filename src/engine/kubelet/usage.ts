import { caching } from '../base/caching';
import { usableOn } from '../cluster/nodes';
import type { World } from '../cluster/world';
import type { Service } from '../traffic/call-graph';
import { refreshCallGraph, refreshConnections, serveGroupLoad, shareGroupLoad } from '../traffic/services';
import { accumulate, serveLoad, shareLoad } from '../traffic/serving';
import type { Traffic } from '../traffic/state';
import { divideCpu } from './contention';
import { enforceMemoryLimits, relieveMemoryPressure, type OomListener } from './memory-pressure';
import { watchOverloadedPods } from './overload-probes';

function needsUpdate(world: World, onStep: boolean): boolean {
  if (world.callGraph.isStale || (onStep && !caching.enabled)) return true;
  for (const { traffic } of world.workloads.values()) if (traffic.stale || (onStep && traffic.drifting)) return true;
  return false;
}

/** A node can run short only if its pods, all at the highest burst ratio of any pod, would exceed its capacity. */
const mayRunShort = (requested: number, burst: number, allocatable: number): boolean =>
  !caching.enabled || burst === Infinity || requested * burst > allocatable;

/** Apps that call each other are updated together. Returns whether any of the group needs it. */
function catchUpGroup(world: World, group: readonly Service[], onStep: boolean): boolean {
  const isDue = group.some(({ workload }) => {
    const traffic = workload?.traffic;
    return traffic && (traffic.stale || traffic.throttled || (onStep && traffic.drifting));
  });
  if (isDue) for (const { workload } of group) if (workload) accumulate(world, workload.traffic);
  return isDue;
}

/** Computes the demand of the apps that are not in the call graph, and divides the CPU of nodes that run short. */
function shareAndDivide(world: World, onStep: boolean): void {
  const updatesAll = onStep && !caching.enabled;
  let cpuBurst = 0;
  for (const workload of world.workloads.values()) {
    const { traffic } = workload;
    if (!traffic.service) {
      // A throttled app is recomputed, because other pods on its nodes may now use less.
      traffic.stale ||= traffic.throttled || (onStep && traffic.drifting);
      if (traffic.stale) accumulate(world, traffic);
      traffic.stale ||= updatesAll;
      if (traffic.stale) shareLoad(world, workload);
    }
    cpuBurst = Math.max(cpuBurst, traffic.burst.cpu);
  }
  if (cpuBurst <= 1 && caching.enabled) return;
  for (const node of world.registeredNodes) {
    if (mayRunShort(node.requested.cpuMilli, cpuBurst, usableOn(node).cpuMilli)) divideCpu(world, node);
  }
}

/** Returns the groups whose demand changed much after the nodes had divided their CPU. */
function updateWithCalls(world: World, onStep: boolean): Service[][] {
  const updatesAll = onStep && !caching.enabled;
  const { groups } = world.callGraph;
  refreshConnections(world);
  const due = groups.map((group) => catchUpGroup(world, group, onStep) || updatesAll);
  for (const [index, group] of groups.entries()) if (due[index]) shareGroupLoad(world, group);
  shareAndDivide(world, onStep);
  return groups.filter(
    (group, index) => (catchUpGroup(world, group, false) || due[index]) && serveGroupLoad(world, group),
  );
}

/** Whether a pod may have to be killed, evicted or probed. */
const isAtRisk = ({ overLimit, burst, longestWaitSeconds }: Traffic): boolean =>
  overLimit || burst.memory > 1 || longestWaitSeconds > 0;

/** For the apps that are not in the call graph. Returns whether any app is at risk. */
function serveApps(world: World): boolean {
  let hasRisk = false;
  for (const workload of world.workloads.values()) {
    if (workload.traffic.stale) serveLoad(world, workload);
    hasRisk ||= isAtRisk(workload.traffic);
  }
  return hasRisk;
}

const MOST_DIVISIONS = 4;

/** Returns whether any app is at risk. */
function updateRates(world: World, onStep: boolean): boolean {
  refreshCallGraph(world);
  if (world.callGraph.groups.length === 0) {
    shareAndDivide(world, onStep);
    return serveApps(world);
  }
  for (let round = 1; ; round++) {
    const changed = updateWithCalls(world, onStep && round === 1);
    const hasRisk = serveApps(world);
    if (round === MOST_DIVISIONS || changed.length === 0) return hasRisk;
    for (const { workload } of changed.flat()) if (workload) workload.traffic.stale = true;
  }
}

/** Returns whether any pod was killed or evicted. */
function enforceMemory(world: World, onOomKill: OomListener): boolean {
  let killed = false;
  let burst = 0;
  for (const workload of world.workloads.values()) {
    if (enforceMemoryLimits(world, workload, onOomKill)) killed = true;
    burst = Math.max(burst, workload.traffic.burst.memory);
  }
  if (burst <= 1 && caching.enabled) return killed;
  for (const node of world.registeredNodes) {
    const atRisk = mayRunShort(node.requested.memoryBytes, burst, usableOn(node).memoryBytes);
    if (atRisk && relieveMemoryPressure(world, node, onOomKill)) killed = true;
  }
  return killed;
}

/** Brings every app's rates up to date. `onStep` includes those that change only because time passes. */
export function updateTraffic(world: World, onStep: boolean, onOomKill: OomListener): void {
  if (!needsUpdate(world, onStep)) return;
  const hasRisk = updateRates(world, onStep);
  if (world.layingOut || (!hasRisk && caching.enabled)) return;
  // The remaining pods take the load at once, but cannot be killed before the next update.
  if (enforceMemory(world, onOomKill)) updateRates(world, false);
  if (watchOverloadedPods(world)) updateRates(world, false);
}
