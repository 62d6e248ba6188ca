import { describe, expect, test } from 'vitest';
import { splitByWeight } from '../../src/engine/controllers/argo-plan';
import { inspect } from '../../src/engine/views/inspect';
import { updateCommands } from '../../src/kubectl/export-update';
import { english } from '../../src/text/catalog';
import { explain } from '../../src/text/explain/explain';
import { askConsole } from '../../tools/recorder/console/transcript.mjs';
import { budget, cpuHpa, deployment, manifest, podTemplate } from '../support/manifests';
import { buildScenario, Run } from '../support/run';

const cluster = { nodePools: [{ name: 'main', machineType: 'e2-standard-8', nodes: 2 }] };
const apps = { web: { load: 80, cpuPerRequest: '10ms', memory: '64Mi', startup: '20s' } };
const selector = { matchLabels: { app: 'web' } };
const rollout = (strategy, spec = {}) =>
  manifest('Rollout', 'web', {
    replicas: 4,
    selector,
    template: podTemplate('web', { cpu: '500m' }),
    strategy,
    ...spec,
  });
const hpa = (utilization) => {
  const { spec, ...rest } = cpuHpa('web', 2, 20, utilization);
  return {
    ...rest,
    spec: { ...spec, scaleTargetRef: { apiVersion: 'argoproj.io/v1alpha1', kind: 'Rollout', name: 'web' } },
  };
};
const start = (...manifests) => new Run(buildScenario({ cluster, apps }, ...manifests)).to('1m');
const change = (container, kind = 'Rollout') => ({
  patch: {
    kind,
    name: 'web',
    patch: { spec: { template: { spec: { containers: [{ name: 'app', ...container }] } } } },
  },
});
const NEW = { image: 'example/app:2' };
const updating = (...manifests) => start(...manifests).act(change(NEW));
const kubectl = (run, line) => askConsole(run.world, line, 0).output;

const isNew = ({ revision, workload }) => revision.hash === workload.templateHash;
/** Of the old version, then the new. */
const each = (run, read) => {
  const live = run.pods('web').filter(({ deletedAt }) => deletedAt === null);
  return [live.filter((pod) => !isNew(pod)), live.filter(isNew)].map(read);
};
const pods = (run) => each(run, ({ length }) => length);
const load = (run) => each(run, (group) => Math.round(group.reduce((sum, { meter }) => sum + meter.rps, 0)));

test('an HPA scales a Rollout, which kubectl shows and a budget counts', () => {
  const run = start(rollout({ canary: {} }), hpa(20), budget('web', { maxUnavailable: '25%' })).to('10m');
  expect(kubectl(run, 'get ro')).toMatch(/^NAME +DESIRED +CURRENT +UP-TO-DATE +AVAILABLE +AGE\nweb +8 +8 +8 +8 +10m/);
  expect(kubectl(run, 'describe rs')).toMatch(/rollouts-pod-template-hash=[^]*Controlled By: +Rollout\/web/);
  expect(kubectl(run, 'get pdb')).toMatch(/25% +2 /);
  expect(kubectl(run, 'scale rollout web --replicas=3')).toBe('rollout.argoproj.io/web scaled');
});

test.each([
  [10, 10, true, [9, 1]],
  [10, 41, true, [6, 4]],
  [1, 50, true, [1, 1]],
  [3, 25, true, [3, 1]],
  [3, 25, false, [2, 1]],
  [4, 99, false, [1, 3]],
  [4, 100, true, [0, 4]],
])('%i replicas at a weight of %i, with surge %s, are split %j', (replicas, weight, maySurge, [stable, canary]) => {
  expect(splitByWeight(replicas, weight, maySurge)).toEqual({ stable, canary });
});

describe('a canary', () => {
  const steps = [{ setWeight: 25 }, { pause: { duration: '15m' } }, { setWeight: 50 }, { pause: {} }];

  test('takes its steps, with no deadline while it is paused', () => {
    const run = updating(rollout({ canary: { steps } }));
    expect(pods(run.to('16m'))).toEqual([3, 1]);
    expect(run.why('workload', 'web')).toContain('step 2 of 4');
    expect(kubectl(run, 'get rollout web -o yaml')).toMatch(/currentStepIndex: 1[^]*phase: Paused/);
    expect(pods(run.to('40m'))).toEqual([2, 2]);
    expect(pods(run.act({ scale: { app: 'web', replicas: 8 } }).to('42m'))).toEqual([4, 4]);
    const paused = inspect(run.world, { kind: 'workload', name: 'web' }).findings.find(
      (f) => f.reason === 'RolloutPaused',
    );
    expect(pods(run.act(...explain(paused, english).remedies[0].changes).to('45m'))).toEqual([0, 8]);
    expect(run.feed()).not.toContain('ProgressDeadlineExceeded');
  });

  test('keeps within maxSurge and maxUnavailable', () => {
    const run = updating(rollout({ canary: { maxSurge: 1, maxUnavailable: 0 } }));
    for (let time = 60; time < 200; time++) {
      const [old, updated] = pods(run.to(time));
      expect(old + updated).toBeLessThanOrEqual(5);
      expect(run.value('readyPods/web')).toBeGreaterThanOrEqual(4);
    }
    expect(pods(run)).toEqual([0, 4]);
  });

  test('goes straight back to the stable version', () => {
    const run = updating(rollout({ canary: { steps } })).to('5m');
    expect(pods(run.act(change({ image: 'example/app' })).to('6m'))).toEqual([0, 4]);
  });

  test.each([
    [false, [4, 2]],
    [true, [2, 2]],
  ])('with a router and dynamicStableScale %s runs %j pods at half the load', (dynamicStableScale, expected) => {
    const canary = {
      steps: steps.slice(2),
      trafficRouting: { istio: { virtualService: { name: 'web' } } },
      dynamicStableScale,
    };
    const run = updating(rollout({ canary }));
    expect(load(run.to(70))).toEqual([80, 0]);
    expect([pods(run.to('5m')), load(run)]).toEqual([expected, [40, 40]]);
  });

  test.each([
    [true, [4, 0]],
    [false, [3, 1]],
  ])('that cannot be placed, with progressDeadlineAbort %s, ends with %j pods', (progressDeadlineAbort, expected) => {
    const run = start(rollout({ canary: { steps } }, { progressDeadlineSeconds: 60, progressDeadlineAbort }));
    expect(pods(run.act(change({ resources: { requests: { cpu: '20' } } })).to('10m'))).toEqual(expected);
    expect(kubectl(run, 'get rollout web -o yaml')).toContain('phase: Degraded');
  });
});

describe('blue-green', () => {
  test('runs two sets, switches the load at once, and keeps the old pods for 30 s', () => {
    const run = updating(rollout({ blueGreen: { activeService: 'web', autoPromotionSeconds: 120 } })).to('2m');
    expect([pods(run), load(run)]).toEqual([
      [4, 4],
      [80, 0],
    ]);
    const promotedAt = Math.max(...run.pods('web').map(({ readyChangedAt }) => readyChangedAt)) + 120;
    expect([pods(run.to(promotedAt + 29)), load(run)]).toEqual([
      [4, 4],
      [0, 80],
    ]);
    expect(pods(run.to(promotedAt + 30))).toEqual([0, 4]);
  });

  test('the HPA does not count idle preview pods', () => {
    const blueGreen = { activeService: 'web', autoPromotionEnabled: false, previewReplicaCount: 2 };
    const run = updating(rollout({ blueGreen }), hpa(40)).to('20m');
    expect(pods(run)).toEqual([4, 2]);
    expect(kubectl(run, 'get hpa')).toContain('cpu: 40%/40%');
  });
});

describe('workloadRef', () => {
  const referring = (scaleDown) =>
    rollout(
      { canary: {} },
      {
        template: undefined,
        selector: undefined,
        workloadRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web', scaleDown },
      },
    );
  const workloads = ({ world }) =>
    [...world.workloads.values()].filter(({ system }) => !system).map(({ app, readyPods }) => [app, readyPods]);

  test.each([
    [0, undefined, [['web', 4]]],
    [2, 'onsuccess', [['web', 4]]],
    [
      2,
      undefined,
      [
        ['web-deployment', 2],
        ['web', 4],
      ],
    ],
  ])('to a Deployment of %i replicas, with scaleDown %s, runs %j', (replicas, scaleDown, expected) => {
    expect(workloads(start(deployment('web', { replicas }), referring(scaleDown)))).toEqual(expected);
  });

  test.each([
    change({ resources: { requests: { cpu: '200m' } } }, 'Deployment'),
    { apply: deployment('web', { replicas: 0, cpu: '200m' }) },
  ])('a change to the Deployment updates the Rollout', (action) => {
    const run = new Run(
      buildScenario(
        { cluster, apps, timeline: [{ at: '1m', ...action }] },
        referring(),
        deployment('web', { replicas: 0 }),
      ),
    );
    expect(
      run
        .to('5m')
        .pods('web')
        .map(({ shape }) => shape.requests.cpuMilli),
    ).toEqual([200, 200, 200, 200]);
  });

  test('without its object is refused', () => {
    expect(() => start(referring())).toThrow(/workloadRef.*not in the input/);
  });

  test('export patches the Deployment, or else the Rollout’s container in place', () => {
    const commands = (...manifests) => {
      const run = start(...manifests);
      const before = run.world.manifests.get('Rollout/web');
      return updateCommands(before, run.act(change(NEW)).world.manifests.get('Rollout/web')).commands;
    };
    expect(commands(referring(), deployment('web', { replicas: 0 }))).toEqual([
      expect.stringMatching(/^kubectl patch deployment web -p .*example\/app:2/),
    ]);
    expect(commands(rollout({ canary: {} }))).toEqual([
      expect.stringMatching(/^kubectl patch rollout web --type=json .*containers\/0\/image/),
    ]);
  });
});
