import { groupBy } from '../../../kube/group-by';
import { Cache } from '../../base/caching';
import { limitScopeOf } from '../../ca/balance';
import type { CaNode, NodeGroup } from '../../ca/host';
import type { CaMemory } from '../../ca/memory';
import { groupsOf } from '../../ca/pool-groups';
import type { World } from '../../cluster/world';
import { momentOf } from './common';

/** The unneeded nodes that come last in the order of removal, when the group's minimum leaves no room for all to go. */
function keptIn(groups: [NodeGroup, ...NodeGroup[]], { unneeded, deletions }: CaMemory): CaNode[] {
  const { minSize } = groups[0].total ?? groups[0];
  const staying = groups.flatMap(({ instances }) => instances).filter((node) => !deletions.has(node));
  const waiting = staying.flatMap((node) => {
    const entry = unneeded.get(node);
    return entry
      ? [
          {
            node,
            since: entry.since,
            awaits: Number(entry.awaitedPod !== null),
            drains: Number(entry.podsToMove.length > 0),
          },
        ]
      : [];
  });
  return waiting
    .sort(
      (a, b) => a.awaits - b.awaits || a.since - b.since || a.drains - b.drains || (a.node.name < b.node.name ? -1 : 1),
    )
    .slice(Math.max(0, staying.length - minSize))
    .map(({ node }) => node);
}

// Cached, because it is called for every node of a frame.
const latest = new Cache<World, { moment: string; kept: Set<CaNode> }>();

/** A forecast: the autoscaler itself runs the timers of all unneeded nodes, and looks at the minimum only then. */
export function isKeptByMinimum(world: World, node: CaNode): boolean {
  const moment = momentOf(world);
  const known = latest.get(world);
  if (known?.moment === moment) return known.kept.has(node);
  const kept = new Set(
    [...groupBy(groupsOf(world), (group) => limitScopeOf(group).id).values()].flatMap((groups) =>
      keptIn(groups, world.ca.memory),
    ),
  );
  latest.set(world, { moment, kept });
  return kept.has(node);
}
