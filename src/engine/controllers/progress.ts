import { progressDeadlineOf } from '../../kube/defaults';
import { updateHoldOf } from '../../kube/update-hold';
import { livePodCount } from '../api/scaling';
import type { WorldEvidence } from '../cluster/evidence';
import { livePodsOf } from '../cluster/pods';
import { wakeWorkloadAt } from '../cluster/timers';
import { enqueue } from '../cluster/work-queue';
import type { Pod, Revision, Workload, World } from '../cluster/world';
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
    | 'DeploymentPaused'
    | 'ProgressDeadlineExceeded';
  /** When the rollout began or last advanced. */
  readonly advancedAt: number;
  /** The template's hash, and the counts at the last check. */
  readonly hash: string;
  readonly counts: ReplicaCounts;
}

const minReadySecondsOf = ({ manifest: { spec } }: Workload): number =>
  ('minReadySeconds' in spec && spec.minReadySeconds) || 0;

type OnWaiting = (availableAt: number) => void;

/** Whether it has been Ready for `minReadySeconds`. `onWaiting` gets when it will have been. */
function isAvailable(world: World, { ready, warm, readyChangedAt, workload }: Pod, onWaiting?: OnWaiting): boolean {
  if (!ready || warm) return ready;
  const availableAt = readyChangedAt + minReadySecondsOf(workload);
  if (world.time < availableAt) onWaiting?.(availableAt);
  return world.time >= availableAt;
}

/** For a controller, which runs again when a Ready pod becomes available. */
export const isServing = (world: World, pod: Pod | undefined): boolean =>
  pod?.deletedAt === null && isAvailable(world, pod, (at) => wakeWorkloadAt(world, pod.workload, at));

export function countAvailable(world: World, workload: Workload, revision: Revision, onWaiting?: OnWaiting): number {
  if (minReadySecondsOf(workload) === 0) return revision.readyPods;
  return livePodsOf(workload, revision).filter((pod) => isAvailable(world, pod, onWaiting)).length;
}

export function countReplicas(world: World, workload: Workload, onWaiting?: OnWaiting): ReplicaCounts {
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
    DeploymentPaused: 'Deployment is paused',
    ProgressDeadlineExceeded: `ReplicaSet ${name} has timed out progressing.`,
  }[reason];
}

export const isPause = ({ reason }: Progress): boolean => reason === 'RolloutPaused' || reason === 'DeploymentPaused';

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
  const isPaused = updateHoldOf(workload.manifest) === 'paused';
  // Once a rollout is complete, pods that are added or fail later have no deadline. A pause does not undo a missed one.
  if (isPaused ? isPastDeadline(workload) : before?.reason === 'NewReplicaSetAvailable') return;
  const counts = countReplicas(world, workload, (at) => wakeWorkloadAt(world, workload, at));
  const set = (reason: Progress['reason'], advancedAt = world.time): Progress =>
    (workload.progress = Object.freeze({ reason, advancedAt, hash, counts }));

  const hasReplaced = argo ? argo.stableHash === hash : counts.old === 0;
  const isComplete = hasReplaced && counts.updated === replicas && counts.available >= replicas;
  if (isPaused || isComplete || (argo && argo.pausedAt !== null)) {
    set(isPaused ? 'DeploymentPaused' : isComplete ? 'NewReplicaSetAvailable' : 'RolloutPaused');
    return;
  }
  const { reason, advancedAt } =
    before && !isPause(before) && !hasAdvanced(before.counts, counts)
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
