import { noteNodeChange } from '../cluster/nodes';
import type { Node, World } from '../cluster/world';
import { removeNode } from './instances';
import { needsMoving, setCordoned } from './node-trouble';
import { recordUpgrade } from './upgrade-report';

// What both strategies do to a node.

export const exists = (world: World, node: Node | null): node is Node =>
  node !== null && world.nodes.get(node.name) === node;

export function setRole(world: World, node: Node, role: Node['upgrade']): void {
  node.upgrade = role;
  node.revision++;
  world.nodeRevision++;
  noteNodeChange(world);
}

export function keepCordoned(world: World, node: Node): void {
  if (!node.unschedulable) setCordoned(world, node, true);
}

/** Counts and reports the pods that are still running, which no budget protects any longer. */
export function overruleBudgets(world: World, node: Node): void {
  const pods = node.pods.filter((pod) => needsMoving(pod) && pod.deletedAt === null);
  for (const pod of pods) {
    pod.workload.evictions++;
    pod.endedBy ??= 'evicted';
  }
  if (pods.length > 0) recordUpgrade(world, node.pool, 'forced', { node: node.name, pods: pods.length });
}

/** Deletes the node if its pods have left, or if it has died, so that they never will. */
export function deleteIfDrained(world: World, node: Node): boolean {
  const isDrained = node.trouble === 'down' || !node.pods.some(needsMoving);
  if (isDrained) removeNode(world, node);
  return isDrained;
}
