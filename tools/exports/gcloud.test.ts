// Runs the exported commands with the real gcloud, then imports its description of the cluster that they made.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { equivalentCommand } from '../../src/kubectl/equivalent';
import { exportConfiguration } from '../../src/kubectl/export';
import { DEFAULT_CLUSTER } from '../../src/scenario/cluster-spec';
import { readScenario } from '../../src/scenario/read';
import { startGkeStandIn } from './gke-stand-in.mjs';

let env;

beforeAll(async () => {
  const home = mkdtempSync(join(tmpdir(), 'gcloud-'));
  env = { ...(await startGkeStandIn(home)), CLUSTER: 'shop' };
  return () => rmSync(home, { recursive: true });
});

const sh = async (script) => (await promisify(execFile)('sh', ['-ec', script], { env })).stdout;
const describeCluster = () => sh('gcloud container clusters describe "$CLUSTER"');

async function expectCluster({ settings: { zones, profile, autoProvisioning, resourceLimits }, pools }) {
  const text = await describeCluster();
  const { nodePools, ...settings } = readScenario([{ name: 'cluster.yaml', text }, APP]).scenario.cluster;
  expect(settings).toEqual({ zones, profile, autoProvisioning, resourceLimits });
  // Import marks each pool, and reads the policy that a Spot pool was given.
  const policyOf = ({ spot, autoscaling }) => spot && { autoscaling: { ...autoscaling, locationPolicy: 'ANY' } };
  expect(nodePools).toEqual(pools.map((pool) => ({ ...pool, fitPodsAtStart: true, ...policyOf(pool) })));
}

const APP = {
  name: 'app.yaml',
  text: '{ apiVersion: v1, kind: Pod, metadata: { name: a }, spec: { containers: [{ name: a, image: a }] } }',
};
const VPA = { kind: 'VerticalPodAutoscaler', metadata: { name: 'a' }, spec: { targetRef: { kind: 'Pod', name: 'a' } } };
const ZONES = ['us-central1-a', 'us-central1-b'];
const MAIN = {
  name: 'default-pool',
  machineType: 'e2-standard-4',
  zones: ZONES,
  nodes: 2,
  autoscaling: { minNodes: 1, maxNodes: 5 },
  labels: { team: 'shop', empty: '' },
  taints: [{ key: 'team', value: 'shop', effect: 'PreferNoSchedule' }],
};
const GPU = {
  name: 'gpu',
  machineType: 'n1-standard-8',
  zones: ['us-central1-b'],
  nodes: 0,
  autoscaling: { minNodes: 0, maxNodes: 3 },
  spot: true,
  gpu: { type: 'nvidia-tesla-t4', count: 2 },
};
const FIXED = { name: 'fixed', machineType: 'e2-small', zones: ZONES, nodes: 1 };
const LIMITS = { cpu: 64, memory: '256Gi', 'nvidia-l4': 4 };
const FIRST = {
  settings: { ...DEFAULT_CLUSTER, zones: ZONES, autoProvisioning: true, resourceLimits: LIMITS },
  pools: [MAIN, GPU, FIXED],
  manifests: [],
};
const SECOND = {
  settings: { ...FIRST.settings, profile: 'optimize-utilization', resourceLimits: { ...LIMITS, 'nvidia-tesla-t4': 2 } },
  pools: [
    { name: MAIN.name, machineType: 'n2-standard-8', zones: ['us-central1-a'], nodes: 4 },
    {
      ...FIXED,
      autoscaling: { minNodes: 1, maxNodes: 9 },
      labels: { 'example.com/tier': 'front' },
      taints: [{ key: 'a', value: '', effect: 'NoExecute' }],
    },
    { ...FIXED, name: 'new' },
  ],
  manifests: [VPA],
};

// Each test goes on with the cluster that the one before it left.
test('the commands for a new cluster make it', async () => {
  await sh(exportConfiguration(FIRST, FIRST).newCluster);
  await expectCluster(FIRST);
});

test('the commands for the differences change it', async () => {
  await sh(exportConfiguration(FIRST, SECOND).gcloud);
  await expectCluster(SECOND);
  expect(await describeCluster()).toContain('verticalPodAutoscaling:\n  enabled: true');
});

test("a control's command changes one setting and keeps the others", async () => {
  const [first, second, third] = SECOND.pools;
  for (const change of [
    { cluster: { resourceLimits: { cpu: 80 } } },
    { taint: { pool: 'fixed', key: 'b', value: 'c' } },
    { label: { pool: 'fixed', key: 'b', value: 'c' } },
  ]) {
    await sh(equivalentCommand(change, SECOND));
  }
  const taints = [...second.taints, { key: 'b', value: 'c', effect: 'NoSchedule' }];
  await expectCluster({
    settings: { ...SECOND.settings, resourceLimits: { ...SECOND.settings.resourceLimits, cpu: 80 } },
    pools: [first, { ...second, taints, labels: { ...second.labels, b: 'c' } }, third],
  });
});

test('total limits, upgrade settings and the default class arrive as they were meant', async () => {
  const before = { ...SECOND, settings: { ...DEFAULT_CLUSTER, zones: ZONES }, manifests: [] };
  const totals = { totalMinNodes: 1, totalMaxNodes: 9, locationPolicy: 'ANY' };
  const surge = { maxSurge: 2, maxUnavailable: 1 };
  const blueGreen = {
    strategy: 'BLUE_GREEN',
    batchPercentage: 0.25,
    batchSoakDuration: '10m',
    nodePoolSoakDuration: '2h',
  };
  const pools = [
    { ...FIXED, name: 'total', autoscaling: totals, upgradeSettings: surge },
    { ...FIXED, name: 'green', upgradeSettings: blueGreen },
  ];
  const read = async () =>
    readScenario([{ name: 'cluster.yaml', text: await describeCluster() }, APP]).scenario.cluster;
  const made = { ...before, settings: { ...before.settings, defaultComputeClass: true }, pools };
  await sh(exportConfiguration(made, made).newCluster);
  expect(await read()).toMatchObject({ defaultComputeClass: true, nodePools: pools });

  const swapped = [
    { ...pools[0], autoscaling: { minNodes: 1, maxNodes: 3, locationPolicy: 'BALANCED' }, upgradeSettings: blueGreen },
    { ...pools[1], autoscaling: totals, upgradeSettings: surge },
  ];
  await sh(exportConfiguration(made, { ...before, pools: swapped }).gcloud);
  const changed = await read();
  expect([changed.defaultComputeClass, changed.nodePools]).toMatchObject([undefined, swapped]);
});

test('the command for an Autopilot cluster makes one', async () => {
  const config = { settings: { ...DEFAULT_CLUSTER, mode: 'autopilot' }, pools: [], manifests: [] };
  await sh(exportConfiguration(config, config).newCluster);
  expect(await describeCluster()).toContain('autopilot:\n  enabled: true');
});
