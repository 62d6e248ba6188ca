import { describe, expect, test } from 'vitest';
import { deployment } from '../support/manifests';
import { applyRemedy, eventTimes, logged, nodesByZone, pendingPod, pool, start, whyPending, ZONES } from './support';

/** Each needs an e2-standard-4 to itself. */
const bigPods = (replicas, more?) => [deployment('web', { cpu: '3', replicas, ...more })];

describe('zones', () => {
  const nodes = { 'us-central1-a': 3, 'us-central1-b': 1 };

  test('a regional pool fills its smallest zones first', () => {
    const run = start({ zones: ZONES, nodePools: [pool('main', nodes, 0, 9)] }, bigPods(9));
    expect(nodesByZone(run.to('3m'))).toEqual([3, 3, 3]);
  });

  test('the maximum is per zone', () => {
    const run = start({ zones: ZONES, nodePools: [pool('main', 0, 0, 2)] }, bigPods(9));
    expect(nodesByZone(run.to('3m'))).toEqual([2, 2, 2]);
    expect(
      applyRemedy(run, pendingPod(run, 'web'), /maximum of main to 3/)
        .to('6m')
        .value('readyPods/web'),
    ).toBe(9);
  });

  test('a Spot pool does not balance', () => {
    const run = start({ zones: ZONES, nodePools: [pool('main', 0, 0, 9, { spot: true })] }, bigPods(6));
    expect(nodesByZone(run.to('3m')).sort((a, b) => a - b)).toEqual([0, 0, 6]);
  });
});

describe('expanders', () => {
  const nodePools = [
    pool('small', 0, 0, 2, { priority: 1 }),
    pool('spot', 0, 0, 9, { spot: true, machineType: 'n2-standard-8' }),
    pool('huge', 0, 0, 9, { machineType: 'e2-standard-32' }),
  ];

  test.each([
    { caExpander: 'gke-price', winner: 'spot' },
    { caExpander: 'least-nodes', winner: 'huge' },
    { caExpander: 'priority', winner: 'small' },
  ])('$caExpander picks $winner', ({ caExpander, winner }) => {
    const run = start({ nodePools, parameters: { caExpander } }, bigPods(6)).to('10s');
    expect(new Set([...run.world.nodes.values()].map((node) => node.pool.name))).toEqual(new Set([winner]));
  });

  test('GKE’s score is price times size times the penalty for a new pool', () => {
    // One e2-standard-4 at 4 × 0.021811 + 16 × 0.002923, and 100 × 0.1 / 720 for its disk: 0.147901.
    // The pod is worth 3 × 0.033174 + 4 × 0.004446 = 0.117306.
    // 920m stay free, so half of 920/3000 of the pod is reusable: 0.017989. With s = 0.018758, money = 0.166659 / 0.154053.
    // 3 vCPU in all prefer machines of 1, two doublings away: fit = 1.65² = 2.7225.
    const run = start({ nodePools: [pool('main', 0, 0, 9)] }, bigPods(1, { memory: '4Gi' })).to('10s');
    const { score } = run.world.history.decisions.find(({ reason }) => reason === 'TriggeredScaleUp').evidence
      .options[0];
    expect(score.price.money).toBeCloseTo(1.08183, 4);
    expect(score.value).toBeCloseTo(1.08183 * 2.7225, 3);
  });
});

describe('failures', () => {
  const stockout = (target) => ({ timeline: [{ at: 0, stockout: target }] });

  test('a stockout backs the pool off for 5, 10, 20 and then 30 minutes', () => {
    const run = start({ nodePools: [pool('main', 1, 1, 5)] }, bigPods(2), stockout({})).to('90m');
    const failures = run.world.history.decisions.filter(({ reason }) => reason === 'scale.up.error.out.of.resources');
    expect(failures.map(({ evidence }) => evidence.backoffSeconds / 60)).toEqual([5, 10, 20, 30, 30]);
    expect(whyPending(run, 'web')).toContain('the cloud had no machines');
    expect(logged(run, 'resultInfo')[0].entry.results[0].errorMsg.messageId).toBe('scale.up.error.out.of.resources');
  });

  test('another zone takes over', () => {
    const run = start({ zones: ZONES, nodePools: [pool('main', 0, 0, 5)] }, bigPods(6), stockout({ zone: ZONES[0] }));
    expect(nodesByZone(run.to('4m'))).toEqual([0, 3, 3]);
  });

  test('nodes that never register time out after 15 minutes and are deleted', () => {
    const run = start({ nodePools: [pool('main', 1, 1, 5)], parameters: { nodeBootSeconds: 3600 } }, bigPods(2)).to(
      '16m',
    );
    expect(eventTimes(run, 'failed to register within 15m10s')).toEqual([920]);
    expect(run.world.nodes.size).toBe(1);
  });

  test('the autoscaler does nothing while most nodes are down', () => {
    // No pod is evicted from a small zone that is mostly dead, so the Pending one is new.
    const timeline = [
      { at: '20m', failNode: { pool: 'main', nodes: 4 } },
      { at: '22m', scale: { app: 'web', replicas: 7 } },
    ];
    const run = start({ nodePools: [pool('main', 6, 1, 20)] }, bigPods(6), { timeline }).to('28m');
    expect(run.world.nodes.size).toBe(6);
    expect(whyPending(run, 'web')).toContain('not Ready: 4 of 6');
  });
});

describe('a Pending pod', () => {
  test.each([
    {
      name: 'a fixed pool',
      cluster: { nodePools: [{ name: 'main', nodes: 1 }] },
      says: 'fixed size',
      remedy: /Turn on autoscaling/,
    },
    {
      name: 'a taint',
      cluster: { nodePools: [pool('main', 1, 1, 5, { taints: [{ key: 'team', value: 'a', effect: 'NoSchedule' }] })] },
      says: 'the taint team=a:NoSchedule is not tolerated',
      remedy: /toleration/,
    },
    {
      name: 'small machines',
      cluster: { nodePools: [pool('main', 1, 1, 5, { machineType: 'e2-standard-2' })] },
      says: 'too small even when empty',
      remedy: /Turn on auto-provisioning/,
    },
    {
      name: 'the memory limit',
      cluster: { nodePools: [pool('main', 1, 1, 5)], resourceLimits: { memory: '20Gi' } },
      says: 'memory limit is reached',
      remedy: /memory limit/,
    },
  ])('gets an explanation of $name, and the remedy works', ({ cluster, says, remedy }) => {
    const run = start(cluster, bigPods(2)).to('1m');
    expect(whyPending(run, 'web')).toContain(says);
    expect(applyRemedy(run, pendingPod(run, 'web'), remedy).to('10m').value('readyPods/web')).toBe(2);
  });

  test('follows its node from the scan to the boot', () => {
    const run = start({ nodePools: [pool('main', 1, 1, 5)] }, bigPods(3));
    expect(whyPending(run, 'web')).toContain('next scan, at 0:10');
    for (const time of [10, 60])
      expect(whyPending(run.to(time), 'web')).toContain('waiting for 2 new nodes in main, ready at 1:40');
  });

  test('gets an explanation when the cluster is at its node limit', () => {
    const run = start({ nodePools: [pool('main', 1, 1, 5)], parameters: { caMaxNodesTotal: 2 } }, bigPods(3)).to('5m');
    expect(run.value('nodes')).toBe(2);
    expect(whyPending(run, 'web')).toContain('at most 2 nodes');
  });

  test('gets a node although one node of the pool was tainted by hand', () => {
    const timeline = [
      { at: '2m', taint: { node: 'main-1', key: 'repair' } },
      { at: '3m', scale: { app: 'web', replicas: 3 } },
    ];
    const run = start({ nodePools: [pool('main', 2, 1, 5)] }, bigPods(2), { timeline });
    expect(run.to('6m').value('readyPods/web')).toBe(3);
  });
});

test('a pool below its minimum grows only if that is enforced', () => {
  const timeline = [{ at: '1m', pool: { name: 'main', autoscaling: { minNodes: 3, maxNodes: 5 } } }];
  const nodesWith = (caEnforceMinSize) =>
    start({ nodePools: [pool('main', 1, 1, 5)], parameters: { caEnforceMinSize } }, bigPods(1), { timeline })
      .to('5m')
      .value('nodes');
  expect([nodesWith(false), nodesWith(true)]).toEqual([1, 3]);
});

describe('the visibility log', () => {
  const run = start({ nodePools: [pool('main', 1, 1, 2)] }, bigPods(3)).to('12m');
  const mig = {
    name: expect.stringMatching(/^gke-scalescope-main-[0-9a-f]{8}-grp$/),
    nodepool: 'main',
    zone: ZONES[0],
  };

  test('has a scale-up and, when the node has come, its result', () => {
    const [{ entry }] = logged(run, 'decision');
    expect(entry).toEqual({
      decideTime: '1767571210',
      eventId: expect.stringMatching(/^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-a[0-9a-f]{3}-[0-9a-f]{12}$/),
      scaleUp: {
        increasedMigs: [{ mig, requestedNodes: 1 }],
        triggeringPods: [
          {
            name: expect.any(String),
            namespace: 'default',
            controller: expect.objectContaining({ kind: 'ReplicaSet' }),
          },
        ],
        triggeringPodsTotalCount: 1,
      },
    });
    expect(logged(run, 'resultInfo')).toEqual([
      { time: 100, entry: { measureTime: '1767571300', results: [{ eventId: entry.eventId }] } },
    ]);
  });

  test('has the status at each change, and then every three minutes', () => {
    const rows = logged(run, 'status').map(({ time, entry }) => [
      time,
      entry.autoscaledNodesCount,
      entry.autoscaledNodesTarget,
    ]);
    expect(rows).toEqual([
      [0, 1, 1],
      [10, 1, 2],
      [100, 2, 2],
      [280, 2, 2],
      [460, 2, 2],
      [640, 2, 2],
    ]);
  });

  test('repeats a lasting refusal every five minutes, while the feed folds it', () => {
    const refusals = logged(run, 'noDecisionStatus.noScaleUp');
    expect(refusals.map(({ time }) => time)).toEqual([20, 320, 620]);
    expect(refusals[0].entry).toMatchObject({
      napFailureReason: { messageId: 'no.scale.up.nap.disabled' },
      skippedMigs: [{ mig, reason: { parameters: ['max node group size reached'] } }],
      unhandledPodGroupsTotalCount: 1,
    });
    expect(run.world.history.decisions.filter(({ reason }) => reason === 'no.scale.up.mig.skipped')).toMatchObject([
      { count: 3 },
    ]);
  });

  test('is empty while no pool autoscales', () => {
    expect(start({ nodePools: [{ name: 'main', nodes: 1 }] }, bigPods(3)).to('12m').world.history.visibility).toEqual(
      [],
    );
  });
});
