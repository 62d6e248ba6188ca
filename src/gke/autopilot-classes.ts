import type { ComputeClass } from '../kube/manifests';
import { requiredNodeTerms } from '../kube/node-affinity';
import type { PodSpec } from '../kube/objects/pod';
import { podAmount } from '../kube/requests';
import type { Labels } from '../kube/selectors';
import { GPU_RESOURCE, LABEL } from '../kube/well-known';

export const MODES = ['standard', 'autopilot'] as const;
export type Mode = (typeof MODES)[number];

export type Size = readonly [cpuMilli: number, memoryMiB: number];
type Rates = readonly [perVcpuHour: number, perGiBHour: number];

/** A class whose pods are billed by their requests. */
export interface PodBilling {
  family: string;
  min: Size;
  max: Size;
  /** The range of GiB per vCPU. */
  ratio: readonly [least: number, most: number];
  /** For workload separation, pod anti-affinity and extended duration. */
  separated: { default: Size; min: Size };
  /** USD in us-central1. */
  onDemand: Rates;
  spot: Rates;
}

const GENERAL: PodBilling = {
  family: 'e2',
  min: [50, 52],
  max: [30_000, 110 * 1024],
  ratio: [1, 6.5],
  separated: { default: [500, 2048], min: [500, 512] },
  onDemand: [0.0445, 0.0049225],
  spot: [0.0133, 0.0014767],
};

/** Google's machines for it are E4A, and we have no rate of its own. */
const GENERAL_ARM: PodBilling = { ...GENERAL, family: 'n4a' };

const BALANCED: PodBilling = {
  family: 'n2d',
  min: [250, 512],
  max: [222_000, 851 * 1024],
  ratio: [1, 8],
  separated: { default: [2000, 8192], min: [1000, 4096] },
  onDemand: [0.0645, 0.0071354],
  spot: [0.0194, 0.0021406],
};

const SCALE_OUT: PodBilling = {
  family: 't2d',
  min: [250, 1024],
  max: [54_000, 216 * 1024],
  ratio: [4, 4],
  separated: { default: [500, 2048], min: [500, 2048] },
  onDemand: [0.0561, 0.0062023],
  spot: [0.0168, 0.0018607],
};

const SCALE_OUT_ARM: PodBilling = {
  ...SCALE_OUT,
  family: 't2a',
  max: [43_000, 172 * 1024],
  onDemand: [0.0356, 0.003938],
  spot: [0.0107, 0.0011814],
};

/** Stands for the class of pods that select none. No label has this value. */
export const GENERAL_PURPOSE = 'general-purpose';

/** Null for the classes that are billed by the node. */
const CLASSES = new Map([
  [GENERAL_PURPOSE, GENERAL],
  ['autopilot', GENERAL],
  ['autopilot-spot', GENERAL],
  ['autopilot-arm', GENERAL_ARM],
  ['autopilot-arm-spot', GENERAL_ARM],
  ['Balanced', BALANCED],
  ['Scale-Out', SCALE_OUT],
  ['Performance', null],
  ['Accelerator', null],
]);

/** By the `podFamily` of a priority. */
export const POD_FAMILIES = new Map<string | undefined, PodBilling>([
  [GENERAL_PURPOSE, GENERAL],
  ['general-purpose-arm', GENERAL_ARM],
]);

/** Undefined unless the node was made for a `podFamily`. */
export const podFamilyOf = (labels: Labels | undefined, isArm: boolean): string | undefined =>
  labels?.[LABEL.podFamily] && (isArm ? `${GENERAL_PURPOSE}-arm` : GENERAL_PURPOSE);

export interface AutopilotClass {
  name: string;
  billing: PodBilling | null;
}

/** Null unless it is a built-in class that this mode has. */
export function builtInClass(name: string, isArm: boolean, mode: Mode | undefined): AutopilotClass | null {
  const billing = CLASSES.get(name);
  if (billing === undefined || (mode !== 'autopilot' && !name.startsWith('autopilot'))) return null;
  return { name, billing: billing === SCALE_OUT && isArm ? SCALE_OUT_ARM : billing };
}

/** Null unless the class is billed by the pod at one of its priorities. */
export function podFamilyClass({ metadata: { name }, spec }: ComputeClass): AutopilotClass | null {
  const billing = POD_FAMILIES.get(spec.priorities?.find(({ podFamily }) => podFamily)?.podFamily);
  return billing ? { name, billing } : null;
}

/** The value that the pod's node selector, or else its required affinity, asks of a label. */
export function selectedValue(spec: PodSpec, key: string): string | undefined {
  const required = requiredNodeTerms(spec)?.[0]?.matchExpressions;
  return spec.nodeSelector?.[key] ?? required?.find((each) => each.key === key && each.operator === 'In')?.values?.[0];
}

/** The built-in class that runs such a pod. Null if Autopilot does not manage it. */
export function autopilotClassOf(spec: PodSpec, mode: Mode | undefined): AutopilotClass | null {
  const selected = selectedValue(spec, LABEL.computeClass);
  if (selected === undefined && mode !== 'autopilot') return null;
  const isArm = selectedValue(spec, LABEL.arch) === 'arm64';
  const namesMachine = isArm || [LABEL.machineFamily, LABEL.instanceType].some((key) => selectedValue(spec, key));
  const hasGpu = podAmount(spec, 'requests', GPU_RESOURCE) > 0;
  const implied = hasGpu ? 'Accelerator' : namesMachine ? 'Performance' : GENERAL_PURPOSE;
  return builtInClass(selected ?? implied, isArm, mode);
}

export const selectsSpot = (spec: PodSpec): boolean =>
  selectedValue(spec, LABEL.spot) === 'true' ||
  selectedValue(spec, LABEL.provisioning) === 'spot' ||
  /^autopilot.*-spot$/.test(selectedValue(spec, LABEL.computeClass) ?? '');
