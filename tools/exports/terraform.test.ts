// Plans the exported Terraform with OpenTofu and the real google provider, then imports the plan.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { exportConfiguration } from '../../src/kubectl/export';
import { DEFAULT_CLUSTER } from '../../src/scenario/cluster-spec';
import { readScenario } from '../../src/scenario/read';

const directory = mkdtempSync(join(tmpdir(), 'terraform-'));
let env;

const sh = async (script) => (await promisify(execFile)('sh', ['-ec', script], { env, cwd: directory })).stdout;

const PROVIDER = `terraform {
  required_providers {
    google = { source = "registry.terraform.io/hashicorp/google" }
  }
}
provider "google" {
  project      = "test"
  access_token = "none"
}
`;

beforeAll(async () => {
  // With a token, the provider looks for no credentials. Whatever else it asks ends at this proxy.
  const proxy = createServer((_, response) => response.writeHead(403).end()).listen(0, '127.0.0.1');
  proxy.on('connect', (_, socket) => socket.end('HTTP/1.1 403 Forbidden\r\n\r\n'));
  await once(proxy, 'listening');
  const url = `http://127.0.0.1:${proxy.address().port}`;
  env = { PATH: process.env.PATH, HOME: directory, HTTPS_PROXY: url, HTTP_PROXY: url, TF_VAR_cluster: 'shop' };
  writeFileSync(join(directory, 'provider.tf'), PROVIDER);
  await sh('tofu init -plugin-dir="$(dirname "$(command -v tofu)")/../plugins"');
  return () => {
    proxy.close();
    rmSync(directory, { recursive: true });
  };
});

async function plan(terraform) {
  writeFileSync(join(directory, 'cluster.tf'), terraform);
  await sh('tofu fmt -check -diff cluster.tf >&2; tofu plan -refresh=false -out=plan');
  return sh('tofu show -json plan');
}

/** Makes the state that applying the plan would leave, as far as the plan knows it. */
function pretendApplied(planned) {
  const cluster = 'projects/test/locations/us-central1/clusters/shop';
  const resources = JSON.parse(planned).planned_values.root_module.resources.map(
    ({ type, name, values, schema_version }) => ({
      mode: 'managed',
      type,
      name,
      provider: 'provider["registry.terraform.io/hashicorp/google"]',
      instances: [
        {
          schema_version,
          attributes: {
            ...values,
            ...(name === 'cluster' ? { id: cluster } : { id: `${cluster}/nodePools/${name}`, cluster }),
          },
        },
      ],
    }),
  );
  const state = { version: 4, terraform_version: '1.9.0', serial: 1, lineage: 'test', resources };
  writeFileSync(join(directory, 'terraform.tfstate'), JSON.stringify(state));
}

const clusterIn = (text) => readScenario([{ name: 'plan.json', text }]).scenario.cluster;

const ZONES = ['us-central1-a', 'us-central1-b'];
const PLAIN = { machineType: 'e2-standard-4', zones: ZONES, nodes: 2 };
const POOLS = [
  {
    ...PLAIN,
    name: 'a-main',
    autoscaling: { minNodes: 1, maxNodes: 5, locationPolicy: 'BALANCED' },
    labels: { team: 'shop', empty: '' },
    taints: [{ key: 'team', value: 'shop', effect: 'PreferNoSchedule' }],
    upgradeSettings: { maxSurge: 2, maxUnavailable: 1 },
    diskSizeGb: 50,
    maxPodsPerNode: 32,
  },
  {
    name: 'b-gpu',
    machineType: 'n1-standard-8',
    zones: ['us-central1-b'],
    nodes: 0,
    autoscaling: { totalMinNodes: 0, totalMaxNodes: 3, locationPolicy: 'ANY' },
    spot: true,
    localSsdCount: 1,
    gpu: { type: 'nvidia-tesla-t4', count: 2 },
  },
  {
    ...PLAIN,
    name: 'c-green',
    upgradeSettings: {
      strategy: 'BLUE_GREEN',
      batchPercentage: 0.25,
      batchSoakDuration: '10m',
      nodePoolSoakDuration: '2h',
    },
  },
];
const SETTINGS = {
  zones: ZONES,
  profile: 'optimize-utilization',
  autoProvisioning: true,
  autoProvisioningZones: ['us-central1-a'],
  resourceLimits: { cpu: 64, memory: '256Gi', 'nvidia-l4': 4 },
  defaultComputeClass: true,
};
const VPA = { kind: 'VerticalPodAutoscaler', metadata: { name: 'a' }, spec: { targetRef: { kind: 'Pod', name: 'a' } } };
const configOf = (pools, settings = {}) => ({
  settings: { ...DEFAULT_CLUSTER, zones: ZONES, ...settings },
  pools,
  manifests: [VPA],
});

test('the plan of an export is imported as the cluster that was exported', async () => {
  const config = configOf(POOLS, SETTINGS);
  expect(clusterIn(await plan(exportConfiguration(config, config).terraform))).toMatchObject({
    ...SETTINGS,
    nodePools: POOLS,
  });
});

test('so is an Autopilot cluster', async () => {
  const config = configOf([], { mode: 'autopilot' });
  expect(clusterIn(await plan(exportConfiguration(config, config).terraform)).mode).toBe('autopilot');
});

test('text stays text', async () => {
  const labels = { a: '${1 + 1} $${x} %{ if } "\\' };
  const config = configOf([{ ...PLAIN, name: 'a', labels }]);
  const { resources } = JSON.parse(await plan(exportConfiguration(config, config).terraform)).planned_values
    .root_module;
  expect(resources.at(-1).values.node_config[0].labels).toEqual(labels);
});

test('the provider replaces exactly the pools that the export says it does', async () => {
  const changes = {
    machine: { machineType: 'n2-standard-8' },
    disk: { diskSizeGb: 200 },
    spot: { spot: true },
    preemptible: { spot: true, preemptible: true },
    gpu: { gpu: { type: 'nvidia-tesla-t4', count: 1 } },
    ssd: { localSsdCount: 1 },
    sandbox: { labels: { 'sandbox.gke.io/runtime': 'gvisor' } },
    pods: { maxPodsPerNode: 32 },
    labels: { labels: { a: 'b' } },
    taints: { taints: [{ key: 'a', effect: 'NoSchedule' }] },
    zones: { zones: ['us-central1-a'] },
    size: { nodes: 1 },
    scaling: { nodes: 3, autoscaling: { minNodes: 1, maxNodes: 4 } },
  };
  const before = configOf(Object.keys(changes).map((name) => ({ ...PLAIN, name })));
  const after = configOf(
    Object.entries(changes).map(([name, change]) => ({ ...PLAIN, name, ...change })),
    SETTINGS,
  );
  pretendApplied(await plan(exportConfiguration(before, before).terraform));
  const { terraform, replacements } = exportConfiguration(before, after);
  const planned = JSON.parse(await plan(terraform)).resource_changes;
  const namesWith = (action) => planned.filter(({ change }) => change.actions.includes(action)).map(({ name }) => name);
  const said = replacements.filter(({ kind }) => kind === 'pool').map(({ name }) => name);
  expect(namesWith('delete').toSorted()).toEqual(said.toSorted());
  expect(namesWith('no-op')).toEqual([]);
});
