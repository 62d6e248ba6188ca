import { describe, expect, test } from 'vitest';
import { deployment } from '../support/manifests';
import { applyRemedy, logged, newPools, nodesByZone, pendingPod, pool, start, whyPending, ZONES } from './support';

const SPOT = { key: 'cloud.google.com/gke-spot', value: 'true', effect: 'NoSchedule' };
const FAMILY = 'cloud.google.com/machine-family';
const selecting = (key, value) => ({ nodeSelector: { [`cloud.google.com/${key}`]: value } });
const requiring = (...matchExpressions) => ({
  nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{ matchExpressions }] } },
});
const gpus = (count) => ({ 'nvidia.com/gpu': count });

/** The one pool made by hand is too small for a pod of 3 CPU. */
function provision(options, cluster?, spec?) {
  const nodePools = [{ name: 'small', machineType: 'e2-medium', nodes: 1, zones: [ZONES[0]] }];
  return start(
    { autoProvisioning: true, nodePools, ...cluster },
    [deployment('app', { cpu: '3', ...options })],
    spec,
  ).to('5m');
}

describe('a new pool', () => {
  const resourceLimits = { 'nvidia-tesla-t4': 8, 'nvidia-l4': 8 };

  test.each([
    { name: 'is E2 today', options: {}, expected: /^nap-e2-highcpu-4-[0-9a-z]{8}$/ },
    {
      name: 'is Spot for a pod that tolerates it',
      options: { pod: { tolerations: [SPOT] } },
      expected: /^nap-e2-highcpu-4-spot-/,
    },
    {
      name: 'has the one machine type that is selected, under a shortened name',
      options: { pod: { nodeSelector: { 'node.kubernetes.io/instance-type': 'n2d-standard-16', [FAMILY]: 'n2d' } } },
      expected: /^nap-n2d-standar-16-/,
    },
    {
      name: 'is on-demand for a pod that tolerates every taint',
      options: { pod: { tolerations: [{ operator: 'Exists' }] } },
      expected: /^nap-e2-highcpu-4-[0-9a-z]{8}$/,
    },
    {
      name: 'is preemptible for a pod that tolerates only that',
      options: { pod: { tolerations: [{ key: 'cloud.google.com/gke-preemptible', operator: 'Exists' }] } },
      expected: /^nap-e2-highcpu-4-pvm-/,
    },
    {
      name: 'has the boot disk that is selected',
      options: { pod: selecting('gke-boot-disk', 'pd-ssd') },
      expected: /^nap-e2-highcpu-4-/,
    },
    {
      name: 'has more GPUs if no machine with one is large enough',
      options: { cpu: '32', limits: gpus(1), pod: selecting('gke-accelerator', 'nvidia-l4') },
      expected: /^nap-g2-standard-48-gpu4-/,
    },
    {
      name: 'is N1 for T4s, whose count is rounded up',
      options: { limits: gpus(3), pod: selecting('gke-accelerator', 'nvidia-tesla-t4') },
      expected: /^nap-n1-\w+-\d+-gpu4-/,
    },
    {
      name: 'is G2 for an L4',
      options: { limits: gpus(1), pod: selecting('gke-accelerator', 'nvidia-l4') },
      expected: /^nap-g2-standard-4-gpu1-/,
    },
  ])('$name', ({ options, expected }) => {
    const run = provision(options, { resourceLimits });
    expect(newPools(run).map(({ name }) => name)).toEqual([expect.stringMatching(expected)]);
    expect(run.value('readyPods/app')).toBe(1);
  });

  test('is created before its nodes boot, and logged with the scale-up that caused it', () => {
    const run = provision({});
    expect([...run.world.nodes.values()].at(-1).readyAt).toBe(10 + 40 + 90);
    const [scaleUp, created] = logged(run, 'decision').map(({ entry }) => entry);
    expect(created.nodePoolCreated).toMatchObject({
      nodePools: [{ name: newPools(run)[0].name }],
      triggeringScaleUpId: scaleUp.eventId,
    });
  });

  test('spans the cluster’s zones', () => {
    const run = provision({ cpu: '20', replicas: 3 }, { zones: ZONES });
    expect([newPools(run).length, nodesByZone(run)]).toEqual([1, [2, 1, 1]]);
  });

  test('grows, in place of a second one like it', () => {
    const run = provision({})
      .act({ scale: { app: 'app', replicas: 2 } })
      .to('10m');
    expect([newPools(run).length, run.value('readyPods/app')]).toEqual([1, 2]);
  });

  test.each([
    { machineType: 'e2-standard-4', created: 0 },
    { machineType: 'n2-highmem-64', created: 1 },
  ])('competes with a pool of $machineType that would fit too', ({ machineType, created }) => {
    expect(
      newPools(provision({ memory: '8Gi' }, { nodePools: [pool('main', 0, 0, 5, { machineType })] })),
    ).toHaveLength(created);
  });

  test.each([
    { rules: 'gke-2026', existAt: [50, 60] },
    { rules: 'gke-2021', existAt: [50, 90] },
  ])('exists at $existAt when two are needed under $rules', ({ rules, existAt }) => {
    const team = (name) =>
      deployment(name, { pod: { nodeSelector: { team: name }, tolerations: [{ key: 'team', value: name }] } });
    const { world } = start({ rules, autoProvisioning: true }, [team('a'), team('b')]).to('3m');
    expect([...world.pools.values()].slice(1).map(({ readyAt }) => readyAt)).toEqual(existAt);
  });
});

describe('no pool is created', () => {
  test.each([
    {
      name: 'a pod too large for E2',
      options: { cpu: '40' },
      reason: 'pod.zonal.resources.exceeded',
      says: 'too small even when empty',
    },
    {
      name: 'an unknown family',
      options: { pod: selecting('machine-family', 'z9') },
      reason: 'pod.machine.family.unknown',
      says: 'z9',
    },
    {
      name: 'a machine type outside the default family',
      options: { pod: { nodeSelector: { 'node.kubernetes.io/instance-type': 'n2-standard-8' } } },
      reason: 'pod.unexpected.error',
      says: 'only the e2 family is tried',
    },
    {
      name: 'several families',
      options: { pod: { affinity: requiring({ key: FAMILY, operator: 'In', values: ['n2', 'c3'] }) } },
      reason: 'pod.zonal.failing.predicates',
      says: 'several machine families',
    },
    {
      name: 'an unknown GPU',
      options: { limits: gpus(1), pod: selecting('gke-accelerator', 'voodoo') },
      reason: 'pod.gpu.type.not.supported',
      says: 'voodoo',
    },
    {
      name: 'a zone that the cluster lacks',
      options: { pod: { nodeSelector: { 'topology.kubernetes.io/zone': 'mars-1a' } } },
      reason: 'pod.zonal.failing.predicates',
      says: 'labels do not match',
    },
    {
      name: 'a label named constructor',
      options: { pod: { nodeSelector: { constructor: 'x' } } },
      reason: 'pod.workload.separation.invalid',
      says: 'constructor=x',
    },
  ])('for $name', ({ options, reason, says }) => {
    const run = provision(options);
    expect(newPools(run)).toEqual([]);
    expect(whyPending(run, 'app')).toMatch(new RegExp(`no.scale.up.nap.${reason}].*${says}`));
  });

  test.each([
    {
      name: 'a GPU without a limit',
      options: { limits: gpus(1) },
      reason: 'gpu.no.limit.defined',
      remedy: /Set a limit/,
    },
    {
      name: 'Spot without its toleration',
      options: { pod: selecting('gke-spot', 'true') },
      reason: 'failing.predicates',
      remedy: /toleration/,
    },
    {
      name: 'Spot with a toleration that names no key',
      options: { pod: { ...selecting('gke-spot', 'true'), tolerations: [{ operator: 'Exists' }] } },
      reason: 'no toleration that names cloud.google.com/gke-spot',
      remedy: /toleration/,
    },
    {
      name: 'a custom label with a toleration that names no key',
      options: { pod: { nodeSelector: { team: 'a' }, tolerations: [{ operator: 'Exists' }] } },
      reason: 'workload.separation.invalid',
      remedy: /toleration/,
    },
  ])('for $name, until the remedy is applied', ({ options, reason, remedy }) => {
    const run = provision(options);
    expect(whyPending(run, 'app')).toContain(reason);
    expect(applyRemedy(run, pendingPod(run, 'app'), remedy).to('10m').value('readyPods/app')).toBe(1);
  });

  test('beyond the most that are allowed', () => {
    const run = provision({}, { zones: ZONES, parameters: { napMaxGroups: 2 } });
    expect(logged(run, 'noDecisionStatus.noScaleUp')[0].entry.napFailureReason).toEqual({
      messageId: 'no.scale.up.nap.node.groups.limit.reached',
    });
  });
});

describe('a stockout', () => {
  const timeline = [{ at: 0, stockout: { for: '70s' } }];

  test('holds back every machine of the family that is at least as large', () => {
    const run = provision({}, {}, { timeline });
    expect([newPools(run), logged(run, 'decision.nodePoolCreated').length]).toEqual([[], 1]);
    expect(whyPending(run, 'app')).toContain('not tried again until 6:00');
    expect(run.to('10m').value('readyPods/app')).toBe(1);
  });

  test('leaves smaller machines to be tried', () => {
    const run = provision({}, {}, { timeline }).to('5m');
    run.act({ apply: deployment('small', { cpu: '1200m' }) }).to('5m30s');
    expect(newPools(run).map(({ machineType }) => machineType)).toEqual(['e2-highcpu-2']);
  });

  test('of Spot leaves on-demand to be tried', () => {
    const run = provision({ pod: { tolerations: [SPOT] } }, {}, { timeline });
    expect([newPools(run).map(({ spot }) => spot), run.value('readyPods/app')]).toEqual([[undefined], 1]);
  });
});
