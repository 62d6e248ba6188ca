import { flushSync } from 'react-dom';
import { usePlayground, type PlaygroundState } from '../store';
import { isFastForwarding } from '../view-selectors';

// While playing, expensive components re-render in turn, so that no animation frame renders them all.

/** Script time. Style, layout and paint add about four times as much again. */
const BUDGET_MS = 1.25;

/**
 * A component that has waited this long re-renders regardless of the budget, so that it is not stale on slow machines.
 */
const LONGEST_WAIT_MS = 600;

/** At high speed every render has new content, which is costly and too fast to read. */
const FAST_FORWARD_SLOWDOWN = 3;

export const slowdownOf = (state: PlaygroundState): number => (isFastForwarding(state) ? FAST_FORWARD_SLOWDOWN : 1);

/** Each callback with the time at which it was queued, oldest first. */
const waiting = new Map<() => void, number>();
const lastCostsMs = new WeakMap<() => void, number>();
let requested = false;
let viewAtLastAnimationFrame: unknown;
let skippedLast = false;

function takeTurns(): void {
  const state = usePlayground.getState();
  // Skip this animation frame if new data just arrived, but never twice in a row.
  skippedLast = state.view !== viewAtLastAnimationFrame && !skippedLast;
  viewAtLastAnimationFrame = state.view;
  const beganMs = performance.now();
  let spentMs: number | null = null;
  for (const [redraw, sinceMs] of waiting) {
    const fits = spentMs === null || spentMs + (lastCostsMs.get(redraw) ?? 0) < BUDGET_MS;
    if ((skippedLast || !fits) && beganMs - sinceMs < LONGEST_WAIT_MS * slowdownOf(state)) break;
    waiting.delete(redraw);
    flushSync(redraw);
    const elapsedMs = performance.now() - beganMs;
    lastCostsMs.set(redraw, elapsedMs - (spentMs ?? 0));
    spentMs = elapsedMs;
  }
  requested = waiting.size > 0;
  if (requested) requestAnimationFrame(takeTurns);
}

/** A callback that is already queued keeps its place. */
export function awaitTurn(redraw: () => void): void {
  if (!waiting.has(redraw)) waiting.set(redraw, performance.now());
  if (!requested) requestAnimationFrame(takeTurns);
  requested = true;
}

export const giveUpTurn = (redraw: () => void): void => void waiting.delete(redraw);

export function isTimeRunning(): boolean {
  const { playing, seekingTo } = usePlayground.getState();
  return playing || seekingTo !== null;
}
