import type { Node, World } from '../engine/cluster/world';
import type { Subject } from '../engine/history/decision';
import type { Scope } from '../engine/views/cluster-view';

// Limits per frame. More would take the page too long to receive and draw.
const MOST_NODES = 120;
const MOST_PODS = 1200;
const MOST_PENDING_PODS = 100;
/** A list is received once, so it may be longer. */
export const MOST_LISTED_PODS = 5000;

/** The slots of a pool whose nodes are drawn one by one. */
export interface Watch {
  slots: number[];
  /** The subset that is on screen, without the margin around it. */
  onScreen: number[];
}

/** By pool. */
export type VisibleNodes = ReadonlyMap<string, Watch>;

export function firstOf<Item>(items: Iterable<Item>, count: number): Item[] {
  const first: Item[] = [];
  for (const item of items) if (first.push(item) === count) break;
  return first;
}

const countPods = (nodes: Node[]): number => nodes.reduce((sum, { pods }) => sum + pods.length, 0);

function visibleNodes(world: World, visible: VisibleNodes, which: keyof Watch): Node[] {
  return [...visible].flatMap(([pool, watch]) => {
    const slots = new Set(watch[which]);
    return slots.size === 0 ? [] : [...(world.pools.get(pool)?.nodes ?? [])].filter(({ slot }) => slots.has(slot));
  });
}

/** All of a small cluster; of a large one, the visible nodes and the selection. */
export function frameScope(world: World, visible: VisibleNodes, subject: Subject | null): Scope {
  const isSmall = world.nodes.size <= MOST_NODES && world.pods.size - world.pendingPods.size <= MOST_PODS;
  const nodes = isSmall ? [...world.nodes.values()] : visibleNodes(world, visible, 'slots');
  const closest = countPods(nodes) <= MOST_PODS ? nodes : visibleNodes(world, visible, 'onScreen');
  const withPods = new Set(countPods(closest) <= MOST_PODS ? closest : []);
  const pod = subject?.kind === 'pod' ? world.pods.get(subject.name) : undefined;
  const selected = subject?.kind === 'node' ? world.nodes.get(subject.name) : pod?.node;
  return {
    nodes: new Set(selected ? [...nodes, selected] : nodes),
    hasPodsShown: (node) => withPods.has(node) || node === selected,
    pendingPods: new Set([...firstOf(world.pendingPods, MOST_PENDING_PODS), ...(pod && !pod.node ? [pod] : [])]),
  };
}

/** Every node, and the pods of as many as a list can hold. */
export function tableScope(world: World): Scope {
  const nodes = [...world.nodes.values()];
  let pods = 0;
  const listed = new Set(nodes.filter((node) => (pods += node.pods.length) <= MOST_LISTED_PODS));
  return {
    nodes,
    hasPodsShown: (node) => listed.has(node),
    pendingPods: firstOf(world.pendingPods, MOST_LISTED_PODS),
  };
}
