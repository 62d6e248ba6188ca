import { describe, expect, test } from 'vitest';
import { deployment } from '../support/manifests';
import { eventTimes, logged, newPools, pool, start, whyPending } from './support';

// What an overview of February 2021 said of the node autoscalers, under the rules of that year.

const in2021 = (cluster, manifests?, spec?) => start({ rules: 'gke-2021', ...cluster }, manifests, spec);
const scale = (app, replicas) => ({ scale: { app, replicas } });

describe('the cluster autoscaler', () => {
  test('CA-1 adds nodes when requests do not fit, within the pool’s minimum and maximum', () => {
    const run = in2021({ nodePools: [pool('main', 2, 2, 5)] }, [deployment('web', { cpu: '3', replicas: 2 })]);
    expect(run.to('5m').value('nodes')).toBe(2);
    expect(run.act(scale('web', 4)).to('10m').value('nodes')).toBe(4);
    expect(run.act(scale('web', 8)).to('15m').value('nodes')).toBe(5);
    expect(whyPending(run, 'web')).toContain('at its maximum of 5 nodes');
    expect(run.act(scale('web', 0)).to('1h').value('nodes')).toBe(2);
    expect(run.why('node', [...run.world.nodes.keys()][0])).toContain('minimum of 2 nodes');
  });

  test.each([
    { name: 'removes a node just under 50%', cpu: '1959m', spare: '1961m', nodes: 1, why: null },
    {
      name: 'keeps one at exactly 50%',
      cpu: '1960m',
      spare: '1960m',
      nodes: 2,
      why: '1960m requested ÷ 3920m allocatable = 50%',
    },
    {
      name: 'keeps one whose pod fits nowhere else',
      cpu: '1000m',
      spare: '3000m',
      nodes: 2,
      why: 'fits on no other node',
    },
  ])('CA-2 $name', ({ cpu, spare, nodes, why }) => {
    const apps = { small: { startOn: ['main-1'] }, other: { startOn: ['main-2'] } };
    const manifests = [deployment('small', { cpu }), deployment('other', { cpu: spare })];
    const run = in2021({ nodePools: [pool('main', 2, 0, 5)] }, manifests, { apps });
    expect(run.to('10m').value('nodes')).toBe(2);
    expect(run.to('11m').value('nodes')).toBe(nodes);
    expect(run.why('node', 'main-1')).toEqual(why ? expect.stringContaining(why) : '');
  });

  test('CA-3 never removes e2-micro nodes, which system pods keep over the line', () => {
    const run = in2021({ systemPods: 'all', nodePools: [pool('micro', 3, 1, 3, { machineType: 'e2-micro' })] }, [
      deployment('web', { replicas: 0 }),
    ]);
    expect(run.to('3h').value('nodes')).toBe(3);
    for (const name of run.world.nodes.keys())
      expect(run.why('node', name)).toContain('System pods alone keep this node over the line');
    expect(logged(run, 'noDecisionStatus.noScaleDown')).toEqual([]);
  });

  test.each([
    { rules: 'gke-2021', seconds: 600 },
    { rules: 'gke-2026', seconds: 3600 },
  ])('CA-4 gives pods at most $seconds s to stop under $rules', ({ rules, seconds }) => {
    const slow = deployment('slow', { pod: { terminationGracePeriodSeconds: 7200 } });
    const nodePools = [{ name: 'fixed', nodes: 1 }, pool('main', 1, 0, 1)];
    const run = start({ rules, nodePools }, [slow], { apps: { slow: { shutdown: '2h', startOn: ['main'] } } });
    expect(run.to('15m').why('node', 'main-1')).toMatch(/waits for slow-\S+ to stop/);
    expect(eventTimes(run.to('2h'), 'main-1 removed with drain')).toEqual([615 + seconds]);
  });

  test('CA-5 removes empty nodes ten at a time', () => {
    const run = in2021({ nodePools: [pool('main', 16, 1, 20)] }, [deployment('web', { cpu: '3' })]).to('20m');
    expect(eventTimes(run, 'removing empty node')).toEqual([...Array(10).fill(610), ...Array(5).fill(620)]);
  });

  test('CA-5 removes nodes with pods one at a time', () => {
    const apps = { web: { shutdown: '22s', startOn: ['main-1', 'main-2', 'main-3'] } };
    const nodePools = [{ name: 'fixed', nodes: 1 }, pool('main', 3, 0, 3)];
    const web = deployment('web', { replicas: 3, pod: { affinity: prefers('fixed') } });
    const run = in2021({ nodePools }, [web], { apps }).to('1h');
    const [starts, ends] = [eventTimes(run, 'pods to reschedule'), eventTimes(run, 'removed with drain')];
    expect(starts).toEqual([610, 640, 670]);
    expect(ends).toEqual([640, 670, 700]);
  });

  test('CA-7 keeps every pool within the limits of auto-provisioning', () => {
    const cluster = {
      autoProvisioning: true,
      resourceLimits: { cpu: 8, memory: '100Gi' },
      nodePools: [pool('main', 1, 1, 10)],
    };
    const run = in2021(cluster, [deployment('web', { cpu: '3', memory: '10Gi', replicas: 4 })]).to('10m');
    expect([...run.world.nodes.values()].reduce((total, node) => total + node.capacity.cpuMilli, 0)).toBe(8000);
    expect(logged(run, 'noDecisionStatus.noScaleUp').at(-1).entry.skippedMigs[0].reason).toEqual({
      messageId: 'no.scale.up.mig.skipped',
      parameters: ['max cluster cpu limit reached'],
    });
  });
});

function prefers(name) {
  const preference = { matchExpressions: [{ key: 'cloud.google.com/gke-nodepool', operator: 'In', values: [name] }] };
  return { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 100, preference }] } };
}

describe('node auto-provisioning', () => {
  const small = { name: 'small', machineType: 'e2-standard-2', nodes: 1 };
  const tainted = { ...small, taints: [{ key: 'reserved', effect: 'NoSchedule' }] };
  const provision = (options, cluster?) =>
    in2021({ autoProvisioning: true, nodePools: [small], ...cluster }, [deployment('app', options)]).to('5m');

  test.each([
    { name: 'CPU', options: { cpu: '6' }, expected: { machineType: 'n1-highcpu-8' } },
    { name: 'memory', options: { cpu: '1', memory: '20Gi' }, expected: { machineType: 'n1-highmem-4' } },
    {
      name: 'GPUs',
      options: { limits: { 'nvidia.com/gpu': 1 } },
      cluster: { resourceLimits: { 'nvidia-tesla-t4': 4 } },
      expected: { gpu: { type: 'nvidia-tesla-t4', count: 1 } },
    },
    {
      name: 'lack of a toleration',
      options: {},
      cluster: { nodePools: [tainted] },
      expected: { machineType: 'n1-standard-1' },
    },
  ])('NAP-1 creates a pool to suit a pod’s $name, though no pool autoscales', ({ options, cluster, expected }) => {
    const run = provision(options, cluster);
    expect(newPools(run)).toMatchObject([expected]);
    expect(run.value('readyPods/app')).toBe(1);
    expect(run.feed()).toContain('NAP [CreatedNodeGroup]');
  });

  test('NAP-2 creates nothing under a limit that looks just large enough', () => {
    const run = provision({ cpu: '4' }, { resourceLimits: { cpu: 6 } });
    expect(newPools(run)).toEqual([]);
    expect(whyPending(run, 'app')).toMatch(/zonal\.resources\.exceeded.*4000m of CPU requested, 3920m allocatable/);
    expect(
      run
        .act({ cluster: { resourceLimits: { cpu: 10 } } })
        .to('10m')
        .value('readyPods/app'),
    ).toBe(1);
  });

  const taint = { key: 'team', value: 'maps', effect: 'NoSchedule' };
  test.each([
    {
      name: 'both',
      pod: { nodeSelector: { team: 'maps' }, tolerations: [taint] },
      pools: [[{ team: 'maps' }, [taint]]],
    },
    { name: 'a selector alone', pod: { nodeSelector: { team: 'maps' } }, pools: [] },
    { name: 'a toleration alone', pod: { tolerations: [taint] }, pools: [[undefined, undefined]] },
    { name: 'neither', pod: {}, pools: [[undefined, undefined]] },
  ])('NAP-3 separates workloads: $name', ({ pod, pools }) => {
    expect(
      newPools(provision({ pod }, { nodePools: [tainted] })).map(({ labels, taints }) => [labels, taints]),
    ).toEqual(pools);
  });

  test.each([
    { name: 'N1 by default', options: { cpu: '3' }, types: ['n1-highcpu-4'] },
    { name: 'N1 of up to 64 vCPU', options: { cpu: '60' }, types: ['n1-highcpu-64'] },
    { name: 'nothing larger', options: { cpu: '70' }, types: [] },
    { name: 'E2 when that is selected', options: { cpu: '3' }, napFamily: 'e2', types: ['e2-highcpu-4'] },
    {
      name: 'another family for a pod that E2 cannot hold',
      options: { cpu: '40' },
      napFamily: 'e2',
      types: ['n1-highcpu-64'],
    },
    {
      name: 'the family that the pod asks for',
      options: { cpu: '3', pod: { nodeSelector: { 'cloud.google.com/machine-family': 'n2' } } },
      napFamily: 'e2',
      types: ['n2-highcpu-4'],
    },
  ])('NAP-4 picks $name', ({ options, napFamily = 'n1', types }) => {
    const run = provision(options, { parameters: { napFamily } });
    expect(newPools(run).map(({ machineType }) => machineType)).toEqual(types);
    expect(run.pods('app')[0].node?.labels['cloud.google.com/gke-os-distribution']).toBe(
      types.length > 0 ? 'cos' : undefined,
    );
  });

  test('NAP-5 pools autoscale from 0 to 1,000 nodes, and are deleted once empty', () => {
    const run = provision({ cpu: '3' });
    const [{ name, autoscaling }] = newPools(run);
    expect(autoscaling).toEqual({ minNodes: 0, maxNodes: 1000 });
    expect(newPools(run.act(scale('app', 0)).to('15m'))).toHaveLength(1);
    expect([...run.to('16m').world.pools.keys()]).toEqual(['small']);
    expect(logged(run, 'decision.nodePoolDeleted')).toMatchObject([{ entry: { nodePoolNames: [name] } }]);
    expect(run.feed()).toContain('NAP [DeletedNodeGroup]');
  });
});
