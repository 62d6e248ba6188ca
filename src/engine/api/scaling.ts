import { enqueue } from '../cluster/work-queue';
import type { Revision, Workload, World } from '../cluster/world';
import { noteScaling } from '../traffic/capacity-delay';

/** The scale's `status.replicas`: its pods of every revision, other than terminating ones. */
export const livePodCount = ({ revisions }: Workload): number =>
  revisions.reduce((sum, { livePods }) => sum + livePods, 0);

/** The scale of a blue-green Rollout selects only the pods behind its active Service. */
export function activeRevision({ manifest, revisions, argo }: Workload): Revision | undefined {
  const isBlueGreen = manifest.kind === 'Rollout' && manifest.spec.strategy?.blueGreen !== undefined;
  return isBlueGreen ? revisions.find(({ hash }) => hash === argo?.stableHash) : undefined;
}

export function scaleWorkload(world: World, workload: Workload, replicas: number): void {
  if (replicas === workload.replicas) return;
  workload.replicas = replicas;
  noteScaling(world, workload);
  enqueue(world, workload);
  world.clusterRevision++;
}

/** A manual scale is not an autoscaler's response to load, so tracking of the capacity delay stops. */
export function scaleByHand(world: World, workload: Workload, replicas: number): void {
  if (replicas !== workload.replicas) workload.rise = null;
  scaleWorkload(world, workload, replicas);
}
