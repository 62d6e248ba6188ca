import { expect, test } from 'vitest';
import { readScenario } from '../../src/scenario/read';
import { withoutSecrets } from '../../src/ui/files/editor/secrets';
import { deploymentYaml, fixture, read } from './support';

// OpenTofu 1.11.5 printed these with the google provider 7.33.0, for nested modules. The state was made from the first
// plan, and not by GKE. Every value that must not be read begins with SECRET.
const FIRST_PLAN = fixture('cluster/terraform-first-plan.json');
const STATE = fixture('cluster/terraform-state.json');
/** It changes the machine and maximum of `general`, and deletes `batch`. */
const PLAN = fixture('cluster/terraform-plan.json');
const ZONES = ['europe-west1-b', 'europe-west1-c'];

const poolsIn = (...texts: string[]) => read(...texts).scenario.cluster.nodePools;
const stateOf = (...resources: object[]): string =>
  JSON.stringify({ format_version: '1.0', values: { root_module: { resources } } });
const cluster = (values: object, more = {}) => ({
  type: 'google_container_cluster',
  name: 'main',
  values: { id: 'id', name: 'shop', location: 'us-east1-b', ...values },
  ...more,
});
const pool = (values: object, more = {}) => ({
  type: 'google_container_node_pool',
  name: 'the_pool',
  values: { name: 'a', cluster: 'shop', node_count: 1, ...values },
  ...more,
});

test('a state gives the cluster, and each pool once at its size', () => {
  expect(read(STATE).scenario.cluster).toMatchObject({
    zones: ZONES,
    profile: 'optimize-utilization',
    kubernetesVersion: '1.34.1',
    nodePools: [
      { name: 'batch', machineType: 'e2-medium', spot: true, nodes: 1 },
      {
        name: 'general',
        machineType: 'e2-standard-4',
        nodes: 3,
        autoscaling: { minNodes: 1, maxNodes: 5 },
        labels: { team: 'shop' },
      },
    ],
  });
  expect(poolsIn(STATE).map(({ fitPodsAtStart }) => fitPodsAtStart)).toEqual([undefined, true]);
});

test('a plan gives the cluster after it, without the pool that it deletes or the nodes of today', () => {
  const expected = [{ name: 'general', machineType: 'n2-standard-8', autoscaling: { maxNodes: 9 } }];
  expect(poolsIn(PLAN)).toMatchObject(expected);
  expect(poolsIn(PLAN, fixture('cluster/nodes.yaml'))).toEqual(poolsIn(PLAN));
});

test('a first plan knows no id, and leaves a machine to GKE', () => {
  expect(poolsIn(FIRST_PLAN)).toMatchObject([
    { name: 'batch', machineType: 'e2-medium', zones: ZONES },
    { name: 'general', nodes: 2 },
  ]);
  expect(read(FIRST_PLAN).said('warning').join()).toContain('does not know node_config.machine_type');
});

test.each([
  ['state', STATE],
  ['plan', PLAN],
  ['first plan', FIRST_PLAN],
])('no secret of a %s is kept, however it arrives', (_, text) => {
  const pretty = JSON.stringify(JSON.parse(text), null, 2);
  expect(text).toContain('SECRET-owner');
  for (const file of [
    { name: 'pasted', text: `$ terraform show -json\n${text}\n$ cat app.yaml\n${deploymentYaml()}` },
    { name: 'pasted', text: pretty },
    { name: 'infra/out.json', text, found: 'opened' as const },
    { name: 'infra/out.txt', text: pretty, found: 'opened' as const },
  ]) {
    const result = readScenario([file]);
    expect(result.scenario.cluster.nodePools).toEqual(poolsIn(text));
    expect(JSON.stringify(result)).not.toContain('SECRET');
  }
  expect(JSON.stringify(read(text.slice(0, -500)))).not.toContain('SECRET');
  expect(withoutSecrets(pretty, '') + withoutSecrets(text, '')).not.toContain('SECRET');
  expect(read(text).said('warning').join()).toContain('left out of node_config.labels, node_config.taint');
});

test('a sensitive name is replaced, and a pool with a sensitive machine is refused', () => {
  const named = pool({ name: 'secret' }, { sensitive_values: { name: true } });
  const sized = pool(
    { name: 'b', node_config: [{ machine_type: 'secret' }] },
    { sensitive_values: { node_config: true } },
  );
  const result = read(stateOf(cluster({ node_pool: [named.values, sized.values] }), named, { ...sized, name: 'b' }));
  expect(result.scenario.cluster.nodePools).toMatchObject([{ name: 'the-pool' }]);
  expect(result.said('refused').join()).toContain('marks node_config.machine_type as sensitive');
  expect(JSON.stringify(result)).not.toContain('secret');
});

test('pools of another cluster stay out', () => {
  const other = pool({ name: 'b', cluster: 'projects/p/locations/us-west1/clusters/shop' });
  const result = read(stateOf(cluster({}), cluster({ location: 'us-west1' }), pool({}), other));
  expect(result.scenario.cluster.nodePools).toMatchObject([{ name: 'a', zones: ['us-east1-b'] }]);
  expect(result.said('refused')).toHaveLength(2);
});

test('a new regional cluster has its default pool in three zones', () => {
  const values = {
    id: undefined,
    location: 'us-east1',
    initial_node_count: 2,
    node_config: [{ machine_type: 'n2-standard-4' }],
  };
  expect(poolsIn(stateOf(cluster(values)))).toMatchObject([
    { name: 'default-pool', machineType: 'n2-standard-4', nodes: 2, zones: ['us-east1-b', 'us-east1-c', 'us-east1-d'] },
  ]);
});

test.each([
  ['{"format_version":"1.0"}', 'has no google_container_cluster'],
  ['{"version":4,"terraform_version":"1.9.0","resources":[]}', 'terraform show -json'],
])('%s is refused with the cause', (text, cause) => {
  expect(read(text).said('refused').join()).toContain(cause);
});
