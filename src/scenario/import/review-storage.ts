import { once } from 'es-toolkit';
import { provisioningOf, termsOfVolume, withGkeClasses } from '../../gke/storage-classes';
import { claimsOfManyPods, mountsOf, type PersistentVolume, type StorageClass } from '../../kube/claims';
import type { Manifest } from '../../kube/kinds';
import { isWorkload, podTemplateOf, qualifiedName, type WorkloadManifest } from '../../kube/manifests';
import type { NodeSelectorTerm } from '../../kube/objects/placement';
import type { ClaimSpec } from '../../kube/objects/storage';
import type { PlacedRemark } from './notes';

/** The storage that manifests give, by name. */
export interface Storage {
  classes: StorageClass[];
  claims: ReadonlyMap<string, ClaimSpec>;
  volumes: PersistentVolume[];
  volumeNames: ReadonlySet<string>;
  classesOfVolumes: ReadonlySet<string>;
  sharedClaims: () => ReadonlySet<string>;
}

export function storageIn(manifests: Manifest[]): Storage {
  const claims = manifests.filter((manifest) => manifest.kind === 'PersistentVolumeClaim');
  const volumes = manifests.filter((manifest) => manifest.kind === 'PersistentVolume');
  return {
    classes: withGkeClasses(manifests.filter((manifest) => manifest.kind === 'StorageClass')),
    claims: new Map(claims.toReversed().map(({ metadata, spec }) => [qualifiedName(metadata), spec])),
    volumes,
    volumeNames: new Set(volumes.map(({ metadata }) => qualifiedName(metadata))),
    classesOfVolumes: new Set(volumes.map(({ spec }) => spec.storageClassName ?? '')),
    sharedClaims: once(() => claimsOfManyPods(manifests)),
  };
}

/** Each claim of the workload's first pod. `spec` is undefined if no manifest gives the claim. */
function claimsOf(workload: WorkloadManifest, { claims }: Storage): { name: string; spec: ClaimSpec | undefined }[] {
  if (workload.kind !== 'StatefulSet' && !podTemplateOf(workload).spec.volumes) return [];
  const { name, namespace } = workload.metadata;
  return mountsOf(workload, `${name}-0`).map((mount) => {
    const given = claims.get(qualifiedName({ name: mount.claim, namespace }));
    if (mount.source === 'named') return { name: mount.claim, spec: given };
    return { name: mount.volume, spec: given ?? mount.spec };
  });
}

/** Names what is assumed of the claims, classes and volumes that the input lacks. */
export function assumedStorage(workload: WorkloadManifest, { storage }: { storage: Storage }): PlacedRemark[] {
  return claimsOf(workload, storage).flatMap(({ name, spec }): PlacedRemark[] => {
    const isShared = storage.sharedClaims().has(qualifiedName({ name, namespace: workload.metadata.namespace }));
    if (!spec) return [{ code: 'assumed-claim', values: { claim: name, isShared } }];
    const { className, isAssumed, isStatic, scope } = provisioningOf(spec, storage.classes, isShared);
    if (spec.volumeName ? storage.volumeNames.has(spec.volumeName) : storage.classesOfVolumes.has(className)) return [];
    if (isAssumed && !isStatic) {
      const values = { claim: name, className: spec.storageClassName ?? null, isShared: scope === 'shared' };
      return [{ code: 'assumed-class', values }];
    }
    if (!isStatic && !spec.volumeName) return [];
    return [{ code: 'assumed-volume', values: { claim: name, isShared: scope === 'shared' } }];
  });
}

/** For each volume, and each class in use, the nodes that it allows if that is not all of them. */
export function storageTerms(manifests: Manifest[]): NodeSelectorTerm[][] {
  const storage = storageIn(manifests);
  const ofClasses = manifests
    .filter(isWorkload)
    .flatMap((workload) => claimsOf(workload, storage))
    .map(({ spec }) => (spec ? provisioningOf(spec, storage.classes).allowed : null));
  return [...storage.volumes.map(termsOfVolume), ...ofClasses].filter((terms) => terms !== null);
}
