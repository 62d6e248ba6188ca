import { expect, test } from 'vitest';
import { DEFAULT_CLUSTER } from '../../scenario/cluster-spec';
import { exportTerraform } from './export-terraform';

// `npm run test:exports` plans these with the real provider.

const POOL = { name: 'main', machineType: 'e2-standard-4', zones: ['us-central1-a'], nodes: 2 };
const configOf = (pools: object[], settings = {}) => ({
  settings: { ...DEFAULT_CLUSTER, ...settings },
  pools,
  manifests: [],
});
const BEFORE = configOf([POOL]);

test('nothing is marked in an unchanged cluster', () => {
  const { terraform, replacements } = exportTerraform(BEFORE, BEFORE);
  expect(terraform).toContain('machine_type = "e2-standard-4"');
  expect([terraform.match(/# [A-Z]{5}/), replacements]).toEqual([null, []]);
});

test.each([
  [{ machineType: 'e2-standard-8' }, '# CHANGED from "e2-standard-4"', 'nodes', ['machine_type']],
  [{ spot: true, machineType: 'e2-small' }, '# REPLACES THE POOL', 'pool', ['spot']],
  [{ nodes: 1 }, '# CHANGED from 2', 'shrink', ['node_count']],
])('%o is marked with what it does to nodes', (change, comment, kind, fields) => {
  const { terraform, replacements } = exportTerraform(BEFORE, configOf([{ ...POOL, ...change }]));
  expect(terraform).toContain(comment);
  expect(replacements).toEqual([{ name: 'main', kind, fields }]);
});

test('another mode replaces the cluster', () => {
  expect(exportTerraform(BEFORE, configOf([], { mode: 'autopilot' })).replacements).toEqual([
    { name: '', kind: 'cluster', fields: ['enable_autopilot'] },
    { name: 'main', kind: 'deleted', fields: [] },
  ]);
});

test('a label cannot begin a template or a line', () => {
  const config = configOf([{ ...POOL, labels: { a: '${b}\n"' } }]);
  expect(exportTerraform(config, config).terraform).toContain(String.raw`{ "a" = "\u0024{b}\u000a\"" }`);
});
