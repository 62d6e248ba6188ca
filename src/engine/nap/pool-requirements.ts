import { DISK_SIZE_RANGE_GB } from '../../gke/ephemeral-storage';
import { GPUS, type GpuType } from '../../gke/machines';
import { bootDisksOf } from '../../gke/node-labels';
import type { Priority } from '../../kube/objects/compute-class';
import type { Labels } from '../../kube/selectors';
import type { Taint } from '../../kube/taints';
import { LABEL } from '../../kube/well-known';
import { gpusIn } from '../ca/pod-traits';
import type { PodShape } from '../cluster/placement';
import { demandsOf, discountTaint, separationOf, singleValue, toleratedDiscount, type Demands } from './demands';
import type { InvalidRequirement } from './evidence';
import { creatable, sampleOf } from './machine-choice';

const ARM_FAMILY = 'c4a';
const DISK_SIZE_LABEL = 'cloud.google.com/gke-boot-disk-size';

/** A kind of pool that a pod could use, apart from its machine size. */
export interface PoolRequirements {
  labels: Labels;
  taints: Taint[];
  spot: boolean;
  preemptible?: boolean;
  gpu: { type: string; count: number } | null;
  /** Null for the default family. */
  families: string[] | null;
  machineTypes: string[] | null;
  diskSizeGb?: number;
  /** What a priority of a ComputeClass adds. */
  byPriority?: Pick<Priority, 'minCores' | 'minMemoryGb' | 'maxPodsPerNode'> & Priority['location'];
}

export const requirementsKey = (requirements: PoolRequirements): string => JSON.stringify(requirements);

export const isInvalid = (result: object): result is InvalidRequirement => 'code' in result;

type Gpu = NonNullable<PoolRequirements['gpu']>;
type Machines = Pick<PoolRequirements, 'families' | 'machineTypes'>;

const gpuModel = (name: string | undefined): GpuType | undefined => GPUS.find(({ type }) => type === name);

/** There is one family: that of the selector, the GPU or the architecture, or else the default. */
function machinesOf(demands: Demands, gpu: Gpu | null, defaultFamily: string): Machines | InvalidRequirement {
  const arches = demands.get(LABEL.arch) ?? [];
  const unknownArch = arches.find((arch) => arch !== 'amd64' && arch !== 'arm64');
  if (unknownArch !== undefined) return { code: 'unknownArch', arch: unknownArch };
  const model = gpuModel(gpu?.type);
  const chosen =
    singleValue(demands, LABEL.machineFamily) ?? model?.family ?? (arches.join() === 'arm64' ? ARM_FAMILY : null);
  const family = chosen ?? defaultFamily;
  const sample = sampleOf(family);
  if (!sample) return { code: 'unknownFamily', family };
  if (model && model.family !== family) return { code: 'gpuFamily', gpu: model.type, family };
  const disk = singleValue(demands, LABEL.bootDisk);
  if (disk && !bootDisksOf(family).includes(disk)) return { code: 'diskFamily', disk, family };
  if (arches.length > 0 && !arches.includes(sample.arch)) return { code: 'archFamily', arch: arches.join(), family };
  const names = demands.get(LABEL.instanceType) ?? [];
  if (names.length === 0) return { families: chosen === null ? null : [chosen], machineTypes: null };
  const named = creatable(names);
  if (named.some((machine) => machine.family === family)) return { families: [family], machineTypes: [...names] };
  const [other] = named;
  if (!other) return { code: 'unknownMachine', machineType: names.join() };
  return { code: 'machineFamily', machineType: other.name, ownFamily: other.family, family };
}

/** The valid counts from `least` up, smallest first. */
export const gpuCountsFrom = (type: string, least: number): number[] =>
  Object.keys(gpuModel(type)?.maxVcpuByCount ?? {})
    .map(Number)
    .filter((count) => count >= least);

/** The fewest GPUs that come with enough CPU. */
function fitGpu({ type, maxVcpuByCount }: GpuType, { requests }: PodShape): Gpu | InvalidRequirement {
  const wanted = gpusIn(requests);
  const counts = gpuCountsFrom(type, wanted);
  if (counts.length === 0) return { code: 'tooManyGpus', gpu: type, count: wanted };
  const cores = Math.ceil(requests.cpuMilli / 1000);
  const count = counts.find((valid) => cores <= (maxVcpuByCount[valid] ?? 0));
  return count === undefined ? { code: 'gpuCores', gpu: type, cores } : { type, count };
}

/** With no single type selected, every type that the cluster has a limit for is tried. */
function gpusOf(demands: Demands, shape: PodShape, limited: readonly string[]): (Gpu | InvalidRequirement | null)[] {
  if (gpusIn(shape.requests) === 0) return [null];
  const selected = singleValue(demands, LABEL.accelerator);
  if (selected !== undefined && !gpuModel(selected)) return [{ code: 'unknownGpu', gpu: selected }];
  const usable = limited.flatMap((name) => (name === (selected ?? name) ? (gpuModel(name) ?? []) : []));
  if (usable.length > 0) return usable.map((model) => fitGpu(model, shape));
  const accepted = demands.get(LABEL.accelerator) ?? [];
  const suggested = accepted.find(gpuModel) ?? GPUS[0]?.type ?? '';
  return [{ code: 'noGpuLimit', gpu: selected ?? null, suggested }];
}

function bootDiskFor(demands: Demands): Pick<PoolRequirements, 'labels' | 'diskSizeGb'> | InvalidRequirement {
  const [type, size] = [singleValue(demands, LABEL.bootDisk), singleValue(demands, DISK_SIZE_LABEL)];
  const labels: Labels = type ? { [LABEL.bootDisk]: type } : {};
  if (size === undefined) return { labels };
  const diskSizeGb = /^\d+$/.test(size) ? Number(size) : 0;
  if (diskSizeGb < DISK_SIZE_RANGE_GB.min || diskSizeGb > DISK_SIZE_RANGE_GB.max)
    return { code: 'labelValue', key: DISK_SIZE_LABEL, value: size };
  return { labels: { ...labels, [DISK_SIZE_LABEL]: size }, diskSizeGb };
}

/** On-demand, and the cheaper kind that the pod tolerates. */
export function requirementsWithGpu(
  demands: Demands,
  { spec }: PodShape,
  gpu: Gpu | null,
  defaultFamily: string,
): PoolRequirements[] | InvalidRequirement {
  const disk = bootDiskFor(demands);
  if (isInvalid(disk)) return disk;
  const separation = separationOf(demands, spec);
  if (isInvalid(separation)) return separation;
  const machines = machinesOf(demands, gpu, defaultFamily);
  if (isInvalid(machines)) return machines;
  const { taints } = separation;
  const onDemand = { ...disk, labels: { ...separation.labels, ...disk.labels }, taints, spot: false, gpu, ...machines };
  const discount = toleratedDiscount(spec);
  if (!discount) return [onDemand];
  const cheaper = { ...onDemand, spot: true, taints: [...taints, discountTaint(discount)] };
  return [onDemand, discount === 'spot' ? cheaper : { ...cheaper, preemptible: true }];
}

/** All that are valid, or else the first reason why none is. */
export function validOnes(
  results: readonly (PoolRequirements[] | InvalidRequirement)[],
): PoolRequirements[] | InvalidRequirement {
  const alternatives = results.flatMap((result) => (isInvalid(result) ? [] : result));
  return alternatives.length > 0 ? alternatives : (results.find(isInvalid) ?? []);
}

export const requirementsForDemands = (
  demands: Demands,
  shape: PodShape,
  limited: readonly string[],
  defaultFamily: string,
): PoolRequirements[] | InvalidRequirement =>
  validOnes(
    gpusOf(demands, shape, limited).map((gpu) =>
      gpu && isInvalid(gpu) ? gpu : requirementsWithGpu(demands, shape, gpu, defaultFamily),
    ),
  );

/** The kinds of pool that would suit such a pod, or why there can be none. `limited` names the resources with a limit. */
export function readPoolRequirements(
  shape: PodShape,
  limited: readonly string[],
  defaultFamily = 'e2',
): PoolRequirements[] | InvalidRequirement {
  const demands = demandsOf(shape.spec);
  const name = singleValue(demands, LABEL.computeClass);
  if (name !== undefined) return { code: 'computeClass', name };
  return requirementsForDemands(demands, shape, limited, defaultFamily);
}
