import { describe, expect, test } from 'vitest';
import { measureRun } from '../../src/analysis/figures';
import { readScenario } from '../../src/scenario/read';
import { writeScenario } from '../../src/scenario/write';
import { commandText } from '../../src/text/command-catalog';
import { describeBill } from '../../src/text/explain/bill';
import { daemonSet, deployment } from '../support/manifests';
import { parseScenario, Run } from '../support/run';

const KEY = 'cloud.google.com/compute-class';
const CREATES = { nodePoolAutoCreation: { enabled: true } };
const AUTOPILOT = { cluster: { mode: 'autopilot' } };
const STANDARD = { cluster: { systemPods: 'none', nodePools: [{ name: 'none', nodes: 0 }] } };
const DESCRIBED = {
  name: 'shop',
  autopilot: { enabled: true },
  autoscaling: { defaultComputeClassConfig: { enabled: true } },
  currentMasterVersion: '1.33.4-gke.1134000',
  locations: ['us-central1-b'],
};

const scenario = (spec) => ({ apiVersion: 'scalescope/v1', kind: 'Scenario', metadata: { name: 'x' }, spec });
const computeClass = (spec, name = 'fit') => ({
  apiVersion: 'cloud.google.com/v1',
  kind: 'ComputeClass',
  metadata: { name },
  spec,
});
const app = (more) => deployment('app', { cpu: '3', memory: '4Gi', pod: { nodeSelector: { [KEY]: 'fit' } }, ...more });
const withResources = (resources) =>
  deployment('app', { pod: { containers: [{ name: 'app', image: 'app', resources }] } });
const read = (...objects) =>
  readScenario(objects.map((each, index) => ({ name: `${index}.json`, text: JSON.stringify(each) })));
const codesOf = (...objects) => read(...objects).notes.map(({ code }) => code);
const runOf = (...objects) => new Run(read(...objects).scenario).to('6m');
const hostOf = (run) => run.pods('app')[0].node;

describe('a class that is imported without a cluster', () => {
  test.each([CREATES, {}])('runs its pods on its first priority, with %j', (more) => {
    const priorities = [{ machineFamily: 'c4', minCores: 8, spot: true }, { machineFamily: 'e2' }];
    const { hardware } = hostOf(runOf(computeClass({ priorities, ...more }), app()));
    expect(hardware).toMatchObject({ machineType: expect.stringMatching(/^c4-\w+-8$/), spot: true });
  });

  test('decides the zones', () => {
    const priorities = [{ machineFamily: 'n2', location: { zones: ['europe-west4-a'] } }];
    expect(hostOf(runOf(computeClass({ priorities, ...CREATES }), app())).zone).toBe('europe-west4-a');
  });
});

describe('Autopilot in a class of one’s own', () => {
  const priorities = [{ podFamily: 'general-purpose', spot: true }, { podFamily: 'general-purpose' }];

  test.each([
    [AUTOPILOT, {}],
    [STANDARD, { autopilot: { enabled: true } }],
  ])('a pod family is billed by its raised requests: %j', (spec, more) => {
    const run = runOf(scenario(spec), computeClass({ priorities, ...more }), app({ cpu: '100m', memory: '100Mi' }));
    expect([run.value('cpuRequested/app'), run.value('memoryRequested/app')]).toEqual([500, 512]);
    expect(run.value('costPerHour')).toBeCloseTo(0.5 * 0.0133 + 0.5 * 0.0014767, 6);
    expect(run.why('workload', 'app')).toContain('0.5 vCPU × $0.0133');
  });

  test('a machine on Standard is created, and billed with the premium', () => {
    const managed = computeClass({ autopilot: { enabled: true }, priorities: [{ machineType: 'n4-standard-4' }] });
    expect(runOf(scenario(STANDARD), managed, app()).value('costPerHour')).toBeCloseTo(0.2054, 4);
  });
});

describe('default classes', () => {
  const namespace = (label) => ({
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name: 'default', labels: { [`cloud.google.com/${label}`]: 'fit' } },
  });

  test.each([
    ['default-compute-class', ['fit', 'fit', 'other']],
    ['default-compute-class-non-daemonset', ['fit', undefined, 'other']],
  ])('the label %s selects for pods that select none', (label, selected) => {
    const own = deployment('own', { pod: { nodeSelector: { [KEY]: 'other' } } });
    const { manifests } = read(namespace(label), app({ pod: {} }), daemonSet('agent'), own).scenario;
    expect(manifests.map(({ spec }) => spec.template.spec.nodeSelector?.[KEY])).toEqual(selected);
  });

  test('the cluster’s is read from an Autopilot description, and named when it is off', () => {
    const manifests = [computeClass({ priorities: [{ machineFamily: 'n2' }] }, 'default'), app({ pod: {} })];
    const run = runOf(DESCRIBED, ...manifests);
    expect(hostOf(run).hardware.machineType).toMatch(/^n2-/);
    expect(codesOf(...manifests)).toContain('default-class-off');
  });
});

describe('on Autopilot', () => {
  const above = withResources({ requests: { cpu: '2', memory: '1Gi' }, limits: { cpu: '1' } });

  test.each([scenario(AUTOPILOT), DESCRIBED])('a request above its limit is lowered to it', (cluster) => {
    const { scenario: imported, notes } = read(cluster, above);
    expect(notes.map(({ code }) => code)).toContain('request-lowered');
    expect(new Run(parseScenario(writeScenario(imported))).value('cpuRequested/app')).toBe(1000);
  });

  test('Standard still refuses it', () => {
    expect(read(above).notes).toMatchObject([{ severity: 'refused' }]);
  });

  test.each([
    [{}, '1Gi'],
    [{ requests: { 'ephemeral-storage': '2Gi' }, limits: { 'ephemeral-storage': '5Gi' } }, '2Gi'],
  ])('ephemeral storage of %j becomes %s', (resources, amount) => {
    const [pod] = runOf(scenario(AUTOPILOT), withResources(resources)).pods('app');
    const storage = { 'ephemeral-storage': amount };
    expect(pod.shape.spec.containers[0].resources).toMatchObject({ requests: storage, limits: storage });
  });

  test('a pool action is refused beside a description too', () => {
    const timeline = [{ at: '1m', pool: { name: 'more', machineType: 'e2-standard-4', nodes: 1 } }];
    const { scenario: imported, notes } = read(DESCRIBED, scenario({ timeline }), app({ pod: {} }));
    expect(imported).toBeNull();
    expect(notes).toMatchObject([{ values: { problem: { path: ['spec', 'timeline', 0, 'pool'] } } }]);
  });

  test('a buffer for pods that are billed by their requests is named', () => {
    const spec = { scalableRef: { kind: 'Deployment', name: 'app' }, replicas: 2 };
    const buffer = {
      apiVersion: 'autoscaling.x-k8s.io/v1beta1',
      kind: 'CapacityBuffer',
      metadata: { name: 'b' },
      spec,
    };
    expect(codesOf(scenario(AUTOPILOT), app({ pod: {} }), buffer)).toContain('buffer-billed-by-pod');
  });
});

test.each([
  ['a3-megagpu-8g', 'nvidia-h100-mega-80gb', 208, 93.400713],
  ['a3-ultragpu-8g', 'nvidia-h200-141gb', 224, 84.806908],
  ['a4-highgpu-8g', 'nvidia-b200', 224, 90.22],
])('%s has its own shape, and the bill says if its price is unknown', (machineType, gpu, vcpu, price) => {
  const run = runOf(
    scenario(STANDARD),
    computeClass({ priorities: [{ gpu: { type: gpu, count: 8 } }], ...CREATES }),
    deployment('app', {
      pod: {
        nodeSelector: { [KEY]: 'fit' },
        containers: [{ name: 'a', image: 'a', resources: { limits: { 'nvidia.com/gpu': 8 } } }],
      },
    }),
  );
  const { hardware, capacity, pricePerHour } = hostOf(run);
  expect([hardware.machineType, capacity.cpuMilli, pricePerHour]).toEqual([machineType, vcpu * 1000, price]);
  const bill = describeBill([measureRun(run.scenario, 400)], commandText);
  expect(bill.includes('price of A4 is unknown')).toBe(machineType.startsWith('a4'));
});

test.each([
  [{ machineFamily: 'e2', gpu: { type: 'nvidia-l4', count: 1 } }, ['no-machine-for-priority']],
  [{ gpu: { type: 'nvidia-l4', count: 3 } }, ['no-machine-for-priority']],
  [{ machineFamily: 'e2', minCores: 64 }, ['no-machine-for-priority']],
  [{ machineFamily: 'n1', gpu: { type: 'nvidia-tesla-t4', count: 2 } }, []],
  [{ machineType: 'a3-highgpu-8g', gpu: { type: 'nvidia-h100-80gb', count: 8 } }, []],
  [{ machineType: 'n2-custom-6-20480' }, []],
])('the priority %j gets the warnings %j', (priority, codes) => {
  const text = JSON.stringify(computeClass({ ...CREATES, priorities: [priority] }));
  const { notes } = readScenario([{ name: 'class.json', text }]);
  expect(notes.filter(({ severity }) => severity === 'warning').map(({ code }) => code)).toEqual(codes);
});

test('a label that both the class and a priority set is refused', () => {
  const spec = { nodePoolConfig: { nodeLabels: { team: 'a' } }, priorities: [{ nodeLabels: { team: 'b' } }] };
  expect(() => parseScenario(JSON.stringify(computeClass(spec)))).toThrow(
    /priorities\[0\].nodeLabels.team: nodePoolConfig/,
  );
});
