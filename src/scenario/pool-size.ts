import type { PoolSpec } from './cluster-spec';

type Autoscaling = NonNullable<PoolSpec['autoscaling']>;

/** A pool's limits, which count in each zone unless they are `total`. */
export interface NodeLimits {
  minNodes: number;
  maxNodes: number;
  total?: true;
}

export function nodeLimitsOf({
  minNodes = 0,
  maxNodes = 0,
  totalMinNodes = 0,
  totalMaxNodes,
}: Autoscaling): NodeLimits {
  return totalMaxNodes === undefined
    ? { minNodes, maxNodes }
    : { minNodes: totalMinNodes, maxNodes: totalMaxNodes, total: true };
}

/** The opposite of `nodeLimitsOf`. */
export const limitFields = ({ minNodes, maxNodes, total }: Partial<NodeLimits>): Autoscaling =>
  total ? { totalMinNodes: minNodes, totalMaxNodes: maxNodes } : { minNodes, maxNodes };

/** The limits of the whole pool. */
export function totalLimitsOf(autoscaling: Autoscaling, zones: number): NodeLimits {
  const { minNodes, maxNodes, total } = nodeLimitsOf(autoscaling);
  const times = total ? 1 : zones;
  return { minNodes: minNodes * times, maxNodes: maxNodes * times, total: true };
}

const evenShare = (total: number, zones: number, index: number): number =>
  Math.floor(total / zones) + Number(index < total % zones);

/** A pool's `nodes` for this many in all, as even as can be. */
export function spreadOver(total: number, zones: readonly string[]): NonNullable<PoolSpec['nodes']> {
  if (total % zones.length === 0) return total / zones.length;
  return Object.fromEntries(zones.map((zone, index) => [zone, evenShare(total, zones.length, index)]));
}

/** How many nodes a new pool has in one of its zones. */
export function initialSize({ nodes, autoscaling }: PoolSpec, zones: readonly string[], zone: string): number {
  if (typeof nodes === 'object') return Object.hasOwn(nodes, zone) ? (nodes[zone] ?? 0) : 0;
  if (nodes !== undefined || !autoscaling) return nodes ?? 1;
  return evenShare(totalLimitsOf(autoscaling, zones.length).minNodes, zones.length, zones.indexOf(zone));
}

export const initialTotal = (pool: PoolSpec, zones: readonly string[]): number =>
  zones.reduce((sum, zone) => sum + initialSize(pool, zones, zone), 0);
