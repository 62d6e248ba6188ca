import { expect, test } from 'vitest';
import { allocatableStorageBytes, disksOfNode, storageCapacityBytes } from '../../src/gke/ephemeral-storage';
import { GI } from '../../src/kube/quantity';
import { deployment, manifest } from '../support/manifests';
import { buildScenario, parseScenario, Run } from '../support/run';

function builder(storage, replicas = 0) {
  const resources = { requests: { cpu: '200m', memory: '256Mi', 'ephemeral-storage': storage } };
  return deployment('builder', { replicas, pod: { containers: [{ name: 'app', image: 'example/app', resources }] } });
}

const pool = { name: 'main', nodes: 1, autoscaling: { minNodes: 1, maxNodes: 8 } };

function scaledToFour(cluster, ...manifests) {
  const run = new Run(buildScenario({ cluster }, ...manifests));
  return run.act({ scale: { app: 'builder', replicas: 4 } }).to('8m');
}

const outcome = (run) => [run.value('readyPods/builder'), run.value('nodes')];

test('GKE’s default boot disk leaves about 44Gi', () => {
  expect(allocatableStorageBytes({}) / GI).toBeCloseTo(43.9, 1);
});

test.each([
  [{}, 4],
  [{ diskSizeGb: 150 }, 2],
  [{ localSsdCount: 1 }, 1],
])('pods of 30Gi on %j need %i nodes', (disks, nodes) => {
  expect(outcome(scaledToFour({ nodePools: [{ ...pool, ...disks }] }, builder('30Gi')))).toEqual([4, nodes]);
});

test('a pod that no disk holds adds no node, until the pool’s disks are larger', () => {
  const run = scaledToFour({ autoProvisioning: true, nodePools: [pool] }, builder('60Gi'));
  expect(outcome(run)).toEqual([0, 1]);
  expect(run.why('workload', 'builder')).toMatch(/too small even when empty \(.* of ephemeral storage requested/);
  // The upgrade replaces the old node while the autoscaler adds one for the pods. kube-dns keeps both for an hour.
  expect(outcome(run.act({ pool: { name: 'main', diskSizeGb: 500 } }).to('12m'))).toEqual([4, 2]);
  expect(outcome(run.to('90m'))).toEqual([4, 1]);
});

test('auto-provisioning makes pools with the disk size that is set for it', () => {
  const cluster = { autoProvisioning: true, parameters: { napDiskSizeGb: 200 }, nodePools: [pool] };
  expect(outcome(scaledToFour(cluster, builder('60Gi')))).toEqual([4, 5]);
});

test('a quota counts it', () => {
  const quota = manifest('ResourceQuota', 'disk', { hard: { 'requests.ephemeral-storage': '25Gi' } });
  expect(scaledToFour({ nodePools: [pool] }, builder('10Gi'), quota).value('readyPods/builder')).toBe(2);
});

test.each(['30Gi', '300Gi'])('manifests without a cluster get one that holds pods of %s', (storage) => {
  expect(new Run(parseScenario(JSON.stringify(builder(storage, 5)))).value('readyPods/builder')).toBe(5);
});

test.each([{ diskSizeGb: 30 }, { diskSizeGb: 500 }, { localSsdCount: 4 }])('a node’s figures give back %j', (disks) => {
  expect(disksOfNode(storageCapacityBytes(disks), allocatableStorageBytes(disks), 'localSsdCount' in disks)).toEqual(
    disks,
  );
});

test('an imported node that reserves less than GKE keeps its room', () => {
  const status = {
    capacity: { cpu: '4', memory: '16Gi', 'ephemeral-storage': '20Gi' },
    allocatable: { 'ephemeral-storage': '18Gi' },
  };
  const text = JSON.stringify({ apiVersion: 'v1', kind: 'Node', metadata: { name: 'worker' }, status });
  const [imported] = parseScenario(`${text}\n---\n${JSON.stringify(builder('1Gi'))}`).cluster.nodePools;
  expect(Math.floor(allocatableStorageBytes(imported) / GI)).toBe(18);
});
