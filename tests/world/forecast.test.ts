import { describe, expect, it } from 'vitest';
import type { Subject } from '../../src/engine/history/decision';
import type { Forecast } from '../../src/engine/views/forecast';
import { inspect } from '../../src/engine/views/inspect';
import { pool, start } from '../node-autoscalers/support';
import { cpuHpa, deployment, manifest, targetRef } from '../support/manifests';
import { libraryScenario, Run } from '../support/run';

const CLUSTER = { kind: 'cluster', name: '' } as const;
const WEB = { kind: 'workload', name: 'web' } as const;

const forecastOf = (run: Run, subject: Subject, event: Forecast['event']) =>
  inspect(run.world, subject).forecasts.find((forecast) => forecast.event === event);

const lengthsOf = (forecast?: Forecast) => forecast?.phases.map(({ name, from, until }) => [name, until - from]);

/** Runs until it has happened. At every second before that, the forecast must name that moment. */
function expectForetold(run: Run, subject: Subject, event: Forecast['event'], hasHappened: () => boolean): void {
  const foretold = new Set<number | undefined>();
  const limit = run.world.time + 3600;
  while (!hasHappened() && run.world.time < limit) {
    const forecast = forecastOf(run, subject, event);
    foretold.add(forecast?.at);
    expect(forecast?.phases.at(-1)?.until).toBe(forecast?.at);
    run.to(run.world.time + 1);
  }
  expect([...foretold]).toEqual([run.world.time]);
}

const allReady = (run: Run) => () => run.pods('web').every(({ ready }) => ready);
const web = (replicas: number, more?: object) => deployment('web', { replicas, cpu: '2', ...more });
const slowStart = { apps: { web: { startup: '20s' } } };

describe('pods', () => {
  it('wait for the scan, the node and their own start', () => {
    const run = start({ nodePools: [pool('main', 1, 1, 5)] }, [web(1)], slowStart);
    run.to(23).act({ scale: { app: 'web', replicas: 4 } });
    expect(forecastOf(run, WEB, 'podsReady')).toBeUndefined();
    expectForetold(run, WEB, 'caScan', () => run.world.nodes.size > 1);
    const { nodeBootSeconds, imagePullSeconds } = run.world.rules;
    const phases = [
      ['caScan', 7],
      ['nodeBoot', nodeBootSeconds],
      ['podStart', imagePullSeconds + 20],
    ];
    expect(lengthsOf(forecastOf(run, CLUSTER, 'podsReady'))).toEqual(phases);
    expect(forecastOf(run, CLUSTER, 'podsReady')?.count).toBe(3);
    const at = forecastOf(run, WEB, 'podsReady')?.at;
    run.to(35 + nodeBootSeconds);
    expect(lengthsOf(forecastOf(run, WEB, 'podsReady'))).toEqual(phases);
    expectForetold(run, WEB, 'podsReady', allReady(run));
    expect(run.world.time).toBe(at);
  });

  it('wait for a new pool too', () => {
    const cluster = {
      nodePools: [pool('main', 1, 1, 1)],
      autoProvisioning: true,
      resourceLimits: { cpu: 64, memory: '512Gi' },
    };
    const run = start(cluster, [web(0, { cpu: '6' })], slowStart);
    run.to(5).act({ scale: { app: 'web', replicas: 1 } });
    run.to(10);
    const names = forecastOf(run, WEB, 'podsReady')?.phases.map(({ name }) => name);
    expect(names).toEqual(['caScan', 'poolCreation', 'nodeBoot', 'podStart']);
    expectForetold(run, WEB, 'podsReady', allReady(run));
  });

  it('only start, with their readiness probe, where there is room', () => {
    const containers = [
      { name: 'app', image: 'a', readinessProbe: { tcpSocket: { port: 80 }, initialDelaySeconds: 47 } },
    ];
    const run = start({ nodePools: [pool('main', 1, 1, 1)] }, [web(1, { pod: { containers } })], slowStart);
    run.to(12).act({ scale: { app: 'web', replicas: 2 } });
    expect(forecastOf(run, WEB, 'podsReady')?.phases).toMatchObject([{ name: 'podStart', from: 12 }]);
    expectForetold(run, WEB, 'podsReady', allReady(run));
  });

  it.each([
    ['the pool is full', 1, []],
    ['the cloud will refuse the node', 5, [{ stockout: {} }]],
  ])('are promised nothing when %s', (_, maxNodes, faults) => {
    const run = start({ nodePools: [pool('main', 1, 1, maxNodes)] }, [web(1)]);
    run.act(...faults, { scale: { app: 'web', replicas: 2 } });
    for (let time = 1; time < 120; time++) {
      const events = inspect(run.to(time).world, CLUSTER).forecasts.map(({ event }) => event);
      expect(events).toEqual(['caScan']);
    }
  });

  it('restart after their back-off', () => {
    const run = start({ nodePools: [pool('main', 1, 1, 1)] }, [web(1, { limits: { memory: '128Mi' } })]);
    run.act({ app: { name: 'web', memory: '1Gi' } });
    const [pod] = run.pods('web');
    while (pod!.restarts < 3) run.to(run.world.time + 1);
    const { restarts } = pod!;
    const hasStarted = () => pod!.runningSince !== null || pod!.restarts > restarts;
    expectForetold(run, { kind: 'pod', name: pod!.name }, 'restart', hasStarted);
  });
});

describe('a node', () => {
  it('is ready when its boot ends, and goes when it has been unneeded long enough', () => {
    const run = start({ nodePools: [pool('main', 1, 1, 5)] }, [web(1)]);
    run.act({ scale: { app: 'web', replicas: 2 } }).to(10);
    const node = [...run.world.nodes.values()].at(-1)!;
    const subject = { kind: 'node', name: node.name } as const;
    expectForetold(run, subject, 'nodesReady', () => node.state === 'ready');
    run
      .to(203)
      .act({ scale: { app: 'web', replicas: 1 } })
      .to(260);
    expect(lengthsOf(forecastOf(run, subject, 'nodeRemoval'))?.[0]).toEqual(['unneeded', 600]);
    expectForetold(run, subject, 'nodeRemoval', () => run.world.ca.memory.deletions.has(node));
  });
});

describe('an HPA', () => {
  const apps = { web: { load: 100, cpuPerRequest: '10ms', noise: 0 } };
  const started = (maxReplicas: number) =>
    start({ nodePools: [pool('main', 3, 3, 3)] }, [web(4, { cpu: '500m' }), cpuHpa('web', 1, maxReplicas, 50)], {
      apps,
    });

  it('syncs when it says', () => {
    const run = started(20).to(31);
    const lastSync = () => run.world.hpa.byApp.get('web')?.[0]?.last?.time;
    const before = lastSync();
    expectForetold(run, WEB, 'hpaSync', () => lastSync() !== before);
  });

  // At the maximum, the window holds several proposals above the count, and all must expire.
  it.each([20, 5])('removes pods when its window ends, with a maximum of %i', (maxReplicas) => {
    const run = started(maxReplicas);
    run.act({ load: { app: 'web', to: 240 } }).to('4m');
    run.act({ load: { app: 'web', to: 20, over: '1m' } }).to('6m');
    const replicas = () => run.world.workloads.get('web')!.replicas;
    const before = replicas();
    expectForetold(run, WEB, 'scaleDown', () => replicas() < before);
  });

  it('adds pods when a scale-up window ends', () => {
    const run = started(20);
    const patch = { spec: { behavior: { scaleUp: { stabilizationWindowSeconds: 200 } } } };
    run.act({ patch: { kind: 'HorizontalPodAutoscaler', name: 'web', patch } }).to('1m');
    run.act({ load: { app: 'web', to: 190 } }).to('3m');
    expectForetold(run, WEB, 'scaleUp', () => run.world.workloads.get('web')!.replicas > 4);
  });
});

describe('a VPA', () => {
  it('evicts at the pass that it names', () => {
    const vpa = manifest('VerticalPodAutoscaler', 'web', {
      targetRef: targetRef('web'),
      updatePolicy: { updateMode: 'Off' },
    });
    const apps = { web: { load: 20, cpuPerRequest: '10ms' } };
    const run = start({ nodePools: [pool('main', 3, 3, 3)] }, [web(2), vpa], { apps, history: '2d' }).to(70);
    expect(forecastOf(run, WEB, 'vpaPass')?.at).toBe(120);
    const patch = { spec: { updatePolicy: { updateMode: 'Recreate' } } };
    run.act({ patch: { kind: 'VerticalPodAutoscaler', name: 'web', patch } });
    expectForetold(run, WEB, 'vpaUpdate', () => run.world.workloads.get('web')!.evictions > 0);
  });
});

it.each(['flash-sale', 'auto-provisioning', 'zone-outage'])('has a running phase at every moment of %s', (name) => {
  const run = new Run(libraryScenario(`examples/${name}`));
  for (let time = 1; time < 1500; time += 7) {
    const apps = [...run.to(time).world.workloads.keys()].map((app) => ({ kind: 'workload', name: app }) as const);
    for (const { phases } of [CLUSTER, ...apps].flatMap((subject) => inspect(run.world, subject).forecasts)) {
      expect(phases.filter(({ from, until }) => from <= time && time < until)).toHaveLength(1);
    }
  }
});
