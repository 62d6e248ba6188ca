import { HOUR } from '../../kube/duration';
import { evictPod, type EvictionRefusal } from '../api/eviction';
import { findFault } from '../cluster/config';
import { singleOut } from '../cluster/meters';
import { isRegistered, refreshNode, setNodeState } from '../cluster/nodes';
import { deletePod, podKey } from '../cluster/pods';
import type { NodeStep } from '../cluster/timers';
import type { Node, Pod, World } from '../cluster/world';
import { recordDecision, recordEvent } from '../history/history';
import { setPodReady } from '../kubelet/containers';
import { addNodes, recordNodeChange, refuseNode, registerNode, removeNode, setNodeTimer } from './instances';
import { monitorNodesAt } from './node-lifecycle';
import { isExtra } from './upgrade-state';

// The ways in which a node stops or leaves, other than by the cluster autoscaler.

export const DRAIN_RETRY_SECONDS = 5;
// GKE respects budgets and grace periods for this long when it takes a node out of a pool.
export const RETIREMENT_LIMIT_SECONDS = HOUR;

export function setCordoned(world: World, node: Node, cordoned: boolean): void {
  node.unschedulable = cordoned;
  if (!cordoned && node.trouble === 'drain') node.trouble = null;
  refreshNode(world, node);
}

export const needsMoving = (pod: Pod): boolean => pod.pinnedNode === null;

/** One attempt at each pod. */
export function evictPodsOf(world: World, node: Node): void {
  let blocked: ({ pod: string } & EvictionRefusal) | null = null;
  for (const pod of node.pods.filter(needsMoving)) {
    const result = evictPod(world, pod);
    if (!result.evicted) blocked ??= { pod: podKey(pod), ...result.refusal };
  }
  if (blocked) {
    const subject = { kind: 'node', name: node.name } as const;
    const evidence = { kind: 'world.drain-blocked', node: node.name, ...blocked } as const;
    recordDecision(world, { controller: 'Cloud', subject, reason: 'TooManyRequests', acted: false, evidence }, 'drain');
  }
}

function continueDrain(world: World, node: Node): void {
  if (node.trouble !== 'drain' && node.trouble !== 'resize') return;
  evictPodsOf(world, node);
  if (node.pods.some(needsMoving)) return setNodeTimer(world, world.time + DRAIN_RETRY_SECONDS, node, 'drain');
  if (node.trouble === 'resize') return finishRetirement(world, node);
  node.trouble = null;
  recordNodeChange(world, node, 'drained', 'NodeNotSchedulable');
}

export function drainNode(world: World, node: Node): void {
  setCordoned(world, node, true);
  if (node.trouble !== null) return;
  node.trouble = 'drain';
  continueDrain(world, node);
}

function finishRetirement(world: World, node: Node): void {
  removeNode(world, node);
  recordNodeChange(world, node, 'retired', 'RemovingNode');
}

/** Drains the node and takes it out of its pool. */
export function retireNode(world: World, node: Node): void {
  if (node.trouble === 'resize') return;
  if (node.state !== 'ready' || node.trouble === 'down') return finishRetirement(world, node);
  node.trouble = 'resize';
  setCordoned(world, node, true);
  setNodeTimer(world, world.time + RETIREMENT_LIMIT_SECONDS, node, 'retired');
  continueDrain(world, node);
}

/** Stops the machine. Kubernetes keeps sending requests to its pods until it misses enough heartbeats. */
export function failNode(world: World, node: Node): void {
  if (node.trouble === 'down' || !isRegistered(node)) return;
  if (node.trouble === 'resize') return finishRetirement(world, node);
  node.trouble = 'down';
  for (const pod of node.pods) {
    pod.epoch++;
    if (pod.phase === 'Running') singleOut(pod, world.time);
  }
  setNodeTimer(world, world.time + world.rules.nodeUnreachableSeconds, node, 'unreachable');
  recordNodeChange(world, node, 'down', 'NodeStatusUnknown', world.rules.nodeUnreachableSeconds);
}

function markUnreachable(world: World, node: Node): void {
  setNodeState(world, node, 'notReady');
  for (const pod of node.pods) setPodReady(world, pod, false);
  const message = `Node ${node.name} status is now: NodeNotReady`;
  recordEvent(world, { type: 'Normal', reason: 'NodeNotReady', object: `node/${node.name}`, message });
  recordNodeChange(world, node, 'unreachable', 'NodeNotReady', world.rules.defaultTolerationSeconds);
  setNodeTimer(world, world.time + world.rules.nodeRepairSeconds, node, 'repair');
  monitorNodesAt(world, world.time);
}

/** The pool's instance group keeps its size, so it makes a new machine for one that it lost. */
export function replaceNode(world: World, node: Node): void {
  removeNode(world, node);
  if (node.trouble !== 'resize' && !isExtra(node) && node.pool.spec.zones.includes(node.zone))
    addNodes(world, node.pool, node.zone, 1);
}

export function repairNode(world: World, node: Node): void {
  if (findFault(world, 'loseZone', { zone: node.zone })) return;
  replaceNode(world, node);
  recordNodeChange(world, node, 'repaired', 'AUTO_REPAIR_NODES');
}

/** Spot preemption: ordinary pods get the first half of the notice, and no budget protects them. */
export function reclaimNode(world: World, node: Node): void {
  const { spotNoticeSeconds } = world.rules;
  node.trouble = 'reclaim';
  setNodeState(world, node, 'notReady');
  for (const pod of node.pods.filter(needsMoving)) {
    if (pod.deletedAt === null) pod.workload.evictions++;
    pod.endedBy ??= 'nodeShutdown';
    deletePod(world, pod, spotNoticeSeconds / 2);
  }
  setNodeTimer(world, world.time + spotNoticeSeconds, node, 'reclaimed');
  recordNodeChange(world, node, 'reclaimed', 'compute.instances.preempted', spotNoticeSeconds);
}

function preemptAsDrawn(world: World, node: Node): void {
  const isRunning = node.state === 'ready' && node.trouble !== 'down';
  if (node.preemption?.at !== world.time || !isRunning) return;
  // One that was leaving anyway is not replaced.
  if (node.trouble === 'resize') finishRetirement(world, node);
  else reclaimNode(world, node);
}

export const NODE_STEPS: Record<NodeStep, (world: World, node: Node) => void> = {
  boot: registerNode,
  refuse: refuseNode,
  unreachable: markUnreachable,
  repair: repairNode,
  reclaimed: replaceNode,
  retired: finishRetirement,
  drain: continueDrain,
  preempt: preemptAsDrawn,
};
