import { addResources, copyResources, type Resources } from '../../kube/requests';
import type { Labels } from '../../kube/selectors';
import { LABEL } from '../../kube/well-known';
import type { CaHost, NodeGroup, Template } from './host';
import { overheadOf } from './templates';

const MEMORY_CAPACITY_TOLERANCE = 0.015;
const ROOM_TOLERANCE = 0.05;
const PLACE_LABELS = new Set<string>([
  LABEL.hostname,
  LABEL.zone,
  LABEL.region,
  'topology.gke.io/zone',
  'failure-domain.beta.kubernetes.io/zone',
  'failure-domain.beta.kubernetes.io/region',
]);

const isClose = (a: number, b: number, tolerance: number): boolean => Math.abs(a - b) <= Math.max(a, b) * tolerance;

function areClose(a: Resources, b: Resources, tolerance: number, memoryTolerance = tolerance): boolean {
  return (
    isClose(a.cpuMilli, b.cpuMilli, tolerance) &&
    isClose(a.memoryBytes, b.memoryBytes, memoryTolerance) &&
    Object.keys({ ...a.other, ...b.other }).every((name) => isClose(a.other[name] ?? 0, b.other[name] ?? 0, tolerance))
  );
}

const haveSameLabels = (a: Labels, b: Labels): boolean =>
  a[LABEL.nodePool] === b[LABEL.nodePool] &&
  Object.keys({ ...a, ...b }).every((key) => PLACE_LABELS.has(key) || a[key] === b[key]);

/** The room on a new node for ordinary pods. */
export function freeRoomOf(template: Template): Resources {
  const room = copyResources(template.allocatable);
  addResources(room, overheadOf(template), -1);
  return room;
}

/** Whether two groups have the same machines, apart from location. */
export function areSimilar(a: Template, b: Template): boolean {
  return (
    haveSameLabels(a.labels, b.labels) &&
    a.maxPods === b.maxPods &&
    areClose(a.capacity, b.capacity, 0, MEMORY_CAPACITY_TOLERANCE) &&
    areClose(a.allocatable, b.allocatable, ROOM_TOLERANCE) &&
    areClose(freeRoomOf(a), freeRoomOf(b), ROOM_TOLERANCE)
  );
}

export interface Increase {
  group: NodeGroup;
  from: number;
  to: number;
}

export const headroomOf = ({ maxSize, instances }: NodeGroup): number => Math.max(0, maxSize - instances.length);

/** What a group's limits count: under total limits its whole pool, and otherwise the group itself. */
export function limitScopeOf({ id, pool, total, instances, minSize }: NodeGroup): { id: string; aboveMinimum: number } {
  return total
    ? { id: pool, aboveMinimum: total.size - total.minSize }
    : { id, aboveMinimum: instances.length - minSize };
}

/** The most nodes that an option is packed with. Under a total maximum it counts the same headroom once for each zone. */
export const summedHeadroom = (groups: readonly NodeGroup[]): number =>
  groups.reduce((sum, group) => sum + headroomOf(group), 0);

/**
 * Cuts the count to the pool's total maximum, and splits it. Under ANY, Compute Engine splits it. It is assumed to fill
 * the zones that have stock: first the chosen one, then the others. If they cannot take all, GKE splits evenly.
 */
export function splitIncrease(
  host: Pick<CaHost, 'hasStock'>,
  group: NodeGroup,
  similar: readonly NodeGroup[],
  wanted: number,
): Increase[] {
  const groups = [group, ...similar];
  const count = group.total ? Math.min(wanted, headroomOf(group)) : wanted;
  const stocked = group.locationPolicy === 'ANY' ? groups.filter((each) => host.hasStock?.(each) ?? true) : [];
  const [first, ...others] = stocked;
  if (!first || count > summedHeadroom(stocked) || count >= summedHeadroom(groups)) return shareOut(groups, count);
  const own = Math.min(count, headroomOf(first));
  return [...shareOut([first], own), ...shareOut(others, count - own)];
}

/**
 * Assigns nodes one at a time to the smallest group that is not full. Ties are broken as upstream: groups are sorted by
 * initial size, and a full group is swapped with the one at the head.
 */
export function shareOut(groups: readonly NodeGroup[], count: number): Increase[] {
  const increases = groups
    .filter((group) => headroomOf(group) > 0)
    .map((group) => ({ group, from: group.instances.length, to: group.instances.length }));
  const queue = increases.toSorted((a, b) => a.from - b.from);
  let index = 0;
  for (let left = count, current = queue[0]; left > 0 && current; current = queue[index]) {
    if (current.to < current.group.maxSize) {
      current.to++;
      left--;
    } else {
      queue.copyWithin(index, 0, 1).shift();
      index--;
    }
    const [here, next] = [queue[index], queue[index + 1]];
    index = here && next && here.to > next.to ? index + 1 : 0;
  }
  return increases.filter(({ from, to }) => to > from);
}
