import { describe, expect, test } from 'vitest';
import { advance, startRun } from '../../src/engine/simulation';
import { toSeconds } from '../../src/kube/duration';
import { SAMPLE } from '../../src/library/sample-measurements';
import { isUsageGiven } from '../../src/scenario/assumed-usage';
import { decodeLink, encodeLink } from '../../src/scenario/link';
import { readScenario } from '../../src/scenario/read';
import { writeScenario } from '../../src/scenario/write';
import { cpuHpa, deployment } from '../support/manifests';
import { buildScenario, parseScenario } from '../support/run';
import { csv, fitOf, over, wave } from './support';

const cluster = { nodePools: [{ name: 'pool', machineType: 'e2-standard-16', nodes: 2 }] };
const web = [deployment('web', { replicas: 2, cpu: '500m' }), cpuHpa('web', 2, 30, 60)];
const unknown = buildScenario({ cluster }, ...web);

/** Ninety minutes of a run in which a request costs 12 ms. */
function measure(timeline: object[] = []) {
  const load = { points: over(90, wave) };
  const scenario = buildScenario(
    { cluster, timeline, apps: { web: { load, cpuPerRequest: '12ms', idleCpu: '40m' } } },
    ...web,
  );
  const world = startRun(scenario);
  const rows = load.points.map(([time]) => {
    advance(world, scenario.timeline, time);
    const { replicas, traffic } = world.workloads.get('web');
    return { replicas, cpu: traffic.used.cpuMilli / 1000 };
  });
  const table = (metric: 'cpu' | 'replicas') => csv({ web: over(90, (time) => rows[time / 60][metric]) });
  return { load: csv({ web: load.points }), cpu: table('cpu'), replicas: table('replicas') };
}
const steady = measure();

test('a run is fitted and replayed as it was, and its scenario survives a file and a link', () => {
  const { app, scenario } = fitOf(unknown, steady);
  expect([app.perRequest.value, app.idle.value]).toEqual([expect.closeTo(12, 1), expect.closeTo(40, 0)]);
  expect(app.backtest).toMatchObject({ span: [3600, 5400], parting: null });
  expect(app.backtest.replicasMeanError).toBeLessThan(0.3);
  expect(scenario.measured['replicas/web'][0]).toEqual([0, 2]);
  expect(scenario.apps.web.assumed).toEqual({ memory: '64Mi' });
  expect(parseScenario(writeScenario(scenario))).toEqual(scenario);
  expect(decodeLink(`#${encodeLink({ scenario, time: 0 })}`)).toMatchObject({ scenario });
});

test('after a deploy, the scenario has the new cost, and the replay is judged from then on', () => {
  const { app, scenario } = fitOf(unknown, measure([{ at: '40m', app: { name: 'web', cpuPerRequest: '24ms' } }]));
  expect(app.perRequest.value).toBeCloseTo(24, 0);
  expect(toSeconds(scenario.apps.web.fitted.since) / 60).toBeCloseTo(40, -1);
  expect(app.backtest.parting).toBeNull();
});

test('the last third is judged and does not move the fit', () => {
  const cpu = (last: number) => csv({ web: over(90, (time) => (0.2 + 0.01 * wave(time)) * (time >= 3600 ? last : 1)) });
  const fixed = buildScenario({ cluster }, deployment('web', { replicas: 4 }));
  const { app } = fitOf(fixed, { load: steady.load, cpu: cpu(1.05) });
  expect([app.perRequest.value, app.backtest.cpuErrorPercent]).toEqual([expect.closeTo(10), expect.closeTo(4.8, 0)]);
});

test('an app without a measured load uses its measured CPU, which stays assumed', () => {
  const base = buildScenario({ cluster }, ...web, deployment('worker', { replicas: 3, cpu: '1' }), deployment('db'));
  const { scenario, unmeasured } = fitOf(base, {
    load: steady.load,
    cpu: csv({ web: over(90, (time) => 0.012 * wave(time)), worker: over(90, (time) => (time < 2000 ? 1 : 2.5)) }),
  });
  const world = startRun(scenario);
  advance(world, [], 3000);
  expect(world.workloads.get('worker').traffic.used.cpuMilli).toBeCloseTo(2500, 0);
  expect([isUsageGiven(scenario.apps.worker, 'cpu'), unmeasured]).toEqual([false, ['db']]);
});

describe('an imported app that scales on a metric of unknown meaning', () => {
  const metrics = [
    { type: 'Pods', pods: { metric: { name: 'busy_share' }, target: { type: 'AverageValue', averageValue: '500m' } } },
  ];
  const hpa = cpuHpa('web', 2, 60, 50);
  const documents = [
    deployment('web', { replicas: 4, cpu: '500m' }),
    { ...hpa, spec: { ...hpa.spec, metrics } },
    deployment('db'),
  ];
  const { scenario: base } = readScenario(
    documents.map((each, index) => ({ name: `${index}.json`, text: JSON.stringify(each) })),
  );
  const [replicas, cpu] = [csv({ web: over(30, () => 4) }), csv({ web: over(30, () => 1.6) })];

  test.each([
    ['is ten times the assumed one', { web: over(30, () => 700) }],
    ['is not measured', { db: over(30, () => 1) }],
  ])('keeps its measured pods and CPU if its load %s', (_, load) => {
    const { replayed } = fitOf(base, { load: csv(load), cpu, replicas }).app;
    expect([replayed.replicas.at(-1)[1], replayed.cpu.at(-1)[1] / 1000]).toEqual([4, expect.closeTo(1.6, 1)]);
  });
});

test('without replicas, an autoscaled app gets its CPU per request and no idle CPU', () => {
  const { app } = fitOf(unknown, { load: steady.load, cpu: steady.cpu });
  expect(app).toMatchObject({ idle: null, doubt: 'pods-unknown', backtest: { replicasMeanError: null } });
  expect(Math.abs(app.perRequest.value / 12 - 1)).toBeLessThan(0.06);
  expect([app.perRequest.low < 12, app.perRequest.high > 12]).toEqual([true, true]);
});

test.each([
  ['has its own load too', 30, true],
  ['has no load series', 0, false],
])('a called app that %s is offered its load once', (_, own, isMeasured) => {
  const apps = { web: { calls: [{ to: 'api', perRequest: 2 }] } };
  const base = buildScenario({ cluster, apps }, deployment('web', { replicas: 4 }), deployment('api', { replicas: 4 }));
  const offered = (time: number) => 2 * wave(time) + own;
  const { scenario, apps: fits } = fitOf(base, {
    load: csv({ web: over(60, wave), ...(isMeasured && { api: over(60, offered) }) }),
    cpu: csv({ web: over(60, (time) => 0.01 * wave(time)), api: over(60, (time) => 0.1 + 0.004 * offered(time)) }),
  });
  const world = startRun(scenario);
  advance(world, [], 1800);
  expect(fits[1].perRequest.value).toBeCloseTo(4);
  expect(world.workloads.get('api').traffic.offered).toBeCloseTo(offered(1800), 0);
});

test("a pod's usage is shared among its containers within their limits", () => {
  const containers = ['app', 'proxy'].map((name) => ({
    name,
    image: name,
    resources: { limits: { cpu: '2', memory: '256Mi' } },
  }));
  const { scenario } = fitOf(buildScenario({ cluster }, deployment('web', { replicas: 2, pod: { containers } })), {
    load: csv({ web: over(60, wave) }),
    cpu: csv({ web: over(60, (time) => 0.2 + 0.01 * wave(time)) }),
    memory: csv({ web: over(60, () => 800 * 2 ** 20) }),
  });
  expect(scenario.apps.web).toMatchObject({
    idleCpu: '50m',
    memory: '200Mi',
    containers: { proxy: { idleCpu: '50m', memory: '200Mi' } },
  });
});

test('the sample gives the figures that it was made with', () => {
  const { scenario, ...tables } = SAMPLE;
  const [front, api, mailer] = fitOf(parseScenario(scenario), tables).apps;
  const within = ({ low, high }, truth: number) => low <= truth && truth <= high;
  expect([
    within(front.perRequest, 12),
    within(front.idle, 30),
    within(api.perRequest, 5),
    within(api.memory.base, 420),
  ]).toEqual([true, true, true, true]);
  expect(mailer).toMatchObject({ doubt: 'flat-load', perRequest: null, backtest: null });
});

test.each([
  [{ 'replica/web': [[0, 1]] }, /replicas/],
  [
    {
      'replicas/web': [
        ['5m', 1],
        ['1m', 2],
      ],
    },
    /order/,
  ],
])('refuses the measurements %j', (measured, message) => {
  expect(() => buildScenario({ measured }, ...web)).toThrow(message);
});
