import { cronMatches, parseCron } from '../../kube/cron';
import { DAY, MINUTE } from '../../kube/duration';
import { namespaceOf, type CronJob } from '../../kube/manifests';
import { DEFAULT_JOBS_KEPT, type CronJobSpec } from '../../kube/objects/jobs';
import { findTimeZone, localDate, UTC } from '../../kube/time-zone';
import { nextMultiple } from '../base/clock';
import { wakeWorkloadAt } from '../cluster/timers';
import type { Workload, World } from '../cluster/world';
import { recordEvent } from '../history/history';
import { addRun, deleteRuns, isJobRun, podsWanted, recordStage, syncRun, type JobRun } from './job';

export interface CronState {
  readonly createdAt: number;
  /** The schedule and time zone that were last checked, and the next minute to check them for. */
  schedule: string;
  checkAt: number;
  /** The latest time at which a run was due that has not started. */
  dueAt: number | null;
  lastScheduledAt: number | null;
  lastSuccessAt: number | null;
  /** The finished runs that its history limits keep, oldest first. */
  finished: JobRun[];
}

/** The next second of the run after `time` at which a minute begins on the clock. */
const minuteAfter = ({ start }: World, time: number): number =>
  nextMultiple(start.unixSeconds + time, MINUTE) - start.unixSeconds;

function createDueCheck({ start }: World, spec: CronJobSpec): (time: number) => boolean {
  const [schedule, zone] = [parseCron(spec.schedule), findTimeZone(spec.timeZone) ?? UTC];
  return (time) => schedule !== null && cronMatches(schedule, localDate(zone, start.unixSeconds + time));
}

/** Null if that is more than a week away. */
export function nextScheduledAt(world: World, spec: CronJobSpec): number | null {
  const isDue = createDueCheck(world, spec);
  const last = world.time + 7 * DAY;
  for (let time = minuteAfter(world, world.time); time <= last; time += MINUTE) if (isDue(time)) return time;
  return null;
}

/** Returns whether a run has come due. Several that were missed give one. */
function checkSchedule(world: World, cron: CronState, spec: CronJobSpec): boolean {
  const schedule = `${spec.schedule} ${spec.timeZone}`;
  if (schedule !== cron.schedule) {
    // The controller reads a new schedule from the last run on, so an edit can make a run due at once.
    cron.schedule = schedule;
    cron.checkAt = minuteAfter(world, cron.lastScheduledAt ?? cron.createdAt);
    cron.dueAt = null;
  }
  if (world.time < cron.checkAt) return false;
  const [isDue, first] = [createDueCheck(world, spec), cron.checkAt];
  cron.checkAt = minuteAfter(world, world.time);
  for (let time = cron.checkAt - MINUTE; time >= first; time -= MINUTE) {
    if (!isDue(time)) continue;
    cron.dueAt = time;
    return true;
  }
  return false;
}

function recordCronEvent(world: World, manifest: CronJob, reason: string, message: string): void {
  const [object, namespace] = [`cronjob/${manifest.metadata.name}`, namespaceOf(manifest)];
  recordEvent(world, { type: 'Normal', reason, object, namespace, message });
}

function startDueRun(world: World, workload: Workload, manifest: CronJob, cron: CronState): void {
  const { metadata, spec } = manifest;
  const isNew = checkSchedule(world, cron, spec);
  const { dueAt } = cron;
  if (dueAt === null) return;
  const name = `${metadata.name}-${(world.start.unixSeconds + dueAt) / MINUTE}`;
  const about = { kind: 'world.job', app: workload.app, name, pods: workload.replicas } as const;
  const { startingDeadlineSeconds: deadlineSeconds = null, concurrencyPolicy, suspend } = spec;
  const lateSeconds = world.time - dueAt;
  const isBusy = workload.revisions.length > 0;
  if (deadlineSeconds !== null && lateSeconds >= deadlineSeconds) {
    cron.dueAt = null;
    if (!suspend) recordStage(world, 'MissSchedule', { ...about, stage: 'missed', dueAt, deadlineSeconds }, name);
    return;
  }
  if (suspend || (isBusy && concurrencyPolicy === 'Forbid')) {
    if (deadlineSeconds !== null) wakeWorkloadAt(world, workload, dueAt + deadlineSeconds);
    if (suspend || !isNew) return;
    const message = 'Not starting job because prior execution is running and concurrency policy is Forbid';
    recordCronEvent(world, manifest, 'JobAlreadyActive', message);
    return recordStage(world, 'JobAlreadyActive', { ...about, stage: 'postponed', deadlineSeconds }, 'postponed');
  }
  if (isBusy && concurrencyPolicy === 'Replace') {
    for (const old of workload.revisions)
      recordCronEvent(world, manifest, 'SuccessfulDelete', `Deleted job ${old.name}`);
    recordStage(world, 'SuccessfulDelete', { ...about, stage: 'replaced' }, 'replaced');
    deleteRuns(world, workload);
  }
  const run = addRun(world, workload, name, spec.jobTemplate.spec);
  cron.lastScheduledAt = dueAt;
  cron.dueAt = null;
  recordCronEvent(world, manifest, 'SuccessfulCreate', `Created job ${name}`);
  const evidence = { ...about, stage: 'started', pods: podsWanted(run), lateSeconds } as const;
  recordStage(world, 'SuccessfulCreate', evidence, `started ${lateSeconds}`);
  syncRun(world, workload, run);
}

function retireRun(world: World, workload: Workload, { spec }: CronJob, cron: CronState, run: JobRun): void {
  const hasFailed = ({ job }: JobRun): boolean => Boolean(job.outcome?.failure);
  const limit = hasFailed(run)
    ? (spec.failedJobsHistoryLimit ?? DEFAULT_JOBS_KEPT.failed)
    : (spec.successfulJobsHistoryLimit ?? DEFAULT_JOBS_KEPT.successful);
  if (!hasFailed(run)) cron.lastSuccessAt = world.time;
  workload.revisions = workload.revisions.filter((each) => each !== run);
  const finished = [...cron.finished, run];
  const alike = finished.filter((each) => hasFailed(each) === hasFailed(run));
  const dropped = new Set(alike.slice(0, Math.max(0, alike.length - limit)));
  cron.finished = finished.filter((each) => !dropped.has(each));
}

export function reconcileCronJob(world: World, workload: Workload, manifest: CronJob): void {
  const cron = (workload.cron ??= {
    createdAt: world.time,
    schedule: '',
    checkAt: 0,
    dueAt: null,
    lastScheduledAt: null,
    lastSuccessAt: null,
    finished: [],
  });
  for (const run of workload.revisions.filter(isJobRun)) {
    syncRun(world, workload, run);
    if (run.job.finishedAt !== null) retireRun(world, workload, manifest, cron, run);
  }
  startDueRun(world, workload, manifest, cron);
  workload.replicas = workload.revisions.reduce((sum, { replicas }) => sum + replicas, 0);
  wakeWorkloadAt(world, workload, cron.checkAt);
}
