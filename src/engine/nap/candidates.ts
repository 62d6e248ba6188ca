import { DEFAULT_DISK_SIZE_GB } from '../../gke/ephemeral-storage';
import type { Machine } from '../../gke/machines';
import { freeRoomOf } from '../ca/balance';
import type { NodeGroup } from '../ca/host';
import { cloudTemplateOf, describeGroup } from '../ca/pool-groups';
import { withDaemonSets } from '../ca/templates';
import type { PodShape } from '../cluster/placement';
import type { Pool, World } from '../cluster/world';
import { daemonShapes } from '../controllers/daemon-set';
import { autopilotRequirements } from './autopilot';
import type { InvalidRequirement } from './evidence';
import { machinesFor } from './machine-choice';
import { poolName } from './pool-name';
import { readPoolRequirements, requirementsKey, type PoolRequirements } from './pool-requirements';

type Spec = Pool['spec'];

export const poolRequirementsOf = (world: World, shape: PodShape): PoolRequirements[] | InvalidRequirement =>
  autopilotRequirements(shape, world.settings.mode) ??
  readPoolRequirements(shape, Object.keys(world.settings.resourceLimits));

const zonesOf = ({ settings }: World): string[] => settings.autoProvisioningZones ?? settings.zones;

function specFor(world: World, requirements: PoolRequirements, machine: Machine): Spec {
  const { labels, taints, spot } = requirements;
  const machineType = machine.name;
  const gpus = (machine.gpu ?? requirements.gpu)?.count ?? 0;
  const salt = `${world.seed} ${world.time} ${machineType} ${requirementsKey(requirements)}`;
  return {
    name: poolName({ machineType, spot, gpus }, salt),
    machineType,
    zones: zonesOf(world),
    autoscaling: { minNodes: 0, maxNodes: world.rules.napMaxNodesPerZone },
    ...(world.rules.napDiskSizeGb !== DEFAULT_DISK_SIZE_GB && { diskSizeGb: world.rules.napDiskSizeGb }),
    ...(spot && { spot }),
    ...(requirements.gpu && !machine.gpu && { gpu: requirements.gpu }),
    ...(Object.keys(labels).length > 0 && { labels }),
    ...(taints.length > 0 && { taints }),
  };
}

const identityOf = ({ machineType, zones, spot = false, gpu, labels = {}, taints = [], diskSizeGb }: Spec): string =>
  JSON.stringify([machineType, zones, spot, gpu, labels, taints, diskSizeGb]);

function holds(world: World, spec: Spec, { requests }: PodShape, daemonSets: readonly PodShape[]): boolean {
  const room = freeRoomOf(withDaemonSets(cloudTemplateOf(world, spec, spec.zones[0] ?? ''), daemonSets));
  return requests.cpuMilli <= room.cpuMilli && requests.memoryBytes <= room.memoryBytes;
}

const provisionedSpecs = (world: World): Spec[] =>
  [...world.pools.values()].filter(({ autoProvisioned }) => autoProvisioned).map(({ spec }) => spec);

export function hasTooManyGroups(world: World): boolean {
  const groups = provisionedSpecs(world).reduce((total, { zones }) => total + zones.length, 0);
  return groups + zonesOf(world).length > world.rules.napMaxGroups;
}

/** A group in each zone for every pool that could be created for such pods, unless one just like it has been. */
export function possibleGroups(world: World, shapes: readonly PodShape[]): NodeGroup[] {
  if (hasTooManyGroups(world)) return [];
  const existing = new Set(provisionedSpecs(world).map(identityOf));
  const daemonSets = daemonShapes(world);
  const tried = new Set<string>();
  const groups: NodeGroup[] = [];
  for (const shape of shapes) {
    const alternatives = poolRequirementsOf(world, shape);
    for (const requirements of Array.isArray(alternatives) ? alternatives : []) {
      const key = requirementsKey(requirements);
      for (const machine of machinesFor(requirements, world.rules, (each) =>
        holds(world, specFor(world, requirements, each), shape, daemonSets),
      )) {
        if (tried.has(key + machine.name)) continue;
        tried.add(key + machine.name);
        const spec = specFor(world, requirements, machine);
        if (existing.has(identityOf(spec))) continue;
        const blueprint = { spec, requirements: key };
        const pool = { spec, autoProvisioned: true };
        for (const zone of spec.zones) groups.push(describeGroup(world, pool, zone, [], blueprint));
      }
    }
  }
  return groups;
}

export const candidateGroups = (world: World, shapes: readonly PodShape[]): NodeGroup[] =>
  world.settings.autoProvisioning ? possibleGroups(world, shapes) : [];
