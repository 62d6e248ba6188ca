import { flushSync } from 'react-dom';
import { usePlayground, type PlaygroundState } from '../store';
import { isFastForwarding } from '../view-selectors';

// While playing, expensive components re-render in turn, so that no animation frame renders them all.

/** Script time. Style, layout and paint add about four times as much again. */
const BUDGET_MS = 1.25;

/**
 * A component that has waited this long may exceed the budget, so that it is not stale on slow machines.
 */
const LONGEST_WAIT_MS = 600;
/** Many may be overdue at once, and would otherwise all re-render in one animation frame. */
const OVERDUE_BUDGET_MS = 2 * BUDGET_MS;

/** At high speed every render has new content, which is costly and too fast to read. */
const FAST_FORWARD_SLOWDOWN = 3;

const slowdownOf = (state: PlaygroundState): number => (isFastForwarding(state) ? FAST_FORWARD_SLOWDOWN : 1);

/** Each callback with the time from which it is due. */
const waiting = new Map<() => void, number>();
const lastCostsMs = new WeakMap<() => void, number>();
let wholeTurn: (() => void) | null = null;
let requested = false;
let hasMessage = false;
let skippedLast = false;
let isEnding = false;

/** The callback that has been due the longest. */
function firstDue(nowMs: number): (() => void) | undefined {
  let first: (() => void) | undefined;
  let earliestMs = nowMs;
  waiting.forEach((dueMs, redraw) => {
    if (dueMs >= earliestMs) return;
    first = redraw;
    earliestMs = dueMs;
  });
  return first;
}

function redrawDue(): void {
  const beganMs = performance.now();
  const slowdown = isEnding ? FAST_FORWARD_SLOWDOWN : slowdownOf(usePlayground.getState());
  const overdueMs = beganMs - LONGEST_WAIT_MS * slowdown;
  let spentMs: number | null = null;
  for (let redraw = firstDue(beganMs); redraw; redraw = firstDue(beganMs)) {
    const fits = spentMs === null || spentMs + (lastCostsMs.get(redraw) ?? 0) < BUDGET_MS;
    const isOverdue = (waiting.get(redraw) ?? 0) <= overdueMs;
    if (!fits && !(isOverdue && (spentMs ?? 0) < OVERDUE_BUDGET_MS)) break;
    waiting.delete(redraw);
    flushSync(redraw);
    const elapsedMs = performance.now() - beganMs;
    lastCostsMs.set(redraw, elapsedMs - (spentMs ?? 0));
    spentMs = elapsedMs;
  }
}

function takeTurns(): void {
  // An animation frame that has received a message does nothing else, but never twice in a row.
  skippedLast = hasMessage && !skippedLast;
  hasMessage = false;
  const whole = skippedLast ? null : wholeTurn;
  if (whole) wholeTurn = null;
  if (whole) whole();
  else if (!skippedLast) redrawDue();
  requested = false;
  if (waiting.size > 0 || wholeTurn) requestTurns();
  else isEnding = false;
}

function requestTurns(): void {
  if (!requested) requestAnimationFrame(takeTurns);
  requested = true;
}

/** A callback that is already queued keeps its place, unless it is now due sooner. */
export function awaitTurn(redraw: () => void, afterMs = 0): void {
  waiting.set(redraw, Math.min(waiting.get(redraw) ?? Infinity, performance.now() + afterMs));
  requestTurns();
}

/** Ahead of all that wait, such as for the second half of a redraw, which has waited once already. */
export function takeNextTurn(redraw: () => void): void {
  const nowMs = performance.now();
  awaitTurn(redraw, Math.min(nowMs, ...waiting.values()) - nowMs - 1);
}

export const giveUpTurn = (redraw: () => void): void => void waiting.delete(redraw);

export function skipTurn(): void {
  hasMessage = true;
}

/** Resolves in an animation frame in which nothing else is redrawn. */
export function takeWholeTurn(): Promise<void> {
  requestTurns();
  return new Promise((resolve) => (wholeTurn = resolve));
}

/** Even if time has stopped, the components take turns until they have all caught up. */
export function endInTurns(): void {
  isEnding = true;
  requestTurns();
}

export function isTimeRunning(): boolean {
  const { playing, seekingTo } = usePlayground.getState();
  return playing || seekingTo !== null;
}

export const takesTurns = (): boolean => isEnding || isTimeRunning();

/** How long a component with this pace waits for its turn. */
export const waitOf = (paceMs: number): number => (isTimeRunning() ? paceMs * slowdownOf(usePlayground.getState()) : 0);
