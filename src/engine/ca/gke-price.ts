import { ln, pow } from '../../kube/math';
import { GI, MI } from '../../kube/quantity';
import { addResources, noResources, type Resources } from '../../kube/requests';
import { formatTaint } from '../../kube/taints';
import { EPHEMERAL_STORAGE, GPU_RESOURCE, isSystemKey, LABEL } from '../../kube/well-known';
import { freeRoomOf } from './balance';
import type { Template } from './host';
import { gpusIn } from './pod-traits';
import { coresOf, fade, GPU_UNFITNESS, lookUp, moneyOf, worthOf, type PriceScore, type SizeTable } from './price';
import type { ScaleUpOption } from './scale-up';
import type { Scan } from './scan';
import { templateOf } from './templates';

// GKE's own expander, as it scores the options of a Standard cluster.

// prettier-ignore
const CORES_BY_TOTAL_CORES: SizeTable = [[3, 1], [12, 2], [60, 4], [380, 8], [2300, 16], [18_300, 32], [107_900, 64]];
/** 6.5 GiB a core, in whole bytes. */
const BYTES_PER_MILLICORE = Math.floor((6.5 * GI) / 1000);
/** How many times a pending pod counts in the mix of resources that later pods are expected to ask for. */
const PENDING_WEIGHT = 2;

/** A sum of requests, in which each pod counts as at least 5m and 5 MiB. */
class Demand {
  cpu = 0;
  memory = 0;
  storage = 0;

  add({ cpuMilli, memoryBytes, other }: Resources, pods = 1): void {
    this.cpu += pods * Math.max(cpuMilli, 5);
    this.memory += pods * Math.max(memoryBytes, 5 * MI);
    this.storage += pods * (other[EPHEMERAL_STORAGE] ?? 0);
  }
}

/** Nodes serve the same workloads if they agree in the taints that repeat one of their labels or resources. */
function separationOf({ taints, labels, capacity }: Pick<Template, 'taints' | 'labels' | 'capacity'>): string {
  if (taints.length === 0) return '';
  return taints
    .filter(({ key, value = '', effect }) => {
      if (effect === 'PreferNoSchedule') return false;
      if (key === GPU_RESOURCE) return gpusIn(capacity) > 0;
      return labels[key] === value && (!isSystemKey(key) || key === LABEL.computeClass);
    })
    .map(formatTaint)
    .sort()
    .join();
}

interface SeparationGroup {
  /** Of its autoscaled pools, at their target sizes. */
  cores: number;
  /** Of the pods on its nodes, in any pool. */
  running: Demand;
}

function measureSeparationGroup(scan: Scan, key: string): SeparationGroup {
  const measured = { cores: 0, running: new Demand() };
  for (const group of scan.groups) {
    const template = group.autoscaled && group.instances.length > 0 ? templateOf(scan, group) : null;
    if (template && separationOf(template) === key) measured.cores += group.instances.length * coresOf(template);
  }
  for (const node of scan.nodes) {
    if (separationOf(node) === key) for (const { shape } of node.pods) measured.running.add(shape.requests);
  }
  return measured;
}

/** Half of what stays free, as far as later pods with the cluster's mix of resources could use it. */
function reusableRoom({ template, nodeCount }: ScaleUpOption, pending: Demand, running: Demand): Resources {
  const mix = (resource: 'cpu' | 'memory' | 'storage'): number =>
    running[resource] + PENDING_WEIGHT * pending[resource];
  // GKE adds a millicore wherever it divides by CPU, and rounds CPU down.
  const memoryPerCpu = mix('memory') / (mix('cpu') + 1);
  const storagePerCpu = mix('storage') / (mix('cpu') + 1);
  const room = freeRoomOf(template);
  const freeStorage = nodeCount * (room.other[EPHEMERAL_STORAGE] ?? 0) - pending.storage;
  const usable = Math.min(
    nodeCount * room.cpuMilli - pending.cpu + 1,
    (nodeCount * room.memoryBytes - pending.memory) / memoryPerCpu,
    storagePerCpu > 0 ? freeStorage / storagePerCpu : Infinity,
  );
  // All nodes but the last are as full as they can get, so many half-empty ones earn little.
  const share = nodeCount > 1 ? nodeCount / (nodeCount - 1) : Infinity;
  const byStorage = storagePerCpu > 0 ? pending.storage / storagePerCpu : null;
  const byMemory = pending.memory / memoryPerCpu;
  const mostCpu = share * Math.max(pending.cpu + 1, byMemory, byStorage ?? 0);
  const mostForMemory = share * Math.max(byMemory, byStorage ?? pending.cpu + 1);
  return {
    cpuMilli: Math.trunc(Math.min(usable, mostCpu) / 2),
    memoryBytes: (memoryPerCpu * Math.min(usable, mostForMemory)) / 2,
    other: {},
  };
}

/** It grows with the number of autoscaled groups, as each one slows the autoscaler down. */
function crowdingOf({ groups }: Scan): number {
  const autoscaled = groups.filter((group) => group.autoscaled);
  const crowd = Math.max(autoscaled.length, Math.floor(1.75 * new Set(autoscaled.map(({ pool }) => pool)).size));
  return 1 + 0.0004 * (1 + crowd * crowd);
}

export function gkePricer(scan: Scan): (option: ScaleUpOption) => PriceScore {
  const measured = new Map<string, SeparationGroup>();
  const crowding = crowdingOf(scan);
  return (option) => {
    const { template, group, nodeCount, helped } = option;
    const key = separationOf(template);
    const peers = measured.get(key) ?? measureSeparationGroup(scan, key);
    measured.set(key, peers);
    const requests = noResources();
    const pending = new Demand();
    for (const { shape, pods } of helped) {
      addResources(requests, shape.requests, pods.length);
      pending.add(shape.requests, pods.length);
    }
    const gpus = gpusIn(template.capacity);
    const totalCores = peers.cores + Math.max(pending.cpu, pending.memory / BYTES_PER_MILLICORE) / 1000;
    const preferredCores = lookUp(CORES_BY_TOTAL_CORES, totalCores) ?? 96;
    const doublingsOff = Math.abs(ln(coresOf(template) / preferredCores)) / Math.LN2;
    const reusable = gpus > 0 ? 0 : worthOf(reusableRoom(option, pending, peers.running));
    const penalty = scan.options.napNewPoolPenalty ? (gpus > 0 ? 1.1 : 1.5) : 1;
    return {
      money: moneyOf(nodeCount * (group.pricePerHour + (group.diskPricePerHour ?? 0)), worthOf(requests) + reusable),
      fit: gpus > 0 ? GPU_UNFITNESS * gpus : fade(pow(1.65, doublingsOff), nodeCount),
      newPool: group.blueprint ? penalty * crowding : 1,
      preferredCores,
    };
  };
}
