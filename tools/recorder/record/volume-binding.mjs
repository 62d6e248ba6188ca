// Stores each case's classes, volumes and claims, and then records it as a scheduler case.
// It also plays the disk driver, as the scheduler binds no pod before its claims are bound.
import { createInterface } from 'node:readline';
import { log } from '../lib/util.mjs';
import recordScheduling from './scheduler.mjs';

const DRIVER = 'pd.csi.storage.gke.io';
const STORAGE = '/apis/storage.k8s.io/v1';
const BOUND = { 'pv.kubernetes.io/bind-completed': 'yes' };
const claimPath = (ns) => `/api/v1/namespaces/${ns}/persistentvolumeclaims`;

/** Classes and volumes have no namespace, so their names get the case's. */
async function store(api, ns, { kind, metadata, spec, ...fields }) {
  const own = (name) => name && `${ns}-${name}`;
  if (kind === 'StorageClass')
    return api('POST', `${STORAGE}/storageclasses`, { ...fields, metadata: { name: own(metadata.name) } });
  if (kind === 'PersistentVolume')
    return api('POST', '/api/v1/persistentvolumes', { metadata: { name: own(metadata.name) }, spec });
  return api('POST', claimPath(ns), {
    metadata: { ...metadata, annotations: spec.volumeName && BOUND },
    spec: { ...spec, storageClassName: own(spec.storageClassName), volumeName: own(spec.volumeName) },
  });
}

async function provision(api, { metadata: { name, namespace, uid }, spec: { accessModes, resources } }) {
  const volumeName = `pvc-${uid}`;
  await api('POST', '/api/v1/persistentvolumes', {
    metadata: { name: volumeName },
    spec: { accessModes, capacity: resources.requests, csi: { driver: DRIVER, volumeHandle: volumeName } },
  });
  await api('PATCH', `${claimPath(namespace)}/${name}`, { metadata: { annotations: BOUND }, spec: { volumeName } });
}

function provisionOnDemand({ open, api }) {
  open('GET', '/api/v1/persistentvolumeclaims?watch=1', {}, (response) => {
    createInterface({ input: response }).on('line', (line) => {
      const claim = JSON.parse(line).object;
      if (claim.spec.volumeName || !claim.metadata.annotations?.['volume.kubernetes.io/selected-node']) return;
      provision(api, claim).catch((error) => log('not provisioned', error.message));
    });
  }).end();
}

export default async function record(cluster, cases) {
  const { api } = cluster;
  // A node's name gives its machine type, so it has the same limit in every case.
  const limits = new Map(cases.flatMap(({ nodes }) => nodes.map(({ name, volumeLimit }) => [name, volumeLimit])));
  for (const [name, count] of limits) {
    const drivers = [{ name: DRIVER, nodeID: name, allocatable: { count } }];
    await api('POST', `${STORAGE}/csinodes`, { metadata: { name }, spec: { drivers } });
  }
  for (const [i, { storage }] of cases.entries())
    await Promise.all(storage.map((each) => store(api, `case-${i}`, each)));
  provisionOnDemand(cluster);
  return recordScheduling(cluster, cases);
}
