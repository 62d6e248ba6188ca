import { GI } from '../kube/quantity';
import type { Resources } from '../kube/requests';
import { LABEL } from '../kube/well-known';
import {
  builtInClass,
  GENERAL_PURPOSE,
  POD_FAMILIES,
  podFamilyOf,
  type Mode,
  type PodBilling,
} from './autopilot-classes';
import { machineNamed } from './machines';
import { gpuOf, pricePerHour, type NodeConfig } from './node-shape';
import regions from './regions.json' with { type: 'json' };
import { BASE_REGION } from './zones';

/** By region, on demand and then Spot: each family's price in thousandths of the base region's, or 0 if it has none. */
const THOUSANDTHS = new Map<string, number[][]>(Object.entries(regions.thousandths));

/** Null if the region has no known price for the family. */
function priceFactor(region: string, family: string, spot: boolean): number | null {
  if (region === BASE_REGION) return 1;
  const thousandths = THOUSANDTHS.get(region)?.[Number(spot)]?.[regions.families.indexOf(family)];
  return thousandths ? thousandths / 1000 : null;
}

/** Autopilot's rates elsewhere are estimated: they are taken to vary as E2's on-demand price does. */
const autopilotFactor = (region: string): number | null => priceFactor(region, 'e2', false);

/** USD per hour. */
export interface PodRates {
  perVcpu: number;
  perGiB: number;
}

export function podRatesOf(billing: PodBilling, spot: boolean, region: string): PodRates {
  const [perVcpu, perGiB] = spot ? billing.spot : billing.onDemand;
  const factor = autopilotFactor(region) ?? 1;
  return { perVcpu: perVcpu * factor, perGiB: perGiB * factor };
}

export const podPrice = ({ cpuMilli, memoryBytes }: Omit<Resources, 'other'>, { perVcpu, perGiB }: PodRates): number =>
  (cpuMilli / 1000) * perVcpu + (memoryBytes / GI) * perGiB;

/** Autopilot's fee for each GPU: on demand, and Spot. */
const GPU_PREMIUMS = new Map([
  ['nvidia-tesla-t4', [0.042, 0.017]],
  ['nvidia-l4', [0.067, 0.02]],
  ['nvidia-tesla-a100', [0.35, 0.14]],
  ['nvidia-a100-80gb', [0.47, 0.18]],
  ['nvidia-h100-80gb', [1.17, 0.82]],
]);

/** What Autopilot adds to the price of a machine that is billed whole. */
function premiumOf(config: NodeConfig): number {
  const { vcpu, memoryGiB } = machineNamed(config.machineType);
  const { spot = false } = config;
  const gpu = gpuOf(config);
  if (!gpu) return spot ? vcpu * 0.0012 + memoryGiB * 0.00015 : vcpu * 0.004 + memoryGiB * 0.0005;
  const forGpus = gpu.count * (GPU_PREMIUMS.get(gpu.type)?.[Number(spot)] ?? 0);
  return forGpus + (spot ? vcpu * 0.0011 + memoryGiB * 0.00013 : vcpu * 0.003 + memoryGiB * 0.00035);
}

/** It has no list price. The catalog holds that of a calendar-mode reservation. */
export const A4_ON_DEMAND = 'a4 on demand';

/** How a node is billed. */
export interface Tariff {
  /** For the machine. It is 0 if its pods are billed instead. */
  pricePerHour: number;
  podRates: PodRates | null;
  /** The family, or `Autopilot`, whose price in the region is not known, so that the base region's is used. */
  unpriced: string | null;
}

export function tariffOf(config: NodeConfig, region: string, mode: Mode | undefined): Tariff {
  const { family, arch } = machineNamed(config.machineType);
  const { spot = false, labels } = config;
  const billing =
    POD_FAMILIES.get(podFamilyOf(labels, arch === 'arm64')) ??
    builtInClass(labels?.[LABEL.computeClass] ?? GENERAL_PURPOSE, arch === 'arm64', mode)?.billing;
  if (billing) {
    const unpriced = autopilotFactor(region) === null ? 'Autopilot' : null;
    return { pricePerHour: 0, podRates: podRatesOf(billing, spot, region), unpriced };
  }
  const factor = priceFactor(region, family, spot);
  const isManaged = mode === 'autopilot' || labels?.[LABEL.autopilotManaged] === 'true';
  const premium = isManaged ? premiumOf(config) * (autopilotFactor(region) ?? 1) : 0;
  return {
    pricePerHour: pricePerHour(config) * (factor ?? 1) + premium,
    podRates: null,
    unpriced: family === 'a4' && !spot ? A4_ON_DEMAND : factor ? null : family,
  };
}
