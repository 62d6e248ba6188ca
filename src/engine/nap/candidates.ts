import { autopilotClassOf } from '../../gke/autopilot-classes';
import { DEFAULT_DISK_SIZE_GB } from '../../gke/ephemeral-storage';
import type { Machine } from '../../gke/machines';
import { freeRoomOf } from '../ca/balance';
import type { NodeGroup } from '../ca/host';
import { cloudTemplateOf, describeGroup, identityOf } from '../ca/pool-groups';
import { withDaemonSets } from '../ca/templates';
import { classOfPod, createsPools } from '../cluster/compute-classes';
import type { PodShape } from '../cluster/placement';
import type { Pool, World } from '../cluster/world';
import { daemonShapes } from '../controllers/daemon-set';
import { autopilotRequirements } from './autopilot';
import { classRequirements } from './class-requirements';
import { demandsOf } from './demands';
import type { InvalidRequirement } from './evidence';
import { machinesFor } from './machine-choice';
import { poolName } from './pool-name';
import {
  gpuCountsFrom,
  readPoolRequirements,
  requirementsForDemands,
  requirementsKey,
  type PoolRequirements,
} from './pool-requirements';

type Spec = Pool['spec'];

export function poolRequirementsOf(world: World, shape: PodShape): PoolRequirements[] | InvalidRequirement {
  const computeClass = classOfPod(world, shape.spec);
  if (computeClass) return classRequirements(world, computeClass, shape);
  return (
    autopilotRequirements(shape, world.settings.mode) ??
    readPoolRequirements(shape, Object.keys(world.settings.resourceLimits), world.rules.napFamily)
  );
}

/** A pod's class decides, whether or not the cluster has auto-provisioning. */
export function mayCreateFor(world: World, { spec }: PodShape): boolean {
  const computeClass = classOfPod(world, spec);
  if (computeClass) return createsPools(world, computeClass);
  return world.settings.autoProvisioning || autopilotClassOf(spec, world.settings.mode) !== null;
}

/** Whether the pod selects a class that does not exist. */
export function lacksClass(world: World, shape: PodShape): boolean {
  const invalid = poolRequirementsOf(world, shape);
  return !Array.isArray(invalid) && invalid.code === 'computeClass';
}

const zonesOf = ({ settings }: World): string[] => settings.autoProvisioningZones ?? settings.zones;

function specFor(world: World, requirements: PoolRequirements, machine: Machine): Spec {
  const { labels, taints, spot, preemptible, diskSizeGb = world.rules.napDiskSizeGb } = requirements;
  const { zones, locationPolicy, maxPodsPerNode } = requirements.byPriority ?? {};
  const machineType = machine.name;
  const gpus = (machine.gpu ?? requirements.gpu)?.count ?? 0;
  const salt = `${world.seed} ${world.time} ${machineType} ${requirementsKey(requirements)}`;
  return {
    name: poolName({ machineType, spot, preemptible, gpus }, salt),
    machineType,
    zones: zones ? [...new Set(zones)] : zonesOf(world),
    autoscaling: { minNodes: 0, maxNodes: world.rules.napMaxNodesPerZone, ...(locationPolicy && { locationPolicy }) },
    ...(maxPodsPerNode !== undefined && { maxPodsPerNode }),
    ...(diskSizeGb !== DEFAULT_DISK_SIZE_GB && { diskSizeGb }),
    ...(spot && { spot }),
    ...(preemptible && { preemptible }),
    ...(requirements.gpu && !machine.gpu && { gpu: requirements.gpu }),
    ...(Object.keys(labels).length > 0 && { labels }),
    ...(taints.length > 0 && { taints }),
  };
}

const poolIdentity = (spec: Spec): string => [identityOf(spec), spec.zones, spec.autoscaling?.locationPolicy].join();

function holds(world: World, spec: Spec, { requests }: PodShape, daemonSets: readonly PodShape[]): boolean {
  const room = freeRoomOf(withDaemonSets(cloudTemplateOf(world, spec, spec.zones[0] ?? ''), daemonSets));
  return requests.cpuMilli <= room.cpuMilli && requests.memoryBytes <= room.memoryBytes;
}

/** A pod that is too large for every machine with that many GPUs gets more of them. */
function specsFor(world: World, least: PoolRequirements, shape: PodShape, daemonSets: readonly PodShape[]): Spec[] {
  const fits = (spec: Spec): boolean => holds(world, spec, shape, daemonSets);
  const specsOf = (requirements: PoolRequirements): Spec[] =>
    machinesFor(requirements, world.rules, (machine) => fits(specFor(world, requirements, machine))).map((machine) =>
      specFor(world, requirements, machine),
    );
  const { gpu } = least;
  if (!gpu || least.byPriority) return specsOf(least);
  const byCount = gpuCountsFrom(gpu.type, gpu.count).map((count) => specsOf({ ...least, gpu: { ...gpu, count } }));
  return byCount.find((specs) => specs.some(fits)) ?? byCount.findLast((specs) => specs.length > 0) ?? [];
}

/** Whether the machines that the pod would get under `ScaleUpAnyway` are large enough. */
export function fitsWithoutClass(world: World, shape: PodShape): boolean {
  const limited = Object.keys(world.settings.resourceLimits);
  const alternatives = requirementsForDemands(demandsOf(shape.spec), shape, limited, world.rules.napFamily);
  const daemonSets = daemonShapes(world);
  return (
    Array.isArray(alternatives) &&
    alternatives.some((each) =>
      specsFor(world, each, shape, daemonSets).some((spec) => holds(world, spec, shape, daemonSets)),
    )
  );
}

const provisionedSpecs = (world: World): Spec[] =>
  [...world.pools.values()].filter(({ autoProvisioned }) => autoProvisioned).map(({ spec }) => spec);

export function hasTooManyGroups(world: World): boolean {
  const groups = provisionedSpecs(world).reduce((total, { zones }) => total + zones.length, 0);
  return groups + zonesOf(world).length > world.rules.napMaxGroups;
}

/** A group in each zone for every pool that could be created for such pods, unless one just like it has been. */
export function possibleGroups(world: World, shapes: readonly PodShape[]): NodeGroup[] {
  if (shapes.length === 0 || hasTooManyGroups(world)) return [];
  const existing = new Set(provisionedSpecs(world).map(poolIdentity));
  const daemonSets = daemonShapes(world);
  const tried = new Set<string>();
  const groups: NodeGroup[] = [];
  for (const shape of shapes) {
    const alternatives = poolRequirementsOf(world, shape);
    for (const requirements of Array.isArray(alternatives) ? alternatives : []) {
      const key = requirementsKey(requirements);
      // The same requirements give the same machines, unless the pod's size has a say.
      if (tried.has(key) && !requirements.gpu && world.rules.napFallbackFamily === 'none') continue;
      tried.add(key);
      for (const spec of specsFor(world, requirements, shape, daemonSets)) {
        // Two priorities may allow the same pool.
        const candidate = requirements.byPriority ? poolIdentity(spec) : spec.name;
        if (tried.has(candidate)) continue;
        tried.add(candidate);
        if (existing.has(poolIdentity(spec))) continue;
        const blueprint = { spec, requirements: key };
        const pool = { spec, autoProvisioned: true };
        for (const zone of spec.zones) groups.push(describeGroup(world, pool, zone, [], blueprint));
      }
    }
  }
  return groups;
}

export const candidateGroups = (world: World, shapes: readonly PodShape[]): NodeGroup[] =>
  possibleGroups(
    world,
    shapes.filter((shape) => mayCreateFor(world, shape)),
  );
