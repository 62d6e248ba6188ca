import { Cache } from '../base/caching';
import { costPerHour, costSoFar, paidFor } from '../cluster/billing';
import type { Workload, World } from '../cluster/world';
import type { Amounts, Totals } from './views';

const noAmounts = (): Amounts => ({ cpuMilli: 0, memoryBytes: 0 });

function add(total: Amounts, { cpuMilli, memoryBytes }: Amounts, times = 1): void {
  total.cpuMilli += cpuMilli * times;
  total.memoryBytes += memoryBytes * times;
}

/** A queue worker that is catching up serves more than is offered, which still counts as all of it. */
export const servedPercent = (offered: number, served: number): number =>
  served >= offered ? 100 : (100 * served) / offered;

type NodeTotals = Pick<Totals, 'readyNodes' | 'bootingNodes' | 'capacity' | 'paidFor' | 'allocatable' | 'requested'>;

const nodeTotals = new Cache<World, { revision: number; totals: NodeTotals }>();

function measureNodes(world: World): NodeTotals {
  const known = nodeTotals.get(world);
  if (known && known.revision === world.clusterRevision) return known.totals;
  const capacity = noAmounts();
  const billed = noAmounts();
  const allocatable = noAmounts();
  const requested = noAmounts();
  let readyNodes = 0;
  let bootingNodes = 0;
  for (const node of world.nodes.values()) {
    if (node.state === 'failed') continue;
    add(capacity, node.capacity);
    add(billed, paidFor(node));
    if (node.state === 'booting') bootingNodes++;
    if (node.state !== 'ready') continue;
    readyNodes++;
    add(allocatable, node.allocatable);
    add(requested, node.requested);
  }
  const totals = { readyNodes, bootingNodes, capacity, paidFor: billed, allocatable, requested };
  nodeTotals.set(world, { revision: world.clusterRevision, totals });
  return totals;
}

export function measureTotals(world: World): Totals {
  const nodes = measureNodes(world);
  const { readyNodes, bootingNodes, capacity, allocatable, requested } = nodes;
  const used = noAmounts();
  let offered = 0;
  let served = 0;
  let latencyMs = 0;
  let backlogMs = 0;
  for (const { traffic } of world.workloads.values()) {
    add(used, traffic.used);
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
    paidFor: nodes.paidFor,
    allocatable,
    requested,
    used,
    costPerHour: costPerHour(world),
    cost: costSoFar(world),
  };
}

/** Averages over its pods: requests over all of them, and usage over the Ready ones. */
export function measurePerPod({ traffic, pods, revisions }: Workload): { requested: Amounts; used: Amounts } {
  const requested = noAmounts();
  const used = noAmounts();
  let readyPods = 0;
  for (const { shape, settled, othersTotal, pods: count } of traffic.cohorts.values()) {
    add(requested, shape.requests, count);
    add(used, settled, settled.pods);
    add(used, othersTotal, settled.pods);
    readyPods += settled.pods;
  }
  for (const { meter, ready, deletedAt } of traffic.individuals) {
    if (!ready || deletedAt !== null) continue;
    add(used, meter);
    add(used, meter.cohort.othersTotal);
    readyPods++;
  }
  const template = pods.size === 0 ? revisions.at(-1)?.shapes.values().next().value : undefined;
  if (template) add(requested, template.requests);
  const average = ({ cpuMilli, memoryBytes }: Amounts, count: number): Amounts => ({
    cpuMilli: cpuMilli / Math.max(1, count),
    memoryBytes: memoryBytes / Math.max(1, count),
  });
  return { requested: average(requested, pods.size), used: average(used, readyPods) };
}

export function countPendingByWorkload(world: World): Map<Workload, number> {
  const counts = new Map<Workload, number>();
  for (const { workload } of world.pendingPods) counts.set(workload, (counts.get(workload) ?? 0) + 1);
  return counts;
}
