import { toSeconds } from '../../kube/duration';
import type { Rollout } from '../../kube/manifests';
import { canonicalJson } from '../../scenario/canonical-json';
import type { WorldEvidence } from '../cluster/evidence';
import { wakeWorkloadAt } from '../cluster/timers';
import type { Revision, Workload, World } from '../cluster/world';
import type { Finding } from '../history/decision';
import { recordDecision } from '../history/history';
import { countsAt, planOf, weightAfter, type Counts, type Plan } from './argo-plan';
import { isPastDeadline } from './progress';
import { syncReplicas } from './replica-set';
import { availablePods, setReplicas, totalReplicas, type Owner } from './replica-set-owner';
import { currentRevision } from './revisions';

/** The status of an Argo Rollout. */
export interface RolloutStatus {
  /** The template and the steps that `step` refers to. A change to either starts over. */
  key: string;
  stableHash: string;
  step: number;
  pausedAt: number | null;
  aborted: boolean;
  /** The revision that has lost its load and keeps its pods for a while. */
  lingering: { hash: string; until: number } | null;
}

interface Update extends Owner {
  plan: Plan;
  status: RolloutStatus;
  current: Revision;
}

const stableOf = ({ workload, status, current }: Update): Revision =>
  workload.revisions.find(({ hash }) => hash === status.stableHash) ?? current;

/** Moves towards the targets within `maxSurge` and `maxUnavailable`. */
function rollTowards(update: Update, targetOf: (revision: Revision) => number): void {
  const { workload, plan } = update;
  const { revisions, replicas } = workload;
  let freed: boolean;
  do {
    freed = false;
    for (const revision of [stableOf(update), update.current]) {
      const headroom = replicas + plan.surge - totalReplicas(revisions);
      const added = Math.min(headroom, targetOf(revision) - revision.replicas);
      if (added > 0) setReplicas(update, revision, revision.replicas + added);
    }
    for (const revision of revisions) {
      const elsewhere = revisions.reduce((sum, each) => sum + (each === revision ? 0 : availablePods(update, each)), 0);
      const kept = Math.max(targetOf(revision), replicas - plan.unavailable - elsewhere);
      if (kept >= revision.replicas) continue;
      setReplicas(update, revision, kept);
      freed = true;
    }
  } while (freed);
}

function scaleTo(update: Update, counts: Counts): void {
  const { world, workload, plan, status, current } = update;
  const stable = stableOf(update);
  if (status.lingering && status.lingering.until <= world.time) status.lingering = null;
  const { lingering } = status;
  if (lingering && lingering.until < Infinity) wakeWorkloadAt(world, workload, lingering.until);
  const targetOf = (revision: Revision): number => {
    if (revision === stable) return counts.stable;
    if (revision === current && !status.aborted) return counts.canary;
    return revision.hash === lingering?.hash ? revision.replicas : 0;
  };
  if (plan.routed || workload.revisions.length === 1) {
    for (const revision of workload.revisions) setReplicas(update, revision, targetOf(revision));
  } else rollTowards(update, targetOf);
}

function hasReached(update: Update, { canary, stable }: Counts): boolean {
  const { workload, plan, current } = update;
  const isScaled = plan.routed || totalReplicas(workload.revisions) === canary + stable;
  return isScaled && current.replicas === canary && availablePods(update, current) === canary;
}

/** Null for a pause that must be ended manually. */
function pauseEndsAt({ steps }: Plan, { step, pausedAt }: RolloutStatus): number | null {
  const duration = steps[step]?.pause?.duration;
  return duration === undefined || pausedAt === null ? null : pausedAt + Math.ceil(toSeconds(duration));
}

function isPauseOver({ world, workload, plan, status }: Update): boolean {
  const begins = status.pausedAt === null;
  status.pausedAt ??= world.time;
  const endsAt = pauseEndsAt(plan, status);
  if (endsAt !== null && world.time >= endsAt) return true;
  if (endsAt !== null) wakeWorkloadAt(world, workload, endsAt);
  const finding = begins && inspectRolloutStep(world, workload);
  if (finding) recordDecision(world, finding);
  return false;
}

/** Takes every step that is complete. Returns whether the new version may become the stable one. */
function takeSteps(update: Update): boolean {
  const { workload, plan, status } = update;
  for (; ; status.step++, status.pausedAt = null) {
    const counts = countsAt(plan, status.step, workload.replicas);
    scaleTo(update, counts);
    const step = plan.steps[status.step];
    if (!(step?.pause ? isPauseOver(update) : hasReached(update, counts))) return false;
    if (!step) return true;
  }
}

/** Divides the load as the router would. */
function route(update: Update): void {
  const { workload, plan, status, current } = update;
  const stable = stableOf(update);
  const share = stable === current || status.aborted ? 0 : weightAfter(plan, status.step) / plan.maxWeight;
  const isDivided = plan.routed && workload.revisions.length > 1;
  const routes = isDivided ? { [current.name]: share, [stable.name]: 1 - share } : null;
  if (canonicalJson(routes) === canonicalJson(workload.traffic.routes)) return;
  workload.traffic.routes = routes;
  workload.traffic.stale = true;
}

export function reconcileArgoRollout(world: World, workload: Workload, { spec }: Rollout): void {
  const current = currentRevision(world, workload);
  const plan = planOf(spec, workload.replicas);
  const key = canonicalJson([current.hash, spec.strategy?.canary?.steps, spec.strategy?.blueGreen === undefined]);
  const { stableHash = current.hash, lingering = null } = workload.argo ?? {};
  if (workload.argo?.key !== key)
    workload.argo = { key, stableHash, step: 0, pausedAt: null, aborted: false, lingering };
  const status = workload.argo;
  const update: Update = { world, workload, plan, status, current };
  const linger = (hash: string, seconds: number): void => {
    status.lingering = plan.routed ? { hash, until: world.time + seconds } : null;
  };

  const isUpdating = stableOf(update) !== current;
  const hasTimedOut = isPastDeadline(workload) && workload.progress?.hash === current.hash;
  if (isUpdating && hasTimedOut && spec.progressDeadlineAbort && !status.aborted) {
    status.aborted = true;
    linger(current.hash, plan.abortSeconds);
  }
  if (!isUpdating || (!status.aborted && takeSteps(update))) {
    if (isUpdating) linger(status.stableHash, plan.scaleDownSeconds);
    Object.assign(status, { stableHash: current.hash, step: plan.steps.length, pausedAt: null });
  }
  if (status.aborted || status.stableHash === current.hash) scaleTo(update, { canary: 0, stable: workload.replicas });
  route(update);
  for (const revision of workload.revisions) syncReplicas(world, workload, revision);
}

/** What an update is waiting for. Null if none is under way. */
export function inspectRolloutStep(world: World, workload: Workload): Finding<WorldEvidence> | null {
  const { app, manifest, argo: status, replicas, templateHash } = workload;
  if (manifest.kind !== 'Rollout' || !status || status.aborted) return null;
  const isPromoted = status.stableHash === templateHash;
  if (isPromoted && !status.lingering) return null;
  const plan = planOf(manifest.spec, replicas);
  const until = isPromoted ? (status.lingering?.until ?? null) : pauseEndsAt(plan, status);
  const pause = until === null ? 'promotion' : 'pause';
  return {
    time: world.time,
    controller: 'Workload',
    subject: { kind: 'workload', name: app },
    reason: isPromoted ? 'RolloutCompleted' : status.pausedAt === null ? 'ReplicaSetUpdated' : 'RolloutPaused',
    acted: false,
    evidence: {
      kind: 'world.rollout-step',
      app,
      strategy: manifest.spec.strategy?.blueGreen ? 'blueGreen' : plan.routed ? 'routed' : 'basic',
      step: status.step,
      steps: plan.steps.length,
      ...countsAt(plan, status.step, replicas),
      routedPercent: (100 * weightAfter(plan, status.step)) / plan.maxWeight,
      waitsFor: isPromoted ? 'scaleDown' : status.pausedAt === null ? 'pods' : pause,
      until,
    },
  };
}
