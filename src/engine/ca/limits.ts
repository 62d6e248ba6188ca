import { LABEL } from '../../kube/well-known';
import type { CaNode, Template } from './host';
import { gpusIn } from './pod-traits';
import { isUsable } from './readiness';
import type { Scan } from './scan';
import { templateOf } from './templates';

type Machine = Pick<Template, 'capacity' | 'labels'>;

/** The cluster's usage of one limit. */
export interface LimitUse {
  resource: string;
  used: number;
  limit: number;
}

/** A limit that one node more, or one fewer, would break. */
export interface Breach extends LimitUse {
  perNode: number;
}

/** Limits count whole machines, not what is allocatable. */
export function amountOf(resource: string, { capacity, labels }: Machine): number {
  if (resource === 'cpu') return capacity.cpuMilli;
  if (resource === 'memory') return capacity.memoryBytes;
  return labels[LABEL.accelerator] === resource ? gpusIn(capacity) : 0;
}

export const totalOf = (resource: string, nodes: readonly CaNode[]): number =>
  nodes.reduce((total, node) => total + amountOf(resource, node), 0);

/** Every group at its target size, and the ready nodes outside groups. */
export function measureMaximums(scan: Scan): LimitUse[] {
  const limits = scan.options.limits.filter(({ max }) => max < Infinity);
  if (limits.length === 0) return [];
  const grouped = new Set(scan.groups.flatMap(({ instances }) => instances));
  const outside = scan.nodes.filter((node) => isUsable(node) && !grouped.has(node));
  return limits.map(({ resource, max }) => ({
    resource,
    limit: max,
    used: scan.groups.reduce(
      (total, group) => total + group.instances.length * amountOf(resource, templateOf(scan, group)),
      totalOf(resource, outside),
    ),
  }));
}

/** The limits that leave no room for `count` such machines. */
export function findBreaches(uses: readonly LimitUse[], machine: Machine, count = 1): Breach[] {
  return uses
    .map(({ resource, limit, used }) => ({ resource, limit, used, perNode: amountOf(resource, machine) }))
    .filter(({ used, limit, perNode }) => perNode > 0 && used + count * perNode > limit);
}

/** How many of `count` such machines the limits allow. */
export function capByLimits(uses: readonly LimitUse[], machine: Machine, count: number): number {
  const allowed = findBreaches(uses, machine, count).map(({ used, limit, perNode }) =>
    Math.floor((limit - used) / perNode),
  );
  return Math.max(0, Math.min(count, ...allowed));
}
