import { ANNOTATION } from '../../kube/well-known';
import { admittedShape } from '../admission/admit';
import { noObjects } from '../base/v8-shapes';
import type { PodShape } from '../cluster/placement';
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
  crowd: number;
}

/** Negative if `a` goes before a pod with these figures. */
const compare = (a: Ranked, progress: number, cost: number, crowd: number, readyChangedAt: number): number =>
  a.progress - progress || a.cost - cost || crowd - a.crowd || readyChangedAt - a.pod.readyChangedAt;

const byRemovalOrder = (a: Ranked, b: Ranked): number =>
  compare(a, b.progress, b.cost, b.crowd, b.pod.readyChangedAt) || b.position - a.position;

const deletionCost = perShape(({ annotations }) => Number(annotations[ANNOTATION.deletionCost]) || 0);

/** The revision's pods, oldest first, and the crowd of each. A crowd includes pods of every revision. */
function listPods({ pods }: Workload, revision: Revision): { listed: Pod[]; crowds: Crowd[] } {
  const byNode = new Map<Node | null, Crowd>();
  const listed = noObjects<Pod>();
  const crowds = noObjects<Crowd>();
  for (const pod of pods) {
    if (pod.deletedAt !== null) continue;
    let crowd = byNode.get(pod.node);
    if (!crowd) byNode.set(pod.node, (crowd = { pods: 0 }));
    crowd.pods++;
    if (pod.revision !== revision) continue;
    listed.push(pod);
    crowds.push(crowd);
  }
  return { listed, crowds };
}

/** The pods that a ReplicaSet deletes first. They are usually few of many, so only a short list is kept sorted. */
export function firstToRemove(workload: Workload, revision: Revision, count: number): Pod[] {
  const { listed, crowds } = listPods(workload, revision);
  const shortlist = noObjects<Ranked>();
  let last: Ranked | undefined;
  let shape: PodShape | undefined;
  let cost = 0;
  // Newest first, as those are the likeliest to go.
  for (let position = listed.length - 1, pod; position >= 0 && (pod = listed[position]); position--) {
    const progress = (pod.node ? 1 : 0) + (pod.phase === 'Running' ? 1 : 0) + (pod.ready ? 1 : 0);
    if (pod.shape !== shape) cost = deletionCost((shape = pod.shape));
    const crowd = crowds[position]?.pods ?? 0;
    if (last && compare(last, progress, cost, crowd, pod.readyChangedAt) <= 0) continue;
    if (shortlist.push({ pod, position, progress, cost, crowd }) < 2 * count) continue;
    shortlist.sort(byRemovalOrder).length = count;
    last = shortlist.at(-1);
  }
  return shortlist
    .sort(byRemovalOrder)
    .slice(0, count)
    .map(({ pod }) => pod);
}

/** Creates or deletes pods until the revision has that many. */
export function syncReplicas(world: World, workload: Workload, revision: Revision, replicas = revision.replicas): void {
  const surplus = revision.livePods - replicas;
  if (surplus > 0) {
    for (const pod of firstToRemove(workload, revision, surplus)) deletePod(world, pod);
  } else if (surplus < 0) {
    const shape = admittedShape(world, workload, revision);
    while (revision.livePods < replicas) if (!createPod(world, workload, revision, shape)) return;
  }
}
