import { flushSync } from 'react-dom';
import { usePlayground } from '../store/store';

// While time runs, the costly parts of the page take turns to redraw, so that no one picture has them all.

/** Of script. Style, layout and paint add about twice as much again. */
const BUDGET_MS = 2;

/** On a slow machine, a part that has waited this long is drawn whatever it costs, so that none shows an old moment. */
const LONGEST_WAIT_MS = 600;

/** Each with when it began to wait, oldest first. */
const waiting = new Map<() => void, number>();
let requested = false;
let viewAtLastPicture: unknown;
let skippedLast = false;

function takeTurns(): void {
  const { view } = usePlayground.getState();
  // A picture with a new frame in it has enough to do, unless every picture has one.
  skippedLast = view !== viewAtLastPicture && !skippedLast;
  viewAtLastPicture = view;
  const beganMs = performance.now();
  for (const [redraw, sinceMs] of waiting) {
    const hasTime = !skippedLast && performance.now() < beganMs + BUDGET_MS;
    if (!hasTime && beganMs - sinceMs < LONGEST_WAIT_MS) break;
    waiting.delete(redraw);
    flushSync(redraw);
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
