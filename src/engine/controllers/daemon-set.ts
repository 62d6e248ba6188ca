import { matchesNodeAffinity } from '../../kube/node-affinity';
import { admittedShape } from '../admission/admit';
import type { PodShape } from '../cluster/placement';
import { deletePod } from '../cluster/pods';
import type { Node, Pod, Revision, Workload, World } from '../cluster/world';
import { checkEligibility } from '../scheduler/node-filters';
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

/** Keeps one pod on each node that admits it. An update replaces them one node at a time. */
export function reconcileDaemonSet(world: World, workload: Workload): void {
  const current = currentRevision(world, workload);
  const shape = admittedShape(world, workload, current);
  if (coversEveryNode(world, workload, current)) {
    workload.replicas = workload.pods.size;
    return;
  }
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
}
