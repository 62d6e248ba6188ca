import { provisioningOf, termsOfVolume, withGkeClasses } from '../../gke/storage-classes';
import { hasManyPods, mountsOf } from '../../kube/claims';
import type { Manifest } from '../../kube/kinds';
import { isWorkload, manifestKey, namespaceOf, type WorkloadManifest } from '../../kube/manifests';
import type { NodeSelectorTerm } from '../../kube/objects/placement';
import type { ClaimSpec } from '../../kube/objects/storage';
import type { PlacedRemark } from './notes';
import type { Setting } from './setting';

const classesIn = (manifests: Manifest[]): ReturnType<typeof withGkeClasses> =>
  withGkeClasses(manifests.filter((manifest) => manifest.kind === 'StorageClass'));

/** Each claim of the workload's first pod. `spec` is undefined if no manifest gives the claim. */
function claimsOf(workload: WorkloadManifest, manifests: Manifest[]): { name: string; spec: ClaimSpec | undefined }[] {
  return mountsOf(workload, `${workload.metadata.name}-0`).map((mount) => {
    const given = manifests
      .filter((manifest) => manifest.kind === 'PersistentVolumeClaim')
      .find((claim) => claim.metadata.name === mount.claim && namespaceOf(claim) === namespaceOf(workload));
    if (mount.source === 'named') return { name: mount.claim, spec: given?.spec };
    return { name: mount.volume, spec: given?.spec ?? mount.spec };
  });
}

/** Names what is assumed of the claims, classes and volumes that the input lacks. */
export function assumedStorage(workload: WorkloadManifest, { manifests, objectKeys }: Setting): PlacedRemark[] {
  return claimsOf(workload, manifests).flatMap(({ name, spec }): PlacedRemark[] => {
    const isShared = hasManyPods(manifests, namespaceOf(workload), name);
    if (!spec) return [{ code: 'assumed-claim', values: { claim: name, isShared } }];
    const { className, isAssumed, isStatic, scope } = provisioningOf(spec, classesIn(manifests), isShared);
    const hasVolume = spec.volumeName
      ? objectKeys.has(manifestKey('PersistentVolume', { name: spec.volumeName }))
      : manifests.some((each) => each.kind === 'PersistentVolume' && (each.spec.storageClassName ?? '') === className);
    if (hasVolume) return [];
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
  const ofVolumes = manifests.filter((manifest) => manifest.kind === 'PersistentVolume').map(termsOfVolume);
  const ofClasses = manifests
    .filter(isWorkload)
    .flatMap((workload) => claimsOf(workload, manifests))
    .map(({ spec }) => (spec ? provisioningOf(spec, classesIn(manifests)).allowed : null));
  return [...ofVolumes, ...ofClasses].filter((terms) => terms !== null);
}
