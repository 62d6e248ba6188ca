import { ANNOTATION } from '../../kube/well-known';
import { deletePod } from '../cluster/pods';
import type { Node, Pod, Revision, Workload, World } from '../cluster/world';
import { admittedShape, createPod } from './revisions';

/** The pods that a ReplicaSet gives up first come first. */
function inRemovalOrder(workload: Workload, pods: Iterable<Pod>): Pod[] {
  const siblings = new Map<Node | null, number>();
  for (const { node, deletedAt } of workload.pods) {
    if (deletedAt === null) siblings.set(node, (siblings.get(node) ?? 0) + 1);
  }
  const ranked = [...pods].map((pod, position) => ({
    pod,
    position,
    // Unassigned, then Pending, then unready.
    progress: Number(pod.node !== null) + Number(pod.phase === 'Running') + Number(pod.ready),
    cost: Number(pod.shape.annotations[ANNOTATION.deletionCost]) || 0,
    crowding: siblings.get(pod.node) ?? 0,
  }));
  ranked.sort(
    (a, b) =>
      a.progress - b.progress ||
      a.cost - b.cost ||
      b.crowding - a.crowding ||
      b.pod.readyChangedAt - a.pod.readyChangedAt ||
      b.position - a.position,
  );
  return ranked.map(({ pod }) => pod);
}

/** Creates or deletes pods until the revision has its `replicas`. */
export function syncReplicas(world: World, workload: Workload, revision: Revision): void {
  const surplus = revision.pods.size - revision.replicas;
  if (surplus > 0) {
    for (const pod of inRemovalOrder(workload, revision.pods).slice(0, surplus)) deletePod(world, pod);
  } else if (surplus < 0) {
    const shape = admittedShape(world, workload, revision);
    while (revision.pods.size < revision.replicas) if (!createPod(world, workload, revision, shape)) return;
  }
}
