// A scheduler case whose pods have claims. `storage` holds the classes, volumes and claims as manifests.
import { range } from '../lib/util.mjs';

const ZONES = ['us-central1-a', 'us-central1-b', 'us-central1-c'];
const ZONE = 'topology.kubernetes.io/zone';
const DISK_ZONE = 'topology.gke.io/zone';
const DRIVER = 'pd.csi.storage.gke.io';
/** What the disk driver reports for each machine type. */
const VOLUME_LIMITS = { 'e2-standard-4': 127, 'c4-standard-2': 7 };

const object = (kind, name, fields) => ({
  apiVersion: kind === 'StorageClass' ? 'storage.k8s.io/v1' : 'v1',
  kind,
  metadata: { name },
  ...fields,
});

const inZones = (zones) => ({
  required: {
    nodeSelectorTerms: zones.map((zone) => ({
      matchExpressions: [{ key: DISK_ZONE, operator: 'In', values: [zone] }],
    })),
  },
});

const claimOf = (name, mode, spec) =>
  object('PersistentVolumeClaim', name, {
    spec: { accessModes: [mode], resources: { requests: { storage: '10Gi' } }, ...spec },
  });

const volumeOf = (name, mode, zones, spec) =>
  object('PersistentVolume', name, {
    spec: {
      accessModes: [mode],
      capacity: { storage: '10Gi' },
      csi: { driver: zones ? DRIVER : 'filestore.csi.storage.gke.io', volumeHandle: name },
      ...(zones && { nodeAffinity: inZones(zones) }),
      ...spec,
    },
  });

const bound = (name, zones, mode = 'ReadWriteOnce') => [
  volumeOf(`pv-${name}`, mode, zones),
  claimOf(name, mode, { storageClassName: '', volumeName: `pv-${name}` }),
];

const unbound = (name, fields) => [
  object('StorageClass', `class-${name}`, {
    provisioner: DRIVER,
    volumeBindingMode: 'WaitForFirstConsumer',
    ...fields,
  }),
  claimOf(name, 'ReadWriteOnce', { storageClassName: `class-${name}` }),
];

const CLAIMS = {
  zonal: (r, name) => bound(name, r.sample(ZONES, 1)),
  regional: (r, name) => bound(name, r.sample(ZONES, 2)),
  share: (_, name) => bound(name, null, 'ReadWriteMany'),
  onePod: (r, name) => bound(name, r.sample(ZONES, 1), 'ReadWriteOncePod'),
  waiting: (_, name) => unbound(name),
  allowed: (r, name) =>
    unbound(name, {
      allowedTopologies: [{ matchLabelExpressions: [{ key: DISK_ZONE, values: r.sample(ZONES, r.int(1, 2)) }] }],
    }),
  immediate: (_, name) => unbound(name, { volumeBindingMode: 'Immediate' }),
  missing: () => [],
};
const SORTS =
  'zonal zonal zonal zonal zonal regional regional regional share onePod onePod waiting allowed allowed allowed';

const mounts = (claims) => claims.map((claimName) => ({ name: claimName, persistentVolumeClaim: { claimName } }));
const asking = (cpu) => [{ resources: { requests: { cpu: `${cpu}m`, memory: '256Mi' } } }];

function nodeOf(r, index) {
  const [zone, machine] = [r.pick(ZONES), r.chance(0.3) ? 'c4-standard-2' : 'e2-standard-4'];
  return {
    name: `${machine}-${index}`,
    labels: { [ZONE]: zone, [DISK_ZONE]: zone, 'node.kubernetes.io/instance-type': machine },
    allocatable: { cpu: '2', memory: '6Gi', pods: '110' },
    volumeLimit: VOLUME_LIMITS[machine],
    ...(r.chance(0.12) && { unschedulable: true }),
    ...(r.chance(0.1) && { taints: [{ key: 'team', value: 'data', effect: 'NoSchedule' }] }),
  };
}

export default function generate(r) {
  const nodes = range(r.int(2, 6)).map((index) => nodeOf(r, index));
  const sorts = range(r.pick([1, 1, 1, 2, 2, 3])).map(() =>
    r.pick(r.chance(0.06) ? ['immediate', 'missing'] : SORTS.split(' ')),
  );
  const claims = sorts.map((sort, index) => `${sort.toLowerCase()}-${index}`);
  const storage = sorts.flatMap((sort, index) => CLAIMS[sort](r, claims[index]));
  const pods = nodes.flatMap(({ name: nodeName, labels, volumeLimit }, at) =>
    range(r.int(0, 2)).map((index) => {
      const name = `pod-${at}-${index}`;
      const own = range(volumeLimit < 10 ? r.int(3 - index, 4 - index) + 1 - index : 0).map((n) => `${name}-${n}`);
      storage.push(...own.flatMap((claim) => bound(claim, [labels[ZONE]])));
      const spec = { nodeName, priority: r.pick([0, 0, 10]), containers: asking(r.pick([200, 600, 900])) };
      return {
        name,
        labels: { app: r.pick(['db', 'web']) },
        startTime: at * 10 + index,
        spec: { ...spec, volumes: mounts(own) },
      };
    }),
  );
  for (const [index, sort] of sorts.entries()) {
    const isShared = ['zonal', 'regional', 'share', 'onePod'].includes(sort) && r.chance(sort === 'onePod' ? 0.6 : 0.2);
    if (isShared && pods.length > 0) r.pick(pods).spec.volumes.push(...mounts([claims[index]]));
  }
  const labelSelector = { matchLabels: { app: 'db' } };
  const spread = { topologyKey: ZONE, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule', labelSelector };
  const spec = {
    priority: r.pick([0, 0, 5, 20]),
    containers: asking(r.pick([100, 500, 1200, 1600])),
    volumes: mounts(claims),
    ...(r.chance(0.12) && { nodeSelector: { [ZONE]: r.pick(ZONES) } }),
    ...(r.chance(0.2) && { topologySpreadConstraints: [spread] }),
  };
  return { profile: r.pick(['default', 'most-allocated']), storage, nodes, pods, pod: { labels: { app: 'db' }, spec } };
}
