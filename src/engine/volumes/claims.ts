import { assumedClaimSpec } from '../../gke/storage-classes';
import { claimsOfManyPods, type Mount } from '../../kube/claims';
import { manifestKey, namespaceOf, qualifiedName } from '../../kube/manifests';
import { manifestsOfKind, noteConfigChange } from '../cluster/config';
import { perRevision } from '../cluster/per-revision';
import type { Claim } from '../cluster/storage';
import type { Pod, World } from '../cluster/world';

// Creation and deletion of claims.

const keyOf = ({ shape }: Pod, { claim }: Mount): string => qualifiedName({ name: claim, namespace: shape.namespace });

export const claimAt = (world: World, pod: Pod, mount: Mount): Claim | undefined =>
  world.storage.claims.get(keyOf(pod, mount));

export const claimsOf = (world: World, pod: Pod): Claim[] =>
  (world.storage.mounts.get(pod) ?? []).flatMap((mount) => claimAt(world, pod, mount) ?? []);

const sharedClaims = perRevision('configRevision', (world) => claimsOfManyPods([...world.manifests.values()]));

const isShared = (world: World, claim: Pick<Claim, 'name' | 'namespace'>): boolean =>
  sharedClaims(world).has(qualifiedName(claim));

function addClaim(
  world: World,
  fields: Pick<Claim, 'name' | 'namespace' | 'labels' | 'spec' | 'source' | 'owner'>,
): void {
  const key = qualifiedName(fields);
  const isNamed = fields.source === 'manifest' || fields.source === 'assumed';
  world.storage.claims.set(key, {
    ...fields,
    hasManyPods: isNamed && isShared(world, fields),
    createdAt: world.time,
    volume: null,
    users: new Set(),
    isDeleted: false,
  });
  world.storage.deletedClaims.delete(key);
}

/** Makes the claims that a pod lacks: from its templates, or by assumption unless the claim was deleted. */
export function addMissingClaims(world: World, pod: Pod): void {
  const { claims, deletedClaims, mounts } = world.storage;
  const { app, manifest } = pod.workload;
  const { namespace } = pod.shape;
  for (const mount of mounts.get(pod) ?? []) {
    if (claims.has(keyOf(pod, mount))) continue;
    const fields = { name: mount.claim, namespace, labels: undefined, owner: null };
    if (mount.source === 'template' && manifest.kind === 'StatefulSet') {
      const ordinal = Number(pod.name.slice(manifest.metadata.name.length + 1));
      const owner = { app, ordinal, retention: manifest.spec.persistentVolumeClaimRetentionPolicy };
      addClaim(world, {
        ...fields,
        labels: manifest.spec.selector.matchLabels,
        spec: mount.spec,
        source: 'template',
        owner,
      });
    } else if (mount.source === 'ephemeral') {
      addClaim(world, { ...fields, spec: mount.spec, source: 'ephemeral' });
    } else if (!deletedClaims.has(keyOf(pod, mount))) {
      const spec = assumedClaimSpec(isShared(world, fields));
      addClaim(world, { ...fields, spec, source: 'assumed' });
    }
  }
}

/** Gives each claim manifest its claim, and marks the claims whose manifest has been deleted. */
export function followManifests(world: World): void {
  const { claims, takenVolumes } = world.storage;
  for (const claim of claims.values()) {
    if (claim.source === 'manifest' && !world.manifests.has(manifestKey('PersistentVolumeClaim', claim)))
      claim.isDeleted = true;
  }
  for (const name of takenVolumes.keys()) {
    if (!world.manifests.has(manifestKey('PersistentVolume', { name }))) takenVolumes.delete(name);
  }
  for (const manifest of manifestsOfKind(world, 'PersistentVolumeClaim')) {
    const { metadata, spec } = manifest;
    const given = { labels: metadata.labels, spec, source: 'manifest' } as const;
    const claim = claims.get(qualifiedName(metadata));
    if (claim?.source === 'assumed') claim.volume = null;
    if (claim) Object.assign(claim, given);
    else addClaim(world, { name: metadata.name, namespace: namespaceOf(manifest), owner: null, ...given });
  }
}

/** Whether its StatefulSet's retention policy has it deleted, once its pod is gone. */
function isDisowned(world: World, { owner }: Claim): boolean {
  if (!owner) return false;
  const workload = world.workloads.get(owner.app);
  if (workload?.manifest.kind !== 'StatefulSet') return owner.retention?.whenDeleted === 'Delete';
  owner.retention = workload.manifest.spec.persistentVolumeClaimRetentionPolicy;
  return owner.retention?.whenScaled === 'Delete' && owner.ordinal >= workload.replicas;
}

/** Forgets the pods that have gone, and the claims that go with them. */
export function releaseClaims(world: World): void {
  const { claims, deletedClaims, mounts, unattached } = world.storage;
  for (const [pod, own] of mounts) {
    if (pod.workload.pods.has(pod)) continue;
    for (const claim of claimsOf(world, pod)) claim.users.delete(pod);
    for (const mount of own) if (mount.source === 'ephemeral') claims.delete(keyOf(pod, mount));
    mounts.delete(pod);
    unattached.delete(pod);
  }
  for (const [key, claim] of claims) {
    const isDue = isDisowned(world, claim) || claim.isDeleted;
    if (!isDue || claim.users.size > 0) continue;
    claims.delete(key);
    deletedClaims.add(key);
    // A manifest that was applied while the claim was Terminating now makes a new one.
    if (claim.source === 'manifest') world.storage.seenConfigRevision = -1;
  }
}

/** For a claim that has no manifest. False if there is no such claim. */
export function deleteClaim(world: World, key: string): boolean {
  const claim = world.storage.claims.get(key);
  if (!claim) return false;
  claim.isDeleted = true;
  noteConfigChange(world);
  return true;
}
