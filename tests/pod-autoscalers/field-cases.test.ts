import { describe, expect, test } from 'vitest';
import { listHpaObjects } from '../../src/engine/hpa/status';
import { inspect } from '../../src/engine/views/inspect';
import { buildScenario, libraryScenario, Run } from '../support/run';
import { cpuRequests, eventsWith, expectExplained, mpa, recommended, remedy, replicaSteps } from './support';

const start = (name: string) => new Run(libraryScenario(`cases/${name}`));
const statusOf = (run: Run) => listHpaObjects(run.world)[0].status;
const utilizations = (run: Run) =>
  statusOf(run).currentMetrics.map((each) => each.resource?.current.averageUtilization);

describe('F01: memory is under target, yet nothing scales down', () => {
  const name = 'f01-memory-holds-the-count';

  test('memory keeps 5 replicas indefinitely', () => {
    const run = start(name).to('2h');
    expect(replicaSteps(run, 'carts')).toEqual([5]);
    expect(utilizations(run)).toEqual([5, 60]);
    expectExplained(run, 'carts', 'largest wins', 'For CPU, 5% against a target of 60% proposes 1');
    expectExplained(run, 'carts', 'ceil(5 × 60% / 70%) = 5', 'To propose 4, memory would have to fall to 56%');
    expectExplained(run, 'carts', 'does not follow traffic');
  });

  test('without the memory metric it goes to 2 after the window', () => {
    const run = start(name).to('10m');
    run.act(...remedy(run, 'carts', 'Stop scaling on memory')).to('20m');
    expect(run.changes('replicas/carts').slice(1)).toEqual([{ time: 900, value: 2 }]);
  });
});

test('F02: 65% against 60% is inside the tolerance, and 70% is one step to 24', () => {
  const run = start('f02-inside-the-tolerance').to('10m');
  expect([run.value('replicas/checkout'), ...utilizations(run)]).toEqual([20, 65]);
  expectExplained(run, 'checkout', '65% / 60% = 1.08', 'inside the 10% tolerance', 'between 54% and 66%');
  expectExplained(run.to('10m15s'), 'checkout', 'ceil(20 × 70% / 60%) = 24');
  expect(replicaSteps(run.to('1h'), 'checkout')).toEqual([20, 24]);
});

describe('F03: a sidecar without requests switches the HPA off', () => {
  const name = 'f03-sidecar-without-request';

  test('it reads <unknown> and leaves 3 overloaded replicas', () => {
    const run = start(name).to('15m');
    expect(replicaSteps(run, 'orders')).toEqual([3]);
    expect(run.value('hpaMetric/orders')).toBeNull();
    expect(run.value('cpuUsed/orders')).toBeGreaterThan(run.value('cpuRequested/orders'));
    expect(statusOf(run).conditions[1]).toMatchObject({
      type: 'ScalingActive',
      status: 'False',
      reason: 'FailedGetResourceMetric',
      message: expect.stringContaining('missing request for cpu in container proxy of Pod orders-'),
    });
    expectExplained(run, 'orders', '<unknown>/60%', 'container proxy has no CPU request', 'usage divided by requests');
  });

  test('with a 50m request on proxy it reads 145% and goes 3, 6, 8', () => {
    const scenario = structuredClone(libraryScenario(`cases/${name}`));
    scenario.manifests[0].spec.template.spec.containers[1].resources = { requests: { cpu: '50m' } };
    const run = new Run(scenario).to('15s');
    expect(utilizations(run)).toEqual([145]);
    expect(replicaSteps(run.to('15m'), 'orders')).toEqual([3, 6, 8]);
  });

  test('the offered request has the same effect during a run', () => {
    const run = start(name).to('2m');
    run.act(...remedy(run, 'orders', 'Give proxy a CPU request of 50m')).to('15m');
    expect(replicaSteps(run, 'orders')).toEqual([3, 6, 8]);
  });
});

test('F04: the window replays the fall in load five minutes late', () => {
  const run = start('f04-window-is-no-cooldown').to('11m');
  expect(statusOf(run).conditions[0].reason).toBe('ScaleDownStabilized');
  expectExplained(
    run,
    'feed',
    'the proposal of 12 at 10:00 holds the count until 15:00',
    'in the last 300 s',
    '5 min late',
  );
  expectExplained(run.to('16m'), 'feed', 'the proposal of 8 at 12:00 holds the count until 17:00');
  expect(run.to('30m').changes('replicas/feed')).toEqual([
    { time: 0, value: 12 },
    { time: 900, value: 8 },
    { time: 1020, value: 4 },
  ]);
});

test("F05: applying the manifest again throws away the HPA's replicas", () => {
  const run = start('f05-deploy-resets-replicas').to('5m');
  expect(run.value('replicas/web')).toBe(2);
  // Two pods at their 500m limit serve 1000m of the 2100m.
  expect(run.to('5m10s').value('servedPercent/web')).toBeCloseTo(47.6, 0);
  expectExplained(run.to('5m15s'), 'web', 'last writer wins', 'first restored 4', 'rate limit', 'Leave replicas out');
  expect(replicaSteps(run.to('20m'))).toEqual([14, 2, 4, 8, 14]);
});

describe('F06: start-up CPU drives a rollout to the maximum', () => {
  const name = 'f06-startup-cpu-runaway';

  test('A: pods that are Ready after 5 s take it to 15 within two minutes, and later back to 3', () => {
    const run = start(name).to('4m');
    expect(run.value('replicas/billing')).toBe(15);
    expectExplained(run, 'billing', 'Ready but still warming up', 'only until it is Ready and has one full sample');
    expect(run.to('25m').value('replicas/billing')).toBe(3);
    expect(new Set(run.series('load/billing'))).toEqual(new Set([75]));
  });

  test('B: pods that are Ready after 140 s leave it at 3, with one surge pod', () => {
    const fix = remedy(start(name).to('3m'), 'billing', 'Mark pods Ready only after 140 s');
    const run = start(name).act(...fix);
    expect(run.to('3m').pods('billing')).toHaveLength(4);
    expect(run.why('workload', 'billing')).toContain('Set aside as starting: 1 pod');
    expect(replicaSteps(run.to('25m'), 'billing')).toEqual([3]);
    expect(run.pods('billing').every(({ createdAt }) => createdAt >= 120)).toBe(true);
  });
});

describe('F07: an HPA and a VPA conflict over CPU', { timeout: 60_000 }, () => {
  const name = 'f07-hpa-and-vpa-fight';

  test('the warning comes before the run', () => {
    const run = start(name);
    expect(run.world.history.decisions[0]).toMatchObject({ time: 0, reason: 'ConflictsWithHPA' });
    expectExplained(
      run,
      'render',
      'both act on CPU',
      "denominator of the HPA's percentage",
      'that the VPA learns from',
    );
  });

  test('each lower request brings more replicas at constant load', () => {
    const run = start(name).to('1d');
    expect(run.feed()).toContain('the 250m in use is 84% to the HPA, whose target is 50%');
    expect(utilizations(run.to('1d15s'))[0]).toBeGreaterThan(75);
    expect(run.to('25h').value('replicas/render')).toBeGreaterThan(6);
    // 250m lies in the bucket that ends at 258m, and 15% on top makes 296m.
    expect(new Set(cpuRequests(run, 'render'))).toEqual(new Set([296]));

    const steps = eventsWith(run.to('14d'), 'SuccessfulRescale').map(({ message }) => Number(/\d+/.exec(message)));
    expect(steps.length).toBeGreaterThanOrEqual(3);
    expect(steps).toEqual(steps.toSorted((a, b) => a - b));
    expect(Math.max(...cpuRequests(run, 'render'))).toBeLessThan(150);
  });

  test('with the HPA on an average value of 250m the count stays 6', () => {
    const run = start(name);
    run.act(...remedy(run, 'render', 'average value'));
    expect(listHpaObjects(run.world)[0].spec.metrics[0].resource.target.averageValue).toBe('250m');
    expect(run.why('workload', 'render')).not.toContain('Warning');
    expect(eventsWith(run.to('14d'), 'SuccessfulRescale')).toEqual([]);
    expect(new Set(cpuRequests(run, 'render'))).toEqual(new Set([296]));
  });

  test('with an MPA instead the count stays 6', () => {
    const { cluster, apps, manifests } = libraryScenario(`cases/${name}`);
    const autoscaler = mpa('render', 50, { global: { minReplicas: 2, maxReplicas: 30 } });
    const run = new Run(buildScenario({ cluster, apps }, manifests[0], autoscaler)).to('14d');
    expect(eventsWith(run, 'SuccessfulRescale')).toEqual([]);
    expect(cpuRequests(run, 'render')).toEqual([500, 500, 500, 500, 500, 500]);
    expect(run.feed()).not.toContain('Warning');
  });
});

describe('F08: the VPA recommends but never applies', () => {
  const name = 'f08-vpa-never-applies';

  test('the pod keeps 100m under a target above 400m', () => {
    const run = start(name).to('2d');
    expect(recommended(run, 'cpu')[1]).toBeGreaterThan(400);
    expect(cpuRequests(run, 'cron-ui')).toEqual([100]);
    expectExplained(
      run,
      'cron-ui',
      'at least minReplicas (2) pods are alive, and there is 1',
      'simulate a default of 1',
    );
    expectExplained(run, 'cron-ui', '2 upstream and on GKE up to 1.35.1, and 1 on GKE from 1.35.2');
    expect(run.why('pod', run.pods('cron-ui')[0].name)).toContain('minReplicas (2)');
  });

  test('the explanation shows the histogram with its percentiles', () => {
    const { findings } = inspect(start(name).to('10m').world, { kind: 'workload', name: 'cron-ui' });
    const [{ bars, marks }] = findings[0].evidence.charts;
    expect(marks.map(({ percentile, bar }) => [percentile, bars[bar].upTo, bars[bar].share])).toEqual([
      [50, 414, 1],
      [90, 414, 1],
      [95, 414, 1],
    ]);
  });

  test('the replacement of a deleted pod gets the target', () => {
    const run = start(name).to('10m');
    run.act(...remedy(run, 'cron-ui', 'Delete cron-ui-')).to('11m');
    expect(cpuRequests(run, 'cron-ui')).toEqual([recommended(run, 'cpu')[1]]);
  });

  test('with minReplicas 1 the pod is evicted, and for a moment none is Ready', () => {
    const run = start(name).to('10m');
    run.act(...remedy(run, 'cron-ui', 'Set minReplicas to 1')).to('15m');
    expect(run.changes('readyPods/cron-ui').map(({ value }) => value)).toEqual([1, 0, 1]);
    expect(cpuRequests(run, 'cron-ui')).toEqual([476]);
  });
});
