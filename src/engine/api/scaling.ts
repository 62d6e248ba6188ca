import type { Workload, World } from '../cluster/world';
import { noteScaling } from '../traffic/capacity-delay';

/** The scale's `status.replicas`: its pods of every revision, other than terminating ones. */
export const livePodCount = ({ revisions }: Workload): number =>
  revisions.reduce((sum, { pods }) => sum + pods.size, 0);

export function scaleWorkload(world: World, workload: Workload, replicas: number): void {
  if (replicas === workload.replicas) return;
  workload.replicas = replicas;
  noteScaling(world, workload);
  world.staleWorkloads.add(workload);
  world.clusterRevision++;
}

/** A manual scale is not an autoscaler's response to load, so tracking of the capacity delay stops. */
export function scaleByHand(world: World, workload: Workload, replicas: number): void {
  if (replicas !== workload.replicas) workload.rise = null;
  scaleWorkload(world, workload, replicas);
}
