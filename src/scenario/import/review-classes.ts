import { autopilotClassOf, selectedValue } from '../../gke/autopilot-classes';
import { findMachine, GPUS, MACHINE_FAMILIES } from '../../gke/machines';
import { manifestKey, podTemplateOf } from '../../kube/manifests';
import type { CapacityBuffer, ComputeClass, WorkloadManifest } from '../../kube/manifests';
import type { PodSpec } from '../../kube/objects/pod';
import { LABEL } from '../../kube/well-known';
import type { PlacedRemark } from './notes';
import type { Setting } from './setting';

/** GKE accepts such a class too, and passes over those priorities. */
export function reviewClass({ spec }: ComputeClass, { poolNames }: Setting): PlacedRemark[] {
  return (spec.priorities ?? []).flatMap(({ machineFamily, machineType, gpu, nodepools = [] }, index) => {
    const unknown: [field: string, name: string | undefined | false][] = [
      ['machineFamily', machineFamily !== undefined && !MACHINE_FAMILIES.includes(machineFamily) && machineFamily],
      ['machineType', machineType !== undefined && !findMachine(machineType) && machineType],
      ['gpu', !GPUS.some(({ type }) => type === gpu?.type) && gpu?.type],
      ['nodepools', nodepools.find((name) => !poolNames.has(name))],
    ];
    return unknown.flatMap(([field, name]): PlacedRemark[] =>
      name ? [{ code: 'unknown-in-priority', values: { name }, at: ['spec', 'priorities', index, field] }] : [],
    );
  });
}

export function reviewBuffer({ spec, metadata }: CapacityBuffer, { objectKeys }: Setting): PlacedRemark[] {
  const { kind, name } = spec.scalableRef ?? { kind: 'PodTemplate', name: spec.podTemplateRef?.name ?? '' };
  if (objectKeys.has(manifestKey(kind, { name, namespace: metadata.namespace }))) return [];
  return [{ code: 'missing-buffer-source', values: { kind, name }, at: ['spec'] }];
}

const classNamed = ({ manifests }: Setting, name: string | undefined): ComputeClass | undefined =>
  manifests.find((each): each is ComputeClass => each.kind === 'ComputeClass' && each.metadata.name === name);

/** Whether the pod's class, which may be one of Autopilot's, creates pools for it. */
export const getsPoolsFromClass = (spec: PodSpec, setting: Setting): boolean =>
  autopilotClassOf(spec, undefined) !== null ||
  classNamed(setting, selectedValue(spec, LABEL.computeClass))?.spec.nodePoolAutoCreation?.enabled === true;

export function missingClass(workload: WorkloadManifest, setting: Setting): PlacedRemark[] {
  const { spec } = podTemplateOf(workload);
  const name = selectedValue(spec, LABEL.computeClass);
  if (name === undefined || classNamed(setting, name) || autopilotClassOf(spec, setting.settings.cluster.mode))
    return [];
  return [{ code: 'missing-compute-class', values: { name } }];
}
