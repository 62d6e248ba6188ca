import { expect, test } from 'vitest';
import { pool, start, ZONES } from '../node-autoscalers/support';
import { deployment } from '../support/manifests';

// The outcomes are derived from GKE's documentation and published source. None is recorded.

const [A, B, C] = ZONES;
const CLAIM = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '10Gi' } } };
const DRIVER = 'pd.csi.storage.gke.io';

test('a pod whose disk is in a full zone stays Pending, and the autoscaler gives both causes', () => {
  const inZone = { matchExpressions: [{ key: 'topology.gke.io/zone', operator: 'In', values: [C] }] };
  const spec = {
    capacity: { storage: '10Gi' },
    accessModes: CLAIM.accessModes,
    storageClassName: 'standard-rwo',
    csi: { driver: DRIVER, volumeHandle: 'disk' },
    nodeAffinity: { required: { nodeSelectorTerms: [inZone] } },
  };
  const claim = { ...CLAIM, volumeName: 'disk', storageClassName: 'standard-rwo' };
  const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }];
  const run = start({ zones: ZONES, nodePools: [pool('work', { [A]: 1, [B]: 1, [C]: 2 }, 1, 2)] }, [
    deployment('fill', { replicas: 2, cpu: '3900m', pod: { nodeSelector: { 'topology.kubernetes.io/zone': C } } }),
    { apiVersion: 'v1', kind: 'PersistentVolume', metadata: { name: 'disk' }, spec },
    { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata: { name: 'data' }, spec: claim },
    deployment('app', { replicas: 0, cpu: '3', pod: { volumes } }),
  ]);
  run
    .to('1m')
    .act({ scale: { app: 'app', replicas: 1 } })
    .to('5m');
  const events = run.world.history.events.map(({ message }) => message).join('\n');
  expect(events).toContain("2 Insufficient cpu, 2 node(s) didn't match PersistentVolume's node affinity");
  expect(events).toContain('2 node(s) had volume node affinity conflict, 1 max node group size reached');
});

test('20 Hyperdisks need two n4-standard-8 nodes', () => {
  const storageClass = {
    apiVersion: 'storage.k8s.io/v1',
    kind: 'StorageClass',
    metadata: { name: 'hyper' },
    provisioner: DRIVER,
    volumeBindingMode: 'WaitForFirstConsumer',
    parameters: { type: 'hyperdisk-balanced' },
  };
  const claim = { volumeClaimTemplate: { spec: { ...CLAIM, storageClassName: 'hyper' } } };
  const app = deployment('app', { replicas: 20, cpu: '100m', pod: { volumes: [{ name: 'data', ephemeral: claim }] } });
  const run = start({ nodePools: [pool('work', 0, 0, 5, { machineType: 'n4-standard-8' })] }, [storageClass, app]).to(
    '30m',
  );
  expect([run.world.nodes.size, run.value('readyPods/app')]).toEqual([2, 20]);
});
