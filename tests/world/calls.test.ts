import { describe, expect, test } from 'vitest';
import { reportRun } from '../../src/analysis/report';
import { summarize } from '../../src/engine/summary';
import { podGroups, podMetric, presentFigures } from '../../src/engine/traffic/metrics';
import { viewCluster } from '../../src/engine/views/cluster-view';
import { inspect } from '../../src/engine/views/inspect';
import { withAnalysis } from '../../src/text/analysis-catalog';
import { english } from '../../src/text/catalog';
import { describeFinding } from '../../src/text/explain/analysis';
import { explain } from '../../src/text/explain/explain';
import { bottleneck, cluster, scenarioOf, start, values } from '../support/calling-apps';
import { cpuHpa, deployment, manifest, targetRef } from '../support/manifests';
import { buildScenario, Run } from '../support/run';

const firstRemedy = (run, name) =>
  explain(inspect(run.world, { kind: 'workload', name }).findings[0], english).remedies[0];
function findings(scenario) {
  const report = reportRun(scenario, 300);
  return report.findings.map((each) => describeFinding(each, report.figures, withAnalysis(english, 'en'))).join('\n');
}

describe('caps', () => {
  test('a pod serves its concurrency over the time of a request, calls included', () => {
    const web = { pods: 2, load: 500, cpuPerRequest: '10ms', waitPerRequest: '40ms', concurrency: 8 };
    const run = start({ web }, { backends: { db: { latency: '25ms' } } });
    expect(values(run, 'served/web', 'cpuUsed/web')).toEqual([320, 1600]);
    expect(bottleneck(run, 'web')).toMatchObject({ limit: 'concurrency', where: 'self', morePodsHelp: true });
    run.act({ app: { name: 'web', calls: [{ to: 'db', perRequest: 2 }] } });
    expect(values(run, 'served/web', 'load/db', 'latencyMs/db')).toEqual([160, 320, 25]);
    expect(run.value('latencyMs/web')).toBeGreaterThan(2000);
  });

  test('one thread cannot use a second core', () => {
    const run = start({ web: { load: 150, cpuPerRequest: '10ms', maxCpu: 1, options: { cpu: '4' } } }).to(60);
    expect(values(run, 'served/web', 'cpuUsed/web')).toEqual([100, 1000]);
    expect(run.why('workload', 'web')).toMatch(/maxCpu[^]*A larger CPU request or limit changes nothing/);
  });

  test('latency includes the wait, and is lower with more servers that are as busy', () => {
    const latency = (concurrency, load) =>
      start({ web: { load, waitPerRequest: '100ms', concurrency } }).value('latencyMs/web');
    expect(latency(undefined, 10)).toBeCloseTo(100);
    expect(latency(1, 8)).toBeGreaterThan(3 * latency(20, 160));
  });

  test('a worker’s concurrency limits it, and its backlog shows as latency', () => {
    const scenario = scenarioOf(
      { work: { queue: true, load: 30, waitPerRequest: '200ms', concurrency: 4 } },
      { duration: 100 },
    );
    const run = new Run(scenario).to(100);
    expect(values(run, 'served/work', 'backlog/work')).toEqual([20, 1000]);
    expect(viewCluster(run.world).totals.latencyMs).toBeCloseTo(50_200);
    const { figures } = reportRun(scenario, 300);
    expect([figures.worstLatencyMs, figures.apps.work.worstLatencyMs]).toEqual([47_700, 47_700]);
  });
});

test('a worker with a cap may use more CPU than it requests', () => {
  const served = (cap) =>
    start({ work: { queue: true, load: 100, cpuPerRequest: '100ms', ...cap } })
      .to(20)
      .value('served/work');
  expect([{}, { maxCpu: 1 }, { concurrency: 3 }].map((cap) => Math.round(served(cap)))).toEqual([1, 10, 30]);
});

describe('calls', () => {
  const web = { load: 100, calls: [{ to: 'api', perRequest: 2, retries: 2 }] };

  test('load is the app’s own and the calls of its callers, and the cluster counts outside requests', () => {
    const run = start({ web, api: { load: 10, calls: [{ to: 'db', perRequest: 0.5 }] } }, { backends: { db: {} } });
    expect(values(run.to(100), 'load/api', 'load/db', 'servedPercent/db')).toEqual([210, 105, 100]);
    expect(summarize(run.world)).toMatchObject({ requestsOffered: 11_000, requestsFailed: 0 });
  });

  test('an app that answers nothing is offered 1 + retries times its calls', () => {
    const run = start({ web, api: { pods: 0 } }).to(10);
    expect(values(run, 'load/api', 'servedPercent/web')).toEqual([600, 0]);
    expect(viewCluster(run.world).flows).toMatchObject([
      { from: null, to: 'web', rate: 100, failed: 100 },
      { from: 'web', to: 'api', rate: 600, retries: 400, failed: 600 },
    ]);
    run.act({ app: { name: 'web', retries: 1 } }).to(20);
    expect(values(run, 'load/web', 'load/api')).toEqual([200, 1200]);
    expect(summarize(run.world)).toMatchObject({ requestsOffered: 2000, requestsFailed: 2000 });
  });

  test('only the requests that a caller works on make calls', () => {
    const run = start({ web: { ...web, cpuPerRequest: '20ms', maxCpu: 1 }, api: {} });
    expect(values(run, 'served/web', 'load/api')).toEqual([50, 100]);
  });

  test('a call that takes longer than its timeout fails the request, unless it is optional', () => {
    const calls = (optional) => [{ to: 'db', timeout: '1s', optional }];
    const run = start({ web: { load: 10, calls: calls(false) } }, { backends: { db: { latency: '900ms' } } });
    expect(values(run, 'servedPercent/web', 'latencyMs/web')).toEqual([100, 900]);
    run.act({ backend: { name: 'db', latency: '3s' } });
    expect(values(run, 'servedPercent/web', 'latencyMs/web')).toEqual([0, 1000]);
    run.act({ app: { name: 'web', calls: calls(true) } });
    expect(values(run, 'servedPercent/web', 'latencyMs/web')).toEqual([100, 1000]);
  });

  test('pods past a backend’s connections fail their calls, the newest first', () => {
    const holder = { load: 100, calls: [{ to: 'db', connections: 10, perRequest: 3 }] };
    const run = start(
      { web: { ...holder, pods: 6 }, api: { ...holder, pods: 2 } },
      { backends: { db: { maxConnections: 100 } } },
    );
    run.to(10).act({ scale: { app: 'api', replicas: 8 } });
    expect(values(run.to(60), 'servedPercent/web', 'servedPercent/api', 'servedPercent/db')).toEqual([100, 50, 75]);
    expect(viewCluster(run.world).backends).toMatchObject([{ connections: 100, maxConnections: 100 }]);
    expect(run.why('workload', 'api')).toMatch(/they get no connection/);
  });

  test('a call to a queue worker publishes a message, and a message whose call fails stays', () => {
    const apps = { web: { load: 10, calls: [{ to: 'work' }] }, work: { queue: true, calls: [{ to: 'db' }] } };
    const run = start(apps, { backends: { db: { maxConnections: 0 } } }).to(10);
    run.act({ app: { name: 'work', calls: [{ to: 'db', connections: 1 }] } }).to(110);
    expect(values(run, 'servedPercent/web', 'backlog/work')).toEqual([100, 1000]);
  });

  test('the VPA has learned from the calls before 0:00', () => {
    const vpa = manifest('VerticalPodAutoscaler', 'api', {
      targetRef: targetRef('api'),
      updatePolicy: { updateMode: 'Off' },
    });
    const target = (apps) =>
      start(apps, { history: '2d', manifests: [vpa] })
        .to(120)
        .value('vpaCpuTarget/api');
    const api = { cpuPerRequest: '5ms' };
    expect(target({ web, api })).toBe(target({ api: { ...api, load: 200 } }));
  });

  test('callers that wait for pods on a saturated node get what the node can give', () => {
    const nodePools = [{ name: 'main', machineType: 'e2-standard-2', nodes: 1 }];
    const apps = {
      web: { load: 400, concurrency: 50, calls: [{ to: 'api' }] },
      api: { pods: 2, cpuPerRequest: '10ms' },
    };
    const run = start(apps, { cluster: { ...cluster, nodePools } }).to(30);
    for (let time = 30; time < 90; time += 5) {
      expect(run.to(time).value('served/web')).toBeGreaterThan(0.93 * 193);
      expect(run.value('cpuUsed')).toBeLessThanOrEqual(1931);
    }
  });
});

describe('a database that is full', () => {
  const web = { pods: 4, load: 1000, cpuPerRequest: '2ms', concurrency: 20, calls: [{ to: 'db' }] };
  const spec = {
    duration: '10m',
    backends: { db: { maxRps: 600, latency: '10ms' } },
    manifests: [cpuHpa('web', 4, 4, 50)],
  };

  test('fills its callers’ concurrency, whatever their number', () => {
    const run = start({ web }, { backends: spec.backends });
    expect(run.value('served/web') / 600).toBeCloseTo(1, 1);
    run.act({ scale: { app: 'web', replicas: 12 } });
    expect(run.to(60).value('served/web') / 600).toBeCloseTo(1, 2);
    expect(bottleneck(run, 'web')).toMatchObject({
      limit: 'maxRps',
      where: 'backend',
      name: 'db',
      morePodsHelp: false,
    });
  });

  test('is named by Why and the report, which advise no more pods', () => {
    const why = start({ web }, spec).to('5m').why('workload', 'web');
    expect(why).toMatch(/^.*\n?.*web is fine; it waits for db/);
    expect(why).toMatch(/More pods of web cannot help/);
    expect(why).not.toMatch(/Raise the maximum|more pods/);
    const said = findings(scenarioOf({ web }, spec));
    expect(said).toMatch(/db is at its limit of requests per second. More pods of web cannot help/);
    expect(said).not.toMatch(/maximum/);
  });

  test('the maximum that is advised has connections for every pod', () => {
    const busy = { pods: 4, load: 1000, cpuPerRequest: '2ms', calls: [{ to: 'db', connections: 10 }] };
    const why = (maxConnections) =>
      start({ web: busy }, { ...spec, backends: { db: { maxConnections } } })
        .to('2m')
        .why('workload', 'web');
    expect(why(65)).toMatch(/Raise the maximum to 6\b/);
    expect(why(45)).not.toMatch(/Raise the maximum/);
  });
});

test('a retry storm outlasts its cause, until the retries are turned off', () => {
  const apps = {
    web: { load: 70, calls: [{ to: 'api', timeout: '500ms', retries: 2 }] },
    api: { waitPerRequest: '40ms', concurrency: 4 },
  };
  const run = start(apps).to(60);
  expect(values(run, 'servedPercent/web', 'load/api')).toEqual([100, 70]);
  run.act({ load: { app: 'web', to: 150, for: '30s' } }).to('10m');
  expect(values(run, 'load/web', 'servedPercent/web', 'load/api')).toEqual([70, 0, 210]);
  expect(run.why('workload', 'web')).toMatch(/retry storm/);
  run.act(...firstRemedy(run, 'web').changes).to('11m');
  run.act({ app: { name: 'web', calls: apps.web.calls } }).to('12m');
  expect(values(run, 'servedPercent/web', 'load/api')).toEqual([100, 70]);
});

test('the report says when the requests that it counts include retries', () => {
  const lost = (retries) =>
    findings(scenarioOf({ web: { load: 150, waitPerRequest: '10ms', concurrency: 1, retries } }, { duration: 60 }));
  expect(lost(0)).toMatch(/^web lost 3,000 requests (?!.*retry)/);
  expect(lost(2)).toMatch(/Each retry is counted as a request/);
});

describe('sticky connections', () => {
  const web = { pods: 2, load: 300, cpuPerRequest: '10ms', maxCpu: 1, connectionAge: '10m' };
  const rates = (run) => run.pods('web').map(({ meter }) => Math.round(meter.rps));

  test('a new pod’s share rises over the connection age, while the old pods burn', () => {
    const run = start({ web }).to(59);
    run.act({ scale: { app: 'web', replicas: 4 } });
    expect(rates(run.to(60))).toEqual([150, 150, 0, 0]);
    expect(values(run, 'served/web', 'cpuUsed/web')).toEqual([200, 500]);
    expect(bottleneck(run, 'web')).toMatchObject({ limit: 'sticky', morePodsHelp: false });
    expect(rates(run.to(300))).toEqual([120, 120, 30, 30]);
    expect(rates(run.to(660))).toEqual([75, 75, 75, 75]);
    expect(run.to(720).world.workloads.get('web').traffic.individuals.size).toBe(0);
  });

  test('the clients of a lost pod move at once, and a shorter age evens the load sooner', () => {
    const run = start({ web: { ...web, pods: 3 } }).to(59);
    expect(rates(run.act({ killPod: { app: 'web' } }).to(60))).toEqual([150, 150, 0]);
    run.act(...firstRemedy(run.act({ load: { app: 'web', to: 270 } }), 'web').changes);
    expect(rates(run.to(90))).toEqual([90, 90, 90]);
  });
});

describe('metrics', () => {
  test('the requests in flight stay the same when new pods have replaced all others', () => {
    const run = start({ web: { pods: 2, load: 100, waitPerRequest: '200ms', metrics: { busy: 'inFlight' } } });
    run.act({ load: { app: 'web', to: 50 } }, { restart: { app: 'web' } });
    const web = run.world.workloads.get('web');
    for (let time = 15; time <= 180; time += 15) {
      run.to(time);
      const perPod = podGroups(web).filter(({ state }) => state === 'settled');
      for (const { sample } of perPod) expect(podMetric(web, 'busy', sample)).toBeCloseTo(5);
      expect(presentFigures(run.world, web.traffic).inFlight).toBeCloseTo(10);
    }
  });

  const hpa = (type, averageValue) => {
    const source = { metric: { name: 'm' }, target: { type: 'AverageValue', averageValue } };
    const metrics = [{ type, [type.toLowerCase()]: source }];
    return manifest('HorizontalPodAutoscaler', 'web', { scaleTargetRef: targetRef('web'), maxReplicas: 50, metrics });
  };
  const keda = (threshold) => {
    const metadata = { serverAddress: 'http://prometheus', query: 'm', threshold };
    const triggers = [{ type: 'prometheus', name: 'm', metadata }];
    return manifest('ScaledObject', 'web', { scaleTargetRef: { name: 'web' }, minReplicaCount: 1, triggers });
  };
  const scalers = (target) => [hpa('Pods', target), hpa('External', target), keda(target)];

  test.each(scalers('5'))('in flight is the rate times the time, for $kind %#', (scaler) => {
    const run = start(
      { web: { load: 100, waitPerRequest: '400ms', metrics: { m: 'inFlight' } } },
      { manifests: [scaler] },
    );
    expect(run.to('10m').value('replicas/web')).toBe(8);
  });

  test.each(scalers('100'))('values of its own need no load, for $kind %#', (scaler) => {
    const points = [
      [0, 0],
      ['5m', 0],
      ['5m1s', 400],
    ];
    const run = start({ web: { metrics: { m: { points } } } }, { manifests: [scaler] });
    expect(
      run
        .to('4m')
        .act({ app: { name: 'web', idleCpu: '5m' } })
        .value('replicas/web'),
    ).toBe(1);
    expect(run.to('8m').value('replicas/web')).toBe(4);
    run.act({ app: { name: 'web', metrics: { m: { wave: { min: 700, max: 700, period: '1h' } } } } });
    expect(run.to('12m').value('replicas/web')).toBe(7);
  });
});

describe('probes under load', () => {
  const probed = (probes, load, extra) => {
    const resources = { requests: { cpu: '1' }, limits: { cpu: '1' } };
    const containers = [{ name: 'app', image: 'example/app', resources, ...probes }];
    return start({ web: { pods: 3, load, cpuPerRequest: '10ms', options: { pod: { containers } }, ...extra } }).to(
      '5m',
    );
  };
  const restarts = (run) => run.pods('web').reduce((sum, pod) => sum + pod.restarts, 0);

  test.each([{}, { concurrency: 50 }])('an overloaded pod turns unready, so less is served: %o', (extra) => {
    const [plain, run] = [probed({}, 400, extra), probed({ readinessProbe: {} }, 400, extra)];
    expect(summarize(run.world).servedPercent).toBeLessThan(summarize(plain.world).servedPercent - 10);
    expect([Math.min(...run.series('readyPods/web')) < 3, restarts(run)]).toEqual([true, 0]);
    expect(run.feed()).toMatch(/was overloaded, so its readiness probe got no answer within 1 s 3 times/);
    run.act({ load: { app: 'web', to: 50 } });
    expect(values(run.to('7m'), 'readyPods/web', 'servedPercent/web')).toEqual([3, 100]);
  });

  test('a liveness probe restarts it, and one lost pod can bring down the rest', () => {
    const run = probed({ livenessProbe: { initialDelaySeconds: 60 } }, 270, { startup: '45s' });
    expect(restarts(run)).toBe(0);
    run.act({ killPod: { app: 'web' } }).to('15m');
    expect(restarts(run)).toBeGreaterThan(5);
    expect(run.value('servedPercent/web')).toBeLessThan(100);
  });

  test.each([
    [{ tcpSocket: { port: 8080, host: 'hidden' } }, false],
    [{ exec: { command: ['cat', '/tmp/hidden'] } }, false],
    [{ exec: { command: ['/bin/sh', '-c', 'test -f /hidden && pgrep app'] } }, false],
    [{ exec: { command: ['sh', '-c', 'test -f /hidden && curl localhost'] } }, true],
    [{ exec: { command: ['/bin/grpc_health_probe', '-addr=hidden'] } }, true],
    [{ grpc: { port: 8080, service: 'hidden' } }, true],
    [{ httpGet: { port: 8080, path: '/hidden' } }, true],
  ])('only a probe that the app must answer fails: %j', (probe, fails) => {
    const run = probed({ readinessProbe: probe, livenessProbe: probe }, 400);
    expect([Math.min(...run.series('readyPods/web')) < 3, restarts(run) > 0]).toEqual([fails, fails]);
    expect(JSON.stringify(run.scenario)).not.toMatch(/hidden|8080/);
    const { manifests } = run.scenario;
    expect(buildScenario({}, ...manifests).manifests).toEqual(manifests);
  });

  test('a probe that waits longer than any request passes', () => {
    const run = probed({ readinessProbe: { timeoutSeconds: 3 }, livenessProbe: { timeoutSeconds: 3 } }, 900);
    expect([Math.min(...run.series('readyPods/web')), restarts(run)]).toEqual([3, 0]);
  });
});

test('sticky clients are named as the cause even if an even load would just fill the pods', () => {
  const run = start({ web: { pods: 2, load: 410, cpuPerRequest: '10ms', maxCpu: 1, connectionAge: '10m' } });
  run.act({ scale: { app: 'web', replicas: 4 } }).to('1m');
  expect(bottleneck(run, 'web')).toMatchObject({ limit: 'sticky', morePodsHelp: false });
});

test('a model server in a cluster without GPUs is offered a pool that runs it', () => {
  const run = new Run(
    buildScenario({}, deployment('llm', { replicas: 2, memory: '20Gi', limits: { 'nvidia.com/gpu': 1 } })),
  );
  const { text, changes } = firstRemedy(run.to('1m'), 'llm');
  expect(text).toContain('g2-standard-8');
  expect(
    run
      .act(...changes)
      .to('8m')
      .value('readyPods/llm'),
  ).toBe(2);
});

test('a storm at a backend is over once nothing has called it', () => {
  const calls = [{ to: 'db', timeout: '500ms', retries: 2 }];
  const run = start({ web: { load: 60, calls } }, { backends: { db: { maxRps: 100, latency: '40ms' } } });
  run.act({ load: { app: 'web', to: 180, for: 10 } }).to('1m');
  expect(run.value('servedPercent/web')).toBe(0);
  run.act({ app: { name: 'web', calls: [] } }).to('2m');
  expect(run.act({ app: { name: 'web', calls } }).value('servedPercent/web')).toBeGreaterThan(99);
});
