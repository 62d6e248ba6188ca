import { progressDeadlineOf } from '../../kube/defaults';
import { livePodCount } from '../api/scaling';
import type { WorldEvidence } from '../cluster/evidence';
import { livePodsOf } from '../cluster/pods';
import { wakeWorkloadAt } from '../cluster/timers';
import { enqueue } from '../cluster/work-queue';
import type { Revision, Workload, World } from '../cluster/world';
import type { Finding } from '../history/decision';
import { recordDecision } from '../history/history';

export interface ReplicaCounts {
  /** Pods of the present template, and of earlier ones. Terminating pods are not counted. */
  updated: number;
  old: number;
  ready: number;
  available: number;
}

/** The Progressing condition. Replaced, never edited in place. */
export interface Progress {
  readonly reason:
    | 'NewReplicaSetCreated'
    | 'ReplicaSetUpdated'
    | 'NewReplicaSetAvailable'
    | 'RolloutPaused'
    | 'ProgressDeadlineExceeded';
  /** When the rollout began or last advanced. */
  readonly advancedAt: number;
  /** The template's hash, and the counts at the last check. */
  readonly hash: string;
  readonly counts: ReplicaCounts;
}

/** Counts pods that have been Ready for `minReadySeconds`. `onWaiting` gets when each other Ready pod will be. */
export function countAvailable(
  world: World,
  workload: Workload,
  revision: Revision,
  onWaiting?: (availableAt: number) => void,
): number {
  const { manifest } = workload;
  const minReadySeconds = ('minReadySeconds' in manifest.spec && manifest.spec.minReadySeconds) || 0;
  if (minReadySeconds === 0) return revision.readyPods;
  let available = 0;
  for (const { ready, warm, readyChangedAt } of livePodsOf(workload, revision)) {
    if (!ready) continue;
    if (warm || world.time >= readyChangedAt + minReadySeconds) available++;
    else onWaiting?.(readyChangedAt + minReadySeconds);
  }
  return available;
}

export function countReplicas(world: World, workload: Workload, onWaiting?: (at: number) => void): ReplicaCounts {
  const { revisions, templateHash, readyPods } = workload;
  const updated = revisions.find(({ hash }) => hash === templateHash)?.livePods ?? 0;
  const available = revisions.reduce((sum, each) => sum + countAvailable(world, workload, each, onWaiting), 0);
  return { updated, old: livePodCount(workload) - updated, ready: readyPods, available };
}

const hasAdvanced = (before: ReplicaCounts, now: ReplicaCounts): boolean =>
  now.updated > before.updated || now.old < before.old || now.ready > before.ready || now.available > before.available;

export function progressMessage({ manifest }: Workload, { reason, hash }: Progress): string {
  const name = `"${manifest.metadata.name}-${hash}"`;
  return {
    NewReplicaSetCreated: `Created new replica set ${name}`,
    ReplicaSetUpdated: `ReplicaSet ${name} is progressing.`,
    NewReplicaSetAvailable: `ReplicaSet ${name} has successfully progressed.`,
    RolloutPaused: 'Rollout is paused',
    ProgressDeadlineExceeded: `ReplicaSet ${name} has timed out progressing.`,
  }[reason];
}

export const isPastDeadline = ({ progress }: Workload): boolean => progress?.reason === 'ProgressDeadlineExceeded';

export function inspectDeadline(world: World, workload: Workload): Finding<WorldEvidence> | null {
  const { app, progress, replicas, manifest, argo } = workload;
  if (!progress || !isPastDeadline(workload)) return null;
  return {
    time: world.time,
    controller: 'Workload',
    subject: { kind: 'workload', name: app },
    reason: progress.reason,
    acted: false,
    evidence: {
      kind: 'world.rollout-stalled',
      app,
      replicas,
      ...progress.counts,
      advancedAt: progress.advancedAt,
      deadlineSeconds: progressDeadlineOf(manifest) ?? 0,
      aborts:
        manifest.kind === 'Rollout' &&
        manifest.spec.progressDeadlineAbort === true &&
        argo?.stableHash !== progress.hash,
      message: progressMessage(workload, progress),
    },
  };
}

/** Updates the Progressing condition. A missed deadline is only reported, unless an Argo Rollout asks to abort. */
export function trackProgress(world: World, workload: Workload): void {
  const { progress, templateHash: hash, replicas, argo } = workload;
  const deadlineSeconds = progressDeadlineOf(workload.manifest);
  if (deadlineSeconds === null || argo?.aborted) return;
  const before = progress?.hash === hash ? progress : null;
  // Once a rollout is complete, pods that are added or fail later have no deadline.
  if (before?.reason === 'NewReplicaSetAvailable') return;
  const counts = countReplicas(world, workload, (at) => wakeWorkloadAt(world, workload, at));
  const set = (reason: Progress['reason'], advancedAt = world.time): Progress =>
    (workload.progress = Object.freeze({ reason, advancedAt, hash, counts }));

  const hasReplaced = argo ? argo.stableHash === hash : counts.old === 0;
  const isComplete = hasReplaced && counts.updated === replicas && counts.available >= replicas;
  if (isComplete || (argo && argo.pausedAt !== null)) {
    set(isComplete ? 'NewReplicaSetAvailable' : 'RolloutPaused');
    return;
  }
  const { reason, advancedAt } =
    before && before.reason !== 'RolloutPaused' && !hasAdvanced(before.counts, counts)
      ? set(before.reason, before.advancedAt)
      : set(before || counts.updated > 0 || counts.old < replicas ? 'ReplicaSetUpdated' : 'NewReplicaSetCreated');
  if (reason === 'ProgressDeadlineExceeded') return;
  // The controller looks again one second after the deadline.
  const exceededAt = advancedAt + deadlineSeconds + 1;
  if (world.time < exceededAt) return wakeWorkloadAt(world, workload, exceededAt);
  set('ProgressDeadlineExceeded', advancedAt);
  if (argo) enqueue(world, workload);
  const finding = inspectDeadline(world, workload);
  if (finding && !workload.system) recordDecision(world, finding);
}
