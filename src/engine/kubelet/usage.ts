import { caching } from '../base/caching';
import type { World } from '../cluster/world';
import { accumulate, serveLoad, shareLoad } from '../traffic/serving';
import { divideCpu } from './contention';
import { enforceMemoryLimits, relieveMemoryPressure, type OomListener } from './memory-pressure';

function needsUpdate(world: World, onStep: boolean): boolean {
  if (onStep && !caching.enabled) return true;
  for (const { traffic } of world.workloads.values()) if (traffic.stale || (onStep && traffic.drifting)) return true;
  return false;
}

/** A node can run short only if its pods, all at the highest burst ratio of any pod, would exceed its capacity. */
const mayRunShort = (requested: number, burst: number, allocatable: number): boolean =>
  !caching.enabled || burst === Infinity || requested * burst > allocatable;

function updateRates(world: World, onStep: boolean): void {
  const updatesAll = onStep && !caching.enabled;
  let cpuBurst = 0;
  for (const workload of world.workloads.values()) {
    const { traffic } = workload;
    // A throttled app is recomputed, because other pods on its nodes may now use less.
    traffic.stale ||= traffic.throttled || (onStep && traffic.drifting);
    if (traffic.stale) accumulate(world, traffic);
    traffic.stale ||= updatesAll;
    if (traffic.stale) shareLoad(world, workload);
    cpuBurst = Math.max(cpuBurst, traffic.burst.cpu);
  }
  if (cpuBurst > 1 || !caching.enabled) {
    for (const node of world.registeredNodes) {
      if (mayRunShort(node.requested.cpuMilli, cpuBurst, node.allocatable.cpuMilli)) divideCpu(world, node);
    }
  }
  for (const workload of world.workloads.values()) if (workload.traffic.stale) serveLoad(world, workload);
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
    const atRisk = mayRunShort(node.requested.memoryBytes, burst, node.allocatable.memoryBytes);
    if (atRisk && relieveMemoryPressure(world, node, onOomKill)) killed = true;
  }
  return killed;
}

/** Brings every app's rates up to date. `onStep` includes those that change only because time passes. */
export function updateTraffic(world: World, onStep: boolean, onOomKill: OomListener): void {
  if (!needsUpdate(world, onStep)) return;
  updateRates(world, onStep);
  // The remaining pods take the load at once, but cannot be killed before the next update.
  if (!world.layingOut && enforceMemory(world, onOomKill)) updateRates(world, false);
}
