import { partitionOf } from '../../kube/defaults';
import { updateHoldOf } from '../../kube/update-hold';
import type { WorldEvidence } from '../cluster/evidence';
import type { Workload, World } from '../cluster/world';
import type { Finding } from '../history/decision';
import { isOutdated } from '../scheduler/template-target';
import { ordinalOf } from './stateful-set';

/** Set if the workload's own settings, and nothing else, keep its pods from the present template. */
export function inspectHeldUpdate({ time }: World, workload: Workload): Finding<WorldEvidence> | null {
  const { app, manifest, pods, revisions } = workload;
  const hold = updateHoldOf(manifest);
  if (!hold) return null;
  const old = [...pods].filter((pod) => isOutdated(pod) && pod.deletedAt === null);
  // A Deployment that is created paused has no ReplicaSet.
  if (old.length === 0 && revisions.length > 0) return null;
  const isPartitioned = hold === 'partition' && manifest.kind === 'StatefulSet';
  if (isPartitioned && old.some((pod) => ordinalOf(pod) >= partitionOf(manifest))) return null;
  return {
    time,
    controller: 'Workload',
    subject: { kind: 'workload', name: app },
    reason: hold === 'paused' ? 'DeploymentPaused' : 'UpdateHeld',
    acted: false,
    evidence: { kind: 'world.rollout-held', workload: { kind: manifest.kind, app }, hold, oldPods: old.length },
  };
}
