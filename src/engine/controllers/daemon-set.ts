import { groupBy } from '../../kube/group-by';
import { resolveCount, type DaemonSet } from '../../kube/manifests';
import { matchesNodeAffinity } from '../../kube/node-affinity';
import { admittedShape } from '../admission/admit';
import type { PodShape } from '../cluster/placement';
import { deletePod } from '../cluster/pods';
import type { Node, Pod, Revision, Workload, World } from '../cluster/world';
import { checkEligibility } from '../scheduler/node-filters';
import { isServing } from './progress';
import { createPod, currentRevision } from './revisions';

/** A new pod of each DaemonSet (and of each static pod, whose owner is `Node`), whichever nodes it would run on. */
export function daemonShapes(world: World): PodShape[] {
  return [...world.workloads.values()]
    .filter(({ manifest }) => manifest.kind === 'DaemonSet')
    .map((workload) => admittedShape(world, workload, currentRevision(world, workload)));
}

/** A fast check for the common case, without iterating over the nodes. */
function coversEveryNode({ registeredNodes }: World, workload: Workload, current: Revision): boolean {
  const { nodeSelector, affinity } = current.template.spec;
  const isSelective = nodeSelector !== undefined || affinity !== undefined;
  return !isSelective && workload.pods.size === registeredNodes.length && current.livePods === registeredNodes.length;
}

/** A node that should have the pod, and those that it has. Terminating ones count only in `isEmpty`. */
interface Place {
  node: Node;
  updated?: Pod;
  old?: Pod;
  isEmpty: boolean;
}

/** Also deletes the pods on nodes that no longer match, and the spare old pod of an update that was superseded. */
function listPlaces(world: World, workload: Workload, current: Revision, shape: PodShape): Place[] {
  const byNode = groupBy(workload.pods, ({ pinnedNode }) => pinnedNode);
  const places: Place[] = [];
  for (const node of world.registeredNodes) {
    const pods = byNode.get(node);
    if (!pods && checkEligibility(shape, node)) continue;
    const place: Place = { node, updated: undefined, old: undefined, isEmpty: !pods };
    const matches = matchesNodeAffinity(shape.spec, node);
    for (const pod of pods ?? []) {
      const slot = pod.revision === current ? 'updated' : 'old';
      if (!matches || place[slot]) deletePod(world, pod);
      else if (pod.deletedAt === null) place[slot] = pod;
    }
    if (matches) places.push(place);
  }
  return places;
}

/** Stops old pods first. Those that are not available go at once. */
function replaceInPlace(world: World, places: Place[], maxUnavailable: number): void {
  let spare = maxUnavailable - places.filter(({ updated, old }) => !isServing(world, old ?? updated)).length;
  for (const { old, updated } of places)
    if (old && (updated || !isServing(world, old) || spare-- > 0)) deletePod(world, old);
}

/** Starts each new pod beside the old one, which goes once the new one is available. */
function replaceWithSurge(world: World, places: Place[], maxSurge: number, start: (node: Node) => void): void {
  let spare = maxSurge;
  for (const { updated, old } of places) {
    if (!updated || !old) continue;
    if (!old.ready || isServing(world, updated)) deletePod(world, old);
    else spare--;
  }
  for (const { node, updated, old, isEmpty } of places)
    if (!updated && (old ? !isServing(world, old) || spare-- > 0 : !isEmpty)) start(node);
}

/** Keeps one pod on each node that admits it, and updates them by its strategy. */
export function reconcileDaemonSet(world: World, workload: Workload, { spec }: DaemonSet): void {
  const current = currentRevision(world, workload);
  const shape = admittedShape(world, workload, current);
  if (coversEveryNode(world, workload, current)) {
    workload.replicas = workload.pods.size;
    return;
  }
  const places = listPlaces(world, workload, current, shape);
  const start = (pinnedNode: Node): void => void createPod(world, workload, current, shape, { pinnedNode });
  workload.replicas = places.length;
  for (const { node, isEmpty } of places) if (isEmpty) start(node);
  if (spec.updateStrategy?.type === 'OnDelete') return;
  const { maxSurge = 0, maxUnavailable = 1 } = spec.updateStrategy?.rollingUpdate ?? {};
  const surge = resolveCount(maxSurge, places.length, Math.ceil);
  if (surge > 0) replaceWithSurge(world, places, surge, start);
  else if (workload.revisions.length > 1)
    replaceInPlace(world, places, resolveCount(maxUnavailable, places.length, Math.ceil));
}
