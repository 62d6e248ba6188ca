import { rollingUpdateOf } from '../../kube/defaults';
import { resolveCount } from '../../kube/manifests';
import { updateHoldOf, type UpdateHold } from '../../kube/update-hold';
import type { WorkloadTarget } from '../../scenario/pod-patch';
import { podKey } from '../cluster/pods';
import type { Pod, Workload } from '../cluster/world';

/** A workload, with what it takes for a change of its pod template to reach its pods. */
export interface TemplateTarget extends WorkloadTarget {
  /** Pending pods that its controller will not replace. An ordered StatefulSet waits for them to be Ready. */
  stuckPods: string[];
  /** Its rollout removes no pod before an extra one is Ready, so it stalls in a full cluster. */
  needsSurge: boolean;
  /** A CronJob that starts no new run while this one is unfinished. */
  awaitsRun: boolean;
  hold?: UpdateHold;
}

/** Whether the pod is from an earlier template, so that its problem may already be fixed. */
export const isOutdated = ({ revision, workload }: Pod): boolean => revision.hash !== workload.templateHash;

function stuckPodsOf({ manifest, pods }: Workload): string[] {
  if (manifest.kind !== 'StatefulSet' || manifest.spec.podManagementPolicy === 'Parallel') return [];
  return [...pods].filter(({ node }) => !node).map(podKey);
}

function needsSurge({ manifest, replicas }: Workload): boolean {
  if (manifest.kind !== 'Deployment' || manifest.spec.strategy?.type === 'Recreate' || replicas < 2) return false;
  const { maxSurge, maxUnavailable } = rollingUpdateOf(manifest.spec);
  return resolveCount(maxUnavailable, replicas, Math.floor) === 0 && resolveCount(maxSurge, replicas, Math.ceil) > 0;
}

export function templateTargetOf(workload: Workload): TemplateTarget {
  const { app, manifest, pods } = workload;
  const hold = updateHoldOf(manifest);
  return {
    kind: manifest.kind,
    app,
    stuckPods: stuckPodsOf(workload),
    needsSurge: needsSurge(workload),
    awaitsRun: manifest.kind === 'CronJob' && manifest.spec.concurrencyPolicy === 'Forbid' && pods.size > 0,
    ...(hold && { hold }),
  };
}
