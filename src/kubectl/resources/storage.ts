import { manifestsOfKind } from '../../engine/cluster/config';
import type { Claim } from '../../engine/cluster/storage';
import type { World } from '../../engine/cluster/world';
import { catalogOf } from '../../engine/volumes/binding';
import { isDefaultClass, provisioningOf } from '../../gke/storage-classes';
import type { Mount, PersistentVolume, StorageClass } from '../../kube/claims';
import { API_VERSIONS } from '../../kube/kinds';
import type { PodSpec } from '../../kube/objects/pod';
import type { ClaimSpec } from '../../kube/objects/storage';
import { formatLabelQuery } from '../label-query';
import { compareText, field, indent, joinedPairs, NONE, pairs, section } from '../printers';
import { AGE, defineResource, identifyManifest, namesOfKind } from './resource';
import { withoutEmpty } from './stored';

const UNSET = '<unset>';
const SHORT_MODES = { ReadWriteOnce: 'RWO', ReadOnlyMany: 'ROX', ReadWriteMany: 'RWX', ReadWriteOncePod: 'RWOP' };

const modesOf = ({ accessModes }: Pick<ClaimSpec, 'accessModes'>): string =>
  Object.entries(SHORT_MODES)
    .flatMap(([mode, short]) => (accessModes.some((each) => each === mode) ? short : []))
    .join();

const classNameOf = ({ spec }: Claim, world: World): string => provisioningOf(spec, catalogOf(world).classes).className;
const phaseOf = ({ volume }: Claim): string => (volume ? 'Bound' : 'Pending');
const statusOf = (claim: Claim): string => (claim.isDeleted ? 'Terminating' : phaseOf(claim));

function usersOf(claim: Claim, { storage }: World): string[] {
  return [...storage.mounts]
    .filter(
      ([pod, mounts]) => pod.shape.namespace === claim.namespace && mounts.some((each) => each.claim === claim.name),
    )
    .map(([pod]) => pod.name)
    .sort(compareText);
}

const claims = defineResource<Claim>({
  ...namesOfKind('PersistentVolumeClaim'),
  sources: (world) => world.storage.claims.values(),
  identify: ({ name, namespace, labels, createdAt }) => ({ name, namespace, labels, createdAt }),
  body: (claim, world) => ({
    spec: {
      ...claim.spec,
      storageClassName: classNameOf(claim, world),
      ...withoutEmpty({ volumeName: claim.volume?.name }),
    },
    status: {
      phase: phaseOf(claim),
      ...(claim.volume && { accessModes: claim.spec.accessModes, capacity: { storage: claim.volume.capacity } }),
    },
  }),
  columns: [
    ['STATUS', statusOf],
    ['VOLUME', ({ volume }) => volume?.name ?? ''],
    ['CAPACITY', ({ volume }) => volume?.capacity ?? ''],
    ['ACCESS MODES', ({ volume, spec }) => (volume ? modesOf(spec) : '')],
    ['STORAGECLASS', classNameOf],
    ['VOLUMEATTRIBUTESCLASS', () => UNSET],
    AGE,
  ],
  details: (claim, world, { metadata }) => [
    ...field('StorageClass', classNameOf(claim, world)),
    ...field('Status', statusOf(claim)),
    ...field('Volume', claim.volume?.name ?? ''),
    ...metadata,
    ...field('Capacity', claim.volume?.capacity ?? ''),
    ...field('Access Modes', claim.volume ? modesOf(claim.spec) : ''),
    ...field('Used By', usersOf(claim, world)),
  ],
});

interface VolumeRow {
  manifest: PersistentVolume;
  createdAt: number;
  /** `namespace/name`; empty if it has never had one. */
  claim: string;
  phase: 'Available' | 'Bound' | 'Released';
}

/** The volumes that classes have made, as manifests. */
function madeVolumes(world: World): VolumeRow[] {
  const { classes } = catalogOf(world);
  return [...world.storage.claims.values()].flatMap((claim): VolumeRow[] => {
    const { volume, name, namespace } = claim;
    if (!volume || world.storage.takenVolumes.has(volume.name)) return [];
    const storageClassName = classNameOf(claim, world);
    const spec: PersistentVolume['spec'] = {
      accessModes: claim.spec.accessModes,
      capacity: { storage: volume.capacity },
      claimRef: { name, namespace },
      ...(volume.terms && { nodeAffinity: { required: { nodeSelectorTerms: volume.terms } } }),
      persistentVolumeReclaimPolicy:
        classes.find(({ metadata }) => metadata.name === storageClassName)?.reclaimPolicy ?? 'Delete',
      storageClassName,
    };
    const kind = 'PersistentVolume';
    const manifest = { apiVersion: API_VERSIONS[kind], kind, metadata: { name: volume.name }, spec } as const;
    return [{ manifest, createdAt: volume.createdAt, claim: `${namespace}/${name}`, phase: 'Bound' }];
  });
}

function givenVolume(world: World, manifest: PersistentVolume): VolumeRow {
  const key = world.storage.takenVolumes.get(manifest.metadata.name);
  const isBound = key !== undefined && world.storage.claims.get(key)?.volume?.name === manifest.metadata.name;
  return {
    manifest,
    createdAt: identifyManifest(manifest, world).createdAt,
    claim: key === undefined ? '' : key.includes('/') ? key : `default/${key}`,
    phase: key === undefined ? 'Available' : isBound ? 'Bound' : 'Released',
  };
}

const reclaimPolicyOf = ({ manifest }: VolumeRow): string => manifest.spec.persistentVolumeReclaimPolicy ?? 'Retain';

function describeNodeAffinity({ spec }: PersistentVolume): string[] {
  const terms = (spec.nodeAffinity?.required.nodeSelectorTerms ?? []).flatMap(({ matchExpressions }, index) =>
    field(`Term ${index}`, formatLabelQuery({ matchExpressions }).replaceAll('(', '[').replaceAll(')', ']')),
  );
  return terms.length > 0 ? section('Node Affinity', section('Required Terms', terms)) : field('Node Affinity', NONE);
}

const volumes = defineResource<VolumeRow>({
  ...namesOfKind('PersistentVolume'),
  sources: (world) => [
    ...manifestsOfKind(world, 'PersistentVolume').map((manifest) => givenVolume(world, manifest)),
    ...madeVolumes(world),
  ],
  identify: ({ manifest, createdAt }) => ({ ...manifest.metadata, createdAt }),
  body: ({ manifest, phase }) => ({ spec: manifest.spec, status: { phase } }),
  columns: [
    ['CAPACITY', ({ manifest }) => manifest.spec.capacity.storage],
    ['ACCESS MODES', ({ manifest }) => modesOf(manifest.spec)],
    ['RECLAIM POLICY', reclaimPolicyOf],
    ['STATUS', ({ phase }) => phase],
    ['CLAIM', ({ claim }) => claim],
    ['STORAGECLASS', ({ manifest }) => manifest.spec.storageClassName ?? ''],
    ['VOLUMEATTRIBUTESCLASS', () => UNSET],
    ['REASON', () => ''],
    AGE,
  ],
  details: (row, _, { metadata }) => [
    ...metadata,
    ...field('StorageClass', row.manifest.spec.storageClassName ?? ''),
    ...field('Status', row.phase),
    ...field('Claim', row.claim),
    ...field('Reclaim Policy', reclaimPolicyOf(row)),
    ...field('Access Modes', modesOf(row.manifest.spec)),
    ...field('Capacity', row.manifest.spec.capacity.storage),
    ...describeNodeAffinity(row.manifest),
  ],
});

const bindingModeOf = ({ volumeBindingMode = 'Immediate' }: StorageClass): string => volumeBindingMode;

const expansionOf = ({ allowVolumeExpansion: allowed }: StorageClass): string =>
  allowed === undefined ? UNSET : allowed ? 'True' : 'False';

function describeTopologies({ allowedTopologies = [] }: StorageClass): string[] {
  const terms = allowedTopologies.flatMap(({ matchLabelExpressions }, index) =>
    field(
      `Term ${index}`,
      matchLabelExpressions.map(({ key, values }) => `${key} in [${values.join(', ')}]`),
    ),
  );
  return terms.length > 0 ? ['AllowedTopologies:\t', ...indent(terms)] : [];
}

const storageClasses = defineResource<StorageClass>({
  ...namesOfKind('StorageClass'),
  sources: (world) => catalogOf(world).classes,
  identify: identifyManifest,
  body: ({ apiVersion: _apiVersion, kind: _kind, metadata: _metadata, ...fields }) => withoutEmpty(fields),
  nameSuffix: (storageClass) => (isDefaultClass(storageClass) ? ' (default)' : ''),
  columns: [
    ['PROVISIONER', ({ provisioner }) => provisioner],
    ['RECLAIMPOLICY', ({ reclaimPolicy = 'Delete' }) => reclaimPolicy],
    ['VOLUMEBINDINGMODE', bindingModeOf],
    ['ALLOWVOLUMEEXPANSION', ({ allowVolumeExpansion = false }) => String(allowVolumeExpansion)],
    AGE,
  ],
  details: (storageClass) => [
    ...field('IsDefaultClass', isDefaultClass(storageClass) ? 'Yes' : 'No'),
    ...field('Annotations', joinedPairs(storageClass.metadata.annotations)),
    ...field('Provisioner', storageClass.provisioner),
    ...field('Parameters', pairs(storageClass.parameters as Record<string, string> | undefined).join() || NONE),
    ...field('AllowVolumeExpansion', expansionOf(storageClass)),
    ...field('MountOptions', NONE),
    ...field('ReclaimPolicy', storageClass.reclaimPolicy ?? 'Delete'),
    ...field('VolumeBindingMode', bindingModeOf(storageClass)),
    ...describeTopologies(storageClass),
  ],
});

export const STORAGE_RESOURCES = [claims, volumes, storageClasses];

/** A StatefulSet gives each pod a volume for each of its claim templates. */
export function withClaimVolumes(spec: PodSpec, mounts: readonly Mount[] = []): PodSpec {
  const added = mounts
    .filter(({ source }) => source === 'template')
    .map(({ volume, claim }) => ({ name: volume, persistentVolumeClaim: { claimName: claim } }));
  if (added.length === 0) return spec;
  const others = (spec.volumes ?? []).filter(({ name }) => !added.some((each) => each.name === name));
  return { ...spec, volumes: [...added, ...others] };
}

/** The part of `kubectl describe pod` on the volumes that have claims. */
export function describeMounts(mounts: readonly Mount[]): string[] {
  const describe = ({ volume, claim }: Mount): string[] => [
    `${volume}:`,
    ...indent([
      ...field('Type', 'PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)'),
      ...field('ClaimName', claim),
    ]),
  ];
  return section('Volumes', mounts.flatMap(describe));
}
