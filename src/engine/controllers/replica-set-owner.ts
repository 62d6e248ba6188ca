import { namespaceOf, resolveCount } from '../../kube/manifests';
import type { IntOrPercent } from '../../kube/objects/workloads';
import { wakeWorkloadAt } from '../cluster/timers';
import type { Revision, Workload, World } from '../cluster/world';
import { recordEvent } from '../history/history';
import { countAvailable } from './progress';
import { syncReplicas } from './replica-set';

// What the controllers that scale ReplicaSets have in common.

export interface Owner {
  world: World;
  workload: Workload;
}

export const totalReplicas = (revisions: Revision[]): number =>
  revisions.reduce((sum, { replicas }) => sum + replicas, 0);

export function rolloutBounds(
  { maxSurge, maxUnavailable }: Record<'maxSurge' | 'maxUnavailable', IntOrPercent>,
  replicas: number,
): { surge: number; unavailable: number } {
  const surge = resolveCount(maxSurge, replicas, Math.ceil);
  const unavailable = Math.min(replicas, resolveCount(maxUnavailable, replicas, Math.floor));
  // With neither, a rollout could never begin.
  return { surge, unavailable: surge === 0 && unavailable === 0 ? 1 : unavailable };
}

export function setReplicas({ world, workload }: Owner, revision: Revision, replicas: number): void {
  if (replicas === revision.replicas) return;
  if (!world.layingOut && !workload.system) {
    const { manifest } = workload;
    const direction = replicas > revision.replicas ? 'up' : 'down';
    recordEvent(world, {
      type: 'Normal',
      reason: 'ScalingReplicaSet',
      object: `${manifest.kind.toLowerCase()}/${manifest.metadata.name}`,
      namespace: namespaceOf(manifest),
      message: `Scaled ${direction} replica set ${revision.name} from ${revision.replicas} to ${replicas}`,
    });
  }
  revision.replicas = replicas;
  syncReplicas(world, workload, revision);
}

export const availablePods = ({ world, workload }: Owner, revision: Revision): number =>
  countAvailable(world, workload, revision, (at) => wakeWorkloadAt(world, workload, at));
