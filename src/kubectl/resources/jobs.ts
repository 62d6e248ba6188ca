import { toTimestamp } from '../../engine/base/clock';
import type { World } from '../../engine/cluster/world';
import { backoffLimitOf, isJobRun, type JobRun } from '../../engine/controllers/job';
import { namespaceOf } from '../../kube/manifests';
import { DEFAULT_JOBS_KEPT, type JobSpec } from '../../kube/objects/jobs';
import { field, formatAge, NONE } from '../printers';
import { describeTemplate } from './pod-spec';
import { objectReference, ownedBy } from './references';
import { AGE, defineResource, namesOfKind, toLongDate, type CommonLines } from './resource';
import { storedTemplate, withoutEmpty } from './stored';
import { CONTAINER_COLUMNS, containerColumns, identifyWorkload, workloadsOf, type WorkloadOf } from './workloads';

const UNSET = '<unset>';

/** A Job, or a run that a CronJob has under way or keeps in its history. */
interface Run {
  workload: WorkloadOf<'Job' | 'CronJob'>;
  revision: JobRun;
}

const runsOf = (workload: Run['workload']): Run[] =>
  [...(workload.cron?.finished ?? []), ...workload.revisions.filter(isJobRun)].map((revision) => ({
    workload,
    revision,
  }));

const storedJob = (spec: JobSpec): JobSpec => ({ ...spec, template: storedTemplate(spec.template) });

const specOf = ({ revision }: Run): JobSpec => revision.job.spec;

/** An outcome has one condition when it is decided, and another when the last pod has stopped. */
function conditionsOf({ revision: { job } }: Run): { type: string; reason: string; message: string }[] {
  const { outcome, finishedAt, suspended } = job;
  const held = suspended ? [{ type: 'Suspended', reason: 'JobSuspended', message: 'Job suspended' }] : [];
  if (!outcome) return held;
  const { reason, message, failure } = outcome;
  const types = failure ? ['FailureTarget', 'Failed'] : ['SuccessCriteriaMet', 'Complete'];
  return [...held, ...types.slice(0, finishedAt === null ? 1 : 2).map((type) => ({ type, reason, message }))];
}

const stateOf = (run: Run): string => conditionsOf(run).at(-1)?.type ?? 'Running';

function completionsCell(run: Run): string {
  const { completions, parallelism = 1 } = specOf(run);
  return `${run.revision.job.succeeded}/${completions ?? (parallelism > 1 ? `1 of ${parallelism}` : 1)}`;
}

function timesOf({ revision: { job } }: Run): { start: number | null; completion: number | null } {
  return { start: job.startedAt, completion: job.outcome?.failure ? null : job.finishedAt };
}

function durationCell(run: Run, world: World): string {
  const { start, completion } = timesOf(run);
  return start === null ? '' : formatAge((completion ?? world.time) - start);
}

function jobStatus(run: Run, world: World): object {
  const { livePods, readyPods, job } = run.revision;
  const { succeeded, failed, leaving } = job;
  const { start, completion } = timesOf(run);
  return {
    ready: readyPods,
    ...withoutEmpty({
      active: livePods,
      succeeded,
      failed,
      terminating: leaving.size,
      conditions: conditionsOf(run).map((condition) => ({ ...condition, status: 'True' })),
      startTime: start !== null && toTimestamp(world, start),
      completionTime: completion !== null && toTimestamp(world, completion),
    }),
  };
}

const describeDeadline = ({ activeDeadlineSeconds: seconds }: JobSpec): string[] =>
  seconds === undefined ? [] : field('Active Deadline Seconds', `${seconds}s`);

function describeJob(run: Run, world: World, { metadata }: CommonLines): string[] {
  const { manifest } = run.workload;
  const { livePods, readyPods, job } = run.revision;
  const { succeeded, failed } = job;
  const { parallelism, completions, suspend = false, template } = specOf(run);
  const { start, completion } = timesOf(run);
  return [
    ...metadata,
    ...(manifest.kind === 'CronJob' ? field('Controlled By', `CronJob/${manifest.metadata.name}`) : []),
    ...field('Parallelism', parallelism ?? 1),
    ...field('Completions', completions ?? (parallelism === undefined ? 1 : UNSET)),
    ...field('Completion Mode', 'NonIndexed'),
    ...field('Suspend', String(suspend)),
    ...field('Backoff Limit', backoffLimitOf(job.spec)),
    ...(start === null ? [] : field('Start Time', toLongDate(world, start))),
    ...(completion === null
      ? []
      : [...field('Completed At', toLongDate(world, completion)), ...field('Duration', durationCell(run, world))]),
    ...describeDeadline(job.spec),
    ...field('Pods Statuses', `${livePods} Active (${readyPods} Ready) / ${succeeded} Succeeded / ${failed} Failed`),
    ...describeTemplate(template),
  ];
}

export const jobs = defineResource<Run>({
  ...namesOfKind('Job'),
  sources: (world) => (['Job', 'CronJob'] as const).flatMap((kind) => workloadsOf(world, kind).flatMap(runsOf)),
  identify: (run, world) => {
    const { name, createdAt } = run.revision;
    const { namespace, labels, annotations } = identifyWorkload(run.workload, world);
    // A CronJob's labels are not copied to its Jobs, and a Job without labels takes its pods'.
    const own = run.workload.manifest.kind === 'Job' ? withoutEmpty({ labels, annotations }) : {};
    return { name, namespace, labels: specOf(run).template.metadata?.labels, ...own, createdAt };
  },
  body: (run, world) => {
    const { manifest } = run.workload;
    const { kind, metadata } = manifest;
    return {
      ...(kind === 'CronJob' && { metadata: ownedBy({ kind, name: metadata.name, namespace: namespaceOf(manifest) }) }),
      spec: storedJob(specOf(run)),
      status: jobStatus(run, world),
    };
  },
  columns: [['STATUS', stateOf], ['COMPLETIONS', completionsCell], ['DURATION', durationCell], AGE],
  // A Job selects its pods by a label that is not simulated.
  wideColumns: [...containerColumns((run: Run) => specOf(run).template), ['SELECTOR', () => NONE]],
  details: describeJob,
});

function lastScheduleCell({ cron }: WorkloadOf<'CronJob'>, world: World): string {
  const last = cron?.lastScheduledAt ?? null;
  return last === null ? NONE : formatAge(world.time - last);
}

const suspendCell = ({ manifest }: WorkloadOf<'CronJob'>): string => (manifest.spec.suspend ? 'True' : 'False');

function describeCronJob(workload: WorkloadOf<'CronJob'>, world: World, { metadata }: CommonLines): string[] {
  const { spec } = workload.manifest;
  const { schedule, concurrencyPolicy = 'Allow', startingDeadlineSeconds: deadline, jobTemplate } = spec;
  const { parallelism = UNSET, completions = UNSET, template } = jobTemplate.spec;
  const last = workload.cron?.lastScheduledAt ?? null;
  return [
    ...metadata,
    ...field('Schedule', schedule),
    ...field('Concurrency Policy', concurrencyPolicy),
    ...field('Suspend', suspendCell(workload)),
    ...field('Successful Job History Limit', spec.successfulJobsHistoryLimit ?? DEFAULT_JOBS_KEPT.successful),
    ...field('Failed Job History Limit', spec.failedJobsHistoryLimit ?? DEFAULT_JOBS_KEPT.failed),
    ...field('Starting Deadline Seconds', deadline === undefined ? UNSET : `${deadline}s`),
    ...field('Selector', UNSET),
    ...field('Parallelism', parallelism),
    ...field('Completions', completions),
    ...describeDeadline(jobTemplate.spec),
    ...describeTemplate(template),
    ...field('Last Schedule Time', last === null ? UNSET : toLongDate(world, last)),
    ...field('Active Jobs', workload.revisions.map(({ name }) => name).join(', ') || NONE),
  ];
}

export const cronJobs = defineResource<WorkloadOf<'CronJob'>>({
  ...namesOfKind('CronJob'),
  sources: (world) => workloadsOf(world, 'CronJob'),
  identify: identifyWorkload,
  body: (workload, world) => {
    const { manifest, revisions } = workload;
    const { lastScheduledAt = null, lastSuccessAt = null } = workload.cron ?? {};
    return {
      spec: { ...manifest.spec, jobTemplate: { spec: storedJob(manifest.spec.jobTemplate.spec) } },
      status: withoutEmpty({
        active: revisions.map(({ name }) => objectReference({ kind: 'Job', name, namespace: namespaceOf(manifest) })),
        lastScheduleTime: lastScheduledAt !== null && toTimestamp(world, lastScheduledAt),
        lastSuccessfulTime: lastSuccessAt !== null && toTimestamp(world, lastSuccessAt),
      }),
    };
  },
  columns: [
    ['SCHEDULE', ({ manifest }) => manifest.spec.schedule],
    ['TIMEZONE', ({ manifest }) => manifest.spec.timeZone ?? NONE],
    ['SUSPEND', suspendCell],
    ['ACTIVE', ({ revisions }) => revisions.length],
    ['LAST SCHEDULE', lastScheduleCell],
    AGE,
  ],
  wideColumns: [...CONTAINER_COLUMNS, ['SELECTOR', () => NONE]],
  details: describeCronJob,
});
