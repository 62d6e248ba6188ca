import { POD_FAMILIES } from '../../gke/autopilot-classes';
import { prioritiesOf } from '../../gke/class-priorities';
import { familyOf } from '../../gke/machines';
import { regionOf } from '../../gke/node-labels';
import type { ComputeClass } from '../../kube/manifests';
import type { Priority } from '../../kube/objects/compute-class';
import type { Taint } from '../../kube/taints';
import { LABEL } from '../../kube/well-known';
import { isDefaultClass } from '../cluster/compute-classes';
import type { PodShape } from '../cluster/placement';
import type { World } from '../cluster/world';
import { machinesOf } from './autopilot';
import { demandsOf } from './demands';
import type { InvalidRequirement } from './evidence';
import { gpuCountsFrom, isInvalid, requirementsForDemands, requirementsWithGpu } from './pool-requirements';
import { validOnes, type PoolRequirements } from './pool-requirements';

type Result = PoolRequirements[] | InvalidRequirement;

/** The priority takes the place of the pod's own choice of machines. Its Spot nodes get no Spot taint. */
export function priorityRequirements({ rules, settings }: World, rule: Priority, shape: PodShape): Result {
  const region = regionOf(settings.zones[0] ?? '');
  if (rule.nodepools || rule.location?.zones?.some((zone) => regionOf(zone) !== region)) return [];
  const { machineType, gpu = null, storage, location, minCores, minMemoryGb, maxPodsPerNode } = rule;
  const demands = new Map(demandsOf(shape.spec));
  const billing = POD_FAMILIES.get(rule.podFamily);
  const family = machineType ? familyOf(machineType) : (rule.machineFamily ?? billing?.family);
  if (family) demands.set(LABEL.machineFamily, [family]);
  if (machineType) demands.set(LABEL.instanceType, [machineType]);
  if (storage?.bootDiskType) demands.set(LABEL.bootDisk, [storage.bootDiskType]);
  if (gpu) {
    const counts = gpuCountsFrom(gpu.type, 1);
    if (counts.length === 0) return { code: 'unknownGpu', gpu: gpu.type };
    if (!counts.includes(gpu.count)) return { code: 'tooManyGpus', gpu: gpu.type, count: gpu.count };
  }
  const alternatives = requirementsWithGpu(demands, shape, gpu, rules.napFamily);
  if (isInvalid(alternatives)) return alternatives;
  return alternatives.slice(0, 1).map((onDemand) => ({
    ...onDemand,
    spot: rule.spot ?? false,
    ...(billing && { machineTypes: machinesOf(billing.family) }),
    labels: { ...onDemand.labels, ...rule.nodeLabels, ...(rule.podFamily && { [LABEL.podFamily]: 'true' }) },
    taints: [...onDemand.taints, ...(rule.taints ?? [])],
    diskSizeGb: storage?.bootDiskSize ?? onDemand.diskSizeGb,
    byPriority: { minCores, minMemoryGb, maxPodsPerNode, ...location },
  }));
}

const isSameTaint = (a: Taint, b: Taint): boolean => a.key === b.key && a.effect === b.effect;

/** The pools of every priority, and with `ScaleUpAnyway` those that the pod would get without a class. */
export function classRequirements(world: World, computeClass: ComputeClass, shape: PodShape): Result {
  const { spec, metadata } = computeClass;
  const results = prioritiesOf(spec).map((rule) => priorityRequirements(world, rule, shape));
  if (spec.whenUnsatisfiable === 'ScaleUpAnyway') {
    const limited = Object.keys(world.settings.resourceLimits);
    results.push(requirementsForDemands(demandsOf(shape.spec), shape, limited, world.rules.napFamily));
  }
  const alternatives = validOnes(results);
  if (isInvalid(alternatives)) return alternatives;
  const { nodeLabels, taints = [] } = spec.nodePoolConfig ?? {};
  const taint: Taint = { key: LABEL.computeClass, value: metadata.name, effect: 'NoSchedule' };
  const added = isDefaultClass(world, computeClass) ? taints : [...taints, taint];
  return alternatives.map((each) => ({
    ...each,
    labels: {
      ...each.labels,
      ...nodeLabels,
      [LABEL.computeClass]: metadata.name,
      ...(spec.autopilot?.enabled && { [LABEL.autopilotManaged]: 'true' }),
    },
    taints: [...each.taints, ...added].filter((a, index, all) => all.findIndex((b) => isSameTaint(a, b)) === index),
  }));
}
