import type { Node, Pod, Pool, World } from '../cluster/world';
import type { Finding } from '../history/decision';

export const inspectCaPod = (_world: World, _pod: Pod): Finding[] => [];
export const inspectCaNode = (_world: World, _node: Node): Finding[] => [];
export const inspectCaPool = (_world: World, _pool: Pool): Finding[] => [];
export const inspectCaCluster = (_world: World): Finding[] => [];
export const removalOutlook = (
  _world: World,
  _node: Node,
): { status: 'unneeded' | 'draining'; dueAt: number | null } | null => null;
