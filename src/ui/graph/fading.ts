import { useEffect, useState } from 'react';
import { usePlayground } from '../state/store';
import { isAbrupt } from '../state/view-selectors';

/** As long as the `leave` animation of graph.css. */
const LEAVE_MS = 300;

const isAnimated = (): boolean => !isAbrupt(usePlayground.getState());

/** Whether this element fades in. */
export const useIsEntering = (): boolean => useState(isAnimated)[0];

/** The items just removed from the list, in their last state, so that they can fade out. */
export function useLeavers<Item extends { name: string; status: string }>(items: Item[]): Item[] {
  const roll = items.map(({ name, status }) => `${name} ${status}`).join();
  const [last, setLast] = useState({ roll, items });
  const [leavers, setLeavers] = useState<Item[]>([]);
  useEffect(() => {
    const timer = leavers.length > 0 ? setTimeout(() => setLeavers([]), LEAVE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [leavers]);
  if (roll === last.roll) return leavers;
  const present = new Set(items.map(({ name }) => name));
  const left = isAnimated() ? last.items.filter(({ name }) => !present.has(name)) : [];
  setLast({ roll, items });
  setLeavers(left);
  return left;
}
