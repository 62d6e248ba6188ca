import { describe, expect, test } from 'vitest';
import { runHash } from '../../src/engine/run-hash';
import { advance } from '../../src/engine/simulation';
import { MI } from '../../src/kube/quantity';
import { budget, deployment, manifest } from '../support/manifests';
import { Run } from '../support/run';
import { cpuRequests, eventsWith, hpa, recommended, resourceMetric, utilization, vpa, webScenario } from './support';

// 400m lies in the bucket that ends at 414m, and 15% on top makes 476m.
const busy = { web: { idleCpu: '400m' }, history: '2d' };
const start = (setting, ...manifests: object[]) => new Run(webScenario(setting, ...manifests));
const recreate = vpa({ updateMode: 'Recreate' });
const evictionTimes = (run: Run) => eventsWith(run, 'EvictedByVPA').map(({ time }) => time);

test.each([
  { rules: 'gke-2026', requests: [476] },
  { rules: 'gke-2021', requests: [100] },
])('a lone pod ends with $requests under the default minReplicas of $rules', ({ rules, requests }) => {
  expect(cpuRequests(start({ ...busy, cluster: { rules } }, deployment('web'), recreate).to('5m'))).toEqual(requests);
});

test('a pod inside the bounds is left alone until it is a day old', () => {
  const run = start(busy, deployment('web', { cpu: '560m', memory: '125Mi' }), recreate).to('1h');
  expect(run.why('workload', 'web')).toContain('left alone until 1d 00:00');
  expect(evictionTimes(run.to('30h'))).toEqual([86_400]);
});

test('a pod that has only limits is not taken to lack requests', () => {
  const containers = [{ name: 'app', image: 'app', resources: { limits: { cpu: '476m', memory: '125Mi' } } }];
  expect(evictionTimes(start(busy, deployment('web', { pod: { containers } }), recreate).to('1h'))).toEqual([]);
});

test('a budget that allows nothing is named', () => {
  const run = start(busy, deployment('web', { replicas: 2 }), recreate, budget('web', { minAvailable: 2 })).to('1h');
  expect(evictionTimes(run)).toEqual([]);
  expect(run.why('pod', run.pods('web')[0].name)).toContain('the disruption budget web allows no eviction');
});

test('a LimitRange holds the request down so that the limit stays within it', () => {
  const range = manifest('LimitRange', 'caps', { limits: [{ type: 'Container', max: { cpu: '800m' } }] });
  const run = start(busy, deployment('web', { limits: { cpu: '200m' } }), recreate, range).to('5m');
  // The history was throttled at 200m, so the first target is below the cap; usage then rises with the limit.
  const resources = run.to('3d').pods('web')[0].shape.spec.containers[0].resources;
  expect([resources.requests.cpu, resources.limits.cpu]).toEqual(['400m', '800m']);
});

test('OOM kills raise the memory until the pod survives', () => {
  const web = deployment('web', { memory: '300Mi', limits: { memory: '300Mi' } });
  const run = start({ web: { memory: '500Mi' } }, web, recreate).to('30m');
  expect(run.feed()).toContain('ran out of memory within 10 minutes');
  const [pod] = run.pods('web');
  expect(pod).toMatchObject({ ready: true, restarts: 0 });
  expect(pod.shape.requests.memoryBytes).toBeGreaterThan(500 * MI);
});

test('memory is learned by its daily peak', () => {
  const load = { daily: { min: 0, max: 100 } };
  const run = start({ web: { load, memoryPerRequest: '9Mi' } }, deployment('web'), vpa({ updateMode: 'Off' })).to('1d');
  // The peak is 1000Mi. Its bucket ends up to 6% higher, and the margin adds 15%.
  expect(recommended(run, 'memory')[1] / (1000 * MI)).toBeGreaterThan(1.15);
  expect(recommended(run, 'memory')[1] / (1000 * MI)).toBeLessThan(1.15 * 1.06);
});

test('history follows the replicas that an HPA would have kept', () => {
  const setting = { web: { load: { daily: { min: 100, max: 1000 } } }, history: '7d' };
  const autoscaler = hpa([resourceMetric('cpu', utilization(50))]);
  const run = start(setting, deployment('web', { replicas: 4, cpu: '500m' }), autoscaler, vpa({ updateMode: 'Off' }));
  // Each pod stays at or just under 250m, in the bucket that ends at 258m.
  expect(recommended(run, 'cpu')[1]).toBe(296);
});

test('the minimums are parameters', () => {
  const cluster = { parameters: { vpaMinCpu: 1, vpaMinMemory: 1 } };
  const run = start({ web: { idleCpu: '1m', memory: '3Mi' }, cluster }, deployment('web'), vpa({ updateMode: 'Off' }));
  expect([recommended(run, 'cpu')[1], recommended(run, 'memory')[1]]).toEqual([11, 11_500_000]);
});

describe('InPlaceOrRecreate', () => {
  const inPlace = vpa({ updateMode: 'InPlaceOrRecreate' });
  const twoSmallNodes = { nodePools: [{ name: 'main', machineType: 'e2-standard-2', nodes: 2 }] };

  test('resizes pods where they stand', () => {
    const run = start(busy, deployment('web', { replicas: 2 }), inPlace).to('5m');
    expect(cpuRequests(run)).toEqual([476, 476]);
    expect(run.pods('web').map(({ createdAt }) => createdAt)).toEqual([0, 0]);
    expect(new Set(run.series('readyPods/web'))).toEqual(new Set([2]));
  });

  test.each([
    { name: 'in gke-2021', cluster: { rules: 'gke-2021' }, pod: {}, says: 'no in-place resize' },
    {
      name: 'if the QoS class would change',
      cluster: {},
      pod: { containers: [{ name: 'app', image: 'app' }] },
      says: 'QoS class',
    },
  ])('evicts $name', ({ cluster, pod, says }) => {
    const run = start({ ...busy, cluster }, deployment('web', { replicas: 2, pod }), inPlace).to('5m');
    expect(evictionTimes(run)).toEqual([60, 120]);
    expect(run.feed()).toContain(says);
  });

  test('evicts after five minutes without room on the node', () => {
    const scenario = webScenario(
      { ...busy, cluster: twoSmallNodes },
      deployment('web'),
      deployment('big', { cpu: '1700m' }),
      inPlace,
    );
    scenario.apps.web.startOn = ['main-1'];
    scenario.apps.big = { startOn: ['main-1'] };
    const run = new Run(scenario).to('2m');
    expect(run.why('workload', 'web')).toContain('no room to resize it in place');
    expect(evictionTimes(run.to('10m'))).toEqual([360]);
    expect(run.pods('web')).toMatchObject([{ ready: true, node: { name: 'main-2' } }]);
  });
});

test('a run continues the same from a copy, and however often it is inspected', () => {
  const setting = { web: { load: { wave: { min: 20, max: 300, period: '1h' } }, noise: '10%', leak: '1Mi' } };
  const manifests = [deployment('web', { replicas: 3 }), hpa([resourceMetric('cpu', utilization(70))]), recreate];
  const straight = start(setting, ...manifests).to('3h');
  const inspected = start(setting, ...manifests);
  for (let time = 0; time < 3600; time += 97) inspected.to(time).why('workload', 'web');
  const copy = structuredClone(inspected.world);
  advance(copy, [], 3 * 3600);
  expect(evictionTimes(straight).length).toBeGreaterThan(0);
  expect(runHash(copy)).toBe(runHash(straight.world));
});
