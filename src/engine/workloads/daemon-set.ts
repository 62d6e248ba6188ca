import { matchesNodeAffinity } from '../../kube/node-affinity';
import type { PodShape } from '../cluster/placement';
import { deletePod } from '../cluster/pods';
import type { Node, Pod, Revision, Workload, World } from '../cluster/world';
import { checkEligibility } from '../scheduler/node-filters';
import { admittedShape, createPod, currentRevision } from './revisions';

/** A new pod of each DaemonSet (and of each static pod, whose owner is `Node`), whichever nodes it would run on. */
export function daemonShapes(world: World): PodShape[] {
  return [...world.workloads.values()]
    .filter(({ manifest }) => manifest.kind === 'DaemonSet')
    .map((workload) => admittedShape(world, workload, currentRevision(world, workload)));
}

/** What a pass saw that left nothing to do. Most passes are for a pod that has merely started, and can be skipped. */
const restingPoints = new WeakMap<Workload, { revision: Revision; changes: number; pods: number }>();

/** A sum of counters that only rise. */
const changesSoFar = (world: World, workload: Workload): number =>
  world.eligibilityRevision + world.configRevision + workload.podsCreated;

function isAtRest(world: World, workload: Workload, current: Revision): boolean {
  const last = restingPoints.get(workload);
  return (
    last?.revision === current && last.changes === changesSoFar(world, workload) && last.pods === workload.pods.size
  );
}

/** Keeps one pod on each node that admits it. An update replaces them one node at a time. */
export function reconcileDaemonSet(world: World, workload: Workload): void {
  const current = currentRevision(world, workload);
  const shape = admittedShape(world, workload, current);
  if (isAtRest(world, workload, current)) return;
  const byNode = new Map<Node | null, Pod>();
  for (const pod of workload.pods) byNode.set(pod.pinnedNode, pod);

  let outdated: Pod | undefined;
  workload.replicas = 0;
  for (const node of world.registeredNodes) {
    const pod = byNode.get(node);
    if (!pod) {
      if (checkEligibility(shape, node)) continue;
      createPod(world, workload, current, shape, { pinnedNode: node });
    } else if (!matchesNodeAffinity(shape.spec, node) || (pod.revision !== current && !pod.ready))
      deletePod(world, pod);
    else if (pod.revision !== current) outdated ??= pod;
    workload.replicas++;
  }
  if (outdated && workload.readyPods >= workload.replicas) deletePod(world, outdated);
  const pods = workload.pods.size;
  if (pods === workload.replicas && pods === current.pods.size) {
    restingPoints.set(workload, { revision: current, changes: changesSoFar(world, workload), pods });
  }
}
