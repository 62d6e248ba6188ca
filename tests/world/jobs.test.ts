import { describe, expect, test } from 'vitest';
import { reportRun } from '../../src/analysis/report';
import { inspect } from '../../src/engine/views/inspect';
import { IGNORE_DISRUPTIONS } from '../../src/kube/objects/jobs';
import { listObjects } from '../../src/kubectl/objects';
import { english } from '../../src/text/catalog';
import { explain } from '../../src/text/explain/explain';
import { deployment, manifest, podTemplate } from '../support/manifests';
import { buildScenario, Run } from '../support/run';

// What the recorded runs in fixtures/conformance/whole-runs cannot show.

const template = podTemplate('work', { pod: { restartPolicy: 'Never' } });
const job = (spec) => manifest('Job', 'work', { template, ...spec });
const cronJob = (spec, jobSpec = {}) =>
  manifest('CronJob', 'work', { schedule: '*/10 * * * *', jobTemplate: { spec: { template, ...jobSpec } }, ...spec });

function start(manifests, { runtime = '1h', ...more } = {}) {
  const nodePools = [{ name: 'main', machineType: 'e2-standard-4', nodes: 2, spot: true }];
  const cluster = { systemPods: 'none', nodePools, ...more };
  const apps = { work: { runtime, memory: '64Mi', startOn: ['main-1'] } };
  return new Run(buildScenario({ duration: '30m', cluster, apps }, ...[manifests].flat()));
}

const jobsOf = (run) => listObjects(run.world, ['jobs']);
const statusOf = (run) => jobsOf(run)[0].status;
const patch = (kind, spec) => ({ patch: { kind, name: 'work', patch: { spec } } });
const why = (run, name = 'work') => explain(inspect(run.world, { kind: 'workload', name }).findings[0], english);

const LOSSES = [
  ['was evicted', { drain: { node: 'main-1' } }, true],
  ['Spot reclaimed', { reclaim: { node: 'main-1' } }, true],
  ['a taint on its node', { failNode: { node: 'main-1' } }, true],
  ['went with its node', { delete: { kind: 'Node', name: 'main-1' } }, true],
  ['was deleted', { delete: { kind: 'Pod', name: 'work-1' } }, false],
];

describe('a lost pod', () => {
  test.each(LOSSES)('fails a Job with no retries, and Why says "%s"', (cause, change) => {
    const run = start(job({ backoffLimit: 0 }))
      .act(change)
      .to('15m');
    expect(statusOf(run).conditions.at(-1)).toMatchObject({ type: 'Failed', reason: 'BackoffLimitExceeded' });
    expect(why(run).steps[0].text).toContain(cause);
  });

  test.each(LOSSES)('"%s" is ignored by a failure policy only if it is a disruption', (_, change, isDisruption) => {
    const run = start(job({ backoffLimit: 0, podFailurePolicy: { rules: [IGNORE_DISRUPTIONS] } }));
    expect(run.act(change).to('15m').value('readyPods/work')).toBe(isDisruption ? 1 : 0);
  });

  test.each(['Job', 'CronJob'])('Why’s fix lets a %s outlast the next drain', (kind) => {
    const spec = { backoffLimit: 0, template: podTemplate('work', { pod: { restartPolicy: 'OnFailure' } }) };
    const run = start(kind === 'Job' ? job(spec) : cronJob({}, spec)).to('11m');
    const drain = (): void => {
      const node = run.pods('work')[0].node.name;
      run.act({ drain: { node } }, { uncordon: { node } }).to(run.world.time + 60);
    };
    drain();
    run.act(...why(run).remedies[0].changes).to('21m');
    drain();
    expect(run.value('readyPods/work')).toBe(1);
  });

  test('is replaced after a wait that doubles up to 10 minutes', () => {
    const run = start(job({ backoffLimit: 20 }));
    const waits = Array.from({ length: 8 }, () => {
      const killedAt = run.act({ killPod: { app: 'work' } }).world.time;
      const { until } = why(run).steps.find(({ outcome }) => outcome === 'hold');
      return run.to(until + 5).pods('work')[0].createdAt - killedAt;
    });
    expect(waits).toEqual([10, 20, 40, 80, 160, 320, 600, 600]);
  });
});

test('a failed Job stays failed, and the report names it', () => {
  const run = start(job({ activeDeadlineSeconds: 60 })).to('2m');
  expect(run.act(patch('Job', { activeDeadlineSeconds: 600 })).value('replicas/work')).toBe(0);
  expect(why(run).sentence).toBe('Job work has failed: it was not done within its active deadline of 1 min.');
  expect(reportRun(run.scenario, 500).findings[0]).toEqual({ kind: 'failedJobs', app: 'work', amount: 1, time: 60 });
});

test.each([
  ['1.35', 0],
  ['1.36', 1],
])('in Kubernetes %s, a Job that resumes past its deadline has %i pods', (kubernetesVersion, pods) => {
  const run = start(job({ activeDeadlineSeconds: 120 }), { kubernetesVersion });
  run.act(patch('Job', { suspend: true })).to('5m');
  expect(run.act(patch('Job', { suspend: false })).pods('work')).toHaveLength(pods);
});

describe('a CronJob', () => {
  test('says which run waits, and until when', () => {
    const run = start(cronJob({ concurrencyPolicy: 'Forbid', startingDeadlineSeconds: 120 })).to('21m');
    expect(run.why('workload', 'work')).toContain('due at 20:00 starts as soon as it may, but not after 22:00');
    expect(run.to('23m').feed()).toContain('1320 Workload [MissSchedule]');
  });

  test('starts at once when a new schedule has a time since the last run', () => {
    const run = start(cronJob({ schedule: '0 * * * *' })).to('7m');
    expect(run.act(patch('CronJob', { schedule: '*/5 * * * *' })).pods('work')).toHaveLength(1);
    expect(listObjects(run.world, ['cronjobs'])[0].status.lastScheduleTime).toBe('2026-01-05T00:05:00Z');
  });

  test('keeps as many finished runs as its limits say', () => {
    const run = start(cronJob({ successfulJobsHistoryLimit: 2 }), { runtime: '1m' }).to('45m');
    run.act(patch('CronJob', { jobTemplate: { spec: { activeDeadlineSeconds: 30 } } })).to('65m');
    expect(jobsOf(run).map(({ status }) => status.conditions.at(-1).type)).toEqual(['Complete', 'Complete', 'Failed']);
  });
});

test.each([
  [{ template: podTemplate('work', { pod: { restartPolicy: 'OnFailure' } }) }, 'needs restartPolicy: Never'],
  [{ podReplacementPolicy: 'TerminatingOrFailed' }, 'must be Failed'],
  [{ podFailurePolicy: { rules: [{ action: 'Ignore' }] } }, 'onExitCodes'],
  [{ podFailurePolicy: { rules: [{ action: 'Count', onExitCodes: { operator: 'In', values: [0] } }] } }, 'Exit code 0'],
])('a failure policy that Kubernetes refuses is refused: %#', (spec, cause) => {
  expect(() => start(job({ podFailurePolicy: { rules: [IGNORE_DISRUPTIONS] }, ...spec }))).toThrow(cause);
});

test('after a quota is raised, Why says when the controller tries again, and a restart is quicker', () => {
  const quota = manifest('ResourceQuota', 'team', { hard: { pods: 1 } });
  const raise = { patch: { kind: 'ResourceQuota', name: 'team', patch: { spec: { hard: { pods: 9 } } } } };
  const raised = (): Run =>
    start([quota, deployment('work', { replicas: 3 })])
      .to('6m')
      .act(raise);
  const { sentence, steps, remedies } = why(raised());
  expect(sentence).toContain('would be accepted now');
  const podsAt = (time) => raised().to(time).pods('work').length;
  expect([podsAt(steps[0].until - 1), podsAt(steps[0].until)]).toEqual([1, 3]);
  const restarted = raised().act(...remedies[0].changes);
  expect(restarted.to('7m').value('readyPods/work')).toBe(3);
});
