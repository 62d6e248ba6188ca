import { flushSync } from 'react-dom';
import { usePlayground } from '../store/store';

// While time runs, the costly parts of the page take turns to redraw, so that no one picture has them all.

/** Of script. Style, layout and paint add about twice as much again. */
const BUDGET_MS = 2;

const waiting = new Set<() => void>();
let requested = false;
let viewAtLastPicture: unknown;
let skippedLast = false;

function takeTurns(): void {
  const { view } = usePlayground.getState();
  // A picture with a new frame in it has enough to do, unless every picture has one.
  skippedLast = view !== viewAtLastPicture && !skippedLast;
  viewAtLastPicture = view;
  const endMs = performance.now() + BUDGET_MS;
  for (const redraw of skippedLast ? [] : waiting) {
    waiting.delete(redraw);
    flushSync(redraw);
    if (performance.now() >= endMs) break;
  }
  requested = waiting.size > 0;
  if (requested) requestAnimationFrame(takeTurns);
}

/** One that is waiting already keeps its place. */
export function awaitTurn(redraw: () => void): void {
  waiting.add(redraw);
  if (!requested) requestAnimationFrame(takeTurns);
  requested = true;
}

export const giveUpTurn = (redraw: () => void): void => void waiting.delete(redraw);

export function isTimeRunning(): boolean {
  const { playing, seekingTo } = usePlayground.getState();
  return playing || seekingTo !== null;
}
