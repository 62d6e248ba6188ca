import { LABEL } from '../../kube/well-known';
import type { Refusal, Unhelped } from '../ca/scale-up';
import type { PodShape } from '../cluster/placement';
import type { World } from '../cluster/world';
import { autoscalerReasons } from '../scheduler/misfit';
import { hasTooManyGroups, poolRequirementsOf } from './candidates';
import { demandsOf, selectedDiscount, toleratedDiscount } from './demands';
import type { NapRefusal, TooSmall, Unheeded } from './evidence';
import { requirementsKey } from './pool-requirements';

const machineOf = ({ group }: Refusal): string => group.blueprint?.spec.machineType ?? '';
const byPrice = (a: Refusal, b: Refusal): number => a.group.pricePerHour - b.group.pricePerHour;

/** Capacity exceeds allocatable, so a limit that seems just large enough may allow only machines that are too small. */
function findTooSmall({ shape }: Unhelped, refusals: readonly Refusal[]): TooSmall | null {
  const refusal = refusals.find(
    ({ skip, misfit, template: { capacity } }) =>
      !skip &&
      misfit?.code === 'resources' &&
      capacity.cpuMilli >= shape.requests.cpuMilli &&
      capacity.memoryBytes >= shape.requests.memoryBytes,
  );
  return refusal?.misfit ? { machineType: machineOf(refusal), misfit: refusal.misfit } : null;
}

export function findUnheeded({ spec }: PodShape): Unheeded | null {
  const demands = demandsOf(spec);
  const discount = selectedDiscount(demands);
  if (discount && !toleratedDiscount(spec)) return { code: 'spot', key: LABEL[discount] };
  return (demands.get(LABEL.machineFamily)?.length ?? 0) > 1 ? { code: 'families' } : null;
}

function closestRefusal(unhelped: Unhelped, cheapestFirst: readonly Refusal[]): NapRefusal | null {
  const fitting = cheapestFirst.find(({ misfit }) => !misfit);
  if (fitting?.skip?.code === 'backoff')
    return {
      code: 'backoff',
      zone: fitting.group.zone,
      until: fitting.skip.until,
      ...(fitting.skip.cause === 'quota' && { isQuota: true }),
    };
  if (fitting?.skip?.code === 'limit') {
    return {
      code: 'limit',
      zone: fitting.group.zone,
      machineType: machineOf(fitting),
      breaches: fitting.skip.breaches,
      smaller: findTooSmall(unhelped, cheapestFirst),
    };
  }
  // Resources are checked after taints and selectors, so any other filter that fails on the largest machine is the
  // cause.
  const largest = cheapestFirst.findLast(({ misfit }) => misfit?.code !== 'nodeAffinity') ?? cheapestFirst.at(-1);
  if (!largest?.misfit) return null;
  const { group, misfit } = largest;
  const unheeded = misfit.code === 'nodeAffinity' ? findUnheeded(unhelped.shape) : null;
  return { code: 'misfit', zone: group.zone, machineType: machineOf(largest), misfit, unheeded };
}

/** Why auto-provisioning has no pool for these pods. Null if the only pool that it would create already exists. */
export function findNapRefusal(world: World, unhelped: Unhelped): NapRefusal | null {
  const alternatives = poolRequirementsOf(world, unhelped.shape);
  if (!Array.isArray(alternatives)) return alternatives;
  if (hasTooManyGroups(world)) return { code: 'tooManyGroups', limit: world.rules.napMaxGroups };
  const keys = new Set(alternatives.map(requirementsKey));
  return closestRefusal(
    unhelped,
    unhelped.refusals.filter(({ group }) => keys.has(group.blueprint?.requirements ?? '')).sort(byPrice),
  );
}

function reasonOf(refusal: NapRefusal): [suffix: string, ...parameters: string[]] {
  switch (refusal.code) {
    case 'separation':
      return ['pod.workload.separation.invalid', refusal.key];
    case 'unknownFamily':
      return ['pod.machine.family.unknown', refusal.family];
    case 'unknownMachine':
    case 'machineFamily':
    case 'diskFamily':
      return ['pod.unexpected.error'];
    case 'unknownArch':
      return ['pod.arch.unknown', refusal.arch];
    case 'archFamily':
      return ['pod.arch.invalid', refusal.family, refusal.arch];
    case 'labelValue':
      return ['pod.invalid.label.value', refusal.key, refusal.value];
    case 'gpuCores':
      return ['pod.gpu.request.invalid', `no node with GPUs of type ${refusal.gpu} has ${refusal.cores} CPUs`];
    case 'computeClass':
      return ['ccc.not.found', refusal.name];
    case 'classPriorities':
      if (!refusal.createsPools) return ['ccc.autoprovisioning.disabled', refusal.name];
      return refusal.zone ? ['pod.zonal.resources.exceeded', refusal.zone] : ['ccc.pod.incompatible', refusal.name];
    case 'unknownGpu':
      return ['pod.gpu.type.not.supported', refusal.gpu];
    case 'noGpuLimit':
      return ['pod.gpu.no.limit.defined', refusal.gpu ?? 'any GPU'];
    case 'tooManyGpus':
      return ['pod.gpu.request.invalid', `no node has ${refusal.count} GPUs of type ${refusal.gpu}`];
    case 'gpuFamily':
      return ['pod.gpu.incompatible', refusal.family, refusal.gpu];
    case 'tooManyGroups':
      return ['node.groups.limit.reached'];
    case 'misfit':
      if (refusal.misfit.code === 'resources') return ['pod.zonal.resources.exceeded', refusal.zone];
      return ['pod.zonal.failing.predicates', refusal.zone, ...autoscalerReasons(refusal.misfit)];
    case 'limit':
    case 'backoff':
      return ['pod.zonal.resources.exceeded', refusal.zone];
  }
}

/** The message in the visibility log. */
export function napMessageOf(refusal: NapRefusal): { messageId: string; parameters: string[] } {
  const [suffix, ...parameters] = reasonOf(refusal);
  return { messageId: `no.scale.up.nap.${suffix}`, parameters };
}
