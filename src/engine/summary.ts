import type { World } from './cluster/world';
import { failedOutside, projectQueue } from './traffic/serving';
import { measureTotals } from './views/totals';

export interface Summary {
  /** Dollars for the nodes, over the whole run and at its end. */
  cost: number;
  costPerHour: number;
  requestsOffered: number;
  requestsFailed: number;
  /** Null if no request was made. */
  servedPercent: number | null;
  nodes: number;
  pendingPods: number;
  oomKills: number;
  evictions: number;
}

export const servedShare = (offered: number, failed: number): number | null =>
  offered > 0 ? Math.max(0, 100 * (1 - failed / offered)) : null;

export function summarize(world: World): Summary {
  const { cost, costPerHour, readyNodes, pendingPods } = measureTotals(world);
  let { offered, failed } = world.requests;
  let { oomKills, evictions } = world.departed;
  for (const workload of world.workloads.values()) {
    if (workload.system) continue;
    const { traffic } = workload;
    offered += traffic.outside * (world.time - traffic.updatedAt);
    failed += failedOutside(world, traffic, projectQueue(world, traffic).failed);
    oomKills += workload.oomKills;
    evictions += workload.evictions;
  }
  return {
    cost,
    costPerHour,
    requestsOffered: Math.round(offered),
    requestsFailed: Math.round(failed),
    servedPercent: servedShare(offered, failed),
    nodes: readyNodes,
    pendingPods,
    oomKills,
    evictions,
  };
}
