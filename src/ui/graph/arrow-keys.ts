import type { KeyboardEvent } from 'react';

const DIRECTIONS: Partial<Record<string, [x: number, y: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A stop that is off to the side counts as this many times further away. */
const SIDEWAYS_COST = 3;

/** The nearest stop above or below. A target stands for its top edge, since it may hold others. */
function nearestVertically(from: HTMLElement, stops: HTMLElement[], direction: number): HTMLElement | undefined {
  const origin = from.getBoundingClientRect();
  let best: { stop: HTMLElement; cost: number } | undefined;
  for (const stop of stops) {
    const { top, left, right } = stop.getBoundingClientRect();
    const ahead = direction * (top - origin.top);
    if (ahead < 12) continue;
    const aside = Math.max(0, left - origin.right, origin.left - right);
    const cost = ahead + SIDEWAYS_COST * aside + Math.abs(left - origin.left) / 100;
    if (!best || cost < best.cost) best = { stop, cost };
  }
  return best?.stop;
}

/** Left and right visit every target in reading order. Up and down go to the nearest one, and skip the pods. */
export function moveFocusByArrow(event: KeyboardEvent<HTMLElement>): void {
  const { key, target, currentTarget } = event;
  const [x, y] = DIRECTIONS[key] ?? [0, 0];
  if (x === y || event.defaultPrevented || !(target instanceof HTMLElement) || target.matches('input')) return;
  event.preventDefault();
  const stops = [...currentTarget.querySelectorAll<HTMLElement>('[data-target], :focus')];
  const next =
    y === 0
      ? stops[stops.indexOf(target) + x]
      : nearestVertically(
          target,
          stops.filter((stop) => stop.dataset.target !== 'pod'),
          y,
        );
  next?.focus({ preventScroll: true });
}
