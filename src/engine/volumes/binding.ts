import {
  isDiskVolume,
  provisioningOf,
  termsOfVolume,
  valuesIn,
  withGkeClasses,
  type Provisioning,
} from '../../gke/storage-classes';
import type { Mount, PersistentVolume, StorageClass } from '../../kube/claims';
import { qualifiedName } from '../../kube/manifests';
import type { NodeSelectorTerm } from '../../kube/objects/placement';
import { toUnits } from '../../kube/quantity';
import { matchesSelector } from '../../kube/selectors';
import { LABEL } from '../../kube/well-known';
import { manifestsOfKind } from '../cluster/config';
import type { VolumeNeeds } from '../cluster/placement';
import type { Claim, Volume } from '../cluster/storage';
import type { World } from '../cluster/world';

// Which volumes a claim can have, and what that asks of a node. Nothing here changes the world.

export interface StorageCatalog {
  classes: readonly StorageClass[];
  volumes: readonly PersistentVolume[];
  /** The names of the volumes that are not free. */
  taken: ReadonlyMap<string, unknown>;
  /** At 0:00 the cluster has been running, so a disk is where its pod is, whatever the binding mode. */
  followsPods: boolean;
}

/** A local volume on a node of another cluster is left out, and so is assumed to be where its pod starts. */
function isWithinReach({ storage, registeredNodes }: World, volume: PersistentVolume): boolean {
  const hosts = valuesIn(termsOfVolume(volume), LABEL.hostname);
  if (hosts.length === 0 || storage.takenVolumes.has(volume.metadata.name)) return true;
  return registeredNodes.some(({ labels }) => hosts.includes(labels[LABEL.hostname] ?? ''));
}

export const catalogOf = (world: World): StorageCatalog => ({
  classes: withGkeClasses(manifestsOfKind(world, 'StorageClass')),
  volumes: manifestsOfKind(world, 'PersistentVolume').filter((volume) => isWithinReach(world, volume)),
  taken: world.storage.takenVolumes,
  followsPods: world.layingOut,
});

export type ClaimFacts = Pick<Claim, 'name' | 'namespace' | 'spec' | 'hasManyPods' | 'volume' | 'isDeleted'>;

export function toVolume(manifest: PersistentVolume, { classes }: StorageCatalog, createdAt: number): Volume {
  const { metadata, spec } = manifest;
  const terms = termsOfVolume(manifest);
  const isLocal = valuesIn(terms, LABEL.hostname).length > 0;
  const diskScope = valuesIn(terms, LABEL.zone).length > 1 ? 'regional' : 'zonal';
  return {
    name: metadata.name,
    createdAt,
    capacity: spec.capacity.storage,
    scope: isDiskVolume(manifest) ? diskScope : isLocal ? 'local' : 'shared',
    diskType: classes.find((each) => each.metadata.name === spec.storageClassName)?.parameters?.type ?? null,
    isAssumed: false,
    terms,
  };
}

/** The free volume that the claim names, or that names the claim. */
export function reservedVolume(claim: ClaimFacts, { volumes, taken }: StorageCatalog): PersistentVolume | undefined {
  const { volumeName } = claim.spec;
  return volumes.find(
    ({ metadata: { name }, spec: { claimRef } }) =>
      !taken.has(name) &&
      (volumeName ? name === volumeName : claimRef && qualifiedName(claimRef) === qualifiedName(claim)),
  );
}

/** What an unbound claim can be bound to. */
export interface Supply extends Provisioning {
  /** Free volumes that suit it, the smallest first. */
  free: PersistentVolume[];
  canProvision: boolean;
}

const sizeOf = ({ spec }: PersistentVolume): number => toUnits(spec.capacity.storage);

export function supplyFor(
  { spec, hasManyPods }: ClaimFacts,
  { classes, volumes, taken, followsPods }: StorageCatalog,
): Supply {
  const provisioning = provisioningOf(spec, classes, hasManyPods);
  const ofClass = volumes.filter((volume) => (volume.spec.storageClassName ?? '') === provisioning.className);
  const suits = (volume: PersistentVolume): boolean =>
    !taken.has(volume.metadata.name) &&
    !volume.spec.claimRef &&
    sizeOf(volume) >= toUnits(spec.resources.requests.storage) &&
    spec.accessModes.every((mode) => volume.spec.accessModes.includes(mode)) &&
    (!spec.selector || matchesSelector(spec.selector, volume.metadata.labels ?? {}));
  // A volume that the claim names, or those of a class that makes none, are assumed to exist if they were not given.
  const isAssumed = spec.volumeName !== undefined || (provisioning.isStatic && ofClass.length === 0);
  const canProvision = isAssumed || !provisioning.isStatic;
  const free = isAssumed ? [] : ofClass.filter(suits).sort((a, b) => sizeOf(a) - sizeOf(b));
  const waitsForPod = isAssumed || (followsPods && (canProvision || free.length > 0));
  return { ...provisioning, isImmediate: provisioning.isImmediate && !waitsForPod, free, canProvision };
}

/** The nodes for which a volume can be found or made; null for all. */
function termsOfSupply({ free, canProvision, allowed }: Supply): NodeSelectorTerm[] | null {
  const sources = [...free.map(termsOfVolume), ...(canProvision ? [allowed] : [])];
  return sources.includes(null) ? null : sources.flatMap((terms) => terms ?? []);
}

export interface MountedClaim {
  mount: Mount;
  /** Undefined if there is no such claim. */
  claim: ClaimFacts | undefined;
  /** Another pod that has a node and uses it. */
  holder?: { pod: string; node: string };
}

function blockerOf(mounted: readonly MountedClaim[], catalog: StorageCatalog): VolumeNeeds['blocker'] {
  const faults = {
    missing: ({ claim }: MountedClaim) => !claim,
    deleted: ({ claim }: MountedClaim) => claim?.isDeleted,
    unbound: ({ claim }: MountedClaim) => claim && !claim.volume && supplyFor(claim, catalog).isImmediate,
  };
  for (const state of ['missing', 'deleted', 'unbound'] as const) {
    const found = mounted.find(faults[state]);
    if (found) return { claim: found.mount.claim, state };
  }
  return null;
}

/** Null if the pod's claims leave it free to go anywhere. */
export function volumeNeedsOf(mounted: readonly MountedClaim[], catalog: StorageCatalog): VolumeNeeds | null {
  const blocker = blockerOf(mounted, catalog);
  const needs: VolumeNeeds = { blocker, taken: null, bound: [], unbound: [], ownDisks: 0, namedDisks: [] };
  for (const { mount, claim, holder } of mounted) {
    if (!claim) continue;
    if (holder && claim.spec.accessModes.includes('ReadWriteOncePod')) needs.taken ??= { claim: claim.name, ...holder };
    const source = claim.volume ?? supplyFor(claim, catalog);
    const terms = 'terms' in source ? source.terms : termsOfSupply(source);
    if (terms) (claim.volume ? needs.bound : needs.unbound).push(terms);
    if (source.scope !== 'zonal' && source.scope !== 'regional') continue;
    if (mount.source !== 'named') needs.ownDisks++;
    else if (!needs.namedDisks.includes(qualifiedName(claim))) needs.namedDisks.push(qualifiedName(claim));
  }
  const { taken, bound, unbound, ownDisks, namedDisks } = needs;
  return blocker || taken || bound.length + unbound.length + ownDisks + namedDisks.length > 0 ? needs : null;
}
