import type { NodeTarget } from '../../scenario/action-body';
import type { Refusal } from '../cluster/evidence';
import { isRegistered } from '../cluster/nodes';
import type { Node, World } from '../cluster/world';

/** Null when the action was carried out. */
export type ActionResult = Refusal | null;

export const absent = (kind: string, name = ''): Refusal => ({ cause: 'absent', kind, name });

/** Runs `change` on the named node, or on the pool's nodes as narrowed by `choose`. */
export function onNodes(
  world: World,
  { node, pool }: NodeTarget,
  change: (node: Node) => void,
  choose = (nodes: Node[]): Node[] => nodes,
): ActionResult {
  const named = node === undefined ? undefined : world.nodes.get(node);
  const inPool = pool === undefined ? undefined : world.pools.get(pool)?.nodes;
  if (pool !== undefined && !inPool) return absent('NodePool', pool);
  const nodes = choose((named ? [named] : [...(inPool ?? [])]).filter(isRegistered));
  if (nodes.length === 0) return absent('Node', node ?? `${pool}-*`);
  for (const each of nodes) change(each);
  return null;
}
