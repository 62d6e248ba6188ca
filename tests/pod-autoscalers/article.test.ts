import { describe, expect, test } from 'vitest';
import { listHpaObjects } from '../../src/engine/hpa/status';
import { listMpaObjects } from '../../src/engine/views/mpa-status';
import { listVpaObjects } from '../../src/engine/vpa/status';
import { MI } from '../../src/kube/quantity';
import { budget, deployment, manifest } from '../support/manifests';
import { Run } from '../support/run';
import {
  averageValue,
  cpuRequests,
  eventsWith,
  hpa,
  mpa,
  recommended,
  replicaSteps,
  resourceMetric,
  utilization,
  vpa,
  webScenario,
} from './support';

// The claims of the 2021 overview of GKE's autoscalers, under the rules of that year.

const in2021 = (setting, ...manifests: object[]) =>
  new Run(webScenario({ ...setting, cluster: { rules: 'gke-2021', ...setting.cluster } }, ...manifests));

const cpuAt = (percent: number) => [resourceMetric('cpu', utilization(percent))];
const external = (target: object) => ({ type: 'External', external: { metric: { name: 'rps' }, target } });
const withoutRequests = { containers: [{ name: 'app', image: 'example/app' }] };

describe('HPA', () => {
  test('HPA-1: desired replicas are ceil(replicas × current / target)', () => {
    const run = in2021({ web: { load: 160 } }, deployment('web', { replicas: 4, cpu: '500m' }), hpa(cpuAt(50))).to(
      '10m',
    );
    expect(replicaSteps(run)).toEqual([4, 7]);
    expect(run.feed()).toContain('ceil(4 × 80% / 50%) = 7');
  });

  // Each of 2 pods serves 30 requests a second with 300m and 100Mi, against requests of 200m and 128Mi.
  test.each([
    { name: 'CPU utilization', metric: resourceMetric('cpu', utilization(100)), first: 3 },
    { name: 'a CPU average', metric: resourceMetric('cpu', averageValue('150m')), first: 4 },
    { name: 'memory utilization', metric: resourceMetric('memory', utilization(60)), first: 3 },
    {
      name: 'a Pods metric',
      metric: { type: 'Pods', pods: { metric: { name: 'rps' }, target: averageValue('15') } },
      first: 4,
    },
    { name: 'an External average', metric: external(averageValue('20')), first: 3 },
    { name: 'an External value', metric: external({ type: 'Value', value: '30' }), first: 4 },
    {
      name: 'an Object value',
      metric: {
        type: 'Object',
        object: {
          metric: { name: 'rps' },
          describedObject: { apiVersion: 'v1', kind: 'Service', name: 'web' },
          target: { type: 'Value', value: '40' },
        },
      },
      first: 3,
    },
  ])('HPA-2: it scales on $name', ({ metric, first }) => {
    const run = in2021({ web: { load: 60 } }, deployment('web', { replicas: 2, cpu: '200m' }), hpa([metric]));
    expect([run.to('14s').value('replicas/web'), run.to('15s').value('replicas/web')]).toEqual([2, first]);
  });

  test.each([
    { name: 'Utilization needs a request', target: utilization(50), steps: [2] },
    { name: 'an absolute target works without one', target: averageValue('200m'), steps: [2, 3] },
  ])('HPA-3: $name', ({ target, steps }) => {
    const web = deployment('web', { replicas: 2, pod: withoutRequests });
    expect(replicaSteps(in2021({ web: { load: 60 } }, web, hpa([resourceMetric('cpu', target)])).to('10m'))).toEqual(
      steps,
    );
  });

  test('HPA-4: with no metric given, the target is 80% CPU', () => {
    const run = in2021({ web: { load: 32 } }, deployment('web', { replicas: 2 }), hpa(undefined)).to('10m');
    expect(replicaSteps(run)).toEqual([2, 4]);
    expect(listHpaObjects(run.world)[0].spec.metrics).toEqual(cpuAt(80));
  });

  const slowly = { policies: [{ type: 'Pods', value: 10, periodSeconds: 60 }] };
  test.each([
    { name: 'an empty behavior', behavior: {}, up: [5, 10, 20, 40], down: [1], downAt: 900 },
    { name: 'no behavior', behavior: undefined, up: [4, 8, 16, 32, 40], down: [1], downAt: 900 },
    {
      name: 'ten pods a minute and a short window',
      behavior: { scaleUp: slowly, scaleDown: { ...slowly, stabilizationWindowSeconds: 60 } },
      up: [11, 21, 31, 40],
      down: [30, 20, 10, 1],
      downAt: 660,
    },
  ])('HPA-5: $name sets the pace', ({ behavior, up, down, downAt }) => {
    const timeline = [{ at: '10m', load: { app: 'web', to: 10 } }];
    const cluster = { parameters: { externalMetricSeconds: 15 } };
    const autoscaler = hpa([external(averageValue('10'))], { behavior });
    const run = in2021({ web: { load: 400 }, cluster, timeline }, deployment('web', { replicas: 1 }), autoscaler).to(
      '20m',
    );
    expect(replicaSteps(run)).toEqual([1, ...up, ...down]);
    expect(run.changes('replicas/web')[up.length + 1].time).toBe(downAt);
  });
});

describe('VPA', () => {
  // 400m lies in the bucket that ends at 414m, and 15% on top makes 476m.
  const busy = { web: { idleCpu: '400m', memory: '600Mi', startup: '30s' }, history: '2d' };
  const small = (replicas: number) => deployment('web', { replicas, memory: '700Mi' });
  const recreate = vpa({ updateMode: 'Recreate' });
  const oneNode = (more?: object) => ({
    nodePools: [{ name: 'main', machineType: 'e2-standard-2', nodes: 1, ...more }],
  });

  test('VPA-1: it gives four figures for CPU and memory, and applies the target', () => {
    const run = in2021(busy, small(2), recreate).to('10m');
    for (const resource of ['cpu', 'memory'] as const) {
      const [lower, target, uncapped, upper] = recommended(run, resource);
      expect(lower).toBeLessThan(target);
      expect(uncapped).toBe(target);
      expect(upper).toBeGreaterThan(target);
    }
    expect(cpuRequests(run)).toEqual([476, 476]);
    expect(run.pods('web')[0].shape.requests.memoryBytes).toBe(recommended(run, 'memory')[1]);
  });

  test('VPA-2: minAllowed and maxAllowed clamp all but the uncapped target', () => {
    const policy = { containerName: '*', minAllowed: { cpu: '200m' }, maxAllowed: { cpu: '300m' } };
    const run = in2021({ web: busy.web }, small(2), vpa({ updateMode: 'Recreate' }, policy)).to('1m');
    expect(recommended(run, 'cpu')).toEqual([200, 300, 476, 300]);
    expect(run.why('workload', 'web')).toMatch(/Set maxAllowed for CPU to 476m/);
    expect(cpuRequests(run.to('10m'))).toEqual([300, 300]);
  });

  test.each([
    { updateMode: 'Off', requests: [100, 100, 100] },
    { updateMode: 'Initial', requests: [100, 100, 476] },
    { updateMode: 'Auto', requests: [476, 476, 476] },
  ])('VPA-3: mode $updateMode leaves requests of $requests', ({ updateMode, requests }) => {
    const timeline = [{ at: '5m', scale: { app: 'web', replicas: 3 } }];
    const run = in2021({ ...busy, timeline }, small(2), vpa({ updateMode })).to('10m');
    expect(recommended(run, 'cpu')[1]).toBe(476);
    expect(cpuRequests(run)).toEqual(requests);
  });

  test.each([
    { name: 'half of the pods at a time', budgets: [], times: [60, 60, 120, 120] },
    {
      name: 'one at a time under a budget',
      budgets: [budget('web', { maxUnavailable: 1 })],
      times: [60, 120, 180, 240],
    },
  ])('VPA-4: it evicts $name, and admission rewrites the replacements', ({ budgets, times }) => {
    const run = in2021(busy, small(4), recreate, ...budgets).to('10m');
    expect(eventsWith(run, 'EvictedByVPA').map(({ time }) => time)).toEqual(times);
    expect(cpuRequests(run)).toEqual([476, 476, 476, 476]);
    expect(run.world.workloads.get('web').manifest.spec.template.spec.containers[0].resources.requests.cpu).toBe(
      '100m',
    );
  });

  // Five pods that each need over 380m and its margin cannot share the node's 1930m.
  test('VPA-5: without a node autoscaler a resized pod stays Pending', () => {
    const run = in2021({ ...busy, web: { idleCpu: '380m' }, cluster: oneNode() }, small(5), recreate).to('30m');
    expect(run.value('pendingPods')).toBe(1);

    expect(eventsWith(run, 'FailedScheduling').at(-1).message).toContain('Insufficient cpu');
  });

  describe("VPA-6: GKE's VPA", () => {
    test('respects the largest node', () => {
      const run = in2021({ ...busy, web: { idleCpu: '3' }, cluster: oneNode() }, small(1), vpa({ updateMode: 'Off' }));
      const [, target, uncapped] = recommended(run, 'cpu');
      expect(target).toBe(1930);
      expect(uncapped).toBeGreaterThan(3000);
      expect(run.why('workload', 'web')).toContain('largest node has room for 1930m');
    });

    test('respects a quota', () => {
      const quota = manifest('ResourceQuota', 'team', { hard: { 'requests.cpu': '700m' } });
      const run = in2021(busy, small(2), deployment('other', { replicas: 1 }), quota, recreate).to('10m');
      expect(cpuRequests(run)).toEqual([300, 300]);
    });

    test('has the CA make room before it evicts', () => {
      const cluster = oneNode({ autoscaling: { minNodes: 1, maxNodes: 3 } });
      const run = in2021({ ...busy, web: { idleCpu: '380m' }, cluster }, small(5), recreate).to('15m');
      expect(run.feed()).toContain('asked the cluster autoscaler to make room');
      expect(run.value('nodes')).toBe(2);
      expect(Math.min(...cpuRequests(run))).toBeGreaterThan(380);
      const arrival = run.changes('nodes')[1].time;
      expect(eventsWith(run, 'EvictedByVPA').at(-1).time).toBeGreaterThanOrEqual(arrival);
      expect(run.world.vpa.roomRequests).toEqual([]);
    });

    test('uses metrics from before it was enabled, and takes no room on the nodes', () => {
      const timeline = [
        { at: '6h', app: { name: 'web', idleCpu: '10m' } },
        { at: '7h', apply: vpa({ updateMode: 'Off' }) },
      ];
      const run = in2021({ web: busy.web, timeline }, small(2)).to('7h1m');
      expect(recommended(run, 'cpu')[1]).toBe(476);
      expect(run.world.pods.size).toBe(2);
    });
  });

  test('VPA-7: it can stall until the control plane restarts', () => {
    const run = in2021({ web: busy.web, timeline: [{ at: 0, stallVpa: {} }] }, small(2), recreate).to('2h');
    const condition = () => listVpaObjects(run.world)[0].status.conditions[0];
    expect(condition()).toMatchObject({ type: 'RecommendationProvided', status: 'False' });
    expect(run.why('workload', 'web')).toContain('until the control plane restarts');
    expect(cpuRequests(run)).toEqual([100, 100]);
    run.act({ recover: { fault: 'stallVpa' } }).to('2h10m');
    expect(condition().status).toBe('True');
    expect(cpuRequests(run)).toEqual([476, 476]);
  });

  test.each([
    { name: 'conflicts with an HPA on CPU', metrics: cpuAt(50), conflicts: true },
    { name: 'conflicts with an HPA on memory', metrics: [resourceMetric('memory', utilization(30))], conflicts: true },
    { name: 'works with an HPA on an external metric', metrics: [external(averageValue('25'))], conflicts: false },
  ])('VPA-8: it $name', ({ metrics, conflicts }) => {
    const web = deployment('web', { replicas: 6, cpu: '500m', memory: '1Gi' });
    const setting = { web: { load: 150, memory: '300Mi' }, history: '8d' };
    const run = in2021(setting, web, hpa(metrics, { maxReplicas: 12 }), recreate).to('1h');
    expect(run.feed().includes('will fight')).toBe(conflicts);
    expect(run.value('replicas/web') > 6).toBe(conflicts);
    expect(Math.max(...cpuRequests(run))).toBeLessThan(500);
  });
});

describe('MPA', () => {
  const constraints = {
    global: { minReplicas: 2, maxReplicas: 10 },
    container: [{ name: '*', requests: { maxAllowed: { memory: '640Mi' } } }],
  };
  const start = () =>
    in2021(
      { web: { load: 100, memory: '600Mi' } },
      deployment('web', { replicas: 2, cpu: '500m' }),
      mpa('web', 50, constraints),
    );

  test('MPA-1: replicas follow CPU while only the memory request is corrected', () => {
    const run = start().to('30m');
    expect(replicaSteps(run)).toEqual([2, 4]);
    expect(cpuRequests(run)).toEqual([500, 500, 500, 500]);
    expect(new Set(run.pods('web').map(({ shape }) => shape.requests.memoryBytes))).toEqual(new Set([640 * MI]));
    expect(run.feed()).toMatch(/MPA \[SuccessfulRescale\][^]*MPA \[EvictedByVPA\]/);
    expect(run.feed()).not.toMatch(/^\d+ [HV]PA /m);
  });

  test('MPA-2: it appears as an HPA and a VPA of its own name', () => {
    const { world } = start().to('30m');
    expect(listHpaObjects(world)).toMatchObject([{ metadata: { name: 'web' }, status: { desiredReplicas: 4 } }]);
    const recommendation = { containerRecommendations: [{ target: { memory: '640Mi' } }] };
    expect(listVpaObjects(world)).toMatchObject([{ metadata: { name: 'web' }, status: { recommendation } }]);
    expect(listMpaObjects(world)).toMatchObject([
      { status: { currentReplicas: 4, recommendedPodResources: recommendation } },
    ]);
  });
});
