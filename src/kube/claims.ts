import type { Manifest, ManifestOfKind } from './kinds';
import { autoscaledApps } from './live-replicas';
import { isScalable, isWorkload, namespaceOf, podTemplateOf, qualifiedName, type WorkloadManifest } from './manifests';
import type { PodSpec } from './objects/pod';
import type { ClaimSpec } from './objects/storage';

export type PersistentVolume = ManifestOfKind<'PersistentVolume'>;
export type StorageClass = ManifestOfKind<'StorageClass'>;

/** A volume of a pod, and the name of the claim behind it. */
export type Mount = { volume: string; claim: string } & (
  | { source: 'named' }
  | { source: 'template' | 'ephemeral'; spec: ClaimSpec }
);

export function mountsOfSpec({ volumes = [] }: PodSpec, pod: string): Mount[] {
  return volumes.flatMap(({ name: volume, persistentVolumeClaim, ephemeral }): Mount[] => {
    if (persistentVolumeClaim) return [{ volume, claim: persistentVolumeClaim.claimName, source: 'named' }];
    const spec = ephemeral?.volumeClaimTemplate.spec;
    return spec ? [{ volume, claim: `${pod}-${volume}`, source: 'ephemeral', spec }] : [];
  });
}

/** A claim template replaces the volume of the same name. */
export function mountsOf(workload: WorkloadManifest, pod: string, podSpec = podTemplateOf(workload).spec): Mount[] {
  const templates = (workload.kind === 'StatefulSet' && workload.spec.volumeClaimTemplates) || [];
  return [
    ...templates.map(({ metadata: { name }, spec }): Mount => ({
      volume: name,
      claim: `${name}-${pod}`,
      source: 'template',
      spec,
    })),
    ...mountsOfSpec(podSpec, pod).filter(({ volume }) => !templates.some(({ metadata }) => metadata.name === volume)),
  ];
}

/** Whether pods on several nodes may use it at once. */
export const allowsManyNodes = ({ accessModes }: Pick<ClaimSpec, 'accessModes'>): boolean =>
  accessModes.includes('ReadWriteMany') || accessModes.includes('ReadOnlyMany');

function hasOnePod(workload: WorkloadManifest, autoscaled: ReadonlySet<string>): boolean {
  if (workload.kind === 'Job') return (workload.spec.parallelism ?? 1) <= 1;
  if (workload.kind === 'CronJob') return (workload.spec.jobTemplate.spec.parallelism ?? 1) <= 1;
  if (!isScalable(workload)) return workload.kind === 'Pod';
  return (workload.spec.replicas ?? 1) <= 1 && !autoscaled.has(qualifiedName(workload.metadata));
}

/** The qualified names of the claims that several pods may name at once. */
export function claimsOfManyPods(manifests: Manifest[]): Set<string> {
  const autoscaled = autoscaledApps(manifests);
  const [named, shared] = [new Set<string>(), new Set<string>()];
  for (const workload of manifests.filter(isWorkload)) {
    for (const name of new Set(mountsOf(workload, '').map(({ claim }) => claim))) {
      const key = qualifiedName({ name, namespace: namespaceOf(workload) });
      (named.has(key) || !hasOnePod(workload, autoscaled) ? shared : named).add(key);
    }
  }
  return shared;
}
