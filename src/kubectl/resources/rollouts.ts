import { activeRevision, livePodCount } from '../../engine/api/scaling';
import { toTimestamp } from '../../engine/base/clock';
import type { World } from '../../engine/cluster/world';
import { countAvailable, countReplicas, isPastDeadline } from '../../engine/controllers/progress';
import { formatLabelQuery } from '../label-query';
import { AGE, defineResource, namesOfKind } from './resource';
import { withoutEmpty } from './stored';
import { identifyWorkload, liveTemplate, progressing, workloadsOf, type WorkloadOf } from './workloads';

type Rollout = WorkloadOf<'Rollout'>;

function phaseOf(workload: Rollout, available: number): string {
  const { argo, templateHash, replicas } = workload;
  if (isPastDeadline(workload)) return 'Degraded';
  if (argo && argo.pausedAt !== null) return 'Paused';
  return argo?.stableHash === templateHash && available >= replicas ? 'Healthy' : 'Progressing';
}

/** A blue-green Rollout reports the pods behind its active Service. */
function countsOf(workload: Rollout, world: World): Record<'updated' | 'ready' | 'available', number> {
  const { updated, ...all } = countReplicas(world, workload);
  const active = activeRevision(workload);
  if (!active) return { updated, ...all };
  return { updated, ready: active.readyPods, available: countAvailable(world, workload, active) };
}

function statusOf(workload: Rollout, world: World): object {
  const { manifest, argo, templateHash } = workload;
  const { strategy, selector } = manifest.spec;
  const { updated, ready, available } = countsOf(workload, world);
  const pausedAt = argo?.pausedAt ?? null;
  const reason = strategy?.blueGreen ? 'BlueGreenPause' : 'CanaryPauseStep';
  return {
    ...withoutEmpty({
      abort: argo?.aborted,
      availableReplicas: available,
      conditions: progressing(workload),
      currentPodHash: templateHash,
      pauseConditions: pausedAt === null ? [] : [{ reason, startTime: toTimestamp(world, pausedAt) }],
      phase: phaseOf(workload, available),
      readyReplicas: ready,
      replicas: livePodCount(workload),
      selector: formatLabelQuery(selector),
      stableRS: argo?.stableHash,
      updatedReplicas: updated,
    }),
    ...(strategy?.canary?.steps && { currentStepIndex: argo?.aborted ? 0 : argo?.step }),
  };
}

export const rollouts = defineResource<Rollout>({
  ...namesOfKind('Rollout'),
  sources: (world) => workloadsOf(world, 'Rollout'),
  identify: identifyWorkload,
  body: (workload, world) => ({
    spec: { ...workload.manifest.spec, replicas: workload.replicas, template: liveTemplate(world, workload) },
    status: statusOf(workload, world),
  }),
  // The status leaves out a count of zero, which prints as an empty cell.
  columns: [
    ['DESIRED', ({ replicas }) => replicas],
    ['CURRENT', (workload) => livePodCount(workload) || ''],
    ['UP-TO-DATE', (workload, world) => countsOf(workload, world).updated || ''],
    ['AVAILABLE', (workload, world) => countsOf(workload, world).available || ''],
    AGE,
  ],
});
