import { GPUS, MACHINES, type Machine } from '../../gke/machines';
import type { Rules } from '../../gke/rules';
import type { PoolRequirements } from './pool-requirements';

function carries(machine: Machine, gpu: PoolRequirements['gpu']): boolean {
  if (!gpu) return !machine.gpu;
  if (machine.gpu) return machine.gpu.type === gpu.type && machine.gpu.count >= gpu.count;
  const model = GPUS.find(({ type }) => type === gpu.type);
  return model?.family === machine.family && machine.vcpu <= (model.maxVcpuByCount[gpu.count] ?? 0);
}

/** The machines to try. `holdsPod` returns whether a machine of the default family is large enough. */
export function machinesFor(
  requirements: PoolRequirements,
  rules: Rules,
  holdsPod: (machine: Machine) => boolean,
): Machine[] {
  const { families, machineTypes, gpu } = requirements;
  const allowed = MACHINES.filter(
    (machine) =>
      (machineTypes?.includes(machine.name) ?? machine.napCandidate) &&
      (families?.includes(machine.family) ?? true) &&
      carries(machine, gpu),
  );
  if (families || machineTypes || gpu) return allowed;
  const inFamily = (name: string): Machine[] =>
    allowed.filter(({ family, vcpu }) => family === name && vcpu <= rules.napMaxDefaultVcpu);
  const usual = inFamily(rules.napFamily);
  const fallback = inFamily(rules.napFallbackFamily);
  return fallback.length === 0 || usual.some(holdsPod) ? usual : fallback;
}
