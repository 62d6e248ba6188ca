import { LIMITS } from '../kube/schema/limits';
import { nodeLimitsOf } from '../scenario/pool-size';
import { cloudTemplateOf } from './ca/pool-groups';
import { nodeMaker, withDaemonSets } from './ca/templates';
import { addNodes } from './cloud/instances';
import type { PodShape } from './cluster/placement';
import type { Pool, World } from './cluster/world';
import { reconcileWorkloads } from './controllers/controller';
import { daemonShapes } from './controllers/daemon-set';
import { Snapshot } from './scheduler/snapshot';

/** The zones in which the pool is below its maximum, the smallest first. */
function zonesWithRoom({ spec, nodes }: Pool): string[] {
  const { maxNodes, total } = spec.autoscaling ? nodeLimitsOf(spec.autoscaling) : { maxNodes: Infinity, total: true };
  return spec.zones
    .map((zone) => ({ zone, size: [...nodes].filter((node) => node.zone === zone).length }))
    .filter(({ size }) => (total ? nodes.size : size) < maxNodes)
    .sort((a, b) => a.size - b.size)
    .map(({ zone }) => zone);
}

/** While the cluster is laid out, adds one node that a Pending pod fits on. False if no pool with `fitPodsAtStart` can. */
export function addNodeForPendingPod(world: World): boolean {
  const pools = [...world.pools.values()].filter(({ spec }) => spec.fitPodsAtStart);
  const shapes = new Set<PodShape>();
  for (const pod of world.pendingPods) if (!pod.pinnedNode) shapes.add(pod.shape);
  if (pools.length === 0 || shapes.size === 0 || world.nodes.size >= LIMITS.nodes) return false;
  const snapshot = new Snapshot();
  const daemonSets = daemonShapes(world);
  for (const pool of pools) {
    for (const zone of zonesWithRoom(pool)) {
      const node = nodeMaker(withDaemonSets(cloudTemplateOf(world, pool.spec, zone), daemonSets))('new node');
      const view = snapshot.reset([...world.registeredNodes, node]).node(node.name);
      if (!view || ![...shapes].some((shape) => snapshot.fits(shape, view))) continue;
      addNodes(world, pool, zone, 1);
      reconcileWorkloads(world);
      return true;
    }
  }
  return false;
}
