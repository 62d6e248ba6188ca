import { powInteger } from '../../kube/math';
import type { WorldEvidence } from '../cluster/evidence';
import type { PodShape } from '../cluster/placement';
import { wakeWorkloadAt } from '../cluster/timers';
import type { Revision, Workload, World } from '../cluster/world';

// A controller whose pod was refused tries again at doubling intervals, and when its own object or pods change.
// It watches no ResourceQuota or LimitRange, so a change to those does not wake it.

const JOB_DELAYS = { first: 1, longest: 60 };
const DELAYS = { first: 0.005, longest: 1000 };

type Refused = Extract<WorldEvidence, { kind: 'world.creation-refused' }>;

/** The counts that it wants, and its pods by state. */
interface Watched {
  wanted: string;
  pods: number[];
}

export interface CreationRetry {
  failures: number;
  /** Not a whole second, as the first delays are milliseconds. */
  at: number;
  /** What the controller watches, as it was at the last attempt. */
  watched: Watched;
  shape: PodShape;
  evidence: Refused;
  /** Whether the present pass of the controller has asked for the pod. */
  wanted: boolean;
}

function watchedState(world: World, { manifest, replicas, pods }: Workload, revision: Revision): Watched {
  const ownsAll = manifest.kind === 'StatefulSet' || manifest.kind === 'DaemonSet';
  let [count, running, ready, terminating] = [0, 0, 0, 0];
  for (const pod of pods) {
    if (!ownsAll && pod.revision !== revision) continue;
    count++;
    if (pod.runningSince !== null) running++;
    if (pod.ready) ready++;
    if (pod.deletedAt !== null) terminating++;
  }
  const size = manifest.kind === 'DaemonSet' ? world.registeredNodes.length : revision.job ? 0 : replicas;
  return { wanted: `${size} ${revision.replicas}`, pods: [count, running, ready, terminating] };
}

/** Each changed pod wakes the controller once, and so does a changed count. */
function countChanges(before: Watched, now: Watched): number {
  const pods = Math.max(...now.pods.map((count, index) => Math.abs(count - (before.pods[index] ?? 0))));
  return pods + Number(now.wanted !== before.wanted);
}

/** Whether the controller is waiting to retry, and so does not create the pod now. */
export function awaitsRetry(world: World, workload: Workload, revision: Revision): boolean {
  const { retry } = revision;
  if (!retry || retry.at <= world.time) return false;
  if (countChanges(retry.watched, watchedState(world, workload, revision)) > 0) return false;
  retry.wanted = true;
  wakeWorkloadAt(world, workload, Math.ceil(retry.at));
  return true;
}

export function scheduleRetry(
  world: World,
  workload: Workload,
  revision: Revision,
  shape: PodShape,
  evidence: Refused,
): void {
  const { first, longest } = revision.job ? JOB_DELAYS : DELAYS;
  const delayAfter = (failures: number): number => Math.min(longest, first * powInteger(2, Math.min(failures, 30)));
  const [{ retry }, watched] = [revision, watchedState(world, workload, revision)];
  let { failures, at } = retry ?? { failures: 0, at: world.time };
  if (retry && at > world.time) {
    // The work queue keeps the earlier of two retries.
    at = Math.min(at, world.time + delayAfter(failures));
    // The status that the controller then writes wakes it once more.
    failures += countChanges(retry.watched, watched) + 1;
  }
  while (at <= world.time) at += delayAfter(failures++);
  revision.retry = { failures, at, watched, shape, evidence, wanted: true };
  wakeWorkloadAt(world, workload, Math.ceil(at));
}

/** Call after each pass of a workload's controller. A pass without a refusal resets the delay. */
export function settleRetries(workload: Workload): void {
  workload.creationRefused = null;
  for (const revision of workload.revisions) {
    const { retry } = revision;
    if (!retry?.wanted) revision.retry = null;
    else {
      retry.wanted = false;
      workload.creationRefused = retry.evidence;
    }
  }
}
