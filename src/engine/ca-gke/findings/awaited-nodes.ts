import { Cache } from '../../base/caching';
import { nodeMaker, withDaemonSets } from '../../ca/templates';
import type { PodShape } from '../../cluster/placement';
import type { Node, Pod, World } from '../../cluster/world';
import { daemonShapes } from '../../controllers/daemon-set';
import { snapshotOf } from '../../scheduler/context';
import type { Snapshot } from '../../scheduler/snapshot';
import { isOutdated } from '../../scheduler/template-target';

// The autoscaler counts only the booting nodes of its own pools, and only during a scan. This covers all booting nodes,
// now.

function placeOnBootingNodes(world: World): Map<Pod, Node> {
  const awaited = new Map<Pod, Node>();
  const booting = [...world.nodes.values()].filter(({ state, unschedulable }) => state === 'booting' && !unschedulable);
  if (booting.length === 0) return awaited;
  const daemonSets = daemonShapes(world);
  const snapshot: Snapshot = snapshotOf(world);
  snapshot.fork();
  const places = booting.map((node) => {
    const { labels, taints, capacity, allocatable, maxPods } = node;
    const template = { labels, taints, capacity, allocatable, maxPods, shapes: [], copiedFrom: null };
    return { node, standIn: snapshot.addNode(nodeMaker(withDaemonSets(template, daemonSets))(node.name)) };
  });
  const placeless = new Set<PodShape>();
  let cursor = 0;
  for (const pod of [...world.pendingPods].sort((a, b) => b.shape.priority - a.shape.priority)) {
    if (pod.pinnedNode || pod.nominatedNode !== null || placeless.has(pod.shape)) continue;
    for (let tried = 0; tried < places.length && !awaited.has(pod); tried++) {
      const place = places[cursor];
      if (place && snapshot.fits(pod.shape, place.standIn)) {
        snapshot.place(pod, place.standIn);
        awaited.set(pod, place.node);
      } else cursor = (cursor + 1) % places.length;
    }
    if (!awaited.has(pod)) placeless.add(pod.shape);
  }
  snapshot.revert();
  return awaited;
}

const NONE: ReadonlyMap<Pod, Node> = new Map();
const known = new Cache<World, { revision: number; awaited: Map<Pod, Node> }>();

/** The Pending pods that a booting node will have room for, each with that node. */
export function awaitedNodes(world: World): ReadonlyMap<Pod, Node> {
  if (world.pendingPods.size === 0) return NONE;
  let last = known.get(world);
  if (last?.revision !== world.clusterRevision)
    known.set(world, (last = { revision: world.clusterRevision, awaited: placeOnBootingNodes(world) }));
  return last.awaited;
}

/** The Pending pod to explain: one for which no node is coming, of the user's apps and the newest revision if possible. */
export function podToExplain(world: World, pending: Iterable<Pod>): Pod | undefined {
  const awaited = awaitedNodes(world);
  const rankOf = (pod: Pod): number =>
    (awaited.has(pod) ? 4 : 0) + (pod.workload.system ? 2 : 0) + (isOutdated(pod) ? 1 : 0);
  let best: Pod | undefined;
  for (const pod of pending) {
    if (rankOf(pod) === 0) return pod;
    if (!best || rankOf(pod) < rankOf(best)) best = pod;
  }
  return best;
}
