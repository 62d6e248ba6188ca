import { MINUTE } from '../../../kube/duration';
import { hashText, nextRandom } from '../../base/random';
import type { CaNode, NodeGroup } from '../../ca/host';
import { groupsOf, isAutoscalerOn } from '../../ca/pool-groups';
import { notReadyOf } from '../../ca/readiness';
import { isRegistered } from '../../cluster/nodes';
import type { PlaceablePod } from '../../cluster/placement';
import type { World } from '../../cluster/world';
import { recordVisibility } from '../../history/history';
import { perShape } from '../../scheduler/per-shape';

// GKE's cluster-autoscaler-visibility log. Zero and empty fields are left out, as they are there.

export const MAX_LISTED = 50;
export const MAX_MIGS = 30;
const STATUS_SECONDS = 3 * MINUTE;
const CLUSTER_NAME = 'scalescope';

export interface Message {
  messageId: string;
  parameters?: string[];
}

/** A decision whose result has not been logged yet. */
export interface Operation {
  eventId: string;
  /** The ids of the groups that it raised, or the names of the nodes that it removes. */
  awaits: string[];
}

export const message = (messageId: string, parameters: string[] = []): Message =>
  parameters.length > 0 ? { messageId, parameters } : { messageId };

export const listField = <Item>(name: string, items: readonly Item[], most: number): Record<string, Item[]> =>
  items.length > 0 ? { [name]: items.slice(0, most) } : {};

// Computed in halves, as V8 takes a slow path for numbers over 31 bits.
const hex = (value: number): string =>
  (value >>> 16).toString(16).padStart(4, '0') + (value & 0xffff).toString(16).padStart(4, '0');
const now = ({ start, time }: World): string => String(start.unixSeconds + time);

export function migOf({ pool, zone }: Pick<NodeGroup, 'pool' | 'zone'>): {
  name: string;
  nodepool: string;
  zone: string;
} {
  return { name: `gke-${CLUSTER_NAME}-${pool}-${hex(hashText(`${pool} ${zone}`))}-grp`, nodepool: pool, zone };
}

const controllerOf = perShape(
  ({ owner }) =>
    owner && { apiVersion: owner.kind === 'Job' ? 'batch/v1' : 'apps/v1', kind: owner.kind, name: owner.name },
);

export function podOf({ name, shape }: PlaceablePod): object {
  const controller = controllerOf(shape);
  return controller ? { name, namespace: shape.namespace, controller } : { name, namespace: shape.namespace };
}

export function nodeOf({ name, requested, allocatable }: CaNode, group: Pick<NodeGroup, 'pool' | 'zone'>): object {
  const cpuRatio = Math.floor((100 * requested.cpuMilli) / allocatable.cpuMilli);
  const memRatio = Math.floor((100 * requested.memoryBytes) / allocatable.memoryBytes);
  return { name, mig: migOf(group), ...(cpuRatio > 0 && { cpuRatio }), ...(memRatio > 0 && { memRatio }) };
}

function newEventId({ ca }: World): string {
  const draw = (): string => hex(nextRandom(ca.eventIds) * 0x100000000);
  const [a, b, c, d] = [draw(), draw(), draw(), draw()];
  return `${a}-${b.slice(0, 4)}-4${b.slice(5)}-a${c.slice(1, 4)}-${c.slice(4)}${d}`;
}

function logResult(world: World, eventId: string, errorMsg?: Message): void {
  recordVisibility(world, {
    resultInfo: { measureTime: now(world), results: [{ eventId, ...(errorMsg && { errorMsg }) }] },
  });
}

/** Returns its event id. Its result follows when all that it `awaits` has ended, or any has failed. */
export function logDecision(world: World, decision: object, awaits: string[] = []): string {
  const eventId = newEventId(world);
  recordVisibility(world, { decision: { decideTime: now(world), eventId, ...decision } });
  if (awaits.length > 0) world.ca.operations.push({ eventId, awaits });
  return eventId;
}

export function endOperations(world: World, awaited: string, errorMsg?: Message): void {
  world.ca.operations = world.ca.operations.flatMap(({ eventId, awaits }) => {
    const rest = awaits.filter((other) => other !== awaited);
    if (rest.length === awaits.length || (rest.length > 0 && !errorMsg)) return [{ eventId, awaits: rest }];
    logResult(world, eventId, errorMsg);
    return [];
  });
}

export function logNoDecision(world: World, status: object): void {
  recordVisibility(world, { noDecisionStatus: { measureTime: now(world), ...status } });
}

function countAutoscaled(groups: readonly NodeGroup[]): { count: number; target: number } {
  let target = 0;
  let unregistered = 0;
  for (const group of groups) {
    if (!group.autoscaled) continue;
    target += group.instances.length;
    for (const node of notReadyOf(group)) if (!isRegistered(node)) unregistered++;
  }
  return { count: target - unregistered, target };
}

/** When a count changes, and otherwise every three minutes. */
export function logStatus(world: World): void {
  if (!isAutoscalerOn(world)) {
    world.ca.status = null;
    return;
  }
  const { count, target } = countAutoscaled(groupsOf(world));
  const last = world.ca.status;
  if (last?.count === count && last.target === target && world.time < last.dueAt) return;
  world.ca.status = { count, target, dueAt: world.time + STATUS_SECONDS };
  recordVisibility(world, {
    status: { measureTime: now(world), autoscaledNodesCount: count, autoscaledNodesTarget: target },
  });
}
