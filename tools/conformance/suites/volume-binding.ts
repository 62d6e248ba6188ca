import {
  reservedVolume,
  toVolume,
  volumeNeedsOf,
  type ClaimFacts,
  type StorageCatalog,
} from '../../../src/engine/volumes/binding';
import { withGkeClasses } from '../../../src/gke/storage-classes';
import { mountsOfSpec, type Mount } from '../../../src/kube/claims';
import type { Manifest } from '../../../src/kube/kinds';
import { checkManifest } from '../../../src/scenario/validate';
import { check as checkScheduling, NAMESPACE, type RecordedPod, type SchedulerCase } from './scheduler';

function toManifest(recorded: unknown): Manifest {
  const checked = checkManifest(recorded);
  if (!checked.ok) throw new Error(`refused: ${JSON.stringify(checked.problems)}`);
  return checked.value;
}

const mountsOf = ({ name = '', spec }: RecordedPod): Mount[] => mountsOfSpec({ containers: [], ...spec }, name);

export function check(recorded: SchedulerCase & { storage: unknown[] }): void {
  const manifests = recorded.storage.map(toManifest);
  const catalog: StorageCatalog = {
    classes: withGkeClasses(manifests.filter((each) => each.kind === 'StorageClass')),
    volumes: manifests.filter((each) => each.kind === 'PersistentVolume'),
    taken: new Map(),
    followsPods: false,
  };
  const claims = manifests
    .filter((each) => each.kind === 'PersistentVolumeClaim')
    .map(({ metadata: { name }, spec }): ClaimFacts => {
      const claim = { name, namespace: NAMESPACE, spec, hasManyPods: false, volume: null, isDeleted: false };
      const volume = reservedVolume(claim, catalog);
      return volume ? { ...claim, volume: toVolume(volume, catalog, 0) } : claim;
    });
  const withVolumes = (pod: RecordedPod): RecordedPod => {
    const mounted = mountsOf(pod).map((mount) => {
      const user = recorded.pods.find(
        (other) => other !== pod && mountsOf(other).some(({ claim }) => claim === mount.claim),
      );
      const holder = user && { pod: user.name ?? '', node: user.spec.nodeName ?? '' };
      return { mount, claim: claims.find(({ name }) => name === mount.claim), holder };
    });
    return { ...pod, volumes: volumeNeedsOf(mounted, catalog) };
  };
  checkScheduling({ ...recorded, pods: recorded.pods.map(withVolumes), pod: withVolumes(recorded.pod) });
}
