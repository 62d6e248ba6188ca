import { isReplicaScaler, isScalable, qualifiedName, targetAppOf, type Manifest } from './manifests';

/** The apps whose replica count an autoscaler owns. */
export const autoscaledApps = (manifests: Manifest[]): Set<string> =>
  new Set(manifests.filter(isReplicaScaler).map(targetAppOf));

/** Scaling leaves a manifest as it was written. This gives each workload that no autoscaler owns its present count. */
export function withLiveReplicas(manifests: Manifest[], replicasOf: (app: string) => number | undefined): Manifest[] {
  const owned = autoscaledApps(manifests);
  return manifests.map((manifest) => {
    if (!isScalable(manifest)) return manifest;
    const app = qualifiedName(manifest.metadata);
    const replicas = owned.has(app) ? undefined : replicasOf(app);
    const isMoved = replicas !== undefined && replicas !== (manifest.spec.replicas ?? 1);
    return isMoved ? ({ ...manifest, spec: { ...manifest.spec, replicas } } as Manifest) : manifest;
  });
}
