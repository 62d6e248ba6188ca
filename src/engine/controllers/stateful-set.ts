import { partitionOf } from '../../kube/defaults';
import type { StatefulSet } from '../../kube/manifests';
import { admittedShape } from '../admission/admit';
import type { PodShape } from '../cluster/placement';
import { deletePod } from '../cluster/pods';
import type { Pod, Revision, Workload, World } from '../cluster/world';
import { isServing } from './progress';
import { createPod, currentRevision } from './revisions';

export const ordinalOf = (pod: Pod): number => Number(pod.name.slice(pod.name.lastIndexOf('-') + 1));

/** The revision from before the update, and how many of the lowest ordinals are made from it. */
function stableRevision(workload: Workload, manifest: StatefulSet, current: Revision): [Revision, number] {
  const { replicas, readyPods, revisions, pods } = workload;
  const { type, rollingUpdate } = manifest.spec.updateStrategy ?? {};
  const isComplete = current.livePods === replicas && readyPods === replicas && pods.size === replicas;
  if (isComplete && type !== 'OnDelete') workload.stableHash = current.hash;
  workload.stableHash ??= current.hash;
  const stable = revisions.find(({ hash }) => hash === workload.stableHash) ?? current;
  // A revision that wants pods is kept, even while it has none.
  for (const revision of revisions)
    revision.replicas = revision === stable && stable !== current ? partitionOf(manifest) : 0;
  // The API server fills in a partition only if the type is left out too. Without one, the controller counts.
  return [stable, type === 'RollingUpdate' && !rollingUpdate ? stable.livePods : partitionOf(manifest)];
}

/** Starts pods from the lowest ordinal, and removes or updates them from the highest, one at a time unless Parallel. */
export function reconcileStatefulSet(world: World, workload: Workload, manifest: StatefulSet): void {
  const current = currentRevision(world, workload);
  const [stable, stableBelow] = stableRevision(workload, manifest, current);
  const ordered = manifest.spec.podManagementPolicy !== 'Parallel' && !world.layingOut;
  const byOrdinal = new Map([...workload.pods].map((pod) => [ordinalOf(pod), pod]));
  const isHealthy = (pod: Pod | undefined): boolean => isServing(world, pod);

  const shapes = new Map<Revision, PodShape>();
  let allHealthy = true;
  for (let ordinal = 0; ordinal < workload.replicas; ordinal++) {
    const pod = byOrdinal.get(ordinal);
    if (isHealthy(pod)) continue;
    allHealthy = false;
    if (!pod) {
      const revision = ordinal < stableBelow ? stable : current;
      const shape = shapes.get(revision) ?? admittedShape(world, workload, revision);
      shapes.set(revision, shape);
      createPod(world, workload, revision, shape, { name: `${manifest.metadata.name}-${ordinal}` });
    }
    if (ordered) break;
  }

  const highestFirst = [...byOrdinal.values()].toSorted((a, b) => ordinalOf(b) - ordinalOf(a));
  const surplus = highestFirst.filter((pod) => ordinalOf(pod) >= workload.replicas);
  if (ordered && !allHealthy) return;
  if (ordered && surplus[0]) {
    // A broken pod may go only if it is the lowest one that is broken.
    if (isHealthy(surplus[0]) || surplus.slice(1).every(isHealthy)) deletePod(world, surplus[0]);
    return;
  }
  for (const pod of surplus) deletePod(world, pod);
  if (manifest.spec.updateStrategy?.type === 'OnDelete') return;
  // An update waits only for the pods above it, so under Parallel it also replaces one that never became Ready.
  for (let ordinal = workload.replicas - 1; ordinal >= partitionOf(manifest); ordinal--) {
    const pod = byOrdinal.get(ordinal);
    if (pod && pod.revision !== current) return deletePod(world, pod);
    if (!isHealthy(pod)) return;
  }
}
