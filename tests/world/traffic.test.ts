import { describe, expect, test } from 'vitest';
import { summarize } from '../../src/engine/summary';
import { defaultAppSpec } from '../../src/scenario/default-app';
import { cpuHpa, deployment } from '../support/manifests';
import { buildScenario, Run } from '../support/run';

const cluster = { systemPods: 'none', nodePools: [{ name: 'main', machineType: 'e2-standard-2', nodes: 1 }] };
const start = (apps, ...manifests) => new Run(buildScenario({ cluster, apps }, ...manifests));

describe('CPU', () => {
  test('a pod wants its idle CPU and its share of the load', () => {
    const run = start(
      { web: { load: 100, cpuPerRequest: '10ms', idleCpu: '10m' } },
      deployment('web', { replicas: 4 }),
    );
    expect([run.value('cpuUsed/web'), run.value('servedPercent/web')]).toEqual([260, 100]);
  });

  test('past its limit, requests queue for the timeout and then fail', () => {
    const run = start({ web: { load: 100, cpuPerRequest: '10ms' } }, deployment('web', { limits: { cpu: '400m' } })).to(
      100,
    );
    expect([run.value('cpuUsed/web'), run.value('served/web'), run.value('servedPercent/web')]).toEqual([400, 40, 40]);
    expect(run.value('latencyMs/web')).toBeGreaterThan(2000);
    // 60 too many for 100 s, less the 2 s × 40 that are still waiting.
    expect(summarize(run.world)).toMatchObject({ requestsOffered: 10_000, requestsFailed: 5920 });
    expect(run.why('workload', 'web')).toMatch(/only 40 of 100 rps, because its pods are at their CPU limit/);
  });

  test('a saturated node divides CPU by requests, after the modest have had theirs', () => {
    const apps = { a: { idleCpu: '5' }, b: { idleCpu: '5' }, modest: { idleCpu: '130m' } };
    const run = start(
      apps,
      deployment('a', { cpu: '600m' }),
      deployment('b', { cpu: '300m' }),
      deployment('modest', { cpu: '500m' }),
    );
    // 1930m allocatable, less 130m, split 2 to 1.
    expect(['a', 'b', 'modest'].map((app) => Math.round(run.value(`cpuUsed/${app}`)))).toEqual([1200, 600, 130]);
    run.to('1m').act({ app: { name: 'a', idleCpu: '100m' } });
    expect(Math.round(run.value('cpuUsed/b'))).toBe(1700);
  });

  test('a new pod burns its start-up CPU for the warm-up only', () => {
    const apps = { web: { startupCpu: '700m', idleCpu: '10m', startup: '5s', warmup: '60s' } };
    const run = start(apps, deployment('web'));
    expect(run.value('cpuUsed/web')).toBe(10);
    run.act({ killPod: { app: 'web' } });
    expect([run.to(59).value('cpuUsed/web'), run.to(60).value('cpuUsed/web')]).toEqual([710, 10]);
  });

  test('the HPA sees a rise only after a scrape, as an average over the window', () => {
    const run = start(
      { web: { load: 10, cpuPerRequest: '10ms' } },
      deployment('web', { cpu: '1' }),
      cpuHpa('web', 1, 1, 50),
    );
    run.to(35).act({ load: { app: 'web', to: 100 } });
    // 5 s at 100m and 10 s at 1000m.
    expect([44, 45, 60].map((time) => run.to(time).value('hpaMetric/web'))).toEqual([10, 70, 100]);
  });
});

describe('load', () => {
  test.each([
    { name: 'a ramp', change: { to: 200, over: '100s' }, expected: { 0: 100, 50: 150, 100: 200, 500: 200 } },
    { name: 'a spike', change: { to: 300, over: '10s', for: '1m' }, expected: { 5: 200, 70: 300, 75: 200, 80: 100 } },
    {
      name: 'a wave',
      change: { to: { wave: { min: 0, max: 80, period: '2m' } } },
      expected: { 0: 0, 30: 40, 60: 80, 120: 0 },
    },
    {
      name: 'a daily cycle',
      change: { to: { daily: { min: 10, max: 30 } } },
      expected: { 7200: 10, 28_800: 20, 50_400: 30 },
    },
    {
      name: 'points',
      change: {
        to: {
          points: [
            [0, 10],
            ['1m', 70],
          ],
        },
      },
      expected: { 30: 40, 60: 70, 90: 70 },
    },
    {
      name: 'repeating points',
      change: {
        to: {
          points: [
            [0, 10],
            ['1m', 70],
          ],
          repeat: true,
        },
      },
      expected: { 30: 40, 90: 40 },
    },
  ])('follows $name', ({ change, expected }) => {
    const run = start({ web: { load: 100 } }, deployment('web')).act({ load: { app: 'web', ...change } });
    for (const [time, rate] of Object.entries(expected))
      expect(run.to(Number(time)).value('load/web')).toBeCloseTo(rate, 9);
  });

  test('noise stays within its share, and depends on the seed but not on the settings', () => {
    const loadOf = (seed, replicas) =>
      new Run(
        buildScenario({ seed, cluster, apps: { web: { load: 100, noise: '5%' } } }, deployment('web', { replicas })),
      )
        .to('10m')
        .series('load/web');
    expect(Math.min(...loadOf(1, 1))).toBeGreaterThanOrEqual(95);
    expect(Math.max(...loadOf(1, 1))).toBeLessThanOrEqual(105);
    expect(loadOf(1, 3)).toEqual(loadOf(1, 1));
    expect(loadOf(2, 1)).not.toEqual(loadOf(1, 1));
  });

  test('a queue worker keeps a backlog and works it off', () => {
    const run = start({ work: { queue: true, load: 15, cpuPerRequest: '100ms' } }, deployment('work', { cpu: '1' }));
    expect(run.to(100).value('backlog/work')).toBeCloseTo(500);
    run.act({ load: { app: 'work', to: 5 } });
    expect(run.to(150).value('backlog/work')).toBeCloseTo(250);
    expect([run.to(210).value('backlog/work'), summarize(run.world).requestsFailed]).toEqual([0, 0]);
  });
});

describe('memory', () => {
  test('passing the limit is an OOM kill, with an immediate restart and then a back-off that doubles up to five minutes', () => {
    const run = start({ web: { memory: '300Mi' } }, deployment('web', { limits: { memory: '256Mi' } })).to('20m');
    const kills = run.world.history.events.filter(({ reason }) => reason === 'OOMKilled').map(({ time }) => time);
    expect(kills).toEqual([0, 1, 11, 31, 71, 151, 311, 611, 911]);
  });

  test('a leak counts from when it began, and starts over with the container', () => {
    const run = start({ web: { memory: '100Mi' } }, deployment('web', { limits: { memory: '200Mi' } }));
    run.to('1h').act({ app: { name: 'web', leak: '10Mi' } });
    expect(run.to('65m').value('memoryUsed/web')).toBeCloseTo(150);
    expect([run.to('70m').value('oomKills/web'), run.to('70m5s').value('oomKills/web')]).toEqual([0, 1]);
    expect(run.to('71m10s').value('memoryUsed/web')).toBeCloseTo(100 + (10 * 64) / 60);
  });

  test('leaked memory stays when the leak slows or stops, until the container restarts', () => {
    const run = start({ web: { memory: '100Mi', leak: '10Mi' } }, deployment('web'));
    run.to('5m').act({ app: { name: 'web', leak: '2Mi' } });
    run.to('10m').act({ app: { name: 'web', leak: null } });
    expect(run.to('1h').value('memoryUsed/web')).toBeCloseTo(160);
    expect(
      run
        .act({ restart: { app: 'web' } })
        .to('65m')
        .value('memoryUsed/web'),
    ).toBeCloseTo(100);
  });

  test('a workload inherits nothing from a removed one, unless it is that one as it first was', () => {
    const run = start({ web: { memory: '100Mi' } }, deployment('web'));
    const [web] = run.scenario.manifests;
    const remove = { delete: { kind: 'Deployment', name: 'web' } };
    run.act({ app: { name: 'web', leak: '10Mi', queue: true } }, remove, { apply: web });
    expect(run.world.appSpecs.get('web')).toEqual({ memory: '100Mi' });
    const other = structuredClone(web);
    other.spec.template.spec.containers[0].image = 'other';
    run.act({ app: { name: 'web', leak: '10Mi', queue: true } }, remove, { apply: other });
    expect(run.world.appSpecs.get('web')).toEqual(defaultAppSpec(other));
  });

  test('a full node evicts the pod above its request, not the larger one within it', () => {
    const apps = { honest: { memory: '4Gi' }, greedy: { memory: '1Gi' } };
    const run = start(apps, deployment('honest', { memory: '4Gi' }), deployment('greedy', { memory: '128Mi' }));
    run.to('1m').act({ app: { name: 'greedy', memory: '3Gi' } });
    expect([run.value('evictions/honest'), run.value('evictions/greedy')]).toEqual([0, 1]);
  });
});

test('the time until capacity arrived adds up from its parts', () => {
  const nodePools = [
    { name: 'main', machineType: 'e2-standard-2', nodes: 1, autoscaling: { minNodes: 1, maxNodes: 3 } },
  ];
  const apps = { web: { load: 50, cpuPerRequest: '10ms', startup: '20s' } };
  const run = new Run(
    buildScenario(
      { cluster: { ...cluster, nodePools }, apps },
      deployment('web', { cpu: '1' }),
      cpuHpa('web', 1, 2, 50),
    ),
  );
  run
    .to('1m')
    .act({ load: { app: 'web', to: 100 } })
    .to('10m');
  const { phases } = run.world.history.decisions.find(({ reason }) => reason === 'CapacityArrived').evidence;
  // Scraped and scaled at 1:15, seen by the scan at 1:20, booted 90 s later, then 10 s to pull and 20 s to start.
  expect(Object.fromEntries(phases.map(({ phase, seconds }) => [phase, seconds]))).toEqual({
    metrics: 15,
    hpa: 0,
    ca: 5,
    poolCreation: 0,
    nodeBoot: 90,
    podStart: 30,
  });
});

test('pods that are added by hand are not timed as an answer to the load', () => {
  const run = start({ web: { load: 10 } }, deployment('web')).act({ load: { app: 'web', to: 100 } });
  run.to('1m').act({ scale: { app: 'web', replicas: 2 } });
  expect(run.to('10m').feed()).not.toMatch(/CapacityArrived/);
});
