import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { readScenario } from '../read';

const fixture = (name: string) => readFileSync(`fixtures/cluster/${name}`, 'utf8');
const read = (...texts: string[]) => readScenario(texts.map((text, index) => ({ name: `file-${index}`, text })));
const codesOf = (...texts: string[]) => read(...texts).notes.map(({ code }) => code);
const [DESCRIBE, NODES] = [fixture('describe.yaml'), fixture('nodes.yaml')];

const ZONES = ['europe-west1-b', 'europe-west1-c'];
const GENERAL = { name: 'general', machineType: 'n2-standard-4', zones: ZONES, labels: { team: 'shop' } };
const GPU = {
  name: 'gpu',
  machineType: 'n1-standard-8',
  zones: ['europe-west1-b'],
  spot: true,
  gpu: { type: 'nvidia-tesla-t4', count: 1 },
  taints: [{ key: 'dedicated', value: 'training', effect: 'NoSchedule' }],
};
const PRESENT = { 'europe-west1-b': 2, 'europe-west1-c': 1 };

test.each([
  ['YAML', DESCRIBE],
  ['JSON', JSON.stringify(load(DESCRIBE), null, 2)],
])("gcloud's %s gives the pools and settings", (_, text) => {
  expect(read(text).scenario?.cluster).toEqual({
    zones: ZONES,
    kubernetesVersion: '1.34.1',
    profile: 'optimize-utilization',
    autoProvisioning: true,
    resourceLimits: { cpu: 96, memory: '384Gi', 'nvidia-tesla-t4': 2 },
    nodePools: [
      { ...GENERAL, nodes: 2, autoscaling: { minNodes: 1, maxNodes: 6, locationPolicy: 'BALANCED' } },
      { ...GPU, nodes: 0, autoscaling: { minNodes: 0, maxNodes: 2, locationPolicy: 'BALANCED' } },
    ],
  });
});

test.each([
  ['YAML', NODES],
  ['JSON', JSON.stringify(load(NODES))],
  ['YAML pasted twice', `${NODES}---\n${NODES}`],
])('nodes as %s give pools of fixed size, without passing taints', (_, text) => {
  expect(read(text).scenario?.cluster).toEqual({
    zones: ZONES,
    nodePools: [
      { ...GENERAL, nodes: PRESENT },
      { ...GPU, nodes: 1 },
    ],
  });
  expect(codesOf(text)).toContain('pool-fixed-size');
});

test('together, gcloud gives the set-up and the nodes the size', () => {
  const { scenario, notes } = read(NODES, DESCRIBE, fixture('app.yaml'));
  expect(scenario?.cluster.nodePools).toMatchObject([{ nodes: PRESENT, autoscaling: { maxNodes: 6 } }, { nodes: 1 }]);
  expect(notes.filter(({ severity }) => severity === 'assumed').map(({ code }) => code)).toEqual(['assumed-app']);
  expect(notes.filter(({ code }) => code === 'folded')).toHaveLength(4);
});

test('no credential, certificate or address enters the scenario or the report', () => {
  expect(JSON.stringify(read(DESCRIBE, NODES))).not.toContain('MARKER');
});

test.each([
  [
    'a machine that the catalog lacks gets the nearest size',
    ['n2-standard-4', 'n2-custom-8-65536-ext'],
    { machineType: 'n2-highmem-8' },
    'machine-replaced',
  ],
  [
    'total limits stay total',
    [/maxNodeCount: 6\s+minNodeCount: 1/, 'totalMaxNodeCount: 12\n      totalMinNodeCount: 4'],
    { nodes: 2, autoscaling: { totalMinNodes: 4, totalMaxNodes: 12 } },
    'imported-pool',
  ],
  ['a bad pool costs only itself', ['team: shop', 'team: not valid'], { name: 'gpu' }, 'invalid'],
  [
    'an only pool has all the nodes',
    [/ {2}- autoscaling:\n.*\n +maxNodeCount: 2[^]*name: gpu\n/, ''],
    { nodes: 2 },
    'imported-pool',
  ],
] as const)('%s', (_, [from, to], pool, code) => {
  const text = DESCRIBE.replace(from, to);
  expect(read(text).scenario?.cluster.nodePools?.[0]).toMatchObject(pool);
  expect(codesOf(text)).toContain(code);
});
