import type { StatefulSet } from '../../kube/manifests';
import { admittedShape } from '../admission/admit';
import type { PodShape } from '../cluster/placement';
import { deletePod } from '../cluster/pods';
import type { Pod, Workload, World } from '../cluster/world';
import { createPod, currentRevision } from './revisions';

const ordinalOf = (pod: Pod): number => Number(pod.name.slice(pod.name.lastIndexOf('-') + 1));
const isHealthy = (pod: Pod | undefined): boolean => pod !== undefined && pod.ready && pod.deletedAt === null;

/** Starts pods from the lowest ordinal, and removes or updates them from the highest, one at a time unless Parallel. */
export function reconcileStatefulSet(world: World, workload: Workload, manifest: StatefulSet): void {
  const current = currentRevision(world, workload);
  const ordered = manifest.spec.podManagementPolicy !== 'Parallel' && !world.layingOut;
  const byOrdinal = new Map([...workload.pods].map((pod) => [ordinalOf(pod), pod]));

  let shape: PodShape | undefined;
  let allHealthy = true;
  for (let ordinal = 0; ordinal < workload.replicas; ordinal++) {
    const pod = byOrdinal.get(ordinal);
    if (isHealthy(pod)) continue;
    allHealthy = false;
    if (!pod) {
      shape ??= admittedShape(world, workload, current);
      createPod(world, workload, current, shape, { name: `${manifest.metadata.name}-${ordinal}` });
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
  // An update waits only for the pods above it, so under Parallel it also replaces one that never became Ready.
  for (let ordinal = workload.replicas - 1; ordinal >= 0; ordinal--) {
    const pod = byOrdinal.get(ordinal);
    if (pod && pod.revision !== current) return deletePod(world, pod);
    if (!isHealthy(pod)) return;
  }
}
