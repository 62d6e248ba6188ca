import { ln, pow, tanh } from '../../kube/math';
import { GI, MI } from '../../kube/quantity';
import { addResources, noResources, type Resources } from '../../kube/requests';
import { formatTaint } from '../../kube/taints';
import { isSystemKey } from '../../kube/well-known';
import { freeRoomOf } from './balance';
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

type SizeTable = readonly (readonly [atMost: number, cores: number])[];

// prettier-ignore
const CORES_BY_NODES: SizeTable = [[2, 1], [6, 2], [20, 4], [60, 8], [200, 16]];
// prettier-ignore
const CORES_BY_TOTAL_CORES: SizeTable = [[3, 1], [12, 2], [60, 4], [380, 8], [2300, 16], [18_300, 32], [107_900, 64]];
const GPU_UNFITNESS = 1000;
const GIB_PER_CORE = 6.5;

const lookUp = (table: SizeTable, size: number): number | undefined => table.find(([atMost]) => size <= atMost)?.[1];
const coresOf = ({ capacity }: Pick<Template, 'capacity'>): number => capacity.cpuMilli / 1000;

const worthOf = (resources: Resources): number =>
  (0.033174 * resources.cpuMilli) / 1000 + (0.004446 * resources.memoryBytes) / GI + 0.7 * gpusIn(resources);

/** Added to the numerator and denominator, so that a few tiny pods do not decide the ratio. */
const STEADYING_PRICE = worthOf({ cpuMilli: 500, memoryBytes: 500 * MI, other: {} });

/** A poor size matters less the more nodes are added: at 16 nodes, a quarter as much. */
const fade = (unfitness: number, nodeCount: number): number => (unfitness - 1) * (1 - tanh((nodeCount - 1) / 15)) + 1;

const moneyOf = ({ nodeCount, group }: ScaleUpOption, worth: number): number =>
  (nodeCount * group.pricePerHour + STEADYING_PRICE) / (worth + STEADYING_PRICE);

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
    money: moneyOf(option, worthOf(requestsHelped(option))),
    fit: isGpuNode(option.template) ? GPU_UNFITNESS : fade(unfitness, option.nodeCount),
    newPool: option.group.blueprint ? 2 : 1,
    preferredCores,
  };
}

/** Half of what stays free, as far as more pods of the same proportions could use it. */
function reusableRoom({ template, nodeCount }: ScaleUpOption, requests: Resources): Resources {
  if (isGpuNode(template)) return noResources();
  const room = freeRoomOf(template);
  const timesOver = (free: number, requested: number): number =>
    requested > 0 ? (nodeCount * free - requested) / requested : Infinity;
  const times = Math.min(
    timesOver(room.cpuMilli, requests.cpuMilli),
    timesOver(room.memoryBytes, requests.memoryBytes),
    nodeCount > 1 ? nodeCount / (nodeCount - 1) : Infinity,
  );
  const reusable = noResources();
  if (times < Infinity) addResources(reusable, requests, Math.max(0, times) / 2);
  return reusable;
}

/** Nodes with the same custom taints serve the same workloads. */
const separationOf = ({ taints }: Pick<Template, 'taints'>): string =>
  taints
    .filter(({ key, effect }) => effect !== 'PreferNoSchedule' && !isSystemKey(key))
    .map(formatTaint)
    .sort()
    .join();

/** By separation group: the cores that it has, and those that its pending pods need. */
function measureSeparationGroups(scan: Scan, options: readonly ScaleUpOption[]): Map<string, number> {
  const cores = new Map<string, number>();
  for (const option of options) {
    const key = separationOf(option.template);
    const { cpuMilli, memoryBytes } = requestsHelped(option);
    cores.set(key, Math.max(cores.get(key) ?? 0, cpuMilli / 1000, memoryBytes / GI / GIB_PER_CORE));
  }
  for (const { source } of scan.snapshot.nodes) {
    const key = separationOf(source);
    cores.set(key, (cores.get(key) ?? 0) + coresOf(source));
  }
  return cores;
}

/** GKE's own expander. */
export function gkePricer(scan: Scan, options: readonly ScaleUpOption[]): (option: ScaleUpOption) => PriceScore {
  const totalCores = measureSeparationGroups(scan, options);
  const crowd = Math.max(scan.groups.length, Math.floor(1.75 * new Set(scan.groups.map(({ pool }) => pool)).size));
  return (option) => {
    const { template, group, nodeCount } = option;
    const requests = requestsHelped(option);
    const gpus = gpusIn(template.capacity);
    const preferredCores = lookUp(CORES_BY_TOTAL_CORES, totalCores.get(separationOf(template)) ?? 0) ?? 96;
    const doublingsOff = Math.abs(ln(coresOf(template) / preferredCores)) / Math.LN2;
    const penalty = scan.options.napNewPoolPenalty ? (gpus > 0 ? 1.1 : 1.5) : 1;
    return {
      money: moneyOf(option, worthOf(requests) + worthOf(reusableRoom(option, requests))),
      fit: gpus > 0 ? GPU_UNFITNESS * gpus : fade(pow(1.65, doublingsOff), nodeCount),
      newPool: group.blueprint ? penalty * (1 + 0.0004 * (1 + crowd * crowd)) : 1,
      preferredCores,
    };
  };
}
