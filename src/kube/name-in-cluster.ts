import { manifestKey, type Scaler, type WorkloadManifest } from './manifests';
import { ANNOTATION } from './well-known';

/** A workload's name in the real cluster. It is renamed here if a workload of another kind has the same name. */
export const nameInCluster = ({ metadata }: WorkloadManifest): string =>
  metadata.annotations?.[ANNOTATION.nameInCluster] ?? metadata.name;

export const keyOfInCluster = (workload: WorkloadManifest): string =>
  manifestKey(workload.kind, { ...workload.metadata, name: nameInCluster(workload) });

export const targetRefOf = (scaler: Scaler): { kind?: string; name: string } =>
  scaler.kind === 'VerticalPodAutoscaler' ? scaler.spec.targetRef : scaler.spec.scaleTargetRef;
