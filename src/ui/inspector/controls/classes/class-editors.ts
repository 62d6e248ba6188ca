import { selectedValue } from '../../../../gke/autopilot-classes';
import {
  isScalable,
  namespaceOf,
  podTemplateOf,
  type CapacityBuffer,
  type WorkloadManifest,
} from '../../../../kube/manifests';
import { LABEL } from '../../../../kube/well-known';
import { onDemand } from '../../../kit/on-demand';
import type { Declared } from '../lookups';

export const ClassEditor = onDemand(async () => (await import('./ClassEditor')).ClassEditor);
export const BufferEditor = onDemand(async () => (await import('./BufferEditor')).BufferEditor);

export const classOfWorkload = (workload: WorkloadManifest): string | undefined =>
  selectedValue(podTemplateOf(workload).spec, LABEL.computeClass);

const isFor = (buffer: CapacityBuffer, workload: WorkloadManifest): boolean =>
  buffer.spec.scalableRef?.name === workload.metadata.name && namespaceOf(buffer) === namespaceOf(workload);

/** Every buffer, and every scalable workload that has none. `isListed` narrows them by their workload. */
export function bufferSubjects(
  { manifests }: Declared,
  isListed?: (workload: WorkloadManifest) => boolean,
): (CapacityBuffer | WorkloadManifest)[] {
  const buffers = manifests.filter((each) => each.kind === 'CapacityBuffer');
  const workloads = manifests.filter(isScalable).filter((each) => isListed?.(each) ?? true);
  return [
    ...buffers.filter((buffer) => !isListed || workloads.some((workload) => isFor(buffer, workload))),
    ...workloads.filter((workload) => !buffers.some((buffer) => isFor(buffer, workload))),
  ];
}
