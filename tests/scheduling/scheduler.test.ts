import { describe, expect, test } from 'vitest';
import { inspect } from '../../src/engine/views/inspect';
import { english } from '../../src/text/catalog';
import { explain } from '../../src/text/explain/explain';
import { budget, daemonSet, deployment } from '../support/manifests';
import { buildScenario, libraryScenario, Run } from '../support/run';

const ZONE = 'topology.kubernetes.io/zone';
const selecting = (app) => ({ matchLabels: { app } });
const priority = (value) => ({ priority: value });

/** Fixed pools of e2-standard-2, each node with 1930m to give and nothing else on it. */
function runOn(pools, manifests, spec = {}) {
  const nodePools = pools.map((pool, index) => ({ name: `pool${index}`, machineType: 'e2-standard-2', ...pool }));
  return new Run(buildScenario({ ...spec, cluster: { systemPods: 'none', nodePools, ...spec.cluster } }, ...manifests));
}

const events = (run, reason) => run.world.history.events.filter((event) => event.reason === reason);
const nodesOf = (run, app) => run.pods(app).map(({ node }) => node?.name ?? 'Pending');
const zonesOf = (run, app) =>
  run
    .pods(app)
    .map(({ node }) => node?.zone.at(-1) ?? '-')
    .sort()
    .join('');

function oneClick(run, app) {
  const { findings } = inspect(run.world, { kind: 'pod', name: run.pods(app).at(-1).name });
  const remedies = findings
    .filter(({ controller }) => controller === 'Scheduler')
    .flatMap((each) => explain(each, english).remedies ?? []);
  return remedies.filter(({ changes }) => changes);
}

describe('a Pending pod', () => {
  const TEAM = { key: 'team', value: 'data', effect: 'NoSchedule' };

  test('gets each reason with its numbers, and the real message', () => {
    const run = runOn([{ nodes: 2 }, { nodes: 1, taints: [TEAM] }], [deployment('web', { replicas: 3, cpu: '1200m' })]);
    expect(events(run, 'FailedScheduling').map(({ message }) => message)).toEqual([
      '0/3 nodes are available: 1 node(s) had untolerated taint(s), 2 Insufficient cpu. no new claims to deallocate, ' +
        'preemption: 0/3 nodes are available: 1 Preemption is not helpful for scheduling, 2 No preemption victims found for incoming pod.',
    ]);
    const why = run.why('pod', run.pods('web').at(-1).name);
    expect(why).toContain('2 nodes: not enough CPU (1200m requested, at most 730m free)');
    expect(why).toContain('1 node: the taint team=data:NoSchedule is not tolerated');
  });

  test('is reported again only when its message changes', () => {
    const run = runOn([{ nodes: 1 }], [deployment('big', { cpu: '3' }), deployment('other')]);
    run
      .to('1m')
      .act({ scale: { app: 'other', replicas: 3 } })
      .to('2m');
    run.act({ cordon: { pool: 'pool0' } }).to('10m');
    expect(events(run, 'FailedScheduling').map(({ time }) => time)).toEqual([0, 120]);
  });

  const spread = {
    maxSkew: 1,
    topologyKey: ZONE,
    whenUnsatisfiable: 'DoNotSchedule',
    labelSelector: selecting('web'),
    minDomains: 2,
  };

  test.each([
    { name: 'a taint', pool: { taints: [TEAM] }, options: {}, text: 'tolerate team=data:NoSchedule' },
    { name: 'a request that no node has', options: { cpu: '8' }, text: 'from 8000m to 1930m' },
    {
      name: 'a hard spread',
      options: { replicas: 2, pod: { topologySpreadConstraints: [spread] } },
      text: 'ScheduleAnyway',
    },
  ])('that is held by $name runs after one click', ({ pool, options, text }) => {
    const run = runOn([{ nodes: 1, ...pool }], [deployment('web', options)]);
    const [remedy] = oneClick(run, 'web');
    expect(remedy.text).toContain(text);
    expect(new Set(nodesOf(run.act(...remedy.changes).to('5m'), 'web'))).toEqual(new Set(['pool0-1']));
  });

  test.each([
    { waiting: 1, remedies: 1 },
    { waiting: 2, remedies: 0 },
  ])('with $waiting waiting for room is offered $remedies ways to shrink into a gap', ({ waiting, remedies }) => {
    const run = runOn([{ nodes: 1 }], [deployment('web', { replicas: 1 + waiting, cpu: '1' })]);
    expect(oneClick(run, 'web')).toHaveLength(remedies);
  });

  test('is not advised to tolerate a taint if it would still not fit', () => {
    expect(oneClick(runOn([{ nodes: 1, taints: [TEAM] }], [deployment('web', { cpu: '3' })]), 'web')).toEqual([]);
  });
});

describe('order', () => {
  test('higher priority goes first, without preempting', () => {
    const run = runOn(
      [{ nodes: 1 }],
      [deployment('low', { cpu: '1' }), deployment('high', { cpu: '1', pod: priority(9) })],
    );
    expect([nodesOf(run, 'low'), nodesOf(run, 'high'), events(run, 'Preempted')]).toEqual([
      ['Pending'],
      ['pool0-1'],
      [],
    ]);
  });

  test('a new node takes its DaemonSet pod before older pods fill it', () => {
    const run = runOn([{ nodes: 0 }], [deployment('web', { replicas: 2, cpu: '950m' }), daemonSet('agent')]);
    run.act({ pool: { name: 'pool0', nodes: 1 } }).to('5m');
    expect([nodesOf(run, 'agent'), nodesOf(run, 'web')]).toEqual([['pool0-1'], ['pool0-1', 'Pending']]);
  });

  test('a pod that needs a later one starts with it', () => {
    const terms = [{ topologyKey: 'kubernetes.io/hostname', labelSelector: selecting('db') }];
    const affinity = { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: terms } };
    const run = runOn([{ nodes: 3 }], [deployment('web', { pod: { affinity } }), deployment('db')]);
    expect(nodesOf(run, 'web')).toEqual(nodesOf(run, 'db'));
    expect(events(run, 'FailedScheduling')).toEqual([]);
  });

  test.each([
    { profile: 'balanced', nodes: 3 },
    { profile: 'optimize-utilization', nodes: 1 },
  ])('the $profile profile puts three unrelated pods on $nodes of three nodes', ({ profile, nodes }) => {
    const apps = ['a', 'b', 'c'];
    const run = runOn(
      [{ nodes: 3 }],
      apps.map((app) => deployment(app, { cpu: '400m', memory: '1200Mi' })),
      { cluster: { profile } },
    );
    expect(new Set(apps.flatMap((app) => nodesOf(run, app))).size).toBe(nodes);
  });
});

describe('preemption', () => {
  const high = (cpu) => deployment('high', { replicas: 0, cpu, pod: priority(9) });

  test('holds the room while the victim stops, and evicts no second one', () => {
    const run = runOn(
      [{ nodes: 2 }],
      [
        deployment('low', { replicas: 2, cpu: '1500m' }),
        high('1900m'),
        deployment('small', { replicas: 0, cpu: '300m' }),
      ],
      {
        apps: { low: { shutdown: '20s' } },
      },
    );
    run
      .act({ scale: { app: 'high', replicas: 1 } })
      .to('5s')
      .act({ scale: { app: 'small', replicas: 2 } });
    const [waiting] = run.pods('high');
    const promised = waiting.nominatedNode;
    expect(nodesOf(run, 'small').filter((node) => node === promised || node === 'Pending')).toEqual(['Pending']);
    expect(run.why('pod', waiting.name)).toMatch(/is waiting for low-\S+ \(priority 0\) to stop/);
    run.to('1m');
    expect([waiting.node.name, waiting.startedAt, events(run, 'Preempted').length]).toEqual([promised, 20, 1]);
  });

  test('takes one victim when its room is enough for two pods', () => {
    const low = deployment('low', { replicas: 2, cpu: '1900m', pod: { terminationGracePeriodSeconds: 0 } });
    const run = runOn([{ nodes: 2 }], [low, high('900m')]).act({ scale: { app: 'high', replicas: 2 } });
    expect(nodesOf(run, 'high')).not.toContain('Pending');
    expect(events(run, 'Preempted')).toHaveLength(1);
  });

  test('says so when it has to break a budget', () => {
    const run = runOn([{ nodes: 1 }], [deployment('low', { cpu: '1' }), budget('low', { minAvailable: 1 }), high('1')]);
    expect(run.act({ scale: { app: 'high', replicas: 1 } }).feed()).toContain('breaks a disruption budget for 1 pod');
  });

  test('F14 names the placeholder and both priorities', () => {
    const run = new Run(libraryScenario('cases/f14-placeholder-too-low')).to('5m');
    expect(nodesOf(run, 'api')).not.toContain('Pending');
    expect(run.feed()).toMatch(
      /api-\S+ \(priority 0\) fitted on no node, so the scheduler evicted placeholder-\S+ \(priority -20\)/,
    );
  });
});

test('F13 says that only zones with a node count, and its remedy ends at 2/2/2', () => {
  const run = new Run(libraryScenario('cases/f13-spread-in-one-zone')).to('20m');
  const point = 'The scheduler knows only zones that have a node';
  expect(zonesOf(run, 'tiles')).toBe('aaaaaa');
  expect(run.feed().split(point)).toHaveLength(2);
  expect(run.why('workload', 'tiles')).toContain(point);
  const [remedy] = oneClick(run, 'tiles');
  expect(remedy.text).toContain('minDomains: 3');
  expect(zonesOf(run.act(...remedy.changes).to('40m'), 'tiles')).toBe('aabbcc');
  expect(run.why('workload', 'tiles')).not.toContain(point);
});
