import type { Manifest } from './kinds';
import {
  isScaler,
  isWorkload,
  manifestKey,
  qualifiedName,
  targetAppOf,
  type Scaler,
  type WorkloadManifest,
} from './manifests';
import { ANNOTATION } from './well-known';

/** A workload's name in the real cluster. It is renamed here if a workload of another kind has the same name. */
export const nameInCluster = ({ metadata }: WorkloadManifest): string =>
  metadata.annotations?.[ANNOTATION.nameInCluster] ?? metadata.name;

export const keyOfInCluster = (workload: WorkloadManifest): string =>
  manifestKey(workload.kind, { ...workload.metadata, name: nameInCluster(workload) });

export const targetRefOf = (scaler: Scaler): { kind?: string; name: string } =>
  scaler.kind === 'VerticalPodAutoscaler' ? scaler.spec.targetRef : scaler.spec.scaleTargetRef;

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
