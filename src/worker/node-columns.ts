import type { Amounts, NodeStatus } from '../engine/views/views';

/** The first status marks a free slot. */
export const SLOT_STATUSES = [
  null,
  'ready',
  'booting',
  'unneeded',
  'draining',
  'cordoned',
  'failed',
  'reclaimed',
  'notReady',
  'upgrading',
] as const satisfies (NodeStatus | null)[];

export type Resource = keyof Amounts;

/** One zone's part of a pool's columns. */
export interface ZoneRange {
  zone: string;
  /** The index of its first slot. */
  start: number;
  /** One more than the highest slot in use. */
  slots: number;
}

/** Percentages of each node's room. */
interface Load {
  requested: Uint8Array;
  used: Uint8Array;
}

/** All of a pool's nodes, by zone and slot. Columns are much faster to transfer than thousands of objects. */
export interface NodeColumns extends Record<Resource, Load> {
  zones: ZoneRange[];
  /** Separated by spaces. */
  names: string;
  /** Indices into `SLOT_STATUSES`. */
  statuses: Uint8Array;
  /** 1 where the selected pods may not run. */
  barred: Uint8Array;
  /** 1 where one of the selected app's pods runs. Null while no app is selected. */
  holdsApp: Uint8Array | null;
  /** What its newest node has room for. */
  allocatable: Amounts | null;
  /** The resource that the apps' pods will run out of first. Null while it has none of them. */
  scarcer: Resource | null;
}

export interface ListedNode {
  name: string;
  /** Its index in the columns. */
  slot: number;
  status: NodeStatus;
}

export function listNodes({ names, statuses }: NodeColumns): ListedNode[] {
  return names.split(' ').flatMap((name, slot) => {
    const status = SLOT_STATUSES[statuses[slot] ?? 0];
    return status ? [{ name, slot, status }] : [];
  });
}
