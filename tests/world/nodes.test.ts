import { describe, expect, test } from 'vitest';
import { budget, deployment, statefulSet } from '../support/manifests';
import { buildScenario, Run } from '../support/run';

const start = (pool, ...manifests) => {
  const nodePools = [{ name: 'main', machineType: 'e2-standard-4', nodes: 2, ...pool }];
  const apps = { web: { load: 100, cpuPerRequest: '1ms', startup: '10s' } };
  return new Run(buildScenario({ cluster: { systemPods: 'none', nodePools }, apps }, ...manifests));
};
const web = (options = {}) => deployment('web', { replicas: 2, ...options });
const nodeNames = (run) => [...run.world.nodes.keys()];

describe('pools', () => {
  test('a node costs money from when it is asked for, and counts once it has booted', () => {
    const run = start({}, web())
      .to('30m')
      .act({ pool: { name: 'main', nodes: 3 } });
    expect([run.to(1889).value('nodes'), run.to(1890).value('nodes')]).toEqual([2, 3]);
    expect(run.to('1h').value('cost')).toBeCloseTo(2.5 * 0.134, 3);
  });

  test('sizes are per zone, or a map by zone', () => {
    const zones = ['us-central1-a', 'us-central1-b'];
    expect(start({ zones }, web()).value('nodes')).toBe(4);
    const run = start({ zones, nodes: { 'us-central1-b': 3 } }, web());
    expect([...run.world.nodes.values()].map(({ zone }) => zone.at(-1))).toEqual(['b', 'b', 'b']);
  });

  test('a merge keeps omitted fields, and null removes one', () => {
    const run = start({ labels: { a: '1', b: '2' }, autoscaling: { minNodes: 2, maxNodes: 5 } }, web());
    run.act({ pool: { name: 'main', labels: { a: null, c: '3' }, autoscaling: { maxNodes: 9 } } });
    expect(run.world.pools.get('main').spec).toMatchObject({
      autoscaling: { minNodes: 2, maxNodes: 9 },
      machineType: 'e2-standard-4',
    });
    const { a, b, c } = run.world.nodes.get('main-1').labels;
    expect([a, b, c]).toEqual([undefined, '2', '3']);
  });

  test('a pool’s taints and labels reach its present and future nodes', () => {
    const run = start({}, web());
    run.act(
      { taint: { pool: 'main', key: 'team', value: 'shop' } },
      { label: { pool: 'main', key: 'team', value: 'shop' } },
    );
    run.act({ pool: { name: 'main', nodes: 3 } }).to('2m');
    for (const { labels, taints } of run.world.nodes.values()) {
      expect([labels.team, taints]).toEqual(['shop', [{ key: 'team', value: 'shop', effect: 'NoSchedule' }]]);
    }
    expect(run.value('readyPods/web')).toBe(2);
  });

  test('one node can shed a taint that it has from its pool', () => {
    const run = start({ taints: [{ key: 'k', effect: 'NoSchedule' }] }, web());
    run.act({ taint: { node: 'main-2', key: 'k', remove: true } }).to('1m');
    expect(run.pods('web').map((pod) => pod.node.name)).toEqual(['main-2', 'main-2']);
  });

  test('another machine type replaces the nodes, and the old ones stay until the new ones are there', () => {
    const run = start({}, web(), budget('web', { maxUnavailable: 1 })).act({
      pool: { name: 'main', machineType: 'e2-standard-2' },
    });
    expect(nodeNames(run.to('80s'))).toHaveLength(3);
    expect(nodeNames(run.to('5m'))).toEqual(['main-3', 'main-4']);
    expect([run.value('cpuAllocatable'), Math.min(...run.series('readyPods/web'))]).toEqual([2 * 1930, 1]);
  });

  test('a freed place in the graph is used again', () => {
    const run = start({ nodes: 3 }, web()).act({ delete: { kind: 'Node', name: 'main-2' } });
    expect([...run.world.nodes.values()].map(({ name, slot }) => [name, slot])).toEqual([
      ['main-1', 0],
      ['main-3', 2],
      ['main-4', 1],
    ]);
  });
});

describe('a NoExecute taint', () => {
  const taint = { taint: { pool: 'main', key: 'maintenance', effect: 'NoExecute' } };
  const tolerating = (toleration) =>
    web({ pod: { tolerations: [{ key: 'maintenance', operator: 'Exists', effect: 'NoExecute', ...toleration }] } });

  test('evicts at once, whatever the budget', () => {
    const run = start({}, web(), budget('web', { minAvailable: 2 })).act(taint);
    expect([run.value('readyPods/web'), run.value('pendingPods')]).toEqual([0, 2]);
  });

  test('spares a pod that tolerates it', () => {
    expect(start({}, tolerating({})).act(taint).to('1h').value('evictions/web')).toBe(0);
  });

  test('waits for tolerationSeconds, counted afresh if it is lifted and set again', () => {
    const run = start({}, tolerating({ tolerationSeconds: 60 })).act(taint);
    run.to(30).act({ taint: { ...taint.taint, remove: true } }, taint);
    expect([run.to(89).value('evictions/web'), run.to(90).value('evictions/web')]).toEqual([0, 2]);
  });
});

describe('faults', () => {
  test('a dead node swallows requests for 50 s, holds its pods for 5 min more, and is then repaired', () => {
    const run = start({}, web()).act({ failNode: { node: 'main-1' } });
    const state = (time) => ['servedPercent/web', 'readyPods/web', 'nodes'].map((name) => run.to(time).value(name));
    expect([state(49), state(50), state(349), state(360)]).toEqual([
      [50, 2, 2],
      [100, 1, 1],
      [100, 1, 1],
      [100, 2, 1],
    ]);
    expect([state(739), state(740)]).toEqual([
      [100, 2, 1],
      [100, 2, 2],
    ]);
  });

  test('a StatefulSet’s pod is not replaced while its dead node remains', () => {
    const run = start({}, statefulSet('web', { replicas: 1 }));
    run.act({ failNode: { node: run.pods('web')[0].node.name } });
    expect([run.to(640).value('readyPods/web'), run.to(680).value('readyPods/web')]).toEqual([0, 1]);
  });

  test('a Spot reclaim ignores budgets, and the pool gets a new machine', () => {
    const run = start({ spot: true }, web(), budget('web', { minAvailable: 2 })).act({
      reclaim: { pool: 'main', nodes: 1 },
    });
    expect([run.value('readyPods/web'), run.value('nodes')]).toEqual([1, 1]);
    expect([nodeNames(run.to(120)), run.value('nodes')]).toEqual([['main-2', 'main-3'], 2]);
  });

  test('a lost zone stays down until the outage ends', () => {
    const run = start({ zones: ['us-central1-a', 'us-central1-b'], nodes: 1 }, web());
    run.act({ loseZone: { zone: 'us-central1-b', for: '1h' } });
    expect([run.to('59m').value('nodes'), run.to('62m').value('nodes')]).toEqual([1, 2]);
  });

  test('a stockout fails new nodes, which cost nothing, until it ends', () => {
    const run = start({}, web())
      .act({ stockout: {} }, { pool: { name: 'main', nodes: 3 } })
      .to('10m');
    expect([run.value('nodes'), run.value('costPerHour').toFixed(3)]).toEqual([2, '0.268']);
    expect(
      run
        .act({ recover: { fault: 'stockout' } })
        .to('12m')
        .value('nodes'),
    ).toBe(3);
  });
});

test('switching the rule set swaps the system pods', () => {
  const run = new Run(
    buildScenario(
      { cluster: { systemPods: 'perNode', nodePools: [{ name: 'main', nodes: 1 }] } },
      web({ replicas: 0 }),
    ),
  );
  expect(run.value('cpuRequested')).toBe(239);
  expect(run.act({ cluster: { rules: 'gke-2021' } }).value('cpuRequested')).toBe(203);
});

test('nodes that arrive together are one line of the feed, which counts them', () => {
  const run = start({}, web()).act({ pool: { name: 'main', nodes: 5 } });
  expect(run.to('2m').feed()).toMatch(
    /Node main-3 is Ready, 90 s after it was asked for\. The same goes for 2 more nodes\./,
  );
});
