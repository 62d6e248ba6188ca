import type { Manifest } from '../../kube/kinds';
import { isScaler, isWorkload, qualifiedName, targetAppOf } from '../../kube/manifests';
import { nameInCluster, targetRefOf } from '../../kube/name-in-cluster';

/** Gives one of `manifests` as the real cluster names it and its target. */
export function createClusterNamer(manifests: Manifest[]): <M extends Manifest>(manifest: M) => M {
  const renamed = manifests.filter(isWorkload).filter((each) => nameInCluster(each) !== each.metadata.name);
  const names = new Map(renamed.map((each) => [qualifiedName(each.metadata), nameInCluster(each)]));
  return (manifest) => {
    const app = isScaler(manifest) ? targetAppOf(manifest) : isWorkload(manifest) && qualifiedName(manifest.metadata);
    const name = app && names.get(app);
    if (!name) return manifest;
    const copy = structuredClone(manifest);
    (isScaler(copy) ? targetRefOf(copy) : copy.metadata).name = name;
    return copy;
  };
}
