import type { Controller, Decision } from '../../../engine/history/decision';
import { shareOf, type Range } from '../axes';

/** Items too close together to distinguish, drawn as one marker. */
export interface Cluster<T> {
  /** The earliest item, which sets the marker's position. */
  first: T;
  items: T[];
}

/** Merges the items of a range, given in time order, into at most `places` markers. */
export function clusterByTime<T>(
  items: readonly T[],
  timeOf: (item: T) => number,
  [from, to]: Range,
  places: number,
): Cluster<T>[] {
  const reach = (to - from) / places;
  const clusters: Cluster<T>[] = [];
  for (const item of items) {
    const time = timeOf(item);
    if (time < from || time > to) continue;
    const last = clusters.at(-1);
    if (last && time - timeOf(last.first) < reach) last.items.push(item);
    else clusters.push({ first: item, items: [item] });
  }
  return clusters;
}

export const MARKER_PACE_MS = 330;

export const AUTOSCALERS: readonly Controller[] = ['HPA', 'VPA', 'MPA', 'CA', 'NAP'];

export const isAutoscalerAction = ({ acted, controller }: Decision): boolean =>
  acted && AUTOSCALERS.includes(controller);

export const controllerColor = (controller: Controller): string =>
  `var(--color-${AUTOSCALERS.includes(controller) ? controller.toLowerCase() : 'muted'})`;

/** Where a moment lies in a range, as a CSS length. */
export const offsetIn = (range: Range, time: number): string =>
  `${(100 * Math.min(1, Math.max(0, shareOf(range, time)))).toFixed(2)}%`;

/** The time under the pointer, on an element whose width spans the range. */
export function momentAt(element: Element, clientX: number, [from, to]: Range): number {
  const { left, width } = element.getBoundingClientRect();
  return Math.round(from + (to - from) * Math.min(1, Math.max(0, (clientX - left) / width)));
}
