import { useEffect, useRef } from 'react';

/** As long as the `leave` animation of graph.css. */
const LEAVE_MS = 300;

/** The items that were in the list a moment ago, so that they can fade out. They are dropped at a later render. */
export function useLeavers<Item extends { name: string }>(items: readonly Item[]): Item[] {
  const seen = useRef(new Map<string, { item: Item; leftAt?: number }>());
  const present = new Set(items.map(({ name }) => name));
  const now = performance.now();
  const leavers = [...seen.current.values()]
    .filter(({ item }) => !present.has(item.name))
    .map(({ item, leftAt = now }) => ({ item, leftAt }))
    .filter(({ leftAt }) => now - leftAt < LEAVE_MS);
  useEffect(() => {
    seen.current = new Map([...items.map((item) => ({ item })), ...leavers].map((entry) => [entry.item.name, entry]));
  });
  return leavers.map(({ item }) => item);
}
