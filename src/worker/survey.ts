import type { Pool, World } from '../engine/cluster/world';
import { nodeStatus, usedOn } from '../engine/views/cluster-view';
import { SLOT_STATUSES, type NodeColumns } from './node-columns';

function surveyPool(world: World, { nodes }: Pool, allowed: ReadonlySet<string> | null): NodeColumns {
  let slots = 0;
  for (const { slot } of nodes) slots = Math.max(slots, slot + 1);
  const column = (): Uint8Array => new Uint8Array(slots);
  const columns = { statuses: column(), requested: column(), used: column(), barred: column() };
  const names = Array.from({ length: slots }, () => '');
  for (const node of nodes) {
    const { name, slot, state, allocatable } = node;
    const percentOf = (cpuMilli: number): number => Math.min(100, Math.round((100 * cpuMilli) / allocatable.cpuMilli));
    // A node that has not joined the cluster has no labels to match.
    const hasJoined = state !== 'booting' && state !== 'failed';
    names[slot] = name;
    columns.statuses[slot] = SLOT_STATUSES.indexOf(nodeStatus(world, node).status);
    columns.requested[slot] = percentOf(node.requested.cpuMilli);
    columns.used[slot] = percentOf(usedOn(node).cpuMilli);
    columns.barred[slot] = Number(hasJoined && allowed?.has(name) === false);
  }
  return { ...columns, names: names.join(' ') };
}

/** By pool. It visits every pod, so a large cluster is not surveyed for every frame. */
export function surveyNodes(world: World, allowedNodes: string[] | null): Map<string, NodeColumns> {
  const allowed = allowedNodes && new Set(allowedNodes);
  return new Map([...world.pools].map(([name, pool]) => [name, surveyPool(world, pool, allowed)]));
}
