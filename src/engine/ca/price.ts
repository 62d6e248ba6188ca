import { UNLISTED_GPU_PRICE } from '../../gke/autoscaler-prices';
import { tanh } from '../../kube/math';
import { GI, MI } from '../../kube/quantity';
import { addResources, noResources, type Resources } from '../../kube/requests';
import type { Template } from './host';
import { containerRequests, gpusIn } from './pod-traits';
import { isGpuNode } from './readiness';
import type { ScaleUpOption } from './scale-up';
import type { Scan } from './scan';

/** The lowest product of the three factors wins. */
export interface PriceScore {
  /** The price of the nodes divided by the price of the pods. */
  money: number;
  /** 1 for the machine size that suits a cluster of this size, more for others. */
  fit: number;
  /** 1 for a pool that exists. */
  newPool: number;
  preferredCores: number;
}

export type SizeTable = readonly (readonly [atMost: number, cores: number])[];

// prettier-ignore
const CORES_BY_NODES: SizeTable = [[2, 1], [6, 2], [20, 4], [60, 8], [200, 16]];
export const GPU_UNFITNESS = 1000;

export const lookUp = (table: SizeTable, size: number): number | undefined =>
  table.find(([atMost]) => size <= atMost)?.[1];
export const coresOf = ({ capacity }: Pick<Template, 'capacity'>): number => capacity.cpuMilli / 1000;

export const worthOf = (resources: Resources): number =>
  (0.033174 * resources.cpuMilli) / 1000 +
  (0.004446 * resources.memoryBytes) / GI +
  UNLISTED_GPU_PRICE * gpusIn(resources);

/** Added to the numerator and denominator, so that a few tiny pods do not decide the ratio. */
const STEADYING_PRICE = worthOf({ cpuMilli: 500, memoryBytes: 500 * MI, other: {} });

/** A poor size matters less the more nodes are added: at 16 nodes, a quarter as much. */
export const fade = (unfitness: number, nodeCount: number): number =>
  (unfitness - 1) * (1 - tanh((nodeCount - 1) / 15)) + 1;

export const moneyOf = (price: number, worth: number): number => (price + STEADYING_PRICE) / (worth + STEADYING_PRICE);

export function requestsHelped({ helped }: ScaleUpOption): Resources {
  const total = noResources();
  for (const { shape, pods } of helped) addResources(total, containerRequests(shape), pods.length);
  return total;
}

/** The open-source `price` expander. */
export function upstreamPrice(scan: Scan, option: ScaleUpOption): PriceScore {
  const preferredCores = lookUp(CORES_BY_NODES, scan.nodes.length) ?? 32;
  const cores = coresOf(option.template);
  const unfitness = Math.max(preferredCores / cores, cores / preferredCores);
  return {
    money: moneyOf(option.nodeCount * option.group.pricePerHour, worthOf(requestsHelped(option))),
    fit: isGpuNode(option.template) ? GPU_UNFITNESS : fade(unfitness, option.nodeCount),
    newPool: option.group.blueprint ? 2 : 1,
    preferredCores,
  };
}
