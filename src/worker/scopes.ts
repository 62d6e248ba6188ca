import type { Node, World } from '../engine/cluster/world';
import type { Subject } from '../engine/history/decision';
import type { Scope } from '../engine/views/cluster-view';

// Limits per frame. More would take the page too long to receive and draw.
const MOST_NODES = 120;
const MOST_PODS = 1200;
const MOST_PENDING_PODS = 100;
/** A list is received once, so it may be longer. */
export const MOST_LISTED_PODS = 5000;

/** The nodes of one pool and zone that are on screen and drawn one by one. */
export interface Watch {
  pool: string;
  zone: string;
  slots: ReadonlySet<number>;
}

export function firstOf<Item>(items: Iterable<Item>, count: number): Item[] {
  const first: Item[] = [];
  for (const item of items) if (first.push(item) === count) break;
  return first;
}

const countPods = (nodes: Node[]): number => nodes.reduce((sum, { pods }) => sum + pods.length, 0);

const watchedNodes = (world: World, { pool, zone, slots }: Watch): Node[] =>
  slots.size === 0
    ? []
    : [...(world.pools.get(pool)?.nodes ?? [])].filter((node) => node.zone === zone && slots.has(node.slot));

/** All of a small cluster; of a large one, the watched nodes and the selection. */
export function frameScope(world: World, watches: Iterable<Watch>, subject: Subject | null): Scope {
  const watched = [...watches].flatMap((watch) => watchedNodes(world, watch));
  const nodes = world.nodes.size <= MOST_NODES ? [...world.nodes.values()] : watched;
  const withPods = new Set([nodes, watched].find((some) => countPods(some) <= MOST_PODS));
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
