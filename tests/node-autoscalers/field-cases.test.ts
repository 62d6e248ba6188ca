import { describe, expect, test } from 'vitest';
import { libraryScenario, Run } from '../support/run';
import { applyRemedy, logged, newPools, nodesByZone, pendingPod, whyPending, ZONES } from './support';

const load = (name) => libraryScenario(`cases/${name}`);

/** The scenario with its manifests edited before the run. */
function edited(name, edit) {
  const scenario = structuredClone(load(name));
  for (const manifest of scenario.manifests) edit(manifest);
  return new Run(scenario);
}

function expectSaid(texts, phrases) {
  for (const text of texts) for (const phrase of phrases) expect(text).toContain(phrase);
}

describe('F09 a disruption budget pins idle nodes', () => {
  test('three nodes stay for two hours, each naming its pod and the budget', () => {
    const run = new Run(load('f09-budget-pins-nodes')).to('2h3m');
    expect(run.value('nodes')).toBe(3);
    const reason = 'no.scale.down.node.pod.not.enough.pdb';
    for (const { name, node } of run.pods('auth')) {
      expectSaid(
        [run.why('node', node.name), run.why('pod', name), run.feed()],
        [
          reason,
          `budget auth does not allow pod ${name}`,
          '75% of 3 rounds up to 3',
          '0 allowed disruptions',
          'evicts first',
        ],
      );
    }
    expect(logged(run, 'noDecisionStatus.noScaleDown').at(-1).entry).toMatchObject({
      nodes: run
        .pods('auth')
        .map(({ name, node }) => ({ node: { name: node.name }, reason: { messageId: reason, parameters: [name] } })),
      nodesTotalCount: 3,
    });
    expect(run.feed().split('\n')).toHaveLength(3);
  });

  test('with maxUnavailable: 1 the pool shrinks to one node, and two pods are always Ready', () => {
    const run = new Run(load('f09-budget-pins-nodes')).to('1m');
    applyRemedy(run, { kind: 'node', name: 'default-pool-1' }, /maxUnavailable: 1/);
    const ready = new Set();
    for (let time = 60; time <= 3600; time++) ready.add(run.to(time).world.workloads.get('auth').readyPods);
    expect([...ready].sort((a, b) => a - b)).toEqual([2, 3]);
    expect(run.value('nodes')).toBe(1);
  });
});

describe('F10 one kube-system pod holds a node', () => {
  const name = 'f10-system-pod-holds-node';

  test('the node stays for the pod’s first hour, and goes ten minutes later', () => {
    const run = new Run(load(name)).to('30m');
    const pod = run.pods('kube-system/dns-cache').find(({ node }) => node.name === 'burst-1');
    expectSaid(
      [run.why('node', 'burst-1'), run.feed()],
      ['no.scale.down.node.pod.kube.system.unmovable', pod.name, 'first 1 h', '1:00:00', 'DaemonSet pods never block'],
    );
    expect(run.to('70m').value('nodes/burst')).toBe(1);
    expect(run.to('71m').value('nodes/burst')).toBe(0);
  });

  test('with a budget it goes after about ten minutes', () => {
    const { manifests, ...scenario } = load(name);
    const budgeted = applyRemedy(new Run(load(name)), { kind: 'node', name: 'burst-1' }, /disruption budget/);
    const run = new Run({ ...scenario, manifests: [...manifests, budgeted.scenario.timeline[0].apply] });
    expect(run.to('10m').value('nodes/burst')).toBe(1);
    expect(run.to('11m').value('nodes/burst')).toBe(0);
  });

  test('in 2021 it was never removed', () => {
    const scenario = load(name);
    const run = new Run({ ...scenario, cluster: { ...scenario.cluster, rules: 'gke-2021' } }).to('5h');
    expect(run.why('node', 'burst-1')).toContain('protected for good');
  });
});

describe('F11 the cluster CPU limit stops a hand-made pool', () => {
  const stopped = () => new Run(load('f11-cluster-limit-stops-pool')).to('20m');

  test('one node comes and three pods stay Pending', () => {
    const run = stopped();
    expect([run.value('nodes'), run.value('nodes/web'), run.value('pendingPods')]).toEqual([4, 4, 3]);
    expectSaid(
      [whyPending(run, 'indexer'), run.why('workload', 'indexer'), run.feed()],
      [
        'no.scale.up.mig.skipped',
        '16 of 16 vCPU exist, and another node would make 20',
        'applies to the whole cluster',
        '4 of at most 10',
      ],
    );
    expect(logged(run, 'noDecisionStatus.noScaleUp').at(-1).entry.skippedMigs).toMatchObject([
      {
        mig: { nodepool: 'web' },
        reason: { messageId: 'no.scale.up.mig.skipped', parameters: ['max cluster cpu limit reached'] },
      },
    ]);
  });

  test('with a limit of 48 all seven run', () => {
    const run = stopped().act({ cluster: { resourceLimits: { cpu: 48 } } });
    expect(run.to('25m').value('readyPods/indexer')).toBe(7);
  });

  test('the limit that the remedy offers is enough too', () => {
    const run = stopped();
    expect(
      applyRemedy(run, pendingPod(run, 'indexer'), /28 vCPU/)
        .to('25m')
        .value('readyPods/indexer'),
    ).toBe(7);
  });
});

describe('F12 affinity without a toleration gets no new pool', () => {
  const name = 'f12-affinity-without-toleration';
  const taint = { key: 'team', value: 'maps', effect: 'NoSchedule' };

  test.each([
    { name: 'affinity and toleration', spec: { tolerations: [taint] }, labels: { team: 'maps' }, taints: [taint] },
    {
      name: 'a selector and toleration',
      spec: { affinity: undefined, nodeSelector: { team: 'maps' }, tolerations: [taint] },
      labels: { team: 'maps' },
      taints: [taint],
    },
    { name: 'a toleration alone', spec: { affinity: undefined, tolerations: [taint] } },
    { name: 'neither', spec: { affinity: undefined } },
  ])('a pod with $name gets a pool', ({ spec, labels, taints }) => {
    const run = edited(name, (manifest) => Object.assign(manifest.spec.template.spec, spec)).to('5m');
    expect(newPools(run).map((pool) => [pool.labels, pool.taints])).toEqual([[labels, taints]]);
    expect(run.value('readyPods/router')).toBe(1);
    expect(run.feed()).toMatch(
      labels ? /NAP .*label team=maps and the taint team=maps:NoSchedule/ : /NAP .*no custom label or taint/,
    );
  });

  test('affinity alone gets none, and the explanation names the missing toleration', () => {
    const run = new Run(load(name)).to('15m');
    const messageId = 'no.scale.up.nap.pod.workload.separation.invalid';
    expect(newPools(run)).toEqual([]);
    expectSaid(
      [whyPending(run, 'router'), run.feed()],
      [messageId, 'label team=maps', 'toleration for team=maps:NoSchedule', 'only together with'],
    );
    expect(run.feed()).not.toContain('toleration for reserved');
    expect(logged(run, 'noDecisionStatus.noScaleUp')[0].entry.unhandledPodGroups).toMatchObject([
      { napFailureReasons: [{ messageId, parameters: ['team'] }] },
    ]);
    expect(
      applyRemedy(run, pendingPod(run, 'router'), /team=maps/)
        .to('20m')
        .value('readyPods/router'),
    ).toBe(1);
  });
});

describe('F13 zone spread leaves every pod in one zone', () => {
  const name = 'f13-spread-in-one-zone';
  const podsByZone = (run) => ZONES.map((zone) => run.pods('tiles').filter(({ node }) => node?.zone === zone).length);

  test('all six are in zone a, and no node is added', () => {
    const run = new Run(load(name)).to('20m');
    expect([podsByZone(run), nodesByZone(run)]).toEqual([
      [6, 0, 0],
      [1, 0, 0],
    ]);
    expectSaid(
      [run.why('workload', 'tiles'), run.why('pod', run.pods('tiles')[0].name), run.feed()],
      ['knows only zones that have a node', 'skew = 6 − 6 = 0', 'nothing Pending'],
    );
  });

  test('with minDomains: 3 five wait, nodes come in b and c, and the pods end 2/2/2', () => {
    const run = edited(name, (manifest) => (manifest.spec.template.spec.topologySpreadConstraints[0].minDomains = 3));
    expect([run.value('readyPods/tiles'), run.value('pendingPods')]).toEqual([1, 5]);
    expect(podsByZone(run.to('5m'))).toEqual([2, 2, 2]);
    expect([podsByZone(run.to('1h')), nodesByZone(run)]).toEqual([
      [2, 2, 2],
      [1, 1, 1],
    ]);
  });
});

describe('F14 placeholder pods stop keeping spare room', () => {
  const name = 'f14-placeholder-too-low';
  const withPriority = (value) =>
    edited(name, (manifest) => manifest.kind === 'PriorityClass' && (manifest.value = value));

  test.each([-5, -20])('at priority %i the new api pod preempts it and does not wait for a node', (priority) => {
    const run = withPriority(priority).to('5m30s');
    expect([run.value('readyPods/api'), run.value('readyPods/placeholder'), run.value('nodes')]).toEqual([2, 0, 2]);
  });

  test('at -5 it brings a third node, which costs money and takes the next api pod at once', () => {
    const run = withPriority(-5).to('4m');
    const before = run.value('costPerHour');
    expect(run.to('10m').value('nodes')).toBe(3);
    expect(run.value('costPerHour') - before).toBeCloseTo(0.134, 3);
    expectSaid(
      [run.why('pool', 'default-pool'), run.feed()],
      ['1 pod of placeholder', 'priority -5, which is not below -10'],
    );
    expect(run.to('15m30s').value('readyPods/api')).toBe(3);
  });

  test('at -20 it stays Pending, and the next api pod waits for a node', () => {
    const run = new Run(load(name)).to('14m');
    expect(run.value('nodes')).toBe(2);
    expectSaid(
      [whyPending(run, 'placeholder'), run.why('workload', 'placeholder'), run.feed()],
      ['priority of -20 is below -10', 'no scale-up and prevent no scale-down', 'from -10 up to just below'],
    );
    expect(whyPending(run.to('16m'), 'api')).toContain('waiting for 1 new node in default-pool, ready at 16:40');
  });

  test('raising its priority brings the node', () => {
    const run = new Run(load(name)).to('6m');
    applyRemedy(run, pendingPod(run, 'placeholder'), /Raise the priority/).to('10m');
    expect([run.value('nodes'), run.value('readyPods/placeholder')]).toEqual([3, 1]);
  });
});
