import { DISK_DRIVER, DISK_ZONE_LABEL, termsForZones } from '../../src/gke/storage-classes';
import { API_VERSIONS } from '../../src/kube/kinds';
import { manifest } from './manifests';

export const claimSpec = (more: object = {}): object => ({
  accessModes: ['ReadWriteOnce'],
  resources: { requests: { storage: '10Gi' } },
  ...more,
});

export const claim = (name: string, more?: object): object => manifest('PersistentVolumeClaim', name, claimSpec(more));

/** For a StatefulSet's spec. */
export const withDisk = (storageClassName?: string): object => ({
  volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claimSpec({ storageClassName }) }],
});

/** For a pod's spec. */
export const mounting = (claimName: string): object => ({
  volumes: [{ name: claimName, persistentVolumeClaim: { claimName } }],
});

export const volumeIn = (name: string, zone: string, more: object = {}): object =>
  manifest('PersistentVolume', name, {
    accessModes: ['ReadWriteOnce'],
    capacity: { storage: '10Gi' },
    csi: { driver: DISK_DRIVER, volumeHandle: name },
    nodeAffinity: { required: { nodeSelectorTerms: termsForZones([zone]) } },
    ...more,
  });

export const storageClass = (name: string, more: object = {}, zones?: string[]): object => ({
  apiVersion: API_VERSIONS.StorageClass,
  kind: 'StorageClass',
  metadata: { name },
  provisioner: DISK_DRIVER,
  volumeBindingMode: 'WaitForFirstConsumer',
  allowedTopologies: zones && [{ matchLabelExpressions: [{ key: DISK_ZONE_LABEL, values: zones }] }],
  ...more,
});
