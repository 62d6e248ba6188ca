// Plays GKE's disk driver: a claim gets a zonal disk where the scheduler has chosen to put its pod.
import { pathOf } from './api.mjs';

const DRIVER = 'pd.csi.storage.gke.io';
const ZONE = 'topology.kubernetes.io/zone';

export const STORAGE_CLASS = {
  metadata: { name: 'standard-rwo', annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' } },
  provisioner: DRIVER,
  volumeBindingMode: 'WaitForFirstConsumer',
};

export function provisionDisk({ cluster, nodes }, { metadata: { name, namespace, uid, annotations }, spec }) {
  const node = nodes.get(annotations?.['volume.kubernetes.io/selected-node']);
  if (!node || spec.volumeName) return;
  const inZone = { matchExpressions: [{ key: ZONE, operator: 'In', values: [node.labels[ZONE]] }] };
  // A second event for the same claim is answered with a conflict, which does no harm.
  return cluster.request('POST', pathOf('PersistentVolume'), {
    metadata: { name: `pvc-${uid}` },
    spec: {
      capacity: spec.resources.requests,
      accessModes: spec.accessModes,
      storageClassName: spec.storageClassName,
      claimRef: { name, namespace, uid },
      csi: { driver: DRIVER, volumeHandle: uid },
      nodeAffinity: { required: { nodeSelectorTerms: [inZone] } },
    },
  });
}
