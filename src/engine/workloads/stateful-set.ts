import type { StatefulSet } from '../../kube/manifests';
import type { PodShape } from '../cluster/placement';
import { deletePod } from '../cluster/pods';
import type { Pod, Workload, World } from '../cluster/world';
import { admittedShape, createPod, currentRevision } from './revisions';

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
  for (const pod of ordered ? surplus.slice(0, 1) : surplus) deletePod(world, pod);
  const outdated = highestFirst.find((pod) => pod.revision !== current);
  if (outdated && allHealthy && surplus.length === 0) deletePod(world, outdated);
}
