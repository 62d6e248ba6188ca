import type { Workload, World } from '../cluster/world';
import { nextScheduledAt } from '../controllers/cron-job';
import { awaitsTermination, backoffLimitOf, deadlineOf, failedEvidence, isJobRun } from '../controllers/job';
import type { JobHealth } from '../controllers/job-evidence';
import type { Finding } from '../history/decision';
import type { WorkloadView } from './views';

export function viewJob({ revisions, cron }: Workload): WorkloadView['job'] {
  const job = (revisions.at(-1) ?? cron?.finished.at(-1))?.job;
  if (!job) return null;
  const { succeeded, failed, outcome } = job;
  return { succeeded, failed, reason: outcome?.reason ?? null, hasFailed: Boolean(outcome?.failure) };
}

export function jobHealthOf(world: World, { manifest, revisions, cron }: Workload): JobHealth | null {
  if (manifest.kind !== 'Job' && manifest.kind !== 'CronJob') return null;
  const suspended = manifest.spec.suspend === true;
  const timed = manifest.kind === 'CronJob' ? manifest.spec : null;
  const [dueAt = null, seconds] = [cron?.dueAt, timed?.startingDeadlineSeconds];
  const run = revisions.filter(isJobRun).findLast(({ job }) => !job.outcome);
  const lacksPods = run !== undefined && run.livePods < run.replicas;
  return {
    schedule: timed?.schedule ?? null,
    suspended,
    nextRunAt: timed && !suspended ? nextScheduledAt(world, timed) : null,
    postponed: dueAt === null ? null : { dueAt, expiresAt: seconds === undefined ? null : dueAt + seconds },
    failed: run?.job.failed ?? 0,
    backoffLimit: run ? backoffLimitOf(run.job.spec) : 0,
    backoffUntil: lacksPods && run.job.backoffUntil > world.time ? run.job.backoffUntil : null,
    awaitsTermination: lacksPods && awaitsTermination(run.job.spec) && run.job.leaving.size > 0,
    deadlineAt: run ? deadlineOf(run.job) : null,
  };
}

/** Why its Job failed, or its CronJob's latest run to end. */
export function inspectJobFailure(world: World, workload: Workload): Finding[] {
  const runs = [...(workload.cron?.finished ?? []), ...workload.revisions.filter(isJobRun)];
  const run = runs.findLast(({ job }) => job.outcome);
  if (!run?.job.outcome?.failure) return [];
  const { reason, message, failure } = run.job.outcome;
  const time = run.job.finishedAt ?? world.time;
  if (time < (workload.cron?.lastSuccessAt ?? 0)) return [];
  const evidence = failedEvidence(workload, run, failure, message);
  const subject = { kind: 'workload', name: workload.app } as const;
  return [{ time, controller: 'Workload', subject, reason, acted: true, evidence }];
}
