import { targetOf, type Target } from '../state/targets';
import { CLUSTER, type Carried } from './gesture-store';
import type { Context, Entry } from './table/entry';
import { dropEntry } from './table/table';

/** A target that takes what is carried, and what it would do there. */
export interface Aim {
  element: Element;
  target: Target;
  entry: Entry;
}

const MARKED = '[data-gestures] [data-target]';

function aimFor(element: Element, target: Target | null, carried: Carried, context: Context): Aim | null {
  const entry = target && dropEntry(carried, target, context);
  return target && entry ? { element, target, entry } : null;
}

/** The innermost target around this element that takes it. The graph's background stands for the cluster. */
export function aimAt(start: Element | null, carried: Carried, context: Context): Aim | null {
  const graph = start?.closest('[data-gestures]');
  if (!graph || start?.closest('[data-chips]')) return null;
  for (let element = start?.closest(MARKED); element; element = element.parentElement?.closest(MARKED)) {
    const aim = aimFor(element, targetOf(element), carried, context);
    if (aim) return aim;
  }
  return aimFor(graph, CLUSTER, carried, context);
}

/** Every drawn target that takes it, in the document's order. Pods are left out, as there are too many to go through. */
export const everyAim = (carried: Carried, context: Context): Aim[] =>
  [...document.querySelectorAll(`${MARKED}:not([data-target=pod])`)].flatMap(
    (element) => aimFor(element, targetOf(element), carried, context) ?? [],
  );
