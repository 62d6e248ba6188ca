import { nodeShape, nodeTaints, type NodeConfig, type NodeShape } from '../../gke/node-shape';
import { HOUR } from '../../kube/duration';
import { noResources } from '../../kube/requests';
import type { Labels } from '../../kube/selectors';
import type { Taint } from '../../kube/taints';
import { LABEL, TAINT } from '../../kube/well-known';
import { expectValues, FRACTION, noObjects } from '../layout';
import { recordDecision, recordEvent } from '../history/history';
import { merged } from '../merged';
import { findFault } from './config';
import type { NodeChange } from './evidence';
import { removePod } from './pods';
import { scheduleTaintEviction } from './taint-eviction';
import { setTimer, type NodeStep } from './timers';
import type { Node, NodeState, Pool, World } from './world';

// How long the cloud takes to answer that it has no machine.
const REFUSAL_SECONDS = 10;
// The CA takes a young node that is not Ready for one that is still starting, and the initial nodes are past that.
const INITIAL_UPTIME_SECONDS = HOUR;

export const isRegistered = (node: Pick<Node, 'state'>): boolean => node.state === 'ready' || node.state === 'notReady';

export function setNodeTimer(world: World, at: number, node: Node, step: NodeStep): void {
  setTimer(world.timers, at, { kind: 'node', step, node });
}

export const costSoFar = ({ bill, time }: World): number => bill.total + (bill.perHour * (time - bill.at)) / HOUR;

/** Call after any node has come, gone or failed. The new rate is summed once for all the changes of a second. */
function updateBill(world: World): void {
  world.bill.total = costSoFar(world);
  world.bill.at = world.time;
  world.bill.isStale = true;
}

/** Call before time moves on, too. Summing afresh keeps rounding errors from building up. */
export function costPerHour({ bill, nodes }: World): number {
  if (!bill.isStale) return bill.perHour;
  let sum = 0;
  for (const node of nodes.values()) if (node.state !== 'failed') sum += node.pricePerHour;
  bill.isStale = false;
  return (bill.perHour = sum);
}

export function recordNodeChange(world: World, node: Node, change: NodeChange, reason: string, seconds = 0): void {
  recordDecision(
    world,
    {
      controller: 'Cloud',
      // Nodes arrive and fail in batches, which fold into one line about their pool.
      subject: { kind: 'pool', name: node.pool.name },
      reason,
      acted: true,
      evidence: { kind: 'world.node', node: node.name, pool: node.pool.name, change, seconds },
    },
    `${change} ${world.time}`,
  );
}

function conditionTaints(node: Node): Taint[] {
  const taints: Taint[] = node.unschedulable ? [{ key: TAINT.unschedulable, effect: 'NoSchedule' }] : [];
  if (node.state !== 'notReady') return taints;
  if (node.trouble !== 'down') return [...taints, { key: TAINT.notReady, effect: 'NoSchedule' }];
  return [...taints, { key: TAINT.unreachable, effect: 'NoSchedule' }, { key: TAINT.unreachable, effect: 'NoExecute' }];
}

const isSame = (a: Taint, b: Taint): boolean =>
  a.key === b.key && a.effect === b.effect && (a.value ?? '') === (b.value ?? '');

const configOf = ({ pool, hardware }: Node): NodeConfig => merged(pool.spec, hardware);

function noteNodeChange(world: World): void {
  world.clusterRevision++;
  world.nodesChanged = true;
}

function refreshTaints(world: World, node: Node): void {
  const poolTaints = nodeTaints(configOf(node)).filter(
    (taint) => !node.liftedTaints.some((lifted) => isSame(lifted, taint)),
  );
  const before = node.taints;
  const taints = noObjects<Taint>();
  for (const taint of [...poolTaints, ...node.ownTaints, ...conditionTaints(node)]) {
    const overridden = taints.findIndex(({ key, effect }) => key === taint.key && effect === taint.effect);
    taints[overridden < 0 ? taints.length : overridden] =
      before.find((old) => isSame(old, taint)) ?? Object.freeze({ ...taint });
  }
  node.taints = taints;
  node.revision++;
  noteNodeChange(world);
  const evicting = taints.filter((taint) => taint.effect === 'NoExecute' && !before.includes(taint));
  if (evicting.length > 0) for (const pod of node.pods) scheduleTaintEviction(world, pod, node, evicting);
}

function refreshLabels(world: World, node: Node): void {
  const { labels } = nodeShape(configOf(node), node.zone, world.rules);
  for (const key of node.liftedLabels) delete labels[key];
  // Frozen, so that checkpoints share them.
  node.labels = Object.freeze(merged(labels, { [LABEL.hostname]: node.name, ...node.ownLabels }));
}

/** Call after changing a node's own labels, taints or conditions, or those of its pool. */
export function refreshNode(world: World, node: Node): void {
  refreshLabels(world, node);
  refreshTaints(world, node);
  world.nodeRevision++;
}

export function setNodeState(world: World, node: Node, state: NodeState): void {
  node.state = state;
  node.stateChangedAt = world.time;
  refreshTaints(world, node);
  world.nodeRevision++;
}

/** For the CA's taints. Replaces any own taint with the same key and effect. */
export function addNodeTaint(world: World, node: Node, taint: Taint): void {
  const others = node.ownTaints.filter(({ key, effect }) => key !== taint.key || effect !== taint.effect);
  node.ownTaints = [...others, taint];
  refreshTaints(world, node);
}

export function removeNodeTaint(world: World, node: Node, key: string, effect?: Taint['effect']): void {
  node.ownTaints = node.ownTaints.filter((taint) => taint.key !== key || (effect ?? taint.effect) !== taint.effect);
  refreshTaints(world, node);
}

const isOutOfStock = (world: World, { pool, zone }: Node): boolean =>
  Boolean(findFault(world, 'stockout', { pool: pool.name, zone }) ?? findFault(world, 'loseZone', { zone }));

function bootNode(world: World, node: Node): void {
  if (world.layingOut) {
    setNodeState(world, node, 'ready');
    node.readyAt = node.stateChangedAt = -INITIAL_UPTIME_SECONDS;
    return;
  }
  const from = Math.max(world.time, node.pool.readyAt);
  node.readyAt = from + world.rules.nodeBootSeconds;
  setNodeState(world, node, 'booting');
  if (isOutOfStock(world, node)) setNodeTimer(world, Math.min(from + REFUSAL_SECONDS, node.readyAt), node, 'refuse');
  else setNodeTimer(world, node.readyAt, node, 'boot');
}

export function refuseNode(world: World, node: Node): void {
  if (!isOutOfStock(world, node)) return bootNode(world, node);
  setNodeState(world, node, 'failed');
  updateBill(world);
  recordNodeChange(world, node, 'failed', 'ZONE_RESOURCE_POOL_EXHAUSTED');
}

export function retryFailedNodes(world: World): void {
  for (const node of world.nodes.values()) {
    if (node.state === 'failed' && !isOutOfStock(world, node)) bootNode(world, node);
  }
  updateBill(world);
}

export function registerNode(world: World, node: Node): void {
  if (findFault(world, 'loseZone', { zone: node.zone })) return refuseNode(world, node);
  setNodeState(world, node, 'ready');
  world.registeredNodes = [...world.registeredNodes, node];
  const message = `Node ${node.name} status is now: NodeReady`;
  recordEvent(world, { type: 'Normal', reason: 'NodeReady', object: `node/${node.name}`, message });
  recordNodeChange(world, node, 'ready', 'NodeReady', world.time - node.createdAt);
}

// Nodes share what they can, as a walk over thousands of them spends its time fetching memory.
const NONE: readonly never[] = noObjects();
const NO_LABELS: Labels = Object.freeze({});

type Model = Pick<NodeShape, 'capacity' | 'allocatable' | 'maxPods' | 'pricePerHour'> & Pick<Node, 'hardware'>;

function modelOf(world: World, { spec }: Pool, zone: string): Model {
  const { capacity, allocatable, maxPods, pricePerHour } = nodeShape(spec, zone, world.rules);
  const { machineType, spot, gpu } = spec;
  return { capacity, allocatable, maxPods, pricePerHour, hardware: { machineType, spot, gpu } };
}

function createNode(world: World, pool: Pool, zone: string, slot: number, model: Model): Node {
  const { capacity, allocatable, maxPods, pricePerHour, hardware } = model;
  return {
    name: `${pool.name}-${++pool.nodesCreated}`,
    labels: {},
    taints: NONE,
    unschedulable: false,
    allocatable,
    maxPods,
    pods: noObjects(),
    requested: noResources(),
    revision: 0,
    pool,
    zone,
    hardware,
    capacity,
    pricePerHour,
    annotations: NO_LABELS,
    state: 'booting',
    stateChangedAt: world.time,
    createdAt: world.time,
    readyAt: world.time,
    ownLabels: NO_LABELS,
    ownTaints: NONE,
    liftedLabels: NONE,
    liftedTaints: NONE,
    slot,
    images: [],
    trouble: null,
  };
}

/** Asks the cloud for nodes. They boot, or fail if it has none to give. */
export function addNodes(world: World, pool: Pool, zone: string, count: number): Node[] {
  const takenSlots = new Set([...pool.nodes].map((node) => node.slot));
  const model = modelOf(world, pool, zone);
  const added: Node[] = [];
  for (let slot = 0; added.length < count; slot++) {
    if (takenSlots.has(slot)) continue;
    const node = createNode(world, pool, zone, slot, model);
    if (world.nodes.size === 0) {
      expectValues(node, { ownTaints: [] });
      expectValues(node.requested, { cpuMilli: FRACTION, other: {} });
    }
    pool.nodes.add(node);
    world.nodes.set(node.name, node);
    refreshLabels(world, node);
    bootNode(world, node);
    added.push(node);
  }
  if (world.layingOut) world.registeredNodes = [...world.registeredNodes, ...added];
  updateBill(world);
  return added;
}

/** The machine is gone, with whatever still ran on it. */
export function removeNode(world: World, node: Node): void {
  for (const pod of node.pods.toReversed()) removePod(world, pod);
  for (const pod of world.pendingPods) if (pod.pinnedNode === node) removePod(world, pod);
  if (isRegistered(node))
    world.registeredNodes = world.registeredNodes.toSpliced(world.registeredNodes.indexOf(node), 1);
  node.pool.nodes.delete(node);
  world.nodes.delete(node.name);
  world.nodeRevision++;
  noteNodeChange(world);
  updateBill(world);
}
