import { partitionOf } from './defaults';
import type { WorkloadManifest } from './manifests';
import { isSame } from './schema/plain-data';

/** The setting that keeps a changed pod template from some or all of a workload's pods. */
export type UpdateHold = 'paused' | 'onDelete' | 'partition';

export function updateHoldOf(manifest: WorkloadManifest): UpdateHold | null {
  if (manifest.kind === 'Deployment') return manifest.spec.paused ? 'paused' : null;
  if (manifest.kind !== 'StatefulSet' && manifest.kind !== 'DaemonSet') return null;
  if (manifest.spec.updateStrategy?.type === 'OnDelete') return 'onDelete';
  return manifest.kind === 'StatefulSet' && partitionOf(manifest) > 0 ? 'partition' : null;
}

/** The `kubectl rollout` verb that does the same as a patch, if one does. */
export function rolloutVerbOf({ kind, patch }: { kind: string; patch: unknown }): 'pause' | 'resume' | null {
  const sets = (paused: boolean | null): boolean => kind === 'Deployment' && isSame(patch, { spec: { paused } });
  if (sets(true)) return 'pause';
  return sets(false) || sets(null) ? 'resume' : null;
}
