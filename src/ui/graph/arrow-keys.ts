import type { KeyboardEvent } from 'react';

const CARDS = '[data-workload], [data-pending] > button, [data-pool], [data-node]';

/** Left and right visit everything in reading order; up and down skip the pods. Tab visits only the large cards. */
export function moveFocusByArrow(event: KeyboardEvent<HTMLElement>): void {
  const { key, target, currentTarget } = event;
  if (!key.startsWith('Arrow') || event.defaultPrevented || !(target instanceof HTMLElement)) return;
  const stops = [...currentTarget.querySelectorAll<HTMLElement>(`${CARDS}, [data-pod]`)];
  const position = stops.indexOf(target);
  if (position < 0) return;
  event.preventDefault();
  const forwards = key === 'ArrowRight' || key === 'ArrowDown';
  const ahead = forwards ? stops.slice(position + 1) : stops.slice(0, position).toReversed();
  const sideways = key === 'ArrowRight' || key === 'ArrowLeft';
  ahead.find((stop) => sideways || stop.matches(CARDS))?.focus({ preventScroll: true });
}
