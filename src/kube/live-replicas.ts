import { kedaHpaSpec } from './keda/config';
import type { Manifest } from './kinds';
import { isReplicaScaler, isScalable, qualifiedName, targetAppOf, type ReplicaScaler } from './manifests';

/** The apps whose replica count an autoscaler owns. */
export const autoscaledApps = (manifests: Manifest[]): Set<string> =>
  new Set(manifests.filter(isReplicaScaler).map(targetAppOf));

export interface ReplicaRange {
  min: number;
  max: number;
}

function rangeOf(scaler: ReplicaScaler): ReplicaRange {
  const { minReplicas: min = 1, maxReplicas: max = Infinity } =
    scaler.kind === 'MultidimPodAutoscaler'
      ? (scaler.spec.constraints?.global ?? {})
      : scaler.kind === 'ScaledObject'
        ? kedaHpaSpec(scaler)
        : scaler.spec;
  return { min: Math.max(1, min), max };
}

/** The counts that each autoscaled app may have while it runs at all. */
export const replicaRanges = (manifests: Manifest[]): Map<string, ReplicaRange> =>
  new Map(manifests.filter(isReplicaScaler).map((scaler) => [targetAppOf(scaler), rangeOf(scaler)]));

/** Scaling does not change manifests. This writes the current count into each workload that has no autoscaler. */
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
