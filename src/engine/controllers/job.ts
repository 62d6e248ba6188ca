import { MINUTE } from '../../kube/duration';
import { namespaceOf, type Job } from '../../kube/manifests';
import { powInteger } from '../../kube/math';
import { DEFAULT_BACKOFF_LIMIT, type JobSpec } from '../../kube/objects/jobs';
import { canonicalJson } from '../../scenario/canonical-json';
import { minorVersion } from '../cluster/config';
import { livePodsOf, deletePod, exists } from '../cluster/pods';
import { wakeWorkloadAt } from '../cluster/timers';
import type { Pod, Revision, Workload, World } from '../cluster/world';
import { recordDecision, recordEvent, type KubeEvent } from '../history/history';
import type { JobEvidence, JobFailure, JobOutcome, PodFailure } from './job-evidence';
import { failureOf, findRule } from './job-failures';
import { firstToRemove, syncReplicas } from './replica-set';
import { addRevision } from './revisions';

const FIRST_BACKOFF_SECONDS = 10;
const MAX_BACKOFF_SECONDS = 10 * MINUTE;
/** Earlier versions keep a suspended Job's start time, and check the deadline before they reset it. */
const CLEARS_START_FROM = 36;

export interface JobState {
  /** Frozen, so that checkpoints share it. A CronJob's run keeps the one that it started with. */
  spec: JobSpec;
  /** The active deadline counts from here. */
  startedAt: number | null;
  suspended: boolean;
  succeeded: number;
  failed: number;
  lastFailure: PodFailure | null;
  /** Since the last success, those that the failure policy ignores included. */
  failuresInARow: number;
  /** No pod is created before this. */
  backoffUntil: number;
  /** Pods that were deleted or have ended, each with whether the controller has yet to count it. */
  readonly leaving: Map<Pod, boolean>;
  outcome: JobOutcome | null;
  /** When the last pod had gone after the outcome was decided. */
  finishedAt: number | null;
}

/** A Job, or one run of a CronJob. */
export type JobRun = Revision & { job: JobState };

export const isJobRun = (revision: Revision): revision is JobRun => revision.job !== null;

export const backoffLimitOf = (spec: JobSpec): number => spec.backoffLimit ?? DEFAULT_BACKOFF_LIMIT;

/** Whether a pod is counted and replaced only once it has stopped, and not when it is deleted. */
export const awaitsTermination = (spec: JobSpec): boolean =>
  spec.podFailurePolicy !== undefined || spec.podReplacementPolicy === 'Failed';

export const deadlineOf = ({ spec: { activeDeadlineSeconds: seconds, suspend }, startedAt }: JobState): number | null =>
  seconds === undefined || startedAt === null || suspend ? null : startedAt + seconds;

export function recordStage(world: World, reason: string, evidence: JobEvidence, foldKey: string): void {
  const subject = { kind: 'workload', name: evidence.app } as const;
  const acted = evidence.stage !== 'postponed' && evidence.stage !== 'missed';
  recordDecision(world, { controller: 'Workload', subject, reason, acted, evidence }, foldKey);
}

function recordJobEvent(
  world: World,
  { manifest }: Workload,
  run: JobRun,
  event: Pick<KubeEvent, 'type' | 'reason' | 'message'>,
): void {
  recordEvent(world, { ...event, object: `job/${run.name}`, namespace: namespaceOf(manifest) });
}

export function addRun(world: World, workload: Workload, name: string, spec: JobSpec): JobRun {
  const job: JobState = {
    spec: Object.freeze(spec),
    startedAt: spec.suspend ? null : world.time,
    suspended: spec.suspend === true,
    succeeded: 0,
    failed: 0,
    lastFailure: null,
    failuresInARow: 0,
    backoffUntil: 0,
    leaving: new Map(),
    outcome: null,
    finishedAt: null,
  };
  return Object.assign(addRevision(workload, name, world.time), { job });
}

export function deleteRuns(world: World, workload: Workload): void {
  for (const run of workload.revisions) for (const pod of livePodsOf(workload, run)) deletePod(world, pod);
  workload.revisions = [];
}

/** Counts the pods that have left, and returns the failures among them. */
function countPods(world: World, { job }: JobRun): { failure: PodFailure; counted: boolean }[] {
  const failures = [];
  for (const [pod, isUncounted] of job.leaving) {
    const hasStopped = !exists(world, pod);
    if (hasStopped) job.leaving.delete(pod);
    if (!isUncounted || (!hasStopped && awaitsTermination(job.spec))) continue;
    if (!hasStopped) job.leaving.set(pod, false);
    if (pod.endedBy === 'completed') {
      job.succeeded++;
      job.failuresInARow = job.backoffUntil = 0;
      continue;
    }
    const failure = failureOf(world, pod, hasStopped);
    const rule = findRule(job.spec, pod, failure);
    const counted = rule?.action !== 'Ignore';
    if (counted) job.failed++;
    if (counted) job.lastFailure = failure;
    const doubled = FIRST_BACKOFF_SECONDS * powInteger(2, Math.min(job.failuresInARow++, 20));
    job.backoffUntil = world.time + Math.min(doubled, MAX_BACKOFF_SECONDS);
    if (rule?.action === 'FailJob') {
      const byPolicy = { cause: 'policy', rule: rule.index, last: failure } as const;
      job.outcome ??= { reason: 'PodFailurePolicy', message: rule.message, failure: byPolicy };
    }
    failures.push({ failure, counted });
  }
  return failures;
}

/** With `restartPolicy: OnFailure`, the restarts of the pods that it has now. One counts when it begins. */
function restartsOf(workload: Workload, run: JobRun): number {
  if (run.template.spec.restartPolicy !== 'OnFailure') return 0;
  let restarts = 0;
  for (const pod of livePodsOf(workload, run))
    restarts += pod.runningSince === null ? Math.max(0, pod.restarts - 1) : pod.restarts;
  return restarts;
}

const pastBackoffLimit = (failure: JobFailure): JobOutcome => ({
  reason: 'BackoffLimitExceeded',
  message: 'Job has reached the specified backoff limit',
  failure,
});

/** Without `completions`, a Job is done once one pod has succeeded and the rest have ended. */
function decideOutcome(world: World, workload: Workload, run: JobRun): JobOutcome | null {
  const { spec, succeeded, failed, lastFailure } = run.job;
  const [backoffLimit, restarts] = [backoffLimitOf(spec), restartsOf(workload, run)];
  if (lastFailure && failed > backoffLimit)
    return pastBackoffLimit({ cause: 'pods', failed, backoffLimit, last: lastFailure });
  if (restarts >= Math.max(1, backoffLimit)) return pastBackoffLimit({ cause: 'restarts', restarts, backoffLimit });
  if (world.time >= (deadlineOf(run.job) ?? Infinity)) {
    const failure = {
      cause: 'deadline',
      deadlineSeconds: spec.activeDeadlineSeconds ?? 0,
      onResume: run.job.suspended,
    } as const;
    return { reason: 'DeadlineExceeded', message: 'Job was active longer than specified deadline', failure };
  }
  const done = spec.completions === undefined ? succeeded > 0 && run.livePods === 0 : succeeded >= spec.completions;
  return done
    ? { reason: 'CompletionsReached', message: 'Reached expected number of succeeded pods', failure: null }
    : null;
}

export function podsWanted({ job: { spec, succeeded, outcome }, livePods }: JobRun): number {
  const { parallelism = 1, completions, suspend } = spec;
  if (suspend || outcome) return 0;
  if (completions !== undefined) return Math.min(parallelism, completions - succeeded);
  return succeeded > 0 ? livePods : parallelism;
}

function followSuspension(world: World, workload: Workload, run: JobRun): void {
  const { job } = run;
  const suspend = job.spec.suspend === true;
  if (suspend === job.suspended) return;
  job.suspended = suspend;
  if (!suspend) job.startedAt = world.time;
  else if (minorVersion(world) >= CLEARS_START_FROM) job.startedAt = null;
  const [reason, message] = suspend ? ['Suspended', 'Job suspended'] : ['Resumed', 'Job resumed'];
  recordJobEvent(world, workload, run, { type: 'Normal', reason, message });
}

function announceOutcome(world: World, workload: Workload, run: JobRun, outcome: JobOutcome): void {
  const { reason, message, failure } = outcome;
  const about = { kind: 'world.job', app: workload.app, name: run.name, pods: run.job.succeeded } as const;
  if (!failure) {
    recordJobEvent(world, workload, run, { type: 'Normal', reason: 'Completed', message: 'Job completed' });
    return recordStage(world, 'Completed', { ...about, stage: 'finished' }, 'finished');
  }
  workload.failedJobs++;
  recordJobEvent(world, workload, run, { type: 'Warning', reason, message });
  recordStage(world, reason, failedEvidence(workload, run, failure, message), `failed ${run.name}`);
}

export function failedEvidence(
  { app, manifest }: Workload,
  { name, job }: JobRun,
  failure: JobFailure,
  message: string,
): JobEvidence {
  const [isScheduled, hasFailurePolicy] = [manifest.kind === 'CronJob', job.spec.podFailurePolicy !== undefined];
  const about = { kind: 'world.job', app, name, pods: job.succeeded } as const;
  return { ...about, stage: 'failed', failure, message, isScheduled, hasFailurePolicy };
}

function updateStatus(world: World, workload: Workload, run: JobRun): void {
  const { job, name } = run;
  const last = countPods(world, run).at(-1);
  job.outcome ??= decideOutcome(world, workload, run);
  if (job.outcome) return announceOutcome(world, workload, run, job.outcome);
  followSuspension(world, workload, run);
  if (!last) return;
  const about = { kind: 'world.job', app: workload.app, name, pods: job.succeeded, stage: 'podFailed' } as const;
  const backoffSeconds = Math.max(0, job.backoffUntil - world.time);
  const evidence = { ...about, ...last, failed: job.failed, backoffLimit: backoffLimitOf(job.spec), backoffSeconds };
  recordStage(world, 'Failed', evidence, `pod failed ${world.time}`);
}

/** Pods that the controller itself deletes count as failed only if the Job has failed. */
function deleteSurplus(world: World, workload: Workload, run: JobRun): void {
  for (const pod of firstToRemove(workload, run, run.livePods - run.replicas)) {
    deletePod(world, pod);
    run.job.leaving.set(pod, false);
    if (run.job.outcome?.failure) run.job.failed++;
  }
}

export function syncRun(world: World, workload: Workload, run: JobRun): void {
  const { job } = run;
  if (job.finishedAt !== null) return;
  if (job.outcome) countPods(world, run);
  else updateStatus(world, workload, run);
  const wanted = (run.replicas = podsWanted(run));
  if (run.livePods > wanted) deleteSurplus(world, workload, run);
  else if (world.time < job.backoffUntil && !job.outcome) wakeWorkloadAt(world, workload, job.backoffUntil);
  else {
    const terminating = awaitsTermination(job.spec) ? job.leaving.size : 0;
    syncReplicas(world, workload, run, Math.max(run.livePods, wanted - terminating));
  }
  const deadline = deadlineOf(job);
  if (job.outcome && job.leaving.size === 0) job.finishedAt = world.time;
  else if (!job.outcome && deadline !== null) wakeWorkloadAt(world, workload, deadline);
}

const immutablePart = ({ completions, podFailurePolicy }: JobSpec): string =>
  canonicalJson({ completions, podFailurePolicy });

export function reconcileJob(world: World, workload: Workload, { metadata, spec }: Job): void {
  let run = workload.revisions.find(isJobRun);
  const isEdited = run && run.job.spec !== spec && immutablePart(run.job.spec) !== immutablePart(spec);
  if (run?.hash !== workload.templateHash || isEdited) {
    // Kubernetes refuses such an edit, so here it is treated as deleting and recreating the Job.
    deleteRuns(world, workload);
    run = addRun(world, workload, metadata.name, spec);
  }
  run.job.spec = Object.freeze(spec);
  syncRun(world, workload, run);
  workload.replicas = run.replicas;
}
