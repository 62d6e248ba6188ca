import { describe, expect, test } from 'vitest';
import { readScenario } from '../../src/scenario/read';
import { writeScenario } from '../../src/scenario/write';
import { explanationText } from '../../src/text/explain/explain';
import { japanese } from '../../src/text/japanese';
import { deployment } from '../support/manifests';
import { libraryScenario, parseScenario, Run } from '../support/run';
import { applyRemedy, newPools, pendingPod, pool, start, whyPending, ZONES } from './support';

// The outcomes are derived from GKE's documentation and published source. None is recorded.

const KEY = 'cloud.google.com/compute-class';
const [A, B] = ZONES;
const SYSTEM = { name: 'system', machineType: 'e2-small', nodes: 1 };
const SELECTS = { nodeSelector: { [KEY]: 'fit' } };

const computeClass = (priorities, more, name = 'fit') => ({
  apiVersion: 'cloud.google.com/v1',
  kind: 'ComputeClass',
  metadata: { name },
  spec: { priorities, nodePoolAutoCreation: { enabled: true }, ...more },
});
const NO_CREATION = { nodePoolAutoCreation: { enabled: false } };
const type = (machineType, more) => ({ machineType, ...more });
/** A machine of 4 vCPU holds one. */
const big = (replicas, more) => deployment('app', { replicas, cpu: '3', memory: '4Gi', pod: SELECTS, ...more });
const ownPool = (name, nodes, max, more) =>
  pool(name, nodes, 0, max, {
    labels: { [KEY]: 'fit' },
    taints: [{ key: KEY, value: 'fit', effect: 'NoSchedule' }],
    ...more,
  });
const run = (manifests, cluster, timeline) => start({ nodePools: [SYSTEM], ...cluster }, manifests, { timeline });
const scale = (replicas) => ({ scale: { app: 'app', replicas } });

const machineOf = ({ pool: { spec } }) => `${spec.spot ? 'spot ' : ''}${spec.machineType}`;
const classNodes = ({ world }) =>
  [...world.nodes.values()].filter(({ labels, state }) => labels[KEY] && state === 'ready');
const machines = (each) => classNodes(each).map(machineOf).toSorted();
const hosts = (each) => each.pods('app').map(({ node }) => (node ? machineOf(node) : 'Pending'));

describe('priorities', () => {
  test('the first wins although a later one is cheaper, without the cluster’s auto-provisioning', () => {
    const first = run([computeClass([type('n2-standard-4'), type('e2-standard-4')]), big(2)]).to('6m');
    expect(hosts(first)).toEqual(['n2-standard-4', 'n2-standard-4']);
    expect(newPools(first)).toMatchObject([{ labels: { [KEY]: 'fit' }, taints: [{ key: KEY, value: 'fit' }] }]);
    expect(first.feed()).toContain('priority 1 of 2 in the class fit');
  });

  test('one that cannot hold the pod is passed over at once', () => {
    const second = run([computeClass([type('e2-standard-2'), type('n2-standard-8')]), big(1)]).to('10s');
    expect(newPools(second).map(({ machineType }) => machineType)).toEqual(['n2-standard-8']);
    expect(second.feed()).toMatch(/Priority 1 \(e2-standard-2\): /);
  });

  test('a stockout tries the other zones before the next priority', () => {
    const stockout = [{ at: 0, stockout: { zone: A, machineFamily: 'c3' } }];
    const both = run(
      [computeClass([type('c3-standard-4'), type('n2-standard-4')]), big(2)],
      { zones: [A, B] },
      stockout,
    );
    expect(classNodes(both.to('10m')).map((node) => `${machineOf(node)} ${node.zone}`)).toEqual([
      `c3-standard-4 ${B}`,
      `c3-standard-4 ${B}`,
    ]);
  });

  test('a lack of quota is found once, and no other zone is tried', () => {
    const rules = [type('c3-standard-4'), type('n2-standard-4')];
    const quota = [{ at: 0, stockout: { machineFamily: 'c3', quota: true } }];
    const short = run([computeClass(rules), big(1)], { zones: [A, B] }, quota).to('10m');
    const failures = short.world.history.decisions.filter(({ reason }) => reason.startsWith('scale.up.error'));
    expect(failures.map(({ reason }) => reason)).toEqual(['scale.up.error.quota.exceeded']);
    expect(hosts(short)).toEqual(['n2-standard-4']);
    expect(short.feed()).toContain('the project had no quota');
    expect(short.feed()).not.toMatch(/out of stock|no such machines/);
  });

  test('without a class, Why asks for quota rather than for another zone', () => {
    const cluster = { zones: [A, B], autoProvisioning: true, resourceLimits: { cpu: 100, memory: '400Gi' } };
    const why = whyPending(run([big(1, { pod: {} })], cluster, [{ at: 0, stockout: { quota: true } }]).to('4m'), 'app');
    expect(why).toContain('Ask for more quota');
    expect(why).not.toContain('another zone');
  });

  test('zones of another region get no nodes', () => {
    const far = computeClass([
      type('n2-standard-4', { location: { zones: ['europe-west1-b'] } }),
      type('e2-standard-4'),
    ]);
    expect(hosts(run([far, big(1)]).to('6m'))).toEqual(['e2-standard-4']);
  });

  test('each stockout restarts the one timer of the class', () => {
    const rules = [type('c3-standard-4', { spot: true }), type('n2-standard-4', { spot: true }), type('e2-standard-4')];
    const timed = run([computeClass(rules), big(1)], {}, [{ at: 0, stockout: { spot: true, for: '4m' } }]).to('5m');
    const failures = timed.world.history.decisions.filter(({ reason }) => reason === 'scale.up.error.out.of.resources');
    const [first, second] = failures.map(({ time }) => time);
    expect(failures).toHaveLength(2);
    expect(second - first).toBeGreaterThan(30);
    timed
      .to(first + 310)
      .act(scale(2))
      .to(second + 310)
      .act(scale(3))
      .to('20m');
    expect(hosts(timed).toSorted()).toEqual(['e2-standard-4', 'e2-standard-4', 'spot c3-standard-4']);
  });

  test('the highest score wins, and price decides among equal scores', () => {
    const rules = [
      type('t2d-standard-4', { priorityScore: 5 }),
      type('n2-standard-4', { priorityScore: 60 }),
      type('e2-standard-4', { priorityScore: 60 }),
    ];
    expect(hosts(run([computeClass(rules), big(1)]).to('6m'))).toEqual(['e2-standard-4']);
  });

  test('a family’s machines respect the minimums', () => {
    const [{ machineType }] = newPools(run([computeClass([{ machineFamily: 'n2d', minCores: 16 }]), big(1)]).to('1m'));
    expect(machineType).toMatch(/^n2d-\w+-16$/);
  });

  test('with none that fits the pod waits, until the remedy turns on ScaleUpAnyway', () => {
    const stuck = run([computeClass([type('e2-standard-2')]), big(1)]).to('10m');
    expect(whyPending(stuck, 'app')).toContain('no priority of its class fit can be met');
    applyRemedy(stuck, pendingPod(stuck, 'app'), /fall back/).to('16m');
    expect(hosts(stuck)).toEqual([expect.stringMatching(/^e2-\w+-4$/)]);
    expect(stuck.why('pool', classNodes(stuck)[0].pool.name)).toContain('last resort');
  });

  test('a cluster limit holds, and Why says so', () => {
    const limited = run([computeClass([type('n2-standard-8')]), big(1)], { resourceLimits: { cpu: 6 } }).to('5m');
    expect(hosts(limited)).toEqual(['Pending']);
    expect(whyPending(limited, 'app')).toMatch(/limit/);
  });

  test('the default class serves pods that select none, and taints nothing', () => {
    const manifests = [computeClass([type('n2-standard-4')], {}, 'default'), big(1, { pod: {} })];
    expect(hosts(run(manifests).to('6m'))).toEqual(['Pending']);
    const on = run(manifests, { defaultComputeClass: true }).to('6m');
    expect([hosts(on), newPools(on)[0].taints ?? []]).toEqual([['n2-standard-4'], []]);
  });

  test('on Autopilot the whole node is billed, with a premium', () => {
    const manifests = [computeClass([type('n4-standard-4')], NO_CREATION), big(1, { cpu: '2', memory: '8Gi' })];
    const billed = new Run(start({ mode: 'autopilot', systemPods: undefined }, manifests).scenario).to('8m');
    expect(hosts(billed)).toEqual(['n4-standard-4']);
    expect(billed.value('costPerHour')).toBeCloseTo(0.2054, 3);
  });
});

describe('pools made by hand', () => {
  test('named pools grow in order', () => {
    const rules = [{ nodepools: ['oak'] }, { nodepools: ['elm'] }];
    const named = run([computeClass(rules, NO_CREATION), big(3)], {
      nodePools: [SYSTEM, ownPool('elm', 0, 5), ownPool('oak', 0, 1)],
    }).to('5m');
    expect(classNodes(named).map((node) => node.pool.name)).toEqual(['oak', 'elm', 'elm']);
  });

  test.each([
    { first: { machineFamily: 'n2' }, host: 'spot n2-standard-4' },
    { first: { machineFamily: 'n2', spot: false }, host: 'n2-standard-4' },
  ])('$first grows $host', ({ first, host }) => {
    const n2 = { machineType: 'n2-standard-4' };
    const nodePools = [SYSTEM, ownPool('steady', 0, 5, n2), ownPool('cheap', 0, 5, { ...n2, spot: true })];
    const rules = [first, { machineFamily: 'n2', spot: true }];
    expect(hosts(run([computeClass(rules, NO_CREATION), big(1)], { nodePools }).to('5m'))).toEqual([host]);
  });

  test('the cluster’s auto-provisioning makes no pool for a class that creates none', () => {
    const cluster = { autoProvisioning: true, resourceLimits: { cpu: 100, memory: '400Gi' } };
    const stuck = run([computeClass([{ machineFamily: 'n2' }], NO_CREATION), big(1)], cluster).to('5m');
    expect(hosts(stuck)).toEqual(['Pending']);
    applyRemedy(stuck, pendingPod(stuck, 'app'), /create pools/).to('11m');
    expect(hosts(stuck)).toEqual([expect.stringMatching(/^n2-/)]);
  });
});

describe('active migration', () => {
  const rules = [type('n2-standard-4', { spot: true }), type('n2-standard-4', { spot: false })];
  const MIGRATES = { activeMigration: { optimizeRulePriority: true } };
  const fallen = (more, pod) =>
    run([computeClass(rules, more), big(1, pod)], {}, [{ at: 0, stockout: { spot: true, for: '10m' } }]).to('9m');

  test('replaces a full node once the first priority can be had, and never leaves the pod without room', () => {
    const moved = fallen(MIGRATES);
    expect(hosts(moved)).toEqual(['n2-standard-4']);
    for (let time = 600; time < 2700; time += 10) expect(hosts(moved.to(time))).not.toContain('Pending');
    expect([hosts(moved), machines(moved)]).toEqual([['spot n2-standard-4'], ['spot n2-standard-4']]);
    expect(moved.feed()).toContain('because it is of a later priority');
  });

  test('leaves a pod that is not safe to evict, and adds no node for it', () => {
    const annotations = { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false' };
    const held = fallen(MIGRATES, { annotations }).to('45m');
    expect(machines(held)).toEqual(['n2-standard-4']);
    expect(held.why('node', classNodes(held)[0].name)).toContain('could not be evicted');
  });

  test('is off by default, and the remedy turns it on', () => {
    const stays = fallen().to('45m');
    expect(machines(stays)).toEqual(['n2-standard-4']);
    applyRemedy(stays, { kind: 'pool', name: classNodes(stays)[0].pool.name }, /active migration/).to('60m');
    expect(machines(stays)).toEqual(['spot n2-standard-4']);
  });
});

describe('consolidation and spare capacity', () => {
  const E2 = [type('e2-standard-4')];

  test.each([
    { autoscalingPolicy: { consolidationThreshold: 70, consolidationDelayMinutes: 3 }, nodes: [2, 1, 1] },
    { autoscalingPolicy: undefined, nodes: [2, 2, 2] },
  ])('a node at 62% with $autoscalingPolicy', ({ autoscalingPolicy, nodes }) => {
    const manifests = [
      computeClass([{ machineFamily: 'e2' }], { ...NO_CREATION, autoscalingPolicy }),
      big(1, { cpu: '2430m' }),
    ];
    const spare = ownPool('spare', 0, 1, { autoscaling: undefined });
    const shrinks = run(manifests, { nodePools: [SYSTEM, ownPool('own', 1, 5), spare] }, [
      { at: '20m', pool: { name: 'spare', nodes: 1 } },
    ]);
    expect(['23m', '31m', '60m'].map((time) => classNodes(shrinks.to(time)).length)).toEqual(nodes);
  });

  test('a minimum keeps its nodes, busy or idle', () => {
    const floor = run([computeClass(E2, { minimumCapacity: { targetNodeCount: 3 } }), big(0)], {}, [
      { at: '30m', ...scale(2) },
      { at: '40m', ...scale(0) },
    ]);
    expect(['10m', '29m', '39m', '90m'].map((time) => classNodes(floor.to(time)).length)).toEqual([3, 3, 3, 3]);
    expect(floor.why('node', classNodes(floor)[0].name)).toContain('minimum of the class fit');
  });

  const buffer = (spec) => ({
    apiVersion: 'autoscaling.x-k8s.io/v1beta1',
    kind: 'CapacityBuffer',
    metadata: { name: 'spare' },
    spec: { scalableRef: { apiGroup: 'apps', kind: 'Deployment', name: 'app' }, ...spec },
  });

  test.each([
    { spec: { percentage: 25, replicas: 2 }, units: 4 },
    { spec: { percentage: 25, replicas: 2, limits: { cpu: '1800m' } }, units: 3 },
  ])('a buffer of $spec on 13 pods has $units units', ({ spec, units }) => {
    const { world } = run([computeClass(E2), big(13, { cpu: '500m', memory: '100Mi' }), buffer(spec)]).to('10s');
    expect([...world.ca.placeholders.values()].map(({ pods }) => pods.length)).toEqual([units]);
  });

  test('a buffer’s nodes take a new pod at once, and the buffer is refilled', () => {
    const spare = run([computeClass(E2), big(0), buffer({ replicas: 2 })]).to('1h');
    expect(classNodes(spare)).toHaveLength(2);
    expect(spare.why('node', classNodes(spare)[0].name)).toContain('buffer spare');
    expect(hosts(spare.act(scale(1)).to(3602))).toEqual(['e2-standard-4']);
    expect(classNodes(spare.to('65m'))).toHaveLength(3);
    spare.act({ delete: { kind: 'CapacityBuffer', name: 'spare' } });
    expect(classNodes(spare.to('90m'))).toHaveLength(1);
  });
});

describe('input', () => {
  const notesOn = (...manifests) =>
    readScenario([{ name: 'in.yaml', text: manifests.map((each) => JSON.stringify(each)).join('\n---\n') }]).notes;

  test.each([
    { name: 'a type with a family', bad: computeClass([type('n2-standard-4', { machineFamily: 'n2' })]) },
    { name: 'pools with a machine', bad: computeClass([{ nodepools: ['oak'], spot: true }]) },
    { name: 'a score on only some', bad: computeClass([{ priorityScore: 5 }, { spot: true }]) },
    { name: 'four of one score', bad: computeClass(Array.from({ length: 4 }, () => ({ priorityScore: 5 }))) },
    { name: 'a misspelt switch', bad: computeClass([], { nodePoolAutoCreation: { enable: true } }) },
    { name: 'a pod family with a machine', bad: computeClass([{ podFamily: 'general-purpose', machineFamily: 'n2' }]) },
    { name: 'Autopilot with pools', bad: computeClass([{ nodepools: ['oak'] }], { autopilot: { enabled: true } }) },
    { name: 'Autopilot without creation', bad: computeClass([], { autopilot: { enabled: true }, ...NO_CREATION }) },
    { name: 'a reserved name', bad: computeClass([], {}, 'gke-mine') },
    {
      name: 'a minimum without a type',
      bad: computeClass([{ spot: true }], { minimumCapacity: { targetNodeCount: 1 } }),
    },
  ])('refuses $name', ({ bad }) => {
    expect(notesOn(bad, big(1)).map(({ severity }) => severity)).toContain('refused');
  });

  test('warns of an unknown family and of a missing class', () => {
    const codes = notesOn(computeClass([{ machineFamily: 'z9' }], {}, 'other'), big(1)).map(({ code }) => code);
    expect(codes).toEqual(expect.arrayContaining(['unknown-in-priority', 'missing-compute-class']));
  });

  test('a pod may not select both a class and a family', () => {
    const pod = { nodeSelector: { [KEY]: 'fit', 'cloud.google.com/machine-family': 'n2' } };
    const refused = run([computeClass([{ machineFamily: 'n2' }]), big(1, { pod })]).to('1m');
    expect(refused.pods('app')).toEqual([]);
    expect(refused.why('workload', 'app')).toContain('only the class may decide');
  });

  test('a class can be deleted while its nodes run', () => {
    const gone = run([computeClass([type('n2-standard-4')]), big(1)]).to('6m');
    gone.act({ delete: { kind: 'ComputeClass', name: 'fit' } }, scale(2)).to('20m');
    expect(hosts(gone)[0]).toBe('n2-standard-4');
  });
});

describe('the example', () => {
  const scenario = libraryScenario('examples/compute-class');

  test('falls through to on-demand and comes back, and says so in Japanese too', () => {
    const example = new Run(scenario);
    expect(['6m', '18m', '40m'].map((time) => [...new Set(machines(example.to(time)))])).toEqual([
      ['spot n2d-standard-4'],
      ['e2-standard-4', 'spot n2d-standard-4'],
      ['spot n2d-standard-4'],
    ]);
    const feed = example.world.history.decisions.map((each) => explanationText(each, japanese)).join('\n');
    expect(feed).toContain('thrifty');
    expect(feed).not.toMatch(/undefined|NaN/);
  });

  test('comes back whole from a file', () => {
    expect(parseScenario(writeScenario(scenario))).toEqual(scenario);
  });
});
