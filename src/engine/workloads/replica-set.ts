import { ANNOTATION } from '../../kube/well-known';
import { deletePod } from '../cluster/pods';
import type { Node, Pod, Revision, Workload, World } from '../cluster/world';
import { admittedShape, createPod } from './revisions';

interface Ranked {
  pod: Pod;
  position: number;
  /** Unassigned, then Pending, then unready. */
  progress: number;
  cost: number;
  crowding: number;
}

const byRemovalOrder = (a: Ranked, b: Ranked): number =>
  a.progress - b.progress ||
  a.cost - b.cost ||
  b.crowding - a.crowding ||
  b.pod.readyChangedAt - a.pod.readyChangedAt ||
  b.position - a.position;

/** The pods that a ReplicaSet gives up first. They are mostly few of many, so only a short list is kept sorted. */
function firstToRemove(workload: Workload, pods: Iterable<Pod>, count: number): Pod[] {
  const siblings = new Map<Node | null, number>();
  for (const { node, deletedAt } of workload.pods) {
    if (deletedAt === null) siblings.set(node, (siblings.get(node) ?? 0) + 1);
  }
  const shortlist: Ranked[] = [];
  let lastListed: Ranked | undefined;
  const all = [...pods];
  // Newest first, as those are the likeliest to go.
  for (let pod; (pod = all.pop());) {
    const cost = pod.shape.annotations[ANNOTATION.deletionCost];
    const ranked = {
      pod,
      position: all.length,
      progress: (pod.node ? 1 : 0) + (pod.phase === 'Running' ? 1 : 0) + (pod.ready ? 1 : 0),
      cost: cost === undefined ? 0 : Number(cost) || 0,
      crowding: siblings.get(pod.node) ?? 0,
    };
    if (lastListed && byRemovalOrder(ranked, lastListed) > 0) continue;
    if (shortlist.push(ranked) < 2 * count) continue;
    shortlist.sort(byRemovalOrder).length = count;
    lastListed = shortlist.at(-1);
  }
  return shortlist
    .sort(byRemovalOrder)
    .slice(0, count)
    .map(({ pod }) => pod);
}

/** Creates or deletes pods until the revision has its `replicas`. */
export function syncReplicas(world: World, workload: Workload, revision: Revision): void {
  const surplus = revision.pods.size - revision.replicas;
  if (surplus > 0) {
    for (const pod of firstToRemove(workload, revision.pods, surplus)) deletePod(world, pod);
  } else if (surplus < 0) {
    const shape = admittedShape(world, workload, revision);
    while (revision.pods.size < revision.replicas) if (!createPod(world, workload, revision, shape)) return;
  }
}
