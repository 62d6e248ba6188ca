import { LISTED_CUSTOM_TYPES } from '../../gke/autoscaler-prices';
import { findMachine, GPUS, MACHINES, SPECIAL_MACHINES, type Machine } from '../../gke/machines';
import type { Rules } from '../../gke/rules';
import type { PoolRequirements } from './pool-requirements';

const PREDEFINED = [...MACHINES, ...SPECIAL_MACHINES];

/** Without the local-SSD variants of a family's types, which cost more for the same CPU and memory. */
const OFFERED = [
  ...PREDEFINED.filter(({ name, family }) => !name.endsWith('-lssd') || !MACHINES.some((m) => m.family === family)),
  ...LISTED_CUSTOM_TYPES.flatMap((name) => findMachine(name) ?? []),
].filter(({ napCandidate }) => napCandidate);

/** Any one of the family's machines, for what they share. */
export const sampleOf = (family: string): Machine | undefined => PREDEFINED.find((each) => each.family === family);

/** Those of the names that auto-provisioning can create. */
export const creatable = (names: readonly string[]): Machine[] =>
  names.flatMap((name) => findMachine(name) ?? []).filter(({ napCandidate }) => napCandidate);

function carries(machine: Machine, gpu: PoolRequirements['gpu']): boolean {
  if (!gpu) return true;
  if (machine.gpu) return machine.gpu.type === gpu.type && machine.gpu.count === gpu.count;
  const model = GPUS.find(({ type }) => type === gpu.type);
  return model?.family === machine.family && machine.vcpu <= (model.maxVcpuByCount[gpu.count] ?? 0);
}

/** The machines to try. `holdsPod` returns whether a machine of the default family is large enough. */
export function machinesFor(
  requirements: PoolRequirements,
  rules: Rules,
  holdsPod: (machine: Machine) => boolean,
): Machine[] {
  const { families, machineTypes, gpu, byPriority: { minCores = 0, minMemoryGb = 0 } = {} } = requirements;
  const offered = rules.napCustomTypes ? OFFERED : OFFERED.filter(({ name }) => !LISTED_CUSTOM_TYPES.includes(name));
  const allowed = (machineTypes ? creatable(machineTypes) : offered).filter(
    (machine) =>
      (families?.includes(machine.family) ?? true) &&
      carries(machine, gpu) &&
      machine.vcpu >= minCores &&
      machine.memoryGiB >= minMemoryGb,
  );
  if (families || machineTypes || gpu) return allowed;
  const inFamily = (name: string): Machine[] =>
    allowed.filter(({ family, vcpu }) => family === name && vcpu <= rules.napMaxDefaultVcpu);
  const usual = inFamily(rules.napFamily);
  const fallback = inFamily(rules.napFallbackFamily);
  return fallback.length === 0 || usual.some(holdsPod) ? usual : fallback;
}
