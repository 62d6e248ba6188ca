import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { listHpaObjects } from '../../src/engine/hpa/status';
import { deployment, manifest, statefulSet } from '../support/manifests';
import { parseScenario, Run } from '../support/run';
import { eventsWith, hpa, remedy, replicaSteps, resourceMetric, utilization, webScenario } from './support';

const cpu = [resourceMetric('cpu', utilization(50))];
const web = deployment('web', { replicas: 2, cpu: '500m' });
const start = (setting, ...manifests: object[]) => new Run(webScenario(setting, ...manifests));
const conditionsOf = (run: Run) =>
  listHpaObjects(run.world)[0].status.conditions.map(({ status, reason }) => `${status} ${reason}`);

test('an HPA first syncs 15 s after it is created', () => {
  const run = start({ web: { load: 100 }, timeline: [{ at: 67, apply: hpa(cpu) }] }, web).to(70);
  expect(run.why('workload', 'web')).toContain('first look at 1:22');
  expect(eventsWith(run.to('5m'), 'SuccessfulRescale')).toMatchObject([
    { time: 82, message: 'New size: 4; reason: cpu resource utilization (percentage of request) above target' },
  ]);
});

test('a ContainerResource metric looks at one container only', () => {
  const containers = [
    { name: 'app', image: 'app' },
    { name: 'proxy', image: 'proxy', resources: { requests: { cpu: '100m' } } },
  ];
  const metric = {
    type: 'ContainerResource',
    containerResource: { name: 'cpu', container: 'proxy', target: utilization(50) },
  };
  const setting = { web: { load: 500, containers: { proxy: { idleCpu: '70m' } } } };
  const run = start(setting, deployment('web', { replicas: 2, pod: { containers } }), hpa([metric])).to(15);
  expect(run.feed()).toContain('ceil(2 × 70% / 50%) = 3');
});

test('a ContainerResource metric that names an absent container says so', () => {
  const containerResource = { name: 'cpu', container: 'typo', target: utilization(50) };
  const run = start({ web: { load: 50 } }, web, hpa([{ type: 'ContainerResource', containerResource }])).to(15);
  expect(run.why('workload', 'web')).toContain('CPU of container typo, but the pods have no such container');
});

test('a metrics outage freezes the count, and repeats its warning only every five minutes', () => {
  const timeline = [
    { at: '1m', metricsOutage: {} },
    { at: '2m', load: { app: 'web', to: 100 } },
  ];
  const run = start({ web: { load: 50 }, timeline }, web, hpa(cpu)).to('12m');
  expect(replicaSteps(run)).toEqual([2]);
  expect(conditionsOf(run)[1]).toBe('False FailedGetResourceMetric');
  expect(eventsWith(run, 'FailedGetResourceMetric').map(({ time }) => time)).toEqual([75, 375, 675]);
  expect(replicaSteps(run.act(...remedy(run, 'web', 'End the metrics outage')).to('13m'))).toEqual([2, 4]);
});

test.each([
  { name: 'is missing', manifests: [deployment('other')] },
  { name: 'is of another kind', manifests: [statefulSet('web')] },
])('an HPA whose target $name cannot get the scale', ({ manifests }) => {
  const run = start({ web: {} }, ...manifests, hpa(cpu)).to('1m');
  expect(conditionsOf(run)).toEqual(['False FailedGetScale']);
  expect(run.feed()).toContain('there is no Deployment named web');
});

test('two HPAs on one target both stop until one is deleted', () => {
  const run = start({ web: { load: 100 } }, web, hpa(cpu), hpa(cpu, {}, 'second')).to('5m');
  expect(replicaSteps(run)).toEqual([2]);
  expect(conditionsOf(run)[1]).toBe('False AmbiguousSelector');
  expect(run.world.history.decisions.filter(({ reason }) => reason === 'AmbiguousSelector')).toHaveLength(1);
  expect(replicaSteps(run.act(...remedy(run, 'web', 'Delete the HPA second')).to('6m'))).toEqual([2, 4]);
});

test('an edit keeps the history: a higher target still waits for the window', () => {
  const patch = { spec: { metrics: [resourceMetric('cpu', utilization(100))] } };
  const timeline = [{ at: '10m', patch: { kind: 'HorizontalPodAutoscaler', name: 'web', patch } }];
  const run = start({ web: { load: 50 }, timeline }, web, hpa(cpu)).to('20m');
  expect(run.changes('replicas/web').slice(1)).toEqual([{ time: 900, value: 1 }]);
});

test.each([
  { label: 'Raise the maximum to 8', load: 200, spec: { maxReplicas: 3 }, replicas: 8 },
  { label: 'Lower the minimum to 1', load: 10, spec: { minReplicas: 2 }, replicas: 1 },
])('the offer "$label" works', ({ label, load, spec, replicas }) => {
  const run = start({ web: { load } }, web, hpa(cpu, spec)).to('10m');
  run.act(...remedy(run, 'web', label)).to('12m');
  expect(run.value('replicas/web')).toBe(replicas);
});

test('zero replicas switch it off', () => {
  const run = start(
    { web: { load: 100 }, timeline: [{ at: 5, scale: { app: 'web', replicas: 0 } }] },
    web,
    hpa(cpu),
  ).to('5m');
  expect(run.value('replicas/web')).toBe(0);
  expect(conditionsOf(run)[1]).toBe('False ScalingDisabled');
});

test('a day of noisy load that never scales leaves a short feed', () => {
  const run = start({ web: { load: 46, noise: '15%' } }, web, hpa(cpu)).to('1d');
  expect(replicaSteps(run)).toEqual([2]);
  expect(run.world.history.decisions.length).toBeLessThan(6);
});

test('the feed’s latest entry is the current cause, even if it was recorded before', () => {
  const timeline = [
    { at: '10m', load: { app: 'web', to: 50 } },
    { at: '20m', load: { app: 'web', to: 5 } },
  ];
  const run = start({ web: { load: 5 }, timeline }, web, hpa(cpu, { minReplicas: 2 }));
  const lastWord = (time) => run.to(time).world.history.decisions.findLast(({ controller }) => controller === 'HPA');
  expect(['9m', '19m', '40m'].map((time) => lastWord(time).reason)).toEqual([
    'TooFewReplicas',
    'DesiredWithinRange',
    'TooFewReplicas',
  ]);
});

describe('a KEDA ScaledObject', () => {
  const scaledObject = (trigger: object, spec?: object) =>
    manifest('ScaledObject', 'web', {
      scaleTargetRef: { name: 'web' },
      cooldownPeriod: 120,
      triggers: [trigger],
      ...spec,
    });
  const pubsub = (metadata?: object) => ({ type: 'gcp-pubsub', metadata: { value: '40', ...metadata } });
  const asleep = deployment('web', { replicas: 0, cpu: '500m' });
  const burst = [{ at: '5m', load: { app: 'web', to: 100, for: '5m' } }];

  test('wakes from zero, scales through its HPA, and sleeps after the cooldown', () => {
    const run = start(
      { web: { queue: true }, timeline: burst },
      asleep,
      scaledObject(pubsub(), { maxReplicaCount: 6 }),
    );
    expect(run.to('5m').why('workload', 'web')).toContain('KEDA keeps web at 0 replicas');
    expect(run.to('9m').value('replicas/web')).toBe(6);
    expect(listHpaObjects(run.world)).toMatchObject([
      { metadata: { name: 'keda-hpa-web' }, spec: { minReplicas: 1, maxReplicas: 6, metrics: [{ type: 'External' }] } },
    ]);
    expect(run.to('30m').value('replicas/web')).toBe(0);
    expect(run.value('backlog/web')).toBe(0);
  });

  test('is imported without its addresses, and stays at zero until there is work', () => {
    const text = readFileSync(new URL('../../fixtures/manifests/09-keda-scaledobject.yaml', import.meta.url), 'utf8');
    const run = new Run(parseScenario(text)).to('10m');
    expect(JSON.stringify(run.scenario)).not.toContain('subscriptions/refunds');
    expect(replicaSteps(run, 'refunds')).toEqual([0]);
    // A minute at 200 a second is 12,000 messages, which at 40 a pod asks for far more than the maximum of 25.
    const [, ...awake] = replicaSteps(run.act({ load: { app: 'refunds', to: 200 } }).to('40m'), 'refunds');
    expect(Math.max(...awake)).toBe(25);
    expect(awake).not.toContain(0);
  });

  test('sleeps one cooldown after the last poll that found work', () => {
    const run = start({ web: {}, timeline: burst }, asleep, scaledObject(pubsub())).to('30m');
    // The load is published each minute, from 6:00 to 9:00, and polled at 1 s and 31 s past.
    expect(eventsWith(run, 'KEDAScaleTargetActivated')).toMatchObject([{ time: 361 }]);
    expect(eventsWith(run, 'KEDAScaleTargetDeactivated')).toMatchObject([{ time: 571 + 120 }]);
  });

  test.each([
    {
      name: 'stays asleep under its activation value',
      trigger: pubsub({ activationValue: '150' }),
      spec: {},
      steps: [0],
    },
    { name: 'never goes under minReplicaCount', trigger: pubsub(), spec: { minReplicaCount: 2 }, steps: [0, 2, 3, 2] },
    {
      name: 'follows a cron trigger',
      trigger: { type: 'cron', metadata: { start: '2 0 * * *', end: '20 0 * * *', desiredReplicas: '3' } },
      spec: {},
      steps: [0, 1, 3, 0],
    },
  ])('$name', ({ trigger, spec, steps }) => {
    expect(replicaSteps(start({ web: {}, timeline: burst }, asleep, scaledObject(trigger, spec)).to('30m'))).toEqual(
      steps,
    );
  });
});

test('an HPA at its minimum does not blame a window whose end would change nothing', () => {
  const run = start({ web: { load: 10 } }, web, hpa(cpu, { minReplicas: 2 })).to('1m');
  const why = run.why('workload', 'web');
  expect(why).toContain("web is at the HPA's minimum of 2 replicas");
  expect(why).not.toMatch(/window|holds the count|highest count/);
});
