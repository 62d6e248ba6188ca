import { flushSync } from 'react-dom';
import { usePlayground, type PlaygroundState } from '../store';
import { isFastForwarding } from '../view-selectors';

// While time runs, the costly parts of the page take turns to redraw, so that no one picture has them all.

/** Of script. Style, layout and paint add about twice as much again. */
const BUDGET_MS = 2;

/** On a slow machine, a part that has waited this long is drawn whatever it costs, so that none shows an old moment. */
const LONGEST_WAIT_MS = 600;

/** At high speed each redraw is of wholly new things, which costs the most and can be read the least. */
const FAST_FORWARD_SLOWDOWN = 3;

export const slowdownOf = (state: PlaygroundState): number => (isFastForwarding(state) ? FAST_FORWARD_SLOWDOWN : 1);

/** Each with when it began to wait, oldest first. */
const waiting = new Map<() => void, number>();
const lastCostsMs = new WeakMap<() => void, number>();
let requested = false;
let viewAtLastAnimationFrame: unknown;
let skippedLast = false;

function takeTurns(): void {
  const state = usePlayground.getState();
  // A picture with a new frame in it has enough to do, unless every picture has one.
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

/** One that is waiting already keeps its place. */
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
