import { ANNOTATION } from '../../kube/well-known';
import { admittedShape } from '../admission/admit';
import { deletePod } from '../cluster/pods';
import type { Node, Pod, Revision, Workload, World } from '../cluster/world';
import { perShape } from '../scheduler/per-shape';
import { createPod } from './revisions';

/** A workload's pods on one node. */
interface Crowd {
  pods: number;
}

interface Ranked {
  pod: Pod;
  position: number;
  /** Unassigned, then Pending, then unready. */
  progress: number;
  cost: number;
  crowd: Crowd;
}

const byRemovalOrder = (a: Ranked, b: Ranked): number =>
  a.progress - b.progress ||
  a.cost - b.cost ||
  b.crowd.pods - a.crowd.pods ||
  b.pod.readyChangedAt - a.pod.readyChangedAt ||
  b.position - a.position;

const deletionCost = perShape(({ annotations }) => Number(annotations[ANNOTATION.deletionCost]) || 0);

/** The revision's pods, oldest first. The count per node includes pods of every revision. */
function listPods({ pods }: Workload, revision: Revision): Ranked[] {
  const crowds = new Map<Node | null, Crowd>();
  const listed: Ranked[] = [];
  for (const pod of pods) {
    if (pod.deletedAt !== null) continue;
    let crowd = crowds.get(pod.node);
    if (!crowd) crowds.set(pod.node, (crowd = { pods: 0 }));
    crowd.pods++;
    if (pod.revision !== revision) continue;
    const progress = (pod.node ? 1 : 0) + (pod.phase === 'Running' ? 1 : 0) + (pod.ready ? 1 : 0);
    listed.push({ pod, position: listed.length, progress, cost: deletionCost(pod.shape), crowd });
  }
  return listed;
}

/** The pods that a ReplicaSet deletes first. They are usually few of many, so only a short list is kept sorted. */
export function firstToRemove(workload: Workload, revision: Revision, count: number): Pod[] {
  const shortlist: Ranked[] = [];
  let lastListed: Ranked | undefined;
  // Newest first, as those are the likeliest to go.
  for (const ranked of listPods(workload, revision).reverse()) {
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

/** Creates or deletes pods until the revision has that many. */
export function syncReplicas(world: World, workload: Workload, revision: Revision, replicas = revision.replicas): void {
  const surplus = revision.pods.size - replicas;
  if (surplus > 0) {
    for (const pod of firstToRemove(workload, revision, surplus)) deletePod(world, pod);
  } else if (surplus < 0) {
    const shape = admittedShape(world, workload, revision);
    while (revision.pods.size < replicas) if (!createPod(world, workload, revision, shape)) return;
  }
}
