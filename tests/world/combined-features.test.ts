import { expect, test } from 'vitest';
import { reportRun } from '../../src/analysis/report';
import { inspect } from '../../src/engine/views/inspect';
import { deployment, manifest, statefulSet } from '../support/manifests';
import { buildScenario, Run } from '../support/run';
import { withDisk } from '../support/storage';

const cluster = { systemPods: 'none', nodePools: [{ name: 'main', machineType: 'e2-standard-8', nodes: 1 }] };

test("a StatefulSet's order is not blamed on the HPA, nor a total's average on unready pods", () => {
  const apps = { db: { load: 50, cpuPerRequest: '1ms', startup: '1m', queue: true } };
  const scaler = manifest('ScaledObject', 'db', {
    scaleTargetRef: { kind: 'StatefulSet', name: 'db' },
    minReplicaCount: 1,
    triggers: [{ type: 'rabbitmq', metadata: { mode: 'MessageRate', value: '50' } }],
  });
  const timeline = [{ at: '1m', load: { app: 'db', to: 200 } }];
  const run = new Run(buildScenario({ cluster, apps, timeline }, statefulSet('db', { replicas: 1 }), scaler)).to('2m');
  expect(run.why('workload', 'db')).toContain('shared among only the 2 created so far');
  const { phases } = run.to('10m').world.history.decisions.find(({ reason }) => reason === 'CapacityArrived').evidence;
  // The last of three pods is created once two have started, each in a minute.
  expect(Object.fromEntries(phases.map(({ phase, seconds }) => [phase, seconds]))).toMatchObject({
    hpa: 0,
    podCreation: 120,
    podStart: 60,
  });
});

test('a node that the CA drains stays for as long as a preStop hook sleeps', () => {
  const nodePools = [{ name: 'main', nodes: 2, autoscaling: { minNodes: 1, maxNodes: 2 } }];
  const web = deployment('web', { replicas: 2, pod: { terminationGracePeriodSeconds: 600 } });
  web.spec.template.spec.containers[0].lifecycle = { preStop: { sleep: { seconds: 300 } } };
  const apps = { web: { startOn: ['main-1', 'main-2'] } };
  const run = new Run(buildScenario({ cluster: { ...cluster, nodePools }, apps }, web));
  expect(['15m', '17m'].map((time) => run.to(time).world.nodes.size)).toEqual([2, 1]);
});

test('the report names a probe that keeps killing, even while older pods serve', () => {
  const web = deployment('web', { replicas: 1 });
  web.spec.template.spec.containers[0].startupProbe = { periodSeconds: 10, failureThreshold: 4 };
  const apps = { web: { load: 10, cpuPerRequest: '1ms', startup: '90s' } };
  const timeline = [{ at: '1m', scale: { app: 'web', replicas: 2 } }];
  const { findings } = reportRun(buildScenario({ cluster, apps, timeline, duration: '130s' }, web), 500);
  expect(findings[0]).toEqual({ kind: 'probeKills', app: 'web', amount: 2, time: 90 });
});

test('the report names the backlog of a worker that has fallen behind', () => {
  const backlogAt = (load: number) => {
    const web = deployment('web', { replicas: 1 });
    web.spec.template.spec.containers[0].resources = { limits: { cpu: '500m' } };
    const apps = { web: { load, cpuPerRequest: '10ms', idleCpu: 0, queue: true } };
    const { findings } = reportRun(buildScenario({ cluster, apps, duration: '10m' }, web), 500);
    return findings.find(({ kind }) => kind === 'backlog')?.amount;
  };
  // A pod handles 50 a second.
  expect([backlogAt(40), backlogAt(80)]).toEqual([undefined, 30 * 600]);
});

test('a StatefulSet is allowed wherever one of its pods is, each in the zone of its disk', () => {
  const nodePools = ['a', 'b', 'c'].map((name) => ({ name, zones: [`us-central1-${name}`], nodes: 1 }));
  const db = statefulSet('db', { replicas: 2, spec: withDisk() });
  const { world } = new Run(buildScenario({ cluster: { nodePools }, apps: { db: { startOn: ['a', 'b'] } } }, db));
  expect(inspect(world, { kind: 'workload', name: 'db' }).allowedNodes).toEqual(['a-1', 'b-1']);
  expect(inspect(world, { kind: 'pod', name: 'db-1' }).allowedNodes).toEqual(['b-1']);
});
