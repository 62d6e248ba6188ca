import { Graph, graphlib, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import { memoize, sortBy, uniq } from 'es-toolkit';
import type { CallGraph, Chain, Rank, Slot } from './ranks';

// Dagre gives each card its column and its order there. The sizes come later, so a card that opens keeps its place.

type Ranked = Graph<GraphLabel, NodeLabel & { slot: Slot }, EdgeLabel>;

/** Keeps Users in the column beside their app. */
const USERS_WEIGHT = 1000;

function toGraph({ apps, backends, calls }: CallGraph): Ranked {
  const graph: Ranked = new Graph();
  const add = (kind: 'card' | 'users', name: string): void =>
    void graph.setNode(`${kind} ${name}`, { width: 1, height: 1, slot: { kind, name } });
  for (const { name, hasUsers } of apps) {
    add('card', name);
    if (!hasUsers) continue;
    add('users', name);
    graph.setEdge(`users ${name}`, `card ${name}`, { weight: USERS_WEIGHT });
  }
  for (const name of backends) add('card', name);
  for (const { from, to } of calls) graph.setEdge(`card ${from}`, `card ${to}`, {});
  return graph;
}

function toChain(graph: Ranked): Chain {
  layout(graph.setGraph({ rankdir: 'LR' }));
  const cards = graph.nodes().map((id) => graph.node(id));
  const lanes = graph.edges().flatMap((edge) => {
    const [from, to] = [edge.v, edge.w].map((id) => id.slice(id.indexOf(' ') + 1)) as [string, string];
    return (graph.edge(edge).points ?? []).map(({ x, y }) => ({ x, y, slot: { kind: 'lane', from, to } as const }));
  });
  // Dagre ends with equals in reverse, so its picture is mirrored.
  const placed = sortBy([...cards, ...lanes], ['y']).toReversed();
  // Of a call's bends, those in a column of cards are its lanes.
  const columns = uniq(sortBy(cards, ['x']).map(({ x }) => x));
  return columns.map((column) => placed.filter(({ x }) => x === column).map(({ slot }) => slot));
}

function rank(calls: CallGraph): Chain[] {
  const graph = toGraph(calls);
  return graphlib.alg.components(graph).map((ids) => toChain(graph.filterNodes((id) => ids.includes(id))));
}

/** A layout tries many sizes for one graph. */
export const rankCalls: Rank = memoize(rank, {
  getCacheKey: ({ apps, backends, calls }: CallGraph) => JSON.stringify([apps, backends, calls]),
});
