import { requiredNodeTerms } from '../kube/node-affinity';
import type { PodSpec } from '../kube/objects/pod';
import { KI } from '../kube/quantity';
import { podAmount, type Resources } from '../kube/requests';
import type { Labels } from '../kube/selectors';
import type { Taint, Toleration } from '../kube/taints';
import { EPHEMERAL_STORAGE, GPU_RESOURCE, GVISOR, LABEL } from '../kube/well-known';
import { allocatableCpuMilli, allocatableMemoryKi, memoryCapacityKi, type ReservationRules } from './allocatable';
import { selectedValue } from './autopilot-classes';
import { allocatableStorageBytes, storageCapacityBytes, type Disks } from './ephemeral-storage';
import { GPUS, machineNamed } from './machines';
import { nodeLabels } from './node-labels';

/** The part of a pool that decides what its nodes are like. */
export interface NodeConfig extends Disks {
  name: string;
  machineType: string;
  spot?: boolean;
  preemptible?: boolean;
  gpu?: { type: string; count: number };
  labels?: Labels;
  taints?: readonly Taint[];
  defaultTaints?: boolean;
  maxPodsPerNode?: number;
}

export interface NodeShape {
  /** All but the hostname. */
  labels: Labels;
  taints: Taint[];
  capacity: Resources;
  allocatable: Resources;
  maxPods: number;
}

const GPU_TAINT: Taint = { key: GPU_RESOURCE, value: 'present', effect: 'NoSchedule' };
const ARM_TAINT: Taint = { key: LABEL.arch, value: 'arm64', effect: 'NoSchedule' };
const SANDBOX_TAINT: Taint = { key: LABEL.sandbox, value: GVISOR, effect: 'NoSchedule' };

export const isSandboxed = (labels: Readonly<Record<string, unknown>> | null | undefined): boolean =>
  labels?.[LABEL.sandbox] === GVISOR;

export const gpuOf = (config: NodeConfig): NodeConfig['gpu'] => machineNamed(config.machineType).gpu ?? config.gpu;

/** In us-central1. */
export function pricePerHour(config: NodeConfig): number {
  const machine = machineNamed(config.machineType);
  const tariff = config.spot ? 'spot' : 'onDemand';
  const gpu = gpuOf(config);
  const perGpu = GPUS.find(({ type }) => type === gpu?.type)?.[tariff] ?? 0;
  return machine[tariff] + perGpu * (gpu?.count ?? 0);
}

/** What GKE adds, to keep ordinary pods off GPU, Arm and sandbox nodes. */
export function defaultTaintsOf(config: NodeConfig): Taint[] {
  return [
    ...(gpuOf(config) ? [GPU_TAINT] : []),
    ...(machineNamed(config.machineType).arch === 'arm64' ? [ARM_TAINT] : []),
    ...(isSandboxed(config.labels) ? [SANDBOX_TAINT] : []),
  ];
}

/** What GKE adds to a pod that asks for a GPU, or selects Arm nodes or a class. */
export function defaultTolerationsOf(spec: PodSpec): Toleration[] {
  const selectsArm =
    spec.nodeSelector?.[LABEL.arch] === 'arm64' ||
    requiredNodeTerms(spec)?.some(({ matchExpressions }) =>
      matchExpressions?.some(
        ({ key, operator, values }) => key === LABEL.arch && operator === 'In' && values?.includes('arm64'),
      ),
    );
  const tolerations: Toleration[] = selectsArm ? [{ ...ARM_TAINT, operator: 'Equal' }] : [];
  if (podAmount(spec, 'requests', GPU_RESOURCE) > 0)
    tolerations.push({ key: GPU_RESOURCE, operator: 'Exists', effect: 'NoSchedule' });
  const computeClass = selectedValue(spec, LABEL.computeClass);
  if (computeClass !== undefined && !spec.tolerations?.some(({ key }) => key === LABEL.computeClass))
    tolerations.push({ key: LABEL.computeClass, operator: 'Equal', value: computeClass, effect: 'NoSchedule' });
  return tolerations;
}

export function nodeTaints(config: NodeConfig): Taint[] {
  const { taints = [], defaultTaints = true } = config;
  const added = defaultTaints ? defaultTaintsOf(config) : [];
  return [...taints, ...added.filter((taint) => !taints.some(({ key }) => key === taint.key))];
}

/** A node of this pool in this zone, with the labels and taints that GKE adds. */
export function nodeShape(config: NodeConfig, zone: string, cluster: ReservationRules): NodeShape {
  const machine = machineNamed(config.machineType);
  const gpu = gpuOf(config);
  const withStorage = (bytes: number): Resources['other'] =>
    gpu ? { [EPHEMERAL_STORAGE]: bytes, [GPU_RESOURCE]: gpu.count } : { [EPHEMERAL_STORAGE]: bytes };
  const rules = {
    maxPodsPerNode: config.maxPodsPerNode ?? cluster.maxPodsPerNode,
    capReservations: cluster.capReservations,
  };
  return {
    labels: nodeLabels(config, zone, rules.maxPodsPerNode),
    taints: nodeTaints(config),
    capacity: {
      cpuMilli: machine.vcpu * 1000,
      memoryBytes: memoryCapacityKi(machine) * KI,
      other: withStorage(storageCapacityBytes(config)),
    },
    allocatable: {
      cpuMilli: allocatableCpuMilli(machine, rules),
      memoryBytes: allocatableMemoryKi(machine, rules) * KI,
      other: withStorage(allocatableStorageBytes(config)),
    },
    maxPods: rules.maxPodsPerNode,
  };
}
