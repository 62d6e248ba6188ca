import { describe, expect, test } from 'vitest';
import { caching } from '../../src/engine/base/caching';
import { copyWorld } from '../../src/engine/checkpoint/checkpoint';
import { scaledObjectStatus } from '../../src/engine/hpa/keda-status';
import { listHpaObjects } from '../../src/engine/hpa/status';
import { runHash } from '../../src/engine/run-hash';
import { advance } from '../../src/engine/simulation';
import { deployment, manifest } from '../support/manifests';
import { Run } from '../support/run';
import { eventsWith, importObjects, remedy, replicaSteps, webScenario } from './support';

const web = (replicas = 2) => deployment('web', { replicas, cpu: '500m' });
const trigger = (type: string, metadata: object = {}, others: object = {}) => ({ type, metadata, ...others });
const requests = trigger('prometheus', { threshold: '20' }, { name: 'requests' });

function scaledObject(triggers: object | object[], spec: object = {}, annotations?: object) {
  const fields = { scaleTargetRef: { name: 'web' }, minReplicaCount: 1, maxReplicaCount: 30, ...spec };
  return {
    ...manifest('ScaledObject', 'web', { ...fields, triggers: [triggers].flat() }),
    metadata: { name: 'web', annotations },
  };
}

const start = (app: object, scaler: object, replicas?: number) =>
  new Run(webScenario({ web: app }, web(replicas), scaler));
const replicasAt = (run: Run, time: string) => run.to(time).value('replicas/web');
const trueConditions = ({ world }: Run) =>
  scaledObjectStatus(world, scaledObject([]))
    .conditions.filter(({ status }) => status === 'True')
    .map(({ type }) => type);

describe("a trigger's target", () => {
  test.each([
    ['gcp-storage', { targetObjectCount: '250' }, 250],
    ['temporal', { targetQueueSize: '40' }, 40],
    ['gcp-cloudtasks', {}, 100],
    ['gcp-pubsub', {}, 10],
    ['kafka', { value: '7' }, 10],
    ['redis-cluster-streams', { lagCount: '12' }, 12],
    ['rabbitmq', { queueLength: '15' }, 15],
    ['solace-event-queue', { messageCountTarget: '0', messageReceiveRateTarget: '9' }, 9],
    ['external', { targetValue: '8' }, 8],
  ])('%s with %o is %d', (type, metadata, target) => {
    expect(
      start({}, scaledObject(trigger(type, metadata)))
        .to(30)
        .value('hpaTarget/web'),
    ).toBe(target);
  });

  test.each([
    ['external', { perPod: '7' }, 'targetValue'],
    ['prometheus', {}, 'threshold'],
    ['github-runner', { targetWorkflowQueueLengthFromEnv: 'LENGTH' }, 'targetWorkflowQueueLength'],
  ])('of %s is asked for', (type, metadata, key) => {
    const { scenario, notes } = importObjects(web(3), scaledObject(trigger(type, metadata)));
    expect(notes.filter(({ severity }) => severity === 'warning')).toMatchObject([{ values: { key } }]);
    const run = new Run(scenario).act({ load: { app: 'web', to: 50 } }).to('10m');
    expect(replicaSteps(run)).toEqual([3]);
    expect(run.why('workload', 'web')).toContain(`the target of its ${type} trigger s0-${type} is not known`);
    expect(trueConditions(run)).toEqual([]);
    expect(replicasAt(run.act({ apply: scaledObject(trigger(type, { [key]: '10' })) }), '12m')).toBeGreaterThan(3);
  });

  test("has its scaler's own activation key", () => {
    const streams = trigger('redis-streams', { pendingEntriesCount: '5', activationLagCount: '50' });
    expect(replicasAt(start({ load: 40 }, scaledObject(streams, { minReplicaCount: 0 }), 0), '5m')).toBe(0);
  });
});

test.each([
  trigger('rabbitmq', { mode: 'MessageRate', value: '50' }),
  trigger('prometheus', { query: 'sum(rate(jobs_total{customer="acme"}[1m]))', threshold: '50' }),
])('a rate trigger of $type follows the arrivals, whatever the backlog', (rate) => {
  const run = start({ load: 400, cpuPerRequest: '2ms', queue: true }, scaledObject(rate)).to('20m');
  expect(replicaSteps(run)).toEqual([2, 4, 8]);
  expect(JSON.stringify(run.scenario)).not.toContain('acme');
});

test.each([
  ['at the next sync', requests, 75],
  ['after the next poll, if cached', { ...requests, useCachedMetrics: true }, 105],
  ["after Cloud Monitoring's delay", trigger('gcp-stackdriver', { targetValue: '20' }), 120],
])('a rise is seen %s', (_, each, time) => {
  const run = start({ load: 40 }, scaledObject(each)).to(65);
  run.act({ load: { app: 'web', to: 80 } }).to('3m');
  expect(eventsWith(run, 'SuccessfulRescale')).toMatchObject([{ time }]);
});

describe('partitions', () => {
  const behind = { load: 500, queue: true };
  const kafka = (metadata?: object) => scaledObject(trigger('kafka', { lagThreshold: '100', ...metadata }));

  test.each([
    [{}, { partitionLimitation: '0-3,7,9' }],
    [{ partitions: 6 }, {}],
  ])('cap the count: %o %o', (app, metadata) => {
    const run = start({ ...behind, ...app }, kafka(metadata)).to('20m');
    expect(replicaSteps(run)).toEqual([2, 4, 6]);
    expect(run.value('backlog/web')).toBeGreaterThan(200_000);
    expect(run.why('workload', 'web')).toContain('it reads 6 partitions');
  });

  test('allowIdleConsumers adds pods that do no work', () => {
    const run = start({ ...behind, partitions: 6 }, kafka({ allowIdleConsumers: 'true' })).to('10m');
    const before = run.value('backlog/web');
    expect(replicasAt(run, '20m')).toBe(30);
    expect(run.value('backlog/web') - before).toBeCloseTo((500 - 6 * 50) * 600, -1);
  });

  test('that a later ScaledObject names hold at once', () => {
    const run = new Run(webScenario({ web: behind }, web(30))).to('2m');
    run.act({ apply: kafka({ partitionLimitation: '0-5', allowIdleConsumers: 'true' }) }).to('3m');
    expect(run.value('backlog/web')).toBeCloseTo((500 - 6 * 50) * 60, -1);
  });

  test('an even distribution takes a divisor', () => {
    const app = { load: 45, partitions: 12 };
    const even = kafka({ lagThreshold: '10', ensureEvenDistributionOfPartitions: 'true' });
    expect(replicasAt(start(app, even), '5m')).toBe(6);
  });
});

describe('pausing', () => {
  const annotated = (name: string, value = 'true', spec = {}) =>
    scaledObject(requests, spec, { [`autoscaling.keda.sh/${name}`]: value });

  test.each([
    ['paused', 'true', 200, [4]],
    ['paused', 'false', 200, [4, 8, 10]],
    ['paused-replicas', '2', 200, [4, 2]],
    ['paused-replicas', '0', 200, [4, 0]],
    ['paused-scale-out', 'true', 200, [4]],
    ['paused-scale-out', 'true', 40, [4, 2]],
    ['paused-scale-in', 'true', 0, [4]],
    ['force-activation', 'true', 0, [4, 1]],
  ])('%s: %s under a load of %d', (name, value, load, steps) => {
    expect(replicaSteps(start({ load }, annotated(name, value, { minReplicaCount: 0 }), 4).to('15m'))).toEqual(steps);
  });

  test('deletes the HPA until it is resumed', () => {
    const run = start({ load: 200 }, annotated('paused-replicas', '2'), 4).to('5m');
    expect(listHpaObjects(run.world)).toEqual([]);
    expect(trueConditions(run)).toEqual(['Ready', 'Paused']);
    expect(eventsWith(run, 'ScaledObjectPaused')).toHaveLength(1);
    expect(replicasAt(run.act(...remedy(run, 'web', 'Resume')), '8m')).toBe(10);
    expect(trueConditions(run)).toEqual(['Ready', 'Active']);
  });

  test.each([0, 2])('paused-scale-out holds %d replicas, and Why can resume', (replicas) => {
    const run = start({ load: 200 }, annotated('paused-scale-out', 'true', { minReplicaCount: 0 }), replicas).to('5m');
    expect(run.why('workload', 'web')).toContain('has paused scaling out');
    expect(replicasAt(run.act(...remedy(run, 'web', 'Resume')), '8m')).toBe(10);
  });

  test('deleting the ScaledObject can restore the first count', () => {
    const run = start({ load: 80 }, scaledObject(requests, { advanced: { restoreToOriginalReplicaCount: true } })).to(
      '2m',
    );
    expect(replicaSteps(run.act({ delete: { kind: 'ScaledObject', name: 'web' } }).to('3m'))).toEqual([2, 4, 2]);
  });
});

describe('fallback', () => {
  const outage = { metricsOutage: {} };
  const withFallback = (fallback: object, triggers: object = requests, spec = {}) =>
    scaledObject(triggers, { fallback: { failureThreshold: 3, ...fallback }, ...spec });

  test.each([
    [{ replicas: 7 }, 7],
    [{ replicas: 2 }, 2],
    [{ replicas: 7, behavior: 'currentReplicas' }, 4],
    [{ replicas: 2, behavior: 'currentReplicasIfHigher' }, 4],
    [{ replicas: 7, behavior: 'currentReplicasIfLower' }, 4],
  ])('%o gives %d, until the source answers', (fallback, replicas) => {
    const run = start({ load: 80 }, withFallback(fallback), 4).to('1m').act(outage);
    expect(replicasAt(run, '10m')).toBe(replicas);
    expect(run.why('workload', 'web')).toContain(`falls back to ${replicas} replicas`);
    expect(trueConditions(run)).toContain('Fallback');
    expect(replicasAt(run.act(...remedy(run, 'web', 'End the metrics outage')), '20m')).toBe(4);
    expect(trueConditions(run)).not.toContain('Fallback');
  });

  test('begins at the fourth failure, counting polls and syncs', () => {
    // They fail at 1:15, 1:30, 1:31 and 1:45.
    const run = start({ load: 80 }, withFallback({ replicas: 7 }), 4)
      .to(65)
      .act(outage)
      .to('5m');
    expect(eventsWith(run, 'SuccessfulRescale')).toMatchObject([{ time: 105 }]);
  });

  test('wakes a workload at zero, and without one an outage stops the step to zero', () => {
    const sleeper = withFallback({ replicas: 3 }, requests, { minReplicaCount: 0 });
    expect(replicasAt(start({}, sleeper, 0).act(outage), '5m')).toBe(3);
    expect(replicasAt(start({}, scaledObject(requests, { minReplicaCount: 0 })).act(outage), '15m')).toBe(2);
  });
});

describe('a formula', () => {
  const modified = (scalingModifiers: object, triggers: object = requests, spec = {}) =>
    scaledObject(triggers, { advanced: { scalingModifiers }, ...spec });

  test("replaces the triggers' targets", () => {
    const run = start({ load: 120 }, modified({ formula: 'requests * 1.5', target: '20' })).to('10m');
    expect(run.value('replicas/web')).toBe(9);
    expect(run.why('workload', 'web')).toContain('The formula requests * 1.5 gives 180');
    expect(listHpaObjects(run.world)[0].spec.metrics).toMatchObject([
      { external: { metric: { name: 'composite-metric' } } },
    ]);
  });

  test('has an activation target of its own', () => {
    const scaler = modified({ formula: 'requests / 2', target: '5', activationTarget: '15' }, requests, {
      minReplicaCount: 0,
    });
    const run = start({ load: 30 }, scaler, 0);
    expect(replicasAt(run, '5m')).toBe(0);
    expect(replicasAt(run.act({ load: { app: 'web', to: 40 } }), '10m')).toBe(4);
  });

  test('that cannot be evaluated is kept, scales nothing, and asks to be rewritten', () => {
    const scaler = modified({ formula: 'reduce([requests, 1], #acc + #)', target: '20' });
    const { scenario, notes } = importObjects(web(), scaler);
    expect(scenario.manifests.map(({ kind }) => kind)).toContain('ScaledObject');
    expect(notes.filter(({ severity }) => severity === 'warning').map(({ code }) => code)).toEqual(['unknown-formula']);
    const run = start({ load: 120 }, scaler, 3).to('10m');
    expect(replicaSteps(run)).toEqual([3]);
    expect(run.why('workload', 'web')).toContain('cannot evaluate its formula');
    const patch = { spec: { advanced: { scalingModifiers: { formula: 'if requests > 1 { 180 } else { 0 }' } } } };
    expect(replicasAt(run.act({ patch: { kind: 'ScaledObject', name: 'web', patch } }), '20m')).toBe(9);
  });

  test('with a misspelt trigger is refused', () => {
    const { notes } = importObjects(web(), modified({ formula: 'reqests * 2', target: '20' }));
    expect(notes.find(({ code }) => code === 'invalid').values.problem.values.suggestion).toBe('requests');
  });

  test.each([
    ['a rate', scaledObject(trigger('rabbitmq', { mode: 'MessageRate', value: '50' }))],
    ['deliveries', scaledObject(trigger('rabbitmq', { mode: 'DeliverGetRate', value: '0.5' }))],
    ['an age', scaledObject(trigger('gcp-pubsub', { mode: 'OldestUnackedMessageAge', value: '60' }))],
    ['a bucket', scaledObject(trigger('gcp-storage'))],
    ['a lag', scaledObject([trigger('kafka'), trigger('cpu', { value: '70' })])],
    [
      'a sum',
      modified({ formula: 'requests * 3 + lag + 10', target: '20' }, [requests, trigger('kafka', {}, { name: 'lag' })]),
    ],
    ['a value', modified({ formula: 'requests / 4', target: '20', metricType: 'Value' })],
  ])('an import that scales on %s sits still', (_, scaler) => {
    for (const replicas of [1, 6]) {
      const { scenario, notes } = importObjects(web(replicas), scaler);
      expect(notes.filter(({ severity }) => severity === 'warning')).toEqual([]);
      expect(replicaSteps(new Run(scenario).to('15m'))).toEqual([replicas]);
    }
  });
});

test('a run with a formula and an outage is the same from a checkpoint, and without caches', () => {
  const scaler = scaledObject(requests, {
    advanced: { scalingModifiers: { formula: 'requests * 2', target: '20' } },
    fallback: { failureThreshold: 6, replicas: 9 },
  });
  const timeline = [{ at: '1m', metricsOutage: { for: '3m' } }];
  const scenario = webScenario({ web: { load: 40, noise: '20%' }, timeline }, web(), scaler);
  const run = new Run(scenario).to(100);
  const copy = copyWorld(run.world);
  const hash = runHash(run.to(600).world);
  expect(replicaSteps(run)).toContain(9);
  advance(copy, scenario.timeline, 600);
  expect(runHash(copy)).toBe(hash);
  caching.enabled = false;
  try {
    expect(runHash(new Run(scenario).to(600).world)).toBe(hash);
  } finally {
    caching.enabled = true;
  }
});
