import { KI } from '../kube/quantity';
import type { Resources } from '../kube/requests';
import type { Labels } from '../kube/selectors';
import type { Taint } from '../kube/taints';
import { GPU_RESOURCE, LABEL } from '../kube/well-known';
import { allocatableCpuMilli, allocatableMemoryKi, memoryCapacityKi, type ReservationRules } from './allocatable';
import { GPUS, machineNamed } from './machines';

/** The part of a pool that decides what its nodes are like. */
export interface NodeConfig {
  name: string;
  machineType: string;
  spot?: boolean;
  gpu?: { type: string; count: number };
  labels?: Labels;
  taints?: readonly Taint[];
}

export interface NodeShape {
  /** All but the hostname. */
  labels: Labels;
  taints: Taint[];
  capacity: Resources;
  allocatable: Resources;
  maxPods: number;
  pricePerHour: number;
}

const GPU_TAINT: Taint = { key: GPU_RESOURCE, value: 'present', effect: 'NoSchedule' };

export const gpuOf = (config: NodeConfig): NodeConfig['gpu'] => machineNamed(config.machineType).gpu ?? config.gpu;

function pricePerHour(config: NodeConfig): number {
  const machine = machineNamed(config.machineType);
  const tariff = config.spot ? 'spot' : 'onDemand';
  const gpu = gpuOf(config);
  const perGpu = GPUS.find(({ type }) => type === gpu?.type)?.[tariff] ?? 0;
  return machine[tariff] + perGpu * (gpu?.count ?? 0);
}

export function nodeTaints(config: NodeConfig): Taint[] {
  const { taints = [] } = config;
  return gpuOf(config) && !taints.some(({ key }) => key === GPU_RESOURCE) ? [...taints, GPU_TAINT] : [...taints];
}

/** A node of this pool in this zone, with the labels and taints that GKE adds. */
export function nodeShape(config: NodeConfig, zone: string, rules: ReservationRules): NodeShape {
  const machine = machineNamed(config.machineType);
  const gpu = gpuOf(config);
  const other: Record<string, number> = gpu ? { [GPU_RESOURCE]: gpu.count } : {};
  return {
    labels: {
      [LABEL.arch]: 'amd64',
      [LABEL.os]: 'linux',
      [LABEL.osDistribution]: 'cos',
      [LABEL.nodePool]: config.name,
      [LABEL.machineFamily]: machine.family,
      [LABEL.instanceType]: machine.name,
      [LABEL.region]: zone.replace(/-[a-z]$/, ''),
      [LABEL.zone]: zone,
      [LABEL.provisioning]: config.spot ? 'spot' : 'standard',
      ...(config.spot && { [LABEL.spot]: 'true' }),
      ...(gpu && { [LABEL.accelerator]: gpu.type }),
      ...config.labels,
    },
    taints: nodeTaints(config),
    capacity: { cpuMilli: machine.vcpu * 1000, memoryBytes: memoryCapacityKi(machine) * KI, other },
    allocatable: {
      cpuMilli: allocatableCpuMilli(machine, rules),
      memoryBytes: allocatableMemoryKi(machine, rules) * KI,
      other,
    },
    maxPods: rules.maxPodsPerNode,
    pricePerHour: pricePerHour(config),
  };
}
