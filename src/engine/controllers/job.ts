import { cronMatches, parseCron } from '../../kube/cron';
import { DAY, MINUTE } from '../../kube/duration';
import type { CronJob, Job } from '../../kube/manifests';
import type { CronJobSpec, JobSpec } from '../../kube/objects/workloads';
import { findTimeZone, localDate, UTC } from '../../kube/time-zone';
import { nextMultiple } from '../base/clock';
import type { WorldEvidence } from '../cluster/evidence';
import { wakeWorkloadAt } from '../cluster/timers';
import type { Revision, Workload, World } from '../cluster/world';
import { recordDecision } from '../history/history';
import { syncReplicas } from './replica-set';
import { addRevision } from './revisions';

const DEFAULT_BACKOFF_LIMIT = 6;

type Stage = Extract<WorldEvidence, { kind: 'world.job' }>['stage'];

const STAGE_REASONS: Record<Stage, string> = {
  started: 'SuccessfulCreate',
  finished: 'Completed',
  failed: 'BackoffLimitExceeded',
  skipped: 'JobAlreadyActive',
};

function recordStage(world: World, { app }: Workload, stage: Stage, pods: number): void {
  recordDecision(
    world,
    {
      controller: 'Workload',
      subject: { kind: 'workload', name: app },
      reason: STAGE_REASONS[stage],
      acted: stage !== 'skipped',
      evidence: { kind: 'world.job', app, stage, pods },
    },
    stage,
  );
}

/** How a run has ended, if it has. Without `completions`, it is done once one pod has succeeded and the rest are. */
export function jobOutcome({ succeeded, failed, pods }: Revision, spec: JobSpec): 'finished' | 'failed' | null {
  if (failed > (spec.backoffLimit ?? DEFAULT_BACKOFF_LIMIT)) return 'failed';
  const done = spec.completions === undefined ? succeeded > 0 && pods.size === 0 : succeeded >= spec.completions;
  return done ? 'finished' : null;
}

function podsWanted(run: Revision, spec: JobSpec): number {
  const { parallelism = 1, completions, suspend } = spec;
  if (suspend || jobOutcome(run, spec)) return 0;
  if (completions !== undefined) return Math.min(parallelism, completions - run.succeeded);
  return run.succeeded > 0 ? run.pods.size : parallelism;
}

function syncRuns(world: World, workload: Workload, spec: JobSpec): void {
  workload.replicas = 0;
  for (const run of workload.revisions) {
    const outcome = jobOutcome(run, spec);
    if (outcome && run.replicas > 0) recordStage(world, workload, outcome, run.succeeded);
    run.replicas = podsWanted(run, spec);
    workload.replicas += run.replicas;
    syncReplicas(world, workload, run);
  }
}

export function reconcileJob(world: World, workload: Workload, manifest: Job): void {
  if (workload.revisions[0]?.hash !== workload.templateHash) {
    // A Job's template cannot be edited, so a new one stands for deleting the Job and creating it again.
    stopRuns(world, workload);
    addRevision(workload, manifest.metadata.name, world.time);
  }
  syncRuns(world, workload, manifest.spec);
}

function stopRuns(world: World, workload: Workload): void {
  for (const run of workload.revisions) {
    run.replicas = 0;
    syncReplicas(world, workload, run);
  }
  workload.revisions = [];
}

/** The next second of the run at which a minute begins on the clock. */
const nextMinute = ({ start, time }: World): number =>
  nextMultiple(start.unixSeconds + time, MINUTE) - start.unixSeconds;

function createDueCheck({ start }: World, spec: CronJobSpec): (time: number) => boolean {
  const [schedule, zone] = [parseCron(spec.schedule), findTimeZone(spec.timeZone) ?? UTC];
  return (time) => schedule !== null && cronMatches(schedule, localDate(zone, start.unixSeconds + time));
}

/** Null if that is more than a week away. */
export function nextScheduledAt(world: World, spec: CronJobSpec): number | null {
  const isDue = createDueCheck(world, spec);
  for (let time = nextMinute(world); time <= world.time + 7 * DAY; time += MINUTE) if (isDue(time)) return time;
  return null;
}

function startScheduledRun(world: World, workload: Workload, { metadata, spec }: CronJob): void {
  if (spec.suspend || !createDueCheck(world, spec)(world.time)) return;
  if (workload.revisions.length > 0 && spec.concurrencyPolicy === 'Forbid') {
    return recordStage(world, workload, 'skipped', workload.replicas);
  }
  if (spec.concurrencyPolicy === 'Replace') stopRuns(world, workload);
  const run = addRevision(workload, `${metadata.name}-${(world.start.unixSeconds + world.time) / MINUTE}`, world.time);
  recordStage(world, workload, 'started', podsWanted(run, spec.jobTemplate.spec));
}

export function reconcileCronJob(world: World, workload: Workload, manifest: CronJob): void {
  const { spec } = manifest.spec.jobTemplate;
  syncRuns(world, workload, spec);
  workload.revisions = workload.revisions.filter((run) => !jobOutcome(run, spec));
  if (world.time === workload.nextRunAt) {
    startScheduledRun(world, workload, manifest);
    syncRuns(world, workload, spec);
  }
  workload.nextRunAt = nextMinute(world);
  wakeWorkloadAt(world, workload, workload.nextRunAt);
}
