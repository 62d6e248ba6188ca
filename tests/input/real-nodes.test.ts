import { expect, test } from 'vitest';
import { readScenario } from '../../src/scenario/read';
import { Run } from '../support/run';

const ZONE = 'us-central1-a';

function node(name, machineType, labels = {}, taints: object[] = [], capacity = {}) {
  const usual = {
    'cloud.google.com/gke-nodepool': name.replace(/-\d+$/, ''),
    'kubernetes.io/hostname': `gke-${name}`,
    'node.kubernetes.io/instance-type': machineType,
    'topology.kubernetes.io/zone': ZONE,
  };
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, labels: { ...usual, ...labels } },
    spec: { taints },
    status: { capacity },
  };
}

function web(nodeSelector = {}, replicas = 1, resources: object = { requests: { cpu: '500m' } }) {
  const labels = { app: 'web' };
  const template = {
    metadata: { labels },
    spec: { nodeSelector, containers: [{ name: 'app', image: 'web', resources }] },
  };
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'web' },
    spec: { replicas, selector: { matchLabels: labels }, template },
  };
}

const pool = (name, config, more = {}) => ({
  name,
  initialNodeCount: 1,
  config: { machineType: 'e2-standard-4', ...config },
  ...more,
});
const described = (nodePools, more = {}) => ({
  name: 'shop',
  locations: [ZONE],
  currentNodeCount: nodePools.length,
  nodePools,
  ...more,
});
const read = (...objects) =>
  readScenario(objects.map((each, index) => ({ name: `${index}.json`, text: JSON.stringify(each) })));
const runOf = (...objects) => new Run(read(...objects).scenario!);
const homesOf = (run) => run.pods('web').map(({ node }) => node?.name);

test.each([
  ['cloud.google.com/gke-os-distribution', 'ubuntu', 'e2-standard-4'],
  ['cloud.google.com/gke-preemptible', 'true', 'e2-standard-4'],
  ['node.kubernetes.io/masq-agent-ds-ready', 'true', 'e2-standard-4'],
  ['kubernetes.io/arch', 'arm64', 'c4a-standard-4'],
  ['cloud.google.com/machine-family', 'm3', 'm3-ultramem-32'],
])('a pod that selects %s=%s runs on the node that has it', (key, value, machineType) => {
  const run = runOf(
    node('plain-1', 'e2-standard-4'),
    node('special-1', machineType, { [key]: value }),
    web({ [key]: value }),
  );
  expect(homesOf(run)).toEqual(['special-1']);
});

test('one node of a pool keeps its own label, taint and selected name', () => {
  const nodes = [
    node('apps-1', 'e2-standard-4', {}, [{ key: 'odd', effect: 'NoSchedule' }]),
    node('apps-2', 'e2-standard-4', { disk: 'ssd' }),
  ];
  for (const selector of [{}, { disk: 'ssd' }, { 'kubernetes.io/hostname': 'gke-apps-2' }]) {
    expect(homesOf(runOf(...nodes, web(selector, 2)))).toEqual(['apps-2', 'apps-2']);
  }
});

test('a later node of a pool keeps its own taint, and a cordoned one stays so', () => {
  const cordoned = { ...node('apps-2', 'e2-standard-4'), spec: { unschedulable: true } };
  const tainted = node('apps-3', 'e2-standard-4', {}, [{ key: 'odd', effect: 'NoSchedule' }]);
  const run = runOf(node('apps-1', 'e2-standard-4'), cordoned, tainted, web({}, 0)).to('10s');
  run.act({ scale: { app: 'web', replicas: 3 } });
  expect(homesOf(run.to('1m'))).toEqual(['apps-1', 'apps-1', 'apps-1']);
});

test.each([
  ['m3-ultramem-32', 32, 6.0912],
  ['c4a-standard-8-lssd', 8, 0.482488],
  ['z3-highmem-14-standardlssd', 14, 1.769304],
])('%s keeps its size and price', (machineType, vcpu, price) => {
  const [first] = runOf(described([pool('big', { machineType })])).world.nodes.values();
  expect([first.capacity.cpuMilli, first.pricePerHour]).toEqual([vcpu * 1000, price]);
});

test('A3 Mega keeps its size and GPUs', () => {
  const accelerators = [{ acceleratorType: 'nvidia-h100-mega-80gb', acceleratorCount: '8' }];
  const [first] = runOf(described([pool('gpu', { machineType: 'a3-megagpu-8g', accelerators })])).world.nodes.values();
  expect(first.capacity).toMatchObject({ cpuMilli: 208_000, other: { 'nvidia.com/gpu': 8 } });
});

test('preemptible nodes have Spot’s price and not its label', () => {
  const [first] = runOf(described([pool('cheap', { preemptible: true })])).world.nodes.values();
  expect(first.labels).toMatchObject({
    'cloud.google.com/gke-preemptible': 'true',
    'cloud.google.com/gke-provisioning': 'preemptible',
  });
  expect(first.labels).not.toHaveProperty(['cloud.google.com/gke-spot']);
  expect(first.pricePerHour).toBeCloseTo(0.0804, 3);
});

test.each([
  ['GPU nodes without GKE’s taint', node('gpu-1', 'g2-standard-8')],
  ['a cluster of GPU pools only', described([pool('gpu', { machineType: 'g2-standard-8' })])],
  [
    'a pool with a taint that its agent lifts',
    described([pool('gpu', { taints: [{ key: 'node.cilium.io/agent-not-ready', effect: 'NO_EXECUTE' }] })]),
  ],
])('ordinary pods run on %s', (_, cluster) => {
  expect(homesOf(runOf(cluster, web()))).toEqual(['gpu-1']);
});

test('a pod runs on a GPU that the catalog lacks, with a warning', () => {
  const config = {
    machineType: 'n1-standard-8',
    accelerators: [{ acceleratorType: 'nvidia-tesla-v100', acceleratorCount: '1' }],
  };
  const input = [
    described([pool('gpu', config)]),
    web({ 'cloud.google.com/gke-accelerator': 'nvidia-tesla-v100' }, 1, { limits: { 'nvidia.com/gpu': 1 } }),
  ];
  expect(homesOf(runOf(...input))).toEqual(['gpu-1']);
  expect(read(...input).notes.map(({ code }) => code)).toContain('gpu-replaced');
});

test.each([
  ['c4-standard-8', 0.395],
  ['c4a-standard-8', 0.359],
  ['c3d-standard-8', 0.363],
  ['a3-highgpu-1g', 11.061],
  ['n2-custom-6-20480', 0.288],
  ['custom-4-16384', 0.204],
])('%s has its own price', (machineType, price) => {
  expect(runOf(described([pool('main', { machineType })])).value('costPerHour')).toBeCloseTo(price, 2);
});

test('the pools add up to the cluster’s node count, with room for the pods that select one', () => {
  const cluster = described([pool('system', {}), pool('apps', {})], { currentNodeCount: 12 });
  const run = runOf(cluster, web({ 'cloud.google.com/gke-nodepool': 'apps' }, 60));
  expect([run.world.nodes.size, run.world.pendingPods.size]).toEqual([12, 0]);
});

test('resource limits bind only while auto-provisioning is on', () => {
  const limitsWith = (enableNodeAutoprovisioning) =>
    read(
      described([pool('main', {})], {
        autoscaling: { enableNodeAutoprovisioning, resourceLimits: [{ resourceType: 'cpu', maximum: '8' }] },
      }),
    ).scenario?.cluster.resourceLimits;
  expect([limitsWith(true), limitsWith(false)]).toEqual([{ cpu: 8 }, {}]);
});

test('auto-provisioning keeps its locations', () => {
  const autoscaling = { enableNodeAutoprovisioning: true, autoprovisioningLocations: ['us-central1-f'] };
  expect(read(described([pool('main', {})], { autoscaling })).scenario?.cluster.autoProvisioningZones).toEqual([
    'us-central1-f',
  ]);
});
