import { toTimestamp } from '../../engine/base/clock';
import type { Workload, World } from '../../engine/cluster/world';
import { jobOutcome } from '../../engine/controllers/job';
import { namespaceOf } from '../../kube/manifests';
import type { JobSpec } from '../../kube/objects/workloads';
import { field, formatAge, NONE } from '../printers';
import { describeTemplate } from './pod-spec';
import { objectReference, ownedBy } from './references';
import { AGE, defineResource, namesOfKind, toLongDate, type CommonLines } from './resource';
import { storedTemplate, withoutEmpty } from './stored';
import {
  CONTAINER_COLUMNS,
  containerColumns,
  identifyWorkload,
  revisionsOf,
  workloadsOf,
  type RevisionOf,
  type WorkloadOf,
} from './workloads';

const UNSET = '<unset>';

/** A Job, or a CronJob's run that has not ended. */
type Run = RevisionOf<'Job' | 'CronJob'>;

const storedJob = (spec: JobSpec): JobSpec => ({ ...spec, template: storedTemplate(spec.template) });

const specOf = ({ workload: { manifest } }: Run): JobSpec =>
  manifest.kind === 'Job' ? manifest.spec : manifest.spec.jobTemplate.spec;

/** Only the feed remembers when a run began or ended. */
function lastStage({ history }: World, { app }: Workload, stage: 'started' | 'finished'): number | undefined {
  return history.decisions.findLast(
    ({ evidence }) => evidence.kind === 'world.job' && evidence.app === app && evidence.stage === stage,
  )?.lastTime;
}

function stateOf(run: Run): 'Complete' | 'Failed' | 'Suspended' | 'Running' {
  const outcome = jobOutcome(run.revision, specOf(run));
  if (outcome) return outcome === 'finished' ? 'Complete' : 'Failed';
  return specOf(run).suspend ? 'Suspended' : 'Running';
}

function completionsCell(run: Run): string {
  const { completions, parallelism = 1 } = specOf(run);
  return `${run.revision.succeeded}/${completions ?? (parallelism > 1 ? `1 of ${parallelism}` : 1)}`;
}

function timesOf(run: Run, world: World): { start: number | null; completion: number | null } {
  const { createdAt } = run.revision;
  const state = stateOf(run);
  return {
    start: state === 'Suspended' ? null : createdAt,
    completion: state === 'Complete' ? Math.max(createdAt, lastStage(world, run.workload, 'finished') ?? 0) : null,
  };
}

function durationCell(run: Run, world: World): string {
  const { start, completion } = timesOf(run, world);
  return start === null ? '' : formatAge((completion ?? world.time) - start);
}

/** The API server wants an outcome to have been announced by a condition of its own. */
const CONDITIONS = {
  Running: [],
  Suspended: ['Suspended'],
  Complete: ['SuccessCriteriaMet', 'Complete'],
  Failed: ['FailureTarget', 'Failed'],
};

function jobStatus(run: Run, world: World): object {
  const { pods, readyPods, succeeded, failed } = run.revision;
  const { start, completion } = timesOf(run, world);
  return {
    ready: readyPods,
    ...withoutEmpty({
      active: pods.size,
      succeeded,
      failed,
      conditions: CONDITIONS[stateOf(run)].map((type) => ({ type, status: 'True' })),
      startTime: start !== null && toTimestamp(world, start),
      completionTime: completion !== null && toTimestamp(world, completion),
    }),
  };
}

function describeJob(run: Run, world: World, { metadata }: CommonLines): string[] {
  const { manifest } = run.workload;
  const { pods, readyPods, succeeded, failed } = run.revision;
  const { parallelism, completions, suspend = false, backoffLimit = 6, template } = specOf(run);
  const { start, completion } = timesOf(run, world);
  return [
    ...metadata,
    ...(manifest.kind === 'CronJob' ? field('Controlled By', `CronJob/${manifest.metadata.name}`) : []),
    ...field('Parallelism', parallelism ?? 1),
    ...field('Completions', completions ?? (parallelism === undefined ? 1 : UNSET)),
    ...field('Completion Mode', 'NonIndexed'),
    ...field('Suspend', String(suspend)),
    ...field('Backoff Limit', backoffLimit),
    ...(start === null ? [] : field('Start Time', toLongDate(world, start))),
    ...(completion === null
      ? []
      : [...field('Completed At', toLongDate(world, completion)), ...field('Duration', durationCell(run, world))]),
    ...field('Pods Statuses', `${pods.size} Active (${readyPods} Ready) / ${succeeded} Succeeded / ${failed} Failed`),
    ...describeTemplate(template),
  ];
}

export const jobs = defineResource<Run>({
  ...namesOfKind('Job'),
  sources: (world) => (['Job', 'CronJob'] as const).flatMap((kind) => revisionsOf(world, kind)),
  identify: (run, world) => {
    const { name, createdAt } = run.revision;
    const { namespace, labels, annotations } = identifyWorkload(run.workload, world);
    // A CronJob's own labels stay with it, and a Job that has none takes its pods'.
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

const lastScheduleOf = (workload: Workload, world: World): number | undefined =>
  workload.revisions.at(-1)?.createdAt ?? lastStage(world, workload, 'started');

function lastScheduleCell(workload: Workload, world: World): string {
  const last = lastScheduleOf(workload, world);
  return last === undefined ? NONE : formatAge(world.time - last);
}

const suspendCell = ({ manifest }: WorkloadOf<'CronJob'>): string => (manifest.spec.suspend ? 'True' : 'False');

function describeCronJob(workload: WorkloadOf<'CronJob'>, world: World, { metadata }: CommonLines): string[] {
  const { schedule, concurrencyPolicy = 'Allow', jobTemplate } = workload.manifest.spec;
  const { parallelism = UNSET, completions = UNSET, template } = jobTemplate.spec;
  const last = lastScheduleOf(workload, world);
  return [
    ...metadata,
    ...field('Schedule', schedule),
    ...field('Concurrency Policy', concurrencyPolicy),
    ...field('Suspend', suspendCell(workload)),
    ...field('Starting Deadline Seconds', UNSET),
    ...field('Selector', UNSET),
    ...field('Parallelism', parallelism),
    ...field('Completions', completions),
    ...describeTemplate(template),
    ...field('Last Schedule Time', last === undefined ? UNSET : toLongDate(world, last)),
    ...field('Active Jobs', workload.revisions.map(({ name }) => name).join(', ') || NONE),
  ];
}

export const cronJobs = defineResource<WorkloadOf<'CronJob'>>({
  ...namesOfKind('CronJob'),
  sources: (world) => workloadsOf(world, 'CronJob'),
  identify: identifyWorkload,
  body: (workload, world) => {
    const { manifest, revisions } = workload;
    const last = lastScheduleOf(workload, world);
    return {
      spec: { ...manifest.spec, jobTemplate: { spec: storedJob(manifest.spec.jobTemplate.spec) } },
      status: withoutEmpty({
        active: revisions.map(({ name }) => objectReference({ kind: 'Job', name, namespace: namespaceOf(manifest) })),
        lastScheduleTime: last !== undefined && toTimestamp(world, last),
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
