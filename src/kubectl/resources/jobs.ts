import { jobOutcome } from '../../engine/workloads/job';
import type { JobSpec } from '../../kube/manifests';
import { NONE } from '../layout';
import { ownerReference } from './pods';
import { AGE, defineResource } from './resource';
import {
  CONTAINER_COLUMNS,
  identifyWorkload,
  revisionsOf,
  workloadsOf,
  type RevisionOf,
  type WorkloadOf,
} from './workloads';

/** A Job, or a CronJob's run that has not ended. */
type Run = RevisionOf<'Job' | 'CronJob'>;

const specOf = ({ workload: { manifest } }: Run): JobSpec =>
  manifest.kind === 'Job' ? manifest.spec : manifest.spec.jobTemplate.spec;

function stateOf(run: Run): 'Complete' | 'Failed' | 'Suspended' | 'Running' {
  const outcome = jobOutcome(run.revision, specOf(run));
  if (outcome) return outcome === 'finished' ? 'Complete' : 'Failed';
  return specOf(run).suspend ? 'Suspended' : 'Running';
}

function completionsCell(run: Run): string {
  const { completions, parallelism = 1 } = specOf(run);
  return `${run.revision.succeeded}/${completions ?? (parallelism > 1 ? `1 of ${parallelism}` : 1)}`;
}

export const jobs = defineResource<Run>({
  kind: 'Job',
  apiVersion: 'batch/v1',
  plural: 'jobs',
  namespaced: true,
  sources: (world) => (['Job', 'CronJob'] as const).flatMap((kind) => revisionsOf(world, kind)),
  identify: ({ workload, revision: { name, createdAt } }, world) => ({
    ...identifyWorkload(workload, world),
    name,
    createdAt,
  }),
  body: (run) => {
    const { kind, metadata } = run.workload.manifest;
    const { pods, readyPods, succeeded, failed } = run.revision;
    const state = stateOf(run);
    const conditions = state === 'Running' ? [] : [{ type: state, status: 'True' }];
    return {
      ...(kind === 'CronJob' && { metadata: { ownerReferences: [ownerReference(kind, metadata.name)] } }),
      spec: specOf(run),
      status: { active: pods.size, ready: readyPods, succeeded, failed, conditions },
    };
  },
  columns: [['STATUS', stateOf], ['COMPLETIONS', completionsCell], AGE],
});

export const cronJobs = defineResource<WorkloadOf<'CronJob'>>({
  kind: 'CronJob',
  apiVersion: 'batch/v1',
  plural: 'cronjobs',
  short: 'cj',
  namespaced: true,
  sources: (world) => workloadsOf(world, 'CronJob'),
  identify: identifyWorkload,
  body: ({ manifest, revisions }) => ({
    spec: manifest.spec,
    status: { active: revisions.map(({ name }) => ({ apiVersion: 'batch/v1', kind: 'Job', name })) },
  }),
  columns: [
    ['SCHEDULE', ({ manifest }) => manifest.spec.schedule],
    ['TIMEZONE', () => NONE],
    ['SUSPEND', ({ manifest }) => (manifest.spec.suspend ? 'True' : 'False')],
    ['ACTIVE', ({ revisions }) => revisions.length],
    AGE,
  ],
  wideColumns: CONTAINER_COLUMNS,
});
