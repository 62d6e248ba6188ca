import { describe, expect, test } from 'vitest';
import { removalOutlook } from '../../src/engine/ca-gke/report';
import { isKeptByPool } from '../../src/engine/cloud/pools';
import { inspect } from '../../src/engine/views/inspect';
import { english } from '../../src/text/catalog';
import { explain } from '../../src/text/explain/explain';
import { cpuHpa, deployment, manifest, podTemplate, statefulSet, targetRef } from '../support/manifests';
import { buildScenario, Run } from '../support/run';

const cluster = { systemPods: 'none', nodePools: [{ name: 'main', machineType: 'e2-standard-4', nodes: 2 }] };
const start = (apps, ...manifests) => new Run(buildScenario({ cluster, apps }, ...manifests));

describe('a queue worker under KEDA', () => {
  const triggers = [{ type: 'gcp-pubsub', metadata: { value: '40' } }];
  const scaler = manifest('ScaledObject', 'mail', { scaleTargetRef: targetRef('mail'), cooldownPeriod: 60, triggers });
  const steady = () =>
    start({ mail: { queue: true, load: 5, cpuPerRequest: '10ms' } }, deployment('mail', { replicas: 1 }), scaler);

  test('stays awake while it keeps up with a steady load, and sleeps once that ends', () => {
    const run = steady().to('30m');
    expect(run.changes('replicas/mail').map(({ value }) => value)).toEqual([1]);
    run.act({ load: { app: 'mail', to: 0 } }).to('40m');
    expect(run.value('replicas/mail')).toBe(0);
  });

  test('is not said to lack an autoscaler', () => {
    expect(steady().to('5m').why('workload', 'mail')).not.toContain('no autoscaler');
  });
});

test('a higher maximum is offered only while the load asks for one', () => {
  // 500m against 50% of 100m asks for 10 pods.
  const run = start(
    { web: { load: 50, cpuPerRequest: '10ms' } },
    deployment('web', { replicas: 4 }),
    cpuHpa('web', 1, 4, 50),
  ).to('2m');
  const remedies = () =>
    inspect(run.world, { kind: 'workload', name: 'web' }).findings.flatMap(
      (finding) => explain(finding, english).remedies?.map(({ text }) => text) ?? [],
    );
  expect(remedies()).toContain('Raise the maximum to 10');
  run.act({ load: { app: 'web', to: 5 } }).to('4m');
  expect(remedies()).toEqual(['Shorten the window to 60 s']);
});

test('a StatefulSet on a dead node says why it makes no replacement', () => {
  // With every zone down, Kubernetes would evict nothing.
  const nodePools = [...cluster.nodePools, { name: 'other', zones: ['us-central1-b'], nodes: 1 }];
  const spec = { cluster: { ...cluster, nodePools }, apps: { db: { startOn: ['main'] } } };
  const run = new Run(buildScenario(spec, statefulSet('db', { replicas: 1 })));
  run.act({ loseZone: { zone: 'us-central1-a' } });
  expect(run.to('2m').why('workload', 'db')).toMatch(/db-0 serves nothing.*replaced only after 5 min/s);
  expect(run.to('10m').why('workload', 'db')).toMatch(/db-0 stays Terminating.*makes no replacement/s);
});

test.each([
  { name: 'says when it is next due', spec: {}, time: '10m', says: /no work to do.*next due at 15:00/s },
  { name: 'says that it is at work', spec: {}, time: '16m', says: /1 of 1 pod running.*next due at 30:00/s },
  { name: 'says that it is suspended', spec: { suspend: true }, time: '16m', says: /suspended/ },
  { name: 'says that its day is far off', spec: { schedule: '0 0 29 2 *' }, time: '1m', says: /not due within a week/ },
])('a CronJob $name', ({ spec, time, says }) => {
  const template = podTemplate('report', { pod: { restartPolicy: 'Never' } });
  const job = manifest('CronJob', 'report', { schedule: '*/15 * * * *', jobTemplate: { spec: { template } }, ...spec });
  expect(
    start({ report: { runtime: '5m' } }, job)
      .to(time)
      .why('workload', 'report'),
  ).toMatch(says);
});

test.each([
  { name: 'outlasts its grace period is reported as killed', shutdown: '10m', killed: true },
  { name: 'stops just in time is not reported', shutdown: '30s', killed: false },
])('a pod that $name', ({ shutdown, killed }) => {
  const run = start({ web: { shutdown } }, deployment('web', { replicas: 2 }));
  const feed = run
    .act({ scale: { app: 'web', replicas: 1 } })
    .to('1m')
    .feed();
  expect(feed.includes('was killed after 30 s')).toBe(killed);
});

test('a pool that is changing its machines counts only the new ones as its size', () => {
  const run = start({}).act({ pool: { name: 'main', machineType: 'e2-standard-2', nodes: 3 } });
  expect(run.world.nodes.size).toBe(4);
  expect([...run.world.nodes.values()].filter(isKeptByPool)).toHaveLength(3);
});

test('only the unneeded nodes that the minimum lets go get a countdown', () => {
  const nodePools = [{ name: 'main', nodes: 4, autoscaling: { minNodes: 2, maxNodes: 5 } }];
  const run = new Run(buildScenario({ cluster: { ...cluster, nodePools } })).to('1m');
  const nodes = [...run.world.nodes.values()];
  const withoutCountdown = nodes
    .filter((node) => removalOutlook(run.world, node).dueAt === null)
    .map(({ name }) => name);
  expect(withoutCountdown).toEqual(['main-3', 'main-4']);
  expect(run.why('node', 'main-4')).toContain('keeps at least 2 nodes');
  expect([...run.to('30m').world.nodes.keys()]).toEqual(withoutCountdown);
});
