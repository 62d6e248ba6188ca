import { Cache } from '../base/caching';
import type { Node, Pod, World } from '../cluster/world';
import { Nominations } from './nominations';
import type { SchedulingContext } from './ranking';
import { Snapshot, type SnapshotNode } from './snapshot';

export interface WorldContext extends SchedulingContext {
  snapshot: Snapshot<Node>;
}

// Cached between passes only for speed: a reset snapshot equals a new one.
const snapshots = new Cache<World, Snapshot<Node>>();

export function snapshotOf(world: World): Snapshot<Node> {
  const snapshot = snapshots.get(world) ?? new Snapshot<Node>();
  snapshots.set(world, snapshot);
  return snapshot.reset(world.registeredNodes);
}

/** The cluster as the scheduler sees it now. Valid until the next call. */
export function contextOf(world: World): WorldContext {
  const snapshot = snapshotOf(world);
  const strategy = world.settings.profile === 'optimize-utilization' ? 'MostAllocated' : 'LeastAllocated';
  return { snapshot, nominations: new Nominations(snapshot, world.pendingPods), strategy };
}

/** The nodes that the scheduler tries for this pod. */
export function nodesFor({ snapshot }: WorldContext, pod: Pod): readonly SnapshotNode<Node>[] {
  if (!pod.pinnedNode) return snapshot.nodes;
  const node = snapshot.node(pod.pinnedNode.name);
  return node ? [node] : [];
}
