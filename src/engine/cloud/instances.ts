import { nodeShape, type NodeShape } from '../../gke/node-shape';
import { tariffOf } from '../../gke/prices';
import { HOUR } from '../../kube/duration';
import { ln } from '../../kube/math';
import { noResources } from '../../kube/requests';
import { toFraction } from '../../kube/schema/fields';
import type { Labels } from '../../kube/selectors';
import { Cache } from '../base/caching';
import { INITIAL_UPTIME_SECONDS } from '../base/clock';
import { randomAt, randomStream } from '../base/random';
import { expectValues, FRACTION, noObjects } from '../base/v8-shapes';
import { updateBill } from '../cluster/billing';
import { findFault } from '../cluster/config';
import type { NodeChange } from '../cluster/evidence';
import { configOf, groupIdOf, isRegistered, noteNodeChange, setLabels, setNodeState } from '../cluster/nodes';
import { removePod } from '../cluster/pods';
import { setTimer, type NodeStep } from '../cluster/timers';
import type { Node, Pool, World } from '../cluster/world';
import { recordDecision, recordEvent } from '../history/history';

// How long the cloud takes to answer that it has no machine.
const REFUSAL_SECONDS = 10;

export function setNodeTimer(world: World, at: number, node: Node, step: NodeStep): void {
  setTimer(world.timers, at, { kind: 'node', step, node });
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

/** A node that an upgrade recreates in place is assumed to get its own machine back. */
const isOutOfStock = (world: World, { pool, zone, upgrade }: Node): boolean =>
  findFault(world, 'loseZone', { zone }) !== undefined ||
  (upgrade !== 'recreated' &&
    findFault(world, 'stockout', { pool: pool.name, zone, machine: pool.spec }) !== undefined);

/** Draws when a Spot node is preempted, at a constant rate. Call again when the rate may have changed. */
export function planPreemption(world: World, node: Node): void {
  const rate = node.hardware.spot ? toFraction(node.pool.spec.preemptionRate ?? world.rules.spotPreemptionRate) : 0;
  if (rate === (node.preemption?.rate ?? 0) || !isRegistered(node)) return;
  node.preemption = null;
  if (rate === 0) return;
  const draw = randomAt(randomStream(world.seed, `preemption ${node.name}`), world.time);
  const at = world.time + Math.max(1, Math.ceil((-ln(1 - draw) * HOUR) / rate));
  node.preemption = { at, rate };
  setNodeTimer(world, at, node, 'preempt');
}

/** Call again when the region has changed. */
export function priceNode(world: World, node: Node): void {
  const { bill, settings } = world;
  const { pricePerHour, podRates, unpriced } = tariffOf(configOf(node), bill.region, settings.mode);
  node.pricePerHour = pricePerHour;
  node.podRates = podRates;
  if (unpriced !== null && !bill.unpriced.includes(unpriced)) bill.unpriced = [...bill.unpriced, unpriced];
  updateBill(world);
}

function bootNode(world: World, node: Node): void {
  if (world.layingOut) {
    setNodeState(world, node, 'ready');
    // The CA treats a young unready node as still starting, so the initial nodes must be older than that.
    node.readyAt = node.stateChangedAt = -INITIAL_UPTIME_SECONDS;
    return planPreemption(world, node);
  }
  const from = Math.max(world.time, node.pool.readyAt);
  node.readyAt = from + world.rules.nodeBootSeconds;
  setNodeState(world, node, 'booting');
  node.isDenied = isOutOfStock(world, node);
  updateBill(world);
  if (node.isDenied) setNodeTimer(world, Math.min(from + REFUSAL_SECONDS, node.readyAt), node, 'refuse');
  else setNodeTimer(world, node.readyAt, node, 'boot');
}

/** Why the cloud gives the node no machine. */
export function refusalOf(world: World, { pool, zone }: Node): [change: NodeChange, reason: string] {
  if (findFault(world, 'loseZone', { zone })) return ['zoneLost', 'UNAVAILABLE'];
  const isQuota = findFault(world, 'stockout', { pool: pool.name, zone, machine: pool.spec })?.quota;
  return isQuota ? ['overQuota', 'QUOTA_EXCEEDED'] : ['failed', 'ZONE_RESOURCE_POOL_EXHAUSTED'];
}

export function refuseNode(world: World, node: Node): void {
  if (!isOutOfStock(world, node)) return bootNode(world, node);
  setNodeState(world, node, 'failed');
  updateBill(world);
  recordNodeChange(world, node, ...refusalOf(world, node));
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
  world.registeredNodes = world.registeredNodes.concat(node);
  planPreemption(world, node);
  const message = `Node ${node.name} status is now: NodeReady`;
  recordEvent(world, { type: 'Normal', reason: 'NodeReady', object: `node/${node.name}`, message });
  recordNodeChange(world, node, 'ready', 'NodeReady', world.time - node.createdAt);
}

// Nodes share objects where possible, because iterating over thousands is limited by memory access.
const NONE: readonly never[] = noObjects();

const NO_LABELS: Labels = Object.freeze({});

type Model = Pick<NodeShape, 'labels' | 'capacity' | 'allocatable' | 'maxPods'> & Pick<Node, 'hardware' | 'groupId'>;

const models = new Cache<Pool['spec'], { rules: World['rules']; byZone: Map<string, Model> }>();

function modelOf({ rules }: World, { spec }: Pool, zone: string): Model {
  let known = models.get(spec);
  if (known?.rules !== rules) models.set(spec, (known = { rules, byZone: new Map() }));
  let model = known.byZone.get(zone);
  if (model) return model;
  const { labels, capacity, allocatable, maxPods } = nodeShape(spec, zone, rules);
  const { machineType, spot, gpu, diskSizeGb, localSsdCount } = spec;
  const hardware = { machineType, spot, gpu, diskSizeGb, localSsdCount };
  model = { labels, capacity, allocatable, maxPods, hardware, groupId: groupIdOf(spec.name, zone) };
  known.byZone.set(zone, model);
  return model;
}

function createNode(world: World, pool: Pool, zone: string, slot: number, model: Model): Node {
  const { capacity, allocatable, maxPods, hardware, groupId } = model;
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
    groupId,
    hardware,
    capacity,
    pricePerHour: FRACTION,
    podRates: null,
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
    memoryPressureUntil: null,
    memoryPressureChangedAt: null,
    trouble: null,
    evicting: false,
    upgrade: null,
    outdated: false,
    isDenied: false,
    preemption: null,
  };
}

/** Requests nodes from the cloud. They boot, or fail if it has no capacity. */
export function addNodes(
  world: World,
  pool: Pool,
  zone: string,
  count: number,
  upgrade: Node['upgrade'] = null,
): Node[] {
  const takenSlots = new Set<number>();
  for (const node of pool.nodes) if (node.zone === zone) takenSlots.add(node.slot);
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
    node.upgrade = upgrade;
    priceNode(world, node);
    setLabels(node, model.labels);
    bootNode(world, node);
    added.push(node);
  }
  if (world.layingOut) world.registeredNodes = [...world.registeredNodes, ...added];
  updateBill(world);
  return added;
}

/** Removes the machine and any pods still on it. */
export function removeNode(world: World, node: Node): void {
  for (const pod of node.pods.toReversed()) {
    pod.endedBy ??= 'nodeGone';
    removePod(world, pod);
  }
  for (const pod of world.pendingPods) if (pod.pinnedNode === node) removePod(world, pod);
  if (isRegistered(node))
    world.registeredNodes = world.registeredNodes.toSpliced(world.registeredNodes.indexOf(node), 1);
  node.pool.nodes.delete(node);
  world.nodes.delete(node.name);
  world.nodeRevision++;
  noteNodeChange(world);
  updateBill(world);
}
