import { perRevision } from '../cluster/per-revision';
import { costPerHour, costSoFar, paidFor } from '../cluster/billing';
import type { Pool, Workload, World } from '../cluster/world';
import type { Amounts, Totals } from './views';

const noAmounts = (): Amounts => ({ cpuMilli: 0, memoryBytes: 0 });

function add(total: Amounts, { cpuMilli, memoryBytes }: Amounts, times = 1): void {
  total.cpuMilli += cpuMilli * times;
  total.memoryBytes += memoryBytes * times;
}

const average = (cpuMilli: number, memoryBytes: number, count: number): Amounts => ({
  cpuMilli: cpuMilli / Math.max(1, count),
  memoryBytes: memoryBytes / Math.max(1, count),
});

/** A queue worker that is catching up serves more than is offered, which still counts as all of it. */
export const servedPercent = (offered: number, served: number): number =>
  served >= offered ? 100 : (100 * served) / offered;

interface NodeCounts extends Pick<Totals, 'readyNodes' | 'bootingNodes' | 'capacity' | 'allocatable'> {
  readyByPool: Map<Pool, number>;
  /** The running totals of the Ready nodes. */
  requests: Amounts[];
}

export const countNodes = perRevision('nodeRevision', (world): NodeCounts => {
  const capacity = noAmounts();
  const allocatable = noAmounts();
  const readyByPool = new Map<Pool, number>();
  const requests: Amounts[] = [];
  let bootingNodes = 0;
  for (const node of world.nodes.values()) {
    if (node.state === 'failed') continue;
    add(capacity, node.capacity);
    if (node.state === 'booting') bootingNodes++;
    if (node.state !== 'ready') continue;
    add(allocatable, node.allocatable);
    readyByPool.set(node.pool, (readyByPool.get(node.pool) ?? 0) + 1);
    requests.push(node.requested);
  }
  return { readyNodes: requests.length, bootingNodes, capacity, allocatable, readyByPool, requests };
});

export const measureRequested = perRevision('clusterRevision', (world): Amounts => {
  const requested = noAmounts();
  for (const each of countNodes(world).requests) add(requested, each);
  return requested;
});

const measureBilled = perRevision('clusterRevision', (world): Amounts => {
  const billed = noAmounts();
  for (const node of world.nodes.values()) if (node.state !== 'failed') add(billed, paidFor(node));
  return billed;
});

export function measureUsed({ workloads }: World): Amounts {
  let cpuMilli = 0;
  let memoryBytes = 0;
  for (const { traffic } of workloads.values()) {
    cpuMilli += traffic.used.cpuMilli;
    memoryBytes += traffic.used.memoryBytes;
  }
  return { cpuMilli, memoryBytes };
}

export function measureTotals(world: World): Totals {
  const { readyNodes, bootingNodes, capacity, allocatable } = countNodes(world);
  let offered = 0;
  let served = 0;
  let latencyMs = 0;
  let backlogMs = 0;
  for (const { traffic } of world.workloads.values()) {
    // A backlog is late work, not a failed request. Its wait is the latency only if there are no requests.
    if (traffic.behavior.queue) {
      backlogMs = Math.max(backlogMs, traffic.latencyMs);
      continue;
    }
    offered += traffic.outside;
    served += traffic.outsideServed;
    latencyMs = Math.max(latencyMs, traffic.latencyMs);
  }
  return {
    servedPercent: servedPercent(offered, served),
    latencyMs: offered > 0 ? latencyMs : Math.max(latencyMs, backlogMs),
    pendingPods: world.pendingPods.size,
    readyNodes,
    bootingNodes,
    capacity,
    paidFor: measureBilled(world),
    allocatable,
    requested: measureRequested(world),
    used: measureUsed(world),
    costPerHour: costPerHour(world),
    cost: costSoFar(world),
  };
}

/** The average over its Ready pods. */
export function usedPerPod({ traffic }: Workload): Amounts {
  let cpuMilli = 0;
  let memoryBytes = 0;
  let readyPods = 0;
  for (const { settled, othersTotal } of traffic.cohorts) {
    cpuMilli = cpuMilli + settled.cpuMilli * settled.pods + othersTotal.cpuMilli * settled.pods;
    memoryBytes = memoryBytes + settled.memoryBytes * settled.pods + othersTotal.memoryBytes * settled.pods;
    readyPods += settled.pods;
  }
  for (const { meter, ready, deletedAt } of traffic.individuals) {
    if (!ready || deletedAt !== null) continue;
    cpuMilli = cpuMilli + meter.cpuMilli + meter.cohort.othersTotal.cpuMilli;
    memoryBytes = memoryBytes + meter.memoryBytes + meter.cohort.othersTotal.memoryBytes;
    readyPods++;
  }
  return average(cpuMilli, memoryBytes, readyPods);
}

/** The average over all its pods. */
export function requestedPerPod({ traffic, pods, revisions }: Workload): Amounts {
  const total = noAmounts();
  for (const cohort of traffic.cohorts) add(total, cohort.shape.requests, cohort.pods);
  const template = pods.size === 0 ? revisions.at(-1)?.shapes.values().next().value : undefined;
  if (template) add(total, template.requests);
  return average(total.cpuMilli, total.memoryBytes, pods.size);
}

export const measurePerPod = (workload: Workload): { requested: Amounts; used: Amounts } => ({
  requested: requestedPerPod(workload),
  used: usedPerPod(workload),
});

export const countPendingByWorkload = perRevision('clusterRevision', (world): ReadonlyMap<Workload, number> => {
  const counts = new Map<Workload, number>();
  for (const { workload } of world.pendingPods) counts.set(workload, (counts.get(workload) ?? 0) + 1);
  return counts;
});
