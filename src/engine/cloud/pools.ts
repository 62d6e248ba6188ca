import { DEFAULT_DISK_SIZE_GB } from '../../gke/ephemeral-storage';
import { canonicalJson } from '../../scenario/canonical-json';
import { DEFAULT_MACHINE_TYPE, type PoolSpec } from '../../scenario/cluster-spec';
import { initialSize } from '../../scenario/pool-size';
import { noteConfigChange } from '../cluster/config';
import { refreshNode } from '../cluster/nodes';
import type { Node, Pool, World } from '../cluster/world';
import { addNodes, planPreemption, removeNode } from './instances';
import { retireNode } from './node-trouble';
import { isExtra } from './upgrade-state';

function withDefaults(world: World, spec: PoolSpec): Pool['spec'] {
  const { machineType = DEFAULT_MACHINE_TYPE, zones = world.settings.zones } = spec;
  return Object.freeze({ ...spec, machineType, zones });
}

/** Null if the pool's `nodes` does not specify it. */
function wantedNodes({ nodes }: PoolSpec, zone: string): number | null {
  if (typeof nodes === 'object') return Object.hasOwn(nodes, zone) ? (nodes[zone] ?? null) : null;
  return nodes ?? null;
}

function addInitialNodes(world: World, pool: Pool, zone: string): void {
  const { spec } = pool;
  const nodes = addNodes(world, pool, zone, initialSize(spec, spec.zones, zone));
  for (const [index, { labels = {}, taints = [] }] of (spec.initialNodes ?? [])
    .filter((each) => each.zone === zone)
    .entries()) {
    const node = nodes[index];
    if (!node) return;
    node.ownLabels = labels;
    node.ownTaints = taints;
    refreshNode(world, node);
  }
}

export function createPool(world: World, spec: PoolSpec, autoProvisioned = false, beginsAt = world.time): Pool {
  const pool: Pool = {
    name: spec.name,
    spec: withDefaults(world, spec),
    autoProvisioned,
    readyAt: world.layingOut ? world.time : beginsAt + world.rules.poolCreationSeconds,
    nodes: new Set(),
    nodesCreated: 0,
    upgrade: null,
  };
  world.pools.set(pool.name, pool);
  for (const zone of pool.spec.zones) addInitialNodes(world, pool, zone);
  noteConfigChange(world);
  return pool;
}

const hardwareKey = ({
  machineType,
  spot = false,
  gpu,
  diskSizeGb = DEFAULT_DISK_SIZE_GB,
  localSsdCount = 0,
}: Node['hardware']): string => canonicalJson({ machineType, spot, gpu, diskSizeGb, localSsdCount });

/** False for a node that a resize is taking out of its pool, or that an upgrade has added to the pool's size. */
export const isKeptByPool = (node: Node): boolean => node.trouble !== 'resize' && !isExtra(node);

const stayingIn = (pool: Pool, zone: string): Node[] =>
  [...pool.nodes].filter((node) => node.zone === zone && isKeptByPool(node));

function resizeZone(world: World, pool: Pool, zone: string, size: number): void {
  const staying = stayingIn(pool, zone);
  if (size > staying.length) addNodes(world, pool, zone, size - staying.length);
  for (const node of staying.slice(size)) retireNode(world, node);
}

/** `resize` is true if `spec.nodes` was set by this change, and false if it remains from an earlier one. */
export function updatePool(world: World, pool: Pool, spec: PoolSpec, resize: boolean): void {
  const before = pool.spec;
  pool.spec = withDefaults(world, spec);
  for (const node of pool.nodes) {
    node.outdated = hardwareKey(node.hardware) !== hardwareKey(pool.spec);
    refreshNode(world, node);
    planPreemption(world, node);
  }
  for (const zone of new Set([...before.zones, ...pool.spec.zones])) {
    const asked = resize ? wantedNodes(spec, zone) : null;
    if (!pool.spec.zones.includes(zone)) resizeZone(world, pool, zone, 0);
    else if (!before.zones.includes(zone)) resizeZone(world, pool, zone, initialSize(spec, pool.spec.zones, zone));
    else if (asked !== null) resizeZone(world, pool, zone, asked);
  }
  noteConfigChange(world);
}

export function deletePool(world: World, pool: Pool): void {
  for (const node of pool.nodes) removeNode(world, node);
  world.pools.delete(pool.name);
  noteConfigChange(world);
}
