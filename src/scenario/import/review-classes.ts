import { autopilotClassOf, podFamilyClass, selectedValue } from '../../gke/autopilot-classes';
import { createsOwnPools, prioritiesOf } from '../../gke/class-priorities';
import { regionOf } from '../../gke/node-labels';
import { findMachine, GPUS, MACHINE_FAMILIES, machineNamed, MACHINES, SPECIAL_MACHINES } from '../../gke/machines';
import { isWorkload, keyOfManifest, manifestKey, podTemplateOf } from '../../kube/manifests';
import type { CapacityBuffer, ComputeClass, WorkloadManifest } from '../../kube/manifests';
import type { Priority } from '../../kube/objects/compute-class';
import type { PodSpec } from '../../kube/objects/pod';
import { LABEL } from '../../kube/well-known';
import type { PlacedRemark } from './notes';
import type { Setting } from './setting';

function hasMachine({ machineFamily, machineType, gpu, minCores = 0, minMemoryGb = 0 }: Priority): boolean {
  const model = GPUS.find(({ type }) => type === gpu?.type);
  const machines = machineType ? [machineNamed(machineType)] : [...MACHINES, ...SPECIAL_MACHINES];
  return machines.some(
    ({ family, vcpu, memoryGiB }) =>
      family === (machineFamily ?? family) &&
      vcpu >= minCores &&
      memoryGiB >= minMemoryGb &&
      (!gpu || (model?.family === family && model.maxVcpuByCount[gpu.count] !== undefined)),
  );
}

/** GKE accepts such a class too, and passes over those priorities. */
function reviewPriorities(
  { spec }: ComputeClass,
  { poolNames, zones, settings: { cluster } }: Setting,
): PlacedRemark[] {
  // A cluster that the import assumes is put in the class's zones.
  const isPlaced = (cluster.zones ?? cluster.nodePools ?? cluster.mode) !== undefined;
  const regions = new Set([...zones].map(regionOf));
  return prioritiesOf(spec).flatMap((rule, index) => {
    const { machineFamily, machineType, gpu, location, nodepools = [] } = rule;
    const unknown: [field: string, name: string | undefined | false][] = [
      ['machineFamily', machineFamily !== undefined && !MACHINE_FAMILIES.includes(machineFamily) && machineFamily],
      ['machineType', machineType !== undefined && !findMachine(machineType) && machineType],
      ['gpu', !GPUS.some(({ type }) => type === gpu?.type) && gpu?.type],
      ['location', isPlaced && location?.zones?.find((zone) => !regions.has(regionOf(zone)))],
      ['nodepools', nodepools.find((name) => !poolNames.has(name))],
    ];
    const remarks = unknown.flatMap(([field, name]): PlacedRemark[] =>
      name ? [{ code: 'unknown-in-priority', values: { name }, at: ['spec', 'priorities', index, field] }] : [],
    );
    if (remarks.length > 0 || hasMachine(rule)) return remarks;
    return [{ code: 'no-machine-for-priority', values: { number: index + 1 }, at: ['spec', 'priorities', index] }];
  });
}

export function reviewClass(computeClass: ComputeClass, setting: Setting): PlacedRemark[] {
  const { mode, defaultComputeClass } = setting.settings.cluster;
  const remarks = reviewPriorities(computeClass, setting);
  if (computeClass.metadata.name === 'default' && !defaultComputeClass)
    remarks.push({ code: 'default-class-off', values: {} });
  if (podFamilyClass(computeClass) && mode !== 'autopilot' && !computeClass.spec.autopilot?.enabled)
    remarks.push({ code: 'pod-family-on-standard', values: {} });
  return remarks;
}

export function reviewBuffer({ spec, metadata }: CapacityBuffer, setting: Setting): PlacedRemark[] {
  const { kind, name } = spec.scalableRef ?? { kind: 'PodTemplate', name: spec.podTemplateRef?.name ?? '' };
  const key = manifestKey(kind, { name, namespace: metadata.namespace });
  const source = setting.manifests.find((each) => keyOfManifest(each) === key);
  if (!source) return [{ code: 'missing-buffer-source', values: { kind, name }, at: ['spec'] }];
  const template = source.kind === 'PodTemplate' ? source.template : isWorkload(source) && podTemplateOf(source);
  const isBilledByPod = template && autopilotClassOf(template.spec, setting.settings.cluster.mode)?.billing;
  return isBilledByPod ? [{ code: 'buffer-billed-by-pod', values: {} }] : [];
}

export const classNamed = ({ classes }: Pick<Setting, 'classes'>, name: string | undefined): ComputeClass | undefined =>
  classes.find(({ metadata }) => metadata.name === name);

/** Whether the pod's class, which may be one of Autopilot's, creates pools for it. */
export function getsPoolsFromClass(spec: PodSpec, setting: Pick<Setting, 'classes'>): boolean {
  const own = classNamed(setting, selectedValue(spec, LABEL.computeClass));
  return own ? createsOwnPools(own.spec) : autopilotClassOf(spec, undefined) !== null;
}

export function missingClass(workload: WorkloadManifest, setting: Setting): PlacedRemark[] {
  const { spec } = podTemplateOf(workload);
  const name = selectedValue(spec, LABEL.computeClass);
  if (name === undefined || classNamed(setting, name) || autopilotClassOf(spec, setting.settings.cluster.mode))
    return [];
  return [{ code: 'missing-compute-class', values: { name } }];
}
