import type { PodSpec } from '../../kube/objects/pod';
import { totalLimitsOf } from '../../scenario/pool-size';
import { createPodShape, type PlaceablePod } from '../cluster/placement';
import { mayCreatePools } from '../cluster/compute-classes';
import type { Node, Pod, World } from '../cluster/world';
import { Snapshot } from '../scheduler/snapshot';

// GKE's VPA notifies the cluster autoscaler first, so that the larger pod has a node once the old one is evicted.

export function canAddNodes(world: World): boolean {
  if (mayCreatePools(world)) return true;
  return [...world.pools.values()].some(
    ({ spec, nodes }) =>
      spec.autoscaling !== undefined && nodes.size < totalLimitsOf(spec.autoscaling, spec.zones.length).maxNodes,
  );
}

export function replacementFor({ name, shape, createdAt }: Pod, spec: PodSpec): PlaceablePod {
  const resized = createPodShape({ ...shape, spec });
  return { name: `${name}-resized`, shape: resized, createdAt, startedAt: null, deletedAt: null, nominatedNode: null };
}

/** Reserves room for the replacement pods of one pass, so that no two count on the same room. */
export type RoomFinder = (pod: Pod, replacement: PlaceablePod) => boolean;

export function createRoomFinder(world: World): RoomFinder {
  let snapshot: Snapshot<Node> | null = null;
  return (pod, replacement) => {
    const cluster = (snapshot ??= new Snapshot(world.registeredNodes));
    const home = pod.node && cluster.node(pod.node.name);
    if (!home?.pods.includes(pod)) return false;
    cluster.remove(pod, home);
    const found = cluster.nodes.find((node) => cluster.fits(replacement.shape, node));
    if (found) cluster.place(replacement, found);
    else cluster.place(pod, home);
    return found !== undefined;
  };
}
