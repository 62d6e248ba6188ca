import { describe, expect, test } from 'vitest';
import { removalOutlook } from '../../src/engine/ca-gke/report';
import { budget, deployment, manifest, podTemplate } from '../support/manifests';
import { applyRemedy, eventTimes, logged, pool, start } from './support';

const SAFE_TO_EVICT = 'cluster-autoscaler.kubernetes.io/safe-to-evict';
const NODE = { kind: 'node', name: 'main-1' };

/** The app `web` starts on main-1, the only node that can go, and there is room for it elsewhere. */
function startWith(manifests, cluster?, spec?) {
  const nodePools = [{ name: 'fixed', nodes: 1 }, pool('main', 1, 0, 3)];
  return start({ nodePools, ...cluster }, manifests, { apps: { web: { startOn: ['main'] } }, ...spec });
}

describe('a node stays', () => {
  const scratch = deployment('web', { pod: { volumes: [{ name: 'scratch', emptyDir: {} }] } });

  test.each([
    {
      name: 'a bare pod',
      web: manifest('Pod', 'web', podTemplate('web').spec),
      reason: 'pod.not.backed.by.controller',
    },
    {
      name: 'safe-to-evict: "false"',
      web: deployment('web', { annotations: { [SAFE_TO_EVICT]: 'false' } }),
      reason: 'pod.not.safe.to.evict.annotation',
    },
    { name: 'local storage in 2021', web: scratch, cluster: { rules: 'gke-2021' }, reason: 'pod.has.local.storage' },
  ])('for $name, also between rechecks, until the remedy is applied', ({ web, cluster, reason }) => {
    const run = startWith([web], cluster).to('22m');
    expect(run.why('node', 'main-1')).toContain(`[no.scale.down.node.${reason}]`);
    expect(run.why('node', 'main-1')).toContain('until 25:00');
    expect(
      applyRemedy(run, NODE, /safe-to-evict/)
        .to('45m')
        .value('nodes/main'),
    ).toBe(0);
  });

  test('not for local storage today', () => {
    expect(startWith([scratch]).to('11m').value('nodes/main')).toBe(0);
  });

  test('while it is annotated', () => {
    const annotate = { node: 'main-1', key: 'cluster-autoscaler.kubernetes.io/scale-down-disabled', value: 'true' };
    const run = startWith([deployment('web')], {}, { timeline: [{ at: '1m', annotate }] }).to('20m');
    expect(run.why('node', 'main-1')).toContain('scale.down.disabled.annotation');
    expect(
      applyRemedy(run, NODE, /Remove the annotation/)
        .to('31m')
        .value('nodes/main'),
    ).toBe(0);
  });

  test('for the cluster’s minimum', () => {
    const run = startWith([deployment('web')], { parameters: { caMinCores: 5 } }).to('20m');
    expect(run.why('node', 'main-1')).toContain('must keep at least 5 vCPU');
  });

  test('in a pool of fixed size', () => {
    expect(startWith([deployment('web')]).why('node', 'fixed-1')).toContain('fixed size');
  });

  test('as the last of the cluster', () => {
    const run = start({ nodePools: [pool('main', 3, 0, 3)] }, [deployment('web', { replicas: 0 })]).to('1h');
    expect([...run.world.nodes.keys()].map((name) => run.why('node', name))).toEqual([
      expect.stringContaining('last node'),
    ]);
  });
});

describe('an unneeded node', () => {
  test('counts down to the scan that removes it', () => {
    const run = startWith([deployment('web')], {}, { apps: { web: { startOn: ['main'], shutdown: 0 } } }).to('4m');
    const node = run.world.nodes.get('main-1');
    expect(removalOutlook(run.world, node)).toEqual({ status: 'unneeded', dueAt: 610 });
    expect(run.why('node', 'main-1')).toContain('can go at 10:10');
    expect(removalOutlook(run.to(610).world, node)?.status).toBe('draining');
    expect(logged(run.to(620), 'decision.scaleDown')).toMatchObject([
      { time: 610, entry: { nodesToBeRemoved: [{ node: { name: 'main-1', cpuRatio: 2 }, evictedPodsTotalCount: 1 }] } },
    ]);
    expect(logged(run, 'resultInfo').map(({ time }) => time)).toEqual([615]);
  });

  test('waits out the ten minutes after a scale-up elsewhere', () => {
    const nodePools = [
      { name: 'fixed', nodes: 1 },
      pool('main', 1, 0, 1),
      pool('large', 0, 0, 1, { machineType: 'e2-standard-8' }),
    ];
    const timeline = [{ at: '5m', apply: deployment('big', { cpu: '7' }) }];
    const run = startWith([deployment('web')], { nodePools }, { timeline }).to('12m');
    expect(run.why('node', 'main-1')).toMatch(/can go at 15:10.*A node was added at 5:10/);
    expect(logged(run, 'noDecisionStatus.noScaleDown')[0].entry.reason.messageId).toBe('no.scale.down.in.backoff');
    expect(eventTimes(run.to('20m'), 'removing node main-1')).toEqual([910]);
  });

  test.each([
    { profile: 'balanced', removals: [] },
    { profile: 'optimize-utilization', removals: [70] },
  ])('at 77% is removed at $removals under $profile', ({ profile, removals }) => {
    expect(eventTimes(startWith([deployment('web', { cpu: '3' })], { profile }).to('30m'), 'removing node')).toEqual(
      removals,
    );
  });
});

test('a node that is too full names the app that uses least of its request', () => {
  const manifests = [deployment('web', { cpu: '1' }), deployment('idle', { cpu: '1500m' })];
  const apps = {
    web: { startOn: ['main'], load: 20, cpuPerRequest: '10ms' },
    idle: { startOn: ['main'], load: 10, cpuPerRequest: '10ms' },
  };
  expect(startWith(manifests, {}, { apps }).to('2m').why('node', 'main-1')).toMatch(
    /Lower the CPU request of idle.* requests 1500m and now uses 100m/,
  );
});

describe('behind the obstacle that the autoscaler stopped at', () => {
  const pinned = [deployment('web', { cpu: '1' }), budget('web', { minAvailable: 1 })];
  const besideOther = (other, pool) =>
    startWith([...pinned, other], {}, { apps: { web: { startOn: ['main'] }, other: { startOn: [pool] } } }).to('2m');

  test('nothing is named if the remedy is enough', () => {
    expect(startWith(pinned).to('2m').why('node', 'main-1')).not.toContain('Even without that');
  });

  test('a lack of room is named, and does hold the node after the remedy', () => {
    const run = besideOther(deployment('other', { cpu: '3500m' }), 'fixed');
    expect(run.why('node', 'main-1')).toMatch(/budget web .*Even without that.*: pod web-\S+ fits on no other node/s);
    expect(
      applyRemedy(run, NODE, /maxUnavailable/)
        .to('30m')
        .why('node', 'main-1'),
    ).toContain('no.place.to.move.pods');
  });

  test('a second blocking pod is named, and the two remedies free the node', () => {
    const run = besideOther(manifest('Pod', 'other', podTemplate('other').spec), 'main');
    expect(run.why('node', 'main-1')).toContain('Even without that');
    applyRemedy(applyRemedy(run, NODE, /maxUnavailable/), NODE, /safe-to-evict/).to('30m');
    expect(run.world.nodes.has('main-1')).toBe(false);
  });

  test('a remedy is acknowledged at once, and is not offered again', () => {
    const run = applyRemedy(startWith(pinned).to('2m'), NODE, /maxUnavailable/);
    expect(run.why('node', 'main-1')).toContain('That has changed since');
    expect(() => applyRemedy(run, NODE, /maxUnavailable/)).toThrow('No such remedy');
  });
});

test('a drain that a budget refuses is called off after two minutes', () => {
  const web = deployment('web', { annotations: { [SAFE_TO_EVICT]: 'true' } });
  const run = startWith([web, budget('web', { minAvailable: 1 })]).to('11m');
  expect(run.why('node', 'main-1')).toContain('refuses the eviction');
  expect(eventTimes(run.to('13m'), 'failed to drain and delete node')).toEqual([735]);
  expect(run.feed()).toMatch(/called off, because the disruption budget web refused .* 1 Ready − 1 = 0/);
  expect(logged(run, 'resultInfo')[0].entry.results[0].errorMsg.messageId).toBe(
    'scale.down.error.failed.to.evict.pods',
  );
});

test('critical pods are evicted after the others have stopped', () => {
  const manifests = [deployment('web'), deployment('dns', { pod: { priorityClassName: 'system-cluster-critical' } })];
  const apps = { web: { startOn: ['main'], shutdown: '20s' }, dns: { startOn: ['main'] } };
  expect(eventTimes(startWith(manifests, {}, { apps }).to('12m'), 'deleting pod for node scale down')).toEqual([
    615, 635,
  ]);
});
