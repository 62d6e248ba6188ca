import { describe, expect, test } from 'vitest';
import { viewCluster } from '../../src/engine/views/cluster-view';
import { inspect } from '../../src/engine/views/inspect';
import { patchPodSpec } from '../../src/scenario/pod-patch';
import { applyRemedy, pool, start, whyPending } from '../node-autoscalers/support';
import { hpa, resourceMetric, utilization, webScenario } from '../pod-autoscalers/support';
import { deployment, manifest, podTemplate, statefulSet } from '../support/manifests';
import { Run } from '../support/run';

const TEAM = { key: 'team', value: 'x', effect: 'NoSchedule' };
const TIER = { key: 'tier', value: 'y', effect: 'NoSchedule' };
const WEB = { kind: 'workload', name: 'web' } as const;
const fixed = (name: string, nodes: number, more?: object) => ({ name, machineType: 'e2-standard-4', nodes, ...more });
const states = (run: Run) => run.pods('web').map(({ ready }) => ready);

describe('a StatefulSet that has lost its toleration', () => {
  const edit = (tolerations) => patchPodSpec({ kind: 'StatefulSet', app: 'web' }, { tolerations });
  const broken = () =>
    start({ nodePools: [fixed('main', 2, { taints: [TEAM] })] }, [
      statefulSet('web', { replicas: 2, pod: { tolerations: [TEAM] } }),
    ])
      .act(edit(null))
      .to('2m');

  test('runs again after one press, with the toleration once', () => {
    const run = applyRemedy(broken(), WEB, /tolerate.*Delete web-1 too/).to('5m');
    expect(states(run)).toEqual([true, true]);
    expect(run.world.workloads.get('web').manifest.spec.template.spec.tolerations).toHaveLength(1);
  });

  test('is advised to delete the pod, and not to add the toleration, once that is back', () => {
    const run = broken()
      .act(edit([TEAM]))
      .to('3m');
    expect(run.why('workload', 'web')).toMatch(/^\[FailedScheduling\].*earlier version/);
    expect(run.why('workload', 'web')).not.toMatch(/Let web tolerate|Give web/);
    expect(states(applyRemedy(run, WEB, /Delete the Pending pods/).to('5m'))).toEqual([true, true]);
  });
});

test.each([deployment, statefulSet])('a lower CPU request gets all three pods running (%#)', (workload) => {
  const run = start({ nodePools: [fixed('main', 1)] }, [workload('web', { replicas: 3, cpu: '1500m' })]).to('1m');
  expect(states(applyRemedy(run, WEB, /Lower the CPU request/).to('10m'))).toEqual([true, true, true]);
});

describe('a pool with two taints', () => {
  const tainted = () =>
    start({ nodePools: [pool('main', 0, 0, 3, { taints: [TEAM, TIER] })] }, [deployment('web', { replicas: 2 })]);

  test('takes one press', () => {
    expect(states(applyRemedy(tainted().to('1m'), WEB, /toleration/).to('6m'))).toEqual([true, true]);
  });

  test.each([
    ['1', false],
    ['3', true],
  ])('is made to grow only if its nodes have no room for pods of %s CPU', (cpu, grows) => {
    const web = deployment('web', { replicas: 3, cpu });
    const run = start({ nodePools: [fixed('main', 2, { taints: [TEAM, TIER] })] }, [web]).to('1m');
    expect(run.why('workload', 'web').includes('Turn on autoscaling')).toBe(grows);
    expect(states(applyRemedy(run, WEB, /Give web a toleration/).to('6m'))).toEqual([true, true, true]);
  });

  test('is explained by the newest version of the pod', () => {
    const run = tainted()
      .act(patchPodSpec({ kind: 'Deployment', app: 'web' }, { tolerations: [TEAM] }))
      .to('1m');
    expect(run.why('workload', 'web')).toContain('Give web a toleration for tier=y:NoSchedule.');
    expect(run.why('workload', 'web')).not.toContain('team=x');
  });
});

test('a pool at its maximum under a full cluster limit has both raised in one press', () => {
  const cluster = { nodePools: [pool('main', 1, 1, 1)], resourceLimits: { cpu: 4 } };
  const run = start(cluster, [deployment('web', { replicas: 2, cpu: '3' })]).to('1m');
  applyRemedy(run, WEB, /maximum of main to 2.*limit to 8 vCPU/);
  expect(run.why('workload', 'web')).not.toContain('at its maximum');
  expect(states(run.to('6m'))).toEqual([true, true]);
});

test.each([
  { concurrencyPolicy: 'Allow', says: 'applies from its next run' },
  { concurrencyPolicy: 'Forbid', says: 'delete its unfinished Job' },
])('a fix for a CronJob under $concurrencyPolicy says when it takes effect', ({ concurrencyPolicy, says }) => {
  const jobTemplate = { spec: { template: podTemplate('web', { pod: { restartPolicy: 'Never' } }) } };
  const cron = manifest('CronJob', 'web', { schedule: '*/5 * * * *', concurrencyPolicy, jobTemplate });
  expect(whyPending(start({ nodePools: [fixed('main', 1, { taints: [TEAM] })] }, [cron]).to('6m'), 'web')).toContain(
    says,
  );
});

describe('an HPA at its maximum', () => {
  const atMaximum = (web: object, metric: object) =>
    new Run(
      webScenario(
        { web },
        deployment('web', { replicas: 2, cpu: '200m', memory: '600Mi' }),
        hpa([metric], { minReplicas: 2, maxReplicas: 8 }),
      ),
    ).to('5m');
  const cpu = resourceMetric('cpu', utilization(50));
  const total = { type: 'External', external: { metric: { name: 'rps' }, target: { type: 'Value', value: '2' } } };

  test.each([
    {
      name: 'base memory',
      web: { load: 5, memory: '900Mi' },
      metric: resourceMetric('memory', utilization(75)),
      floor: '150%',
    },
    { name: 'idle CPU', web: { load: 5, idleCpu: '150m' }, metric: cpu, floor: '75%' },
    { name: 'a total', web: { load: 5 }, metric: total, floor: '5' },
  ])('is not advised to raise it for $name', ({ web, metric, floor }) => {
    const run = atMaximum(web, metric);
    expect(run.why('workload', 'web')).toMatch(
      new RegExp(`More replicas cannot lower \\w+ below ${floor}.*Stop scaling on`),
    );
    expect(run.why('workload', 'web') + run.feed()).not.toContain('Raise the maximum');
  });

  test('comes down again with the larger request that it is offered', () => {
    const run = atMaximum({ load: 5, memory: '900Mi' }, resourceMetric('memory', utilization(75)));
    expect(
      applyRemedy(run, WEB, /Raise the memory request/)
        .to('40m')
        .value('replicas/web'),
    ).toBe(4);
  });

  test.each([
    [undefined, false],
    [{ maxNodes: 3 }, true],
  ])('is offered a larger request only if all its pods would find room (%j)', (autoscaling, isOffered) => {
    const cluster = { nodePools: [fixed('main', 1, { autoscaling })] };
    const manifests = [deployment('web', { replicas: 4, cpu: '200m' }), hpa([cpu], { maxReplicas: 4 })];
    const run = new Run(webScenario({ web: { load: 200, idleCpu: '150m' }, cluster }, ...manifests)).to('5m');
    expect(run.why('workload', 'web').includes('Raise the CPU request')).toBe(isOffered);
  });

  test('is offered a maximum that allows for the idle CPU of each new pod', () => {
    // 1200m of work on top of 60m each is within 10% of 100m each from 24 pods on. The HPA's own formula says 17.
    const run = applyRemedy(atMaximum({ load: 120, idleCpu: '60m' }, cpu), WEB, /Raise the maximum to 24/).to('20m');
    expect(run.why('workload', 'web')).not.toContain('Raise the maximum');
  });
});

describe('a Pending pod that asks for a label', () => {
  const waiting = (...pools: object[]) =>
    start({ nodePools: [fixed('main', 1), ...pools] }, [
      deployment('web', { replicas: 2, cpu: '3', pod: { nodeSelector: { team: 'x' } } }),
    ]).to('1m');
  const labels = { team: 'x' };

  test('does not wait for a booting node without it', () => {
    const run = waiting()
      .act({ pool: { name: 'main', nodes: 2 } })
      .to('80s');
    expect(viewCluster(run.world).awaited).toEqual({ pods: 0, nodes: 0 });
    expect(whyPending(run, 'web')).toContain('Give a pool the labels');
  });

  test('waits for a new pool of fixed size that has it, and labels are not blamed', () => {
    const run = waiting()
      .act({ pool: fixed('team', 2, { labels }) })
      .to('80s');
    expect(viewCluster(run.world).awaited).toEqual({ pods: 2, nodes: 2 });
    expect(run.why('workload', 'web')).toMatch(
      /^[^\n]*Pending until a new node of team is Ready.*waiting for 2 new nodes in team/s,
    );
    expect(run.why('workload', 'web')).not.toMatch(/To change it|no node is added/);
    expect(run.feed()).not.toContain('Pool team');
  });

  test('is the one asked about if the booting node has room only for another', () => {
    const run = waiting()
      .act({ pool: fixed('team', 1, { labels }) })
      .to('80s');
    const { awaited, podToExplain } = viewCluster(run.world);
    expect(awaited).toEqual({ pods: 1, nodes: 1 });
    expect(run.why('pod', podToExplain)).toMatch(
      /1 pod of web stays Pending.*Pool team: it has a fixed size.*One more node in team/s,
    );
  });

  test.each([
    { name: 'is tainted', more: { taints: [TEAM] }, says: 'the taint team=x' },
    { name: 'is too small', more: { machineType: 'e2-standard-2' }, says: 'too small' },
  ])('blames the pool that has the label and $name', ({ more, says }) => {
    const run = waiting(pool('other', 0, 0, 3, { taints: [TIER] }), pool('team', 0, 0, 3, { labels, ...more }));
    expect(whyPending(run, 'web')).toContain(`no node is added. Pool team: a new node would not help: ${says}`);
  });
});

test('a lost zone is not worded as a stockout', () => {
  const zones = ['us-central1-a', 'us-central1-b'];
  const nodePools = [pool('a', 0, 0, 3, { zones: [zones[0]] }), fixed('b', 1, { zones: [zones[1]] })];
  const run = start({ zones, nodePools }, [deployment('web', { replicas: 1, cpu: '3' })])
    .act({ loseZone: { zone: zones[0] } }, { scale: { app: 'web', replicas: 2 } })
    .to('3m');
  expect(run.feed()).toMatch(/its zone is down.*because that zone is down/s);
  expect(whyPending(run, 'web')).toContain('Pool a: us-central1-a is down');
  expect(run.feed() + whyPending(run, 'web')).not.toMatch(/no (such )?machines?\b|EXHAUSTED/);
});

test('a drained node reads as cordoned, although the autoscaler finds it unneeded', () => {
  const run = start({ nodePools: [pool('main', 2, 1, 3)] }, [deployment('web', { cpu: '3' })]);
  const { name } = run.pods('web')[0].node;
  run.act({ drain: { node: name } }).to('3m');
  expect(viewCluster(run.world).nodes.find((node) => node.name === name)).toMatchObject({
    status: 'cordoned',
    dueAt: expect.any(Number),
  });
  expect(run.why('node', name)).toMatch(/^[^\n]*is drained/);
});

test('a node whose pool has changed its machines exists, although no autoscaler has a finding about it', () => {
  const { world } = start({ nodePools: [fixed('main', 1)] }).act({
    pool: { name: 'main', machineType: 'e2-standard-2' },
  });
  expect(['main-1', 'main-9'].map((name) => inspect(world, { kind: 'node', name }).exists)).toEqual([true, false]);
});
