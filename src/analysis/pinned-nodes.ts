import type { BlockingPod } from '../engine/ca-gke/evidence';
import { findStayCause, groupOf } from '../engine/ca-gke/findings/scale-down';
import { lookAgain } from '../engine/ca-gke/findings/second-look';
import { optionsOf } from '../engine/ca-gke/options';
import type { BlockReason } from '../engine/ca/drain-rules';
import type { Node, World } from '../engine/cluster/world';
import { HOUR } from '../kube/duration';
import { overStretches, type Watcher } from './watch';

/** Nodes that were empty enough to remove, but held a pod that the cluster autoscaler may not evict. */
export interface PinnedNodes {
  kind: 'pinnedNodes';
  app: string;
  reason: BlockReason;
  budget: string | null;
  /** The peak number of pinned nodes, and whether the number varied. */
  nodes: number;
  varied: boolean;
  /** For how long at least one was pinned, and what the pinned nodes cost meanwhile. */
  seconds: number;
  cost: number;
  /** When the first node was pinned, and its name. */
  time: number;
  node: string;
}

interface Pin {
  blocker: BlockingPod;
  node: string;
  nodes: number;
  pricePerHour: number;
}

/** Computed once for each autoscaler check of the node. */
const verdicts = new WeakMap<BlockingPod, boolean>();

function isStranded(world: World, node: Node, blocker: BlockingPod): boolean {
  const verdict = verdicts.get(blocker) ?? lookAgain(world, node, blocker).next?.code === 'noPlace';
  verdicts.set(blocker, verdict);
  return verdict;
}

function lookAtPins(world: World): Map<string, Pin> {
  const pins = new Map<string, Pin>();
  for (const { name } of world.ca.obstacles.keys()) {
    const node = world.nodes.get(name);
    const group = node && groupOf(world, node);
    // No single pod is the cause if the pool's minimum keeps the node, or if its pods fit nowhere else.
    const blocker = group && findStayCause(world, node, group);
    if (!node || node.podRates || blocker?.code !== 'pod' || isStranded(world, node, blocker)) continue;
    const key = `${blocker.reason} ${blocker.workload.app}`;
    const pin = pins.get(key) ?? { blocker, node: name, nodes: 0, pricePerHour: 0 };
    pins.set(key, { ...pin, nodes: pin.nodes + 1, pricePerHour: pin.pricePerHour + node.pricePerHour });
  }
  return pins;
}

export function trackPinnedNodes(world: World): Watcher<PinnedNodes[]> {
  const totals = new Map<string, PinnedNodes>();
  const observe = overStretches(
    world,
    () => lookAtPins(world),
    (pins, seconds, time) => {
      for (const [key, { blocker, node, nodes, pricePerHour }] of pins) {
        const { reason, workload, budget } = blocker;
        const about = { app: workload.app, reason, budget: budget?.name ?? null, time, node };
        const total = totals.get(key) ?? { kind: 'pinnedNodes', ...about, nodes, varied: false, seconds: 0, cost: 0 };
        totals.set(key, total);
        total.varied ||= nodes !== total.nodes;
        total.nodes = Math.max(total.nodes, nodes);
        total.seconds += seconds;
        total.cost += (pricePerHour * seconds) / HOUR;
      }
    },
  );
  const read = (): PinnedNodes[] => {
    observe();
    // A node pinned for less than the autoscaler's unneeded time would not have been removed anyway.
    return [...totals.values()]
      .filter(({ seconds }) => seconds > optionsOf(world).caUnneededSeconds)
      .toSorted((first, second) => second.cost - first.cost);
  };
  return { observe, read };
}
