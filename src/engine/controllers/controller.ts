import { KUBE_DNS, kubeDnsReplicas } from '../../gke/system-pods';
import { updateHoldOf } from '../../kube/update-hold';
import { SYSTEM_NAMESPACE } from '../../kube/well-known';
import { admittedShape } from '../admission/admit';
import { scaleWorkload } from '../api/scaling';
import { removePod } from '../cluster/pods';
import { enqueue } from '../cluster/work-queue';
import type { Workload, World } from '../cluster/world';
import { recordDecision } from '../history/history';
import { concludeRise } from '../traffic/capacity-delay';
import { reconcileArgoRollout } from './argo-rollout';
import { settleRetries } from './creation-retry';
import { reconcileCronJob } from './cron-job';
import { reconcileDaemonSet } from './daemon-set';
import { reconcileDeployment } from './deployment';
import { reconcileJob } from './job';
import { trackProgress } from './progress';
import { createPod, currentRevision, dropEmptyRevisions } from './revisions';
import { reconcileStatefulSet } from './stateful-set';

/** A bare pod is never replaced. Applying it again is treated as deleting and recreating it. */
function reconcileBarePod(world: World, workload: Workload): void {
  const current = currentRevision(world, workload);
  for (const pod of workload.pods) if (pod.revision !== current) removePod(world, pod);
  if (workload.replicas > 0 && current.replicas === 0) {
    const shape = admittedShape(world, workload, current);
    if (createPod(world, workload, current, shape, { name: workload.manifest.metadata.name })) current.replicas = 1;
  } else if (workload.pods.size === 0) workload.replicas = current.replicas = 0;
  workload.revisions = [current];
}

export const isRollingOut = ({ revisions, templateHash, manifest }: Workload): boolean =>
  manifest.kind !== 'CronJob' && revisions.some(({ hash }) => hash !== templateHash);

export function recordRollout(world: World, { app, replicas }: Workload, stage: 'started' | 'finished'): void {
  recordDecision(world, {
    controller: 'Workload',
    subject: { kind: 'workload', name: app },
    reason: stage === 'started' ? 'NewReplicaSetCreated' : 'NewReplicaSetAvailable',
    acted: true,
    evidence: { kind: 'world.rollout', app, stage, replicas },
  });
}

function reconcile(world: World, workload: Workload): void {
  const { manifest } = workload;
  if (manifest.kind === 'Job') return reconcileJob(world, workload, manifest);
  if (manifest.kind === 'CronJob') return reconcileCronJob(world, workload, manifest);
  if (manifest.kind === 'Pod') return reconcileBarePod(world, workload);
  if (manifest.kind === 'Deployment') reconcileDeployment(world, workload, manifest);
  else if (manifest.kind === 'Rollout') reconcileArgoRollout(world, workload, manifest);
  else if (manifest.kind === 'StatefulSet') reconcileStatefulSet(world, workload, manifest);
  else reconcileDaemonSet(world, workload, manifest);
  if (isRollingOut(workload) && updateHoldOf(manifest) !== 'paused') {
    dropEmptyRevisions(workload, currentRevision(world, workload));
    if (!isRollingOut(workload) && !workload.system) recordRollout(world, workload, 'finished');
  }
  if (!world.layingOut) trackProgress(world, workload);
  concludeRise(world, workload);
}

function followNodes(world: World): void {
  world.nodesChanged = false;
  for (const workload of world.workloads.values()) {
    if (workload.manifest.kind === 'DaemonSet') enqueue(world, workload);
  }
  const dns = world.workloads.get(`${SYSTEM_NAMESPACE}/${KUBE_DNS}`);
  if (!dns?.system) return;
  const cores = world.registeredNodes.reduce((sum, node) => sum + node.capacity.cpuMilli / 1000, 0);
  scaleWorkload(world, dns, kubeDnsReplicas(world.registeredNodes.length, cores));
}

/** Runs the controller of each workload that has changed, until none has. */
export function reconcileWorkloads(world: World): void {
  if (world.nodesChanged) followNodes(world);
  // The loop also reaches those that are queued while it runs.
  for (const workload of world.workQueue) {
    workload.isQueued = false;
    if (world.workloads.get(workload.app) !== workload) continue;
    reconcile(world, workload);
    settleRetries(workload);
  }
  while (world.workQueue.pop());
}
