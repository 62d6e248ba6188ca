import { findMachine, GPUS, MACHINES, type GpuType } from '../../gke/machines';
import { requiredNodeTerms } from '../../kube/node-affinity';
import type { PodSpec } from '../../kube/objects/pod';
import type { LabelRequirement, Labels } from '../../kube/selectors';
import { isTolerated, tolerates, type Taint } from '../../kube/taints';
import { isSystemKey, LABEL } from '../../kube/well-known';
import { gpusIn } from '../ca/pod-traits';
import type { PodShape } from '../cluster/placement';
import type { InvalidRequirement } from './evidence';

const COMPUTE_CLASS = 'cloud.google.com/compute-class';
const ARM_FAMILY = 'c4a';
const SPOT_TAINT: Taint = { key: LABEL.spot, value: 'true', effect: 'NoSchedule' };

/** A kind of pool that a pod could use, apart from its machine size. */
export interface PoolRequirements {
  labels: Labels;
  taints: Taint[];
  spot: boolean;
  gpu: { type: string; count: number } | null;
  /** Null where the pod leaves the choice open. */
  families: string[] | null;
  machineTypes: string[] | null;
}

export const requirementsKey = (requirements: PoolRequirements): string => JSON.stringify(requirements);

/** The values that a pod accepts for each required label. An empty list means any value. */
type Demands = Map<string, string[]>;

const isBad = (result: object): result is InvalidRequirement => 'code' in result;

/** One for each term of the required affinity, as they are alternatives. */
function demandsOf(spec: PodSpec): Demands[] {
  const selected = Object.entries(spec.nodeSelector ?? {}).map(([key, value]): [string, string[]] => [key, [value]]);
  const insisted = (requirements: LabelRequirement[] = []): [string, string[]][] =>
    requirements
      .filter(({ operator }) => operator !== 'NotIn' && operator !== 'DoesNotExist')
      .map(({ key, operator, values = [] }) => [key, operator === 'In' ? values : []]);
  return (requiredNodeTerms(spec) ?? [{}]).map((term) => new Map([...insisted(term.matchExpressions), ...selected]));
}

/** A custom label goes on a new pool only together with the matching taint, which the pod must tolerate. */
function separationOf(
  demands: Demands,
  { tolerations = [] }: PodSpec,
): Pick<PoolRequirements, 'labels' | 'taints'> | InvalidRequirement {
  const taints: Required<Taint>[] = [];
  for (const [key, [value, ...others]] of [...demands].sort(([a], [b]) => (a < b ? -1 : 1))) {
    if (isSystemKey(key)) continue;
    if (value === undefined || others.length > 0) return { code: 'separation', key, value: null };
    const taint = (['NoSchedule', 'NoExecute'] as const)
      .map((effect) => ({ key, value, effect }))
      .find((candidate) => tolerations.some((toleration) => tolerates(toleration, candidate)));
    if (!taint) return { code: 'separation', key, value };
    taints.push(taint);
  }
  return { labels: Object.fromEntries(taints.map(({ key, value }) => [key, value])), taints };
}

function machinesOf(demands: Demands): Pick<PoolRequirements, 'families' | 'machineTypes'> | InvalidRequirement {
  const listed = (key: string): string[] | null => (demands.get(key)?.length ? (demands.get(key) ?? null) : null);
  const families = listed(LABEL.machineFamily) ?? (listed(LABEL.arch)?.join() === 'arm64' ? [ARM_FAMILY] : null);
  const machineTypes = listed(LABEL.instanceType);
  const [name] = listed(COMPUTE_CLASS) ?? [];
  if (name !== undefined) return { code: 'computeClass', name };
  if (families && !MACHINES.some(({ family }) => families.includes(family))) {
    return { code: 'unknownFamily', family: families.join() };
  }
  if (machineTypes && !machineTypes.some(findMachine))
    return { code: 'unknownMachine', machineType: machineTypes.join() };
  return { families, machineTypes };
}

function fitGpu(
  { type, family, maxVcpuByCount }: GpuType,
  wanted: number,
  families: string[] | null,
): NonNullable<PoolRequirements['gpu']> | InvalidRequirement {
  if (families && !families.includes(family)) return { code: 'gpuFamily', gpu: type, family: families.join() };
  const count = Object.keys(maxVcpuByCount)
    .map(Number)
    .find((valid) => valid >= wanted);
  return count === undefined ? { code: 'tooManyGpus', gpu: type, count: wanted } : { type, count };
}

/** With no type selected, every type that the cluster has a limit for is tried. */
function gpusOf(
  demands: Demands,
  wanted: number,
  limited: readonly string[],
  families: string[] | null,
): PoolRequirements['gpu'][] | InvalidRequirement {
  if (wanted === 0) return [null];
  const selected = demands.get(LABEL.accelerator) ?? [];
  const known = GPUS.filter(({ type }) => selected.length === 0 || selected.includes(type));
  const [first] = known;
  if (!first) return { code: 'unknownGpu', gpu: selected.join() };
  const fitted = known.filter(({ type }) => limited.includes(type)).map((gpu) => fitGpu(gpu, wanted, families));
  const usable = fitted.flatMap((result) => (isBad(result) ? [] : result));
  if (usable.length > 0) return usable;
  const gpu = selected.length > 0 ? first.type : null;
  return fitted.find(isBad) ?? { code: 'noGpuLimit', gpu, suggested: first.type };
}

/** Tolerating the Spot taint allows Spot, and selecting the label requires it. */
function spotChoicesOf(demands: Demands, spec: PodSpec): boolean[] {
  if (demands.has(LABEL.spot) || demands.get(LABEL.provisioning)?.join() === 'spot') return [true];
  return isTolerated(SPOT_TAINT, spec.tolerations) ? [false, true] : [false];
}

function requirementsFor(
  demands: Demands,
  { spec, requests }: PodShape,
  limited: readonly string[],
): PoolRequirements[] | InvalidRequirement {
  const separation = separationOf(demands, spec);
  if (isBad(separation)) return separation;
  const machines = machinesOf(demands);
  if (isBad(machines)) return machines;
  const gpus = gpusOf(demands, gpusIn(requests), limited, machines.families);
  if (isBad(gpus)) return gpus;
  const { labels, taints } = separation;
  return spotChoicesOf(demands, spec).flatMap((spot) =>
    gpus.map((gpu) => ({ labels, taints: spot ? [...taints, SPOT_TAINT] : taints, spot, gpu, ...machines })),
  );
}

/** The kinds of pool that would suit such a pod, or why there can be none. `limited` names the resources with a limit. */
export function readPoolRequirements(
  shape: PodShape,
  limited: readonly string[],
): PoolRequirements[] | InvalidRequirement {
  const results = demandsOf(shape.spec).map((demands) => requirementsFor(demands, shape, limited));
  const alternatives = results.flatMap((result) => (isBad(result) ? [] : result));
  return alternatives.length > 0 ? alternatives : (results.find(isBad) ?? []);
}
