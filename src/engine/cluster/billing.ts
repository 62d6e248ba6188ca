import { isManagedNamespace } from '../../gke/autopilot-requests';
import { podPrice } from '../../gke/prices';
import { HOUR } from '../../kube/duration';
import type { Resources } from '../../kube/requests';
import { priceRegionOf, type ClusterSpec } from '../../scenario/cluster-spec';
import { caching } from '../base/caching';
import type { Node, World } from './world';

export interface Bill {
  /** Whose prices are used. */
  region: string;
  /** The families of the nodes so far that have no known price there. */
  unpriced: readonly string[];
  /** Read it with `costPerHour`. */
  perHour: number;
  isStale: boolean;
  /** Dollars until `at`. */
  total: number;
  at: number;
}

export function createBill(cluster: ClusterSpec): Bill {
  const region = priceRegionOf(cluster, cluster.nodePools?.[0]);
  return { region, unpriced: [], perHour: 0, isStale: false, total: 0, at: 0 };
}

export const costSoFar = ({ bill, time }: World): number => bill.total + (bill.perHour * (time - bill.at)) / HOUR;

/** Call after any change to what is billed. The new rate is summed once for all the changes of a second. */
export function updateBill(world: World): void {
  world.bill.total = costSoFar(world);
  world.bill.at = world.time;
  world.bill.isStale = true;
}

/** The machine, or on Autopilot the requests of the user's pods on it. */
export function paidFor({ podRates, capacity, pods }: Node): Omit<Resources, 'other'> {
  if (!podRates) return capacity;
  const sum = { cpuMilli: 0, memoryBytes: 0 };
  for (const { shape } of pods) {
    if (isManagedNamespace(shape.namespace)) continue;
    sum.cpuMilli += shape.requests.cpuMilli;
    sum.memoryBytes += shape.requests.memoryBytes;
  }
  return sum;
}

export function nodeCostPerHour(node: Node): number {
  if (node.state === 'failed' || node.isDenied) return 0;
  return node.podRates ? podPrice(paidFor(node), node.podRates) : node.pricePerHour;
}

/** Also call before time advances. Summing from scratch stops rounding errors from accumulating. */
export function costPerHour({ bill, nodes }: World): number {
  if (caching.enabled && !bill.isStale) return bill.perHour;
  let sum = 0;
  for (const node of nodes.values()) sum += nodeCostPerHour(node);
  bill.isStale = false;
  return (bill.perHour = sum);
}
