import type { NodeStatus } from '../engine/views/views';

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
] as const satisfies (NodeStatus | null)[];

/** All of a pool's nodes, by slot. Columns are much faster to transfer than thousands of objects. */
export interface NodeColumns {
  /** Separated by spaces. */
  names: string;
  /** Indices into `SLOT_STATUSES`. */
  statuses: Uint8Array;
  /** Percentages of the node's CPU. */
  requested: Uint8Array;
  used: Uint8Array;
  /** 1 where the selected pods may not run. */
  barred: Uint8Array;
}

export interface ListedNode {
  name: string;
  slot: number;
  status: NodeStatus;
}

export function listNodes({ names, statuses }: NodeColumns): ListedNode[] {
  return names.split(' ').flatMap((name, slot) => {
    const status = SLOT_STATUSES[statuses[slot] ?? 0];
    return status ? [{ name, slot, status }] : [];
  });
}
