import { addResources, noResources } from '../kube/requests';
import { LIMITS } from '../kube/schema/limits';
import { nodeLimitsOf } from '../scenario/pool-size';
import { optionsOf } from './ca-gke/options';
import type { CaNode } from './ca/host';
import { isExpendable } from './ca/pod-traits';
import { cloudTemplateOf } from './ca/pool-groups';
import { nodeMaker, withDaemonSets } from './ca/templates';
import { addNodes } from './cloud/instances';
import { createPool } from './cloud/pools';
import type { PodShape } from './cluster/placement';
import type { Node, Pool, World } from './cluster/world';
import { reconcileWorkloads } from './controllers/controller';
import { daemonShapes } from './controllers/daemon-set';
import { possibleGroups } from './nap/candidates';
import { Snapshot } from './scheduler/snapshot';

type Candidate = Pick<Pool, 'spec' | 'nodes'>;

/** The zones in which the pool is below its maximum, the smallest first. */
function zonesWithRoom({ spec, nodes }: Candidate): string[] {
  const { maxNodes, total } = spec.autoscaling ? nodeLimitsOf(spec.autoscaling) : { maxNodes: Infinity, total: true };
  return spec.zones
    .map((zone) => ({ zone, size: [...nodes].filter((node) => node.zone === zone).length }))
    .filter(({ size }) => (total ? nodes.size : size) < maxNodes)
    .sort((a, b) => a.size - b.size)
    .map(({ zone }) => zone);
}

/** Autopilot's pools that exist, and then those that it could create for the pods, the cheapest first. */
function autopilotPools(world: World, shapes: PodShape[]): Candidate[] {
  const groups = possibleGroups(world, shapes).toSorted((a, b) => a.pricePerHour - b.pricePerHour);
  const specs = new Set(groups.flatMap(({ blueprint }) => blueprint?.spec ?? []));
  return [...world.pools.values(), ...[...specs].map((spec) => ({ spec, nodes: new Set<Node>() }))];
}

/** A share of the nodes that the pods are sure to need, so that a large cluster takes few rounds and its zones stay even. */
function batchSize(world: World, shapes: Set<PodShape>, { allocatable }: CaNode, zones: number): number {
  const needed = noResources();
  for (const { shape } of world.pendingPods) if (shapes.has(shape)) addResources(needed, shape.requests);
  const nodes = Math.max(needed.cpuMilli / allocatable.cpuMilli, needed.memoryBytes / allocatable.memoryBytes);
  return Math.max(1, Math.min(LIMITS.nodes - world.nodes.size, Math.floor(nodes / (2 * zones))));
}

/**
 * While the cluster is laid out, adds nodes that a Pending pod fits on. False if neither Autopilot nor a pool with
 * `fitPodsAtStart` can.
 */
export function addNodeForPendingPod(world: World): boolean {
  const pending = new Set<PodShape>();
  for (const pod of world.pendingPods) if (!pod.pinnedNode) pending.add(pod.shape);
  const isAutopilot = world.settings.mode === 'autopilot';
  const shapes = [...pending].filter((shape) => !isAutopilot || !isExpendable(shape, optionsOf(world)));
  if (shapes.length === 0 || world.nodes.size >= LIMITS.nodes) return false;
  const pools = isAutopilot
    ? autopilotPools(world, shapes)
    : [...world.pools.values()].filter(({ spec }) => spec.fitPodsAtStart);
  if (pools.length === 0) return false;
  const snapshot = new Snapshot();
  const daemonSets = daemonShapes(world);
  for (const pool of pools) {
    for (const zone of zonesWithRoom(pool)) {
      const node = nodeMaker(withDaemonSets(cloudTemplateOf(world, pool.spec, zone), daemonSets))('new node');
      const view = snapshot.reset([...world.registeredNodes, node]).node(node.name);
      const fitting = new Set(shapes.filter((shape) => view && snapshot.fits(shape, view)));
      if (fitting.size === 0) continue;
      const count = isAutopilot ? batchSize(world, fitting, node, pool.spec.zones.length) : 1;
      addNodes(world, world.pools.get(pool.spec.name) ?? createPool(world, pool.spec, true), zone, count);
      reconcileWorkloads(world);
      return true;
    }
  }
  return false;
}
