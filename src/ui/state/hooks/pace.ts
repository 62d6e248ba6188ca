import { usePlayground, type PlaygroundState } from '../store';
import { awaitTurn, giveUpTurn, takeNextTurn, takesTurns, waitOf } from './turns';

/** The store as of its last turn. All who subscribe see the same frame, and redraw in the same turn. */
export interface Pace {
  subscribe: (notify: () => void) => () => void;
  getState: () => PlaygroundState;
}

const STORE: Pace = {
  getState: () => usePlayground.getState(),
  subscribe: (notify) =>
    usePlayground.subscribe((state, before) => {
      // A pause is shown at once. The next frame updates the rest.
      if (!before.playing || state.playing || state.view !== before.view) notify();
    }),
};

function createPace(queue: (flush: () => void) => void, source = STORE): Pace {
  const listeners = new Set<() => void>();
  // Cached until the next turn, so that an unrelated re-render does not pick up a new frame.
  let held: PlaygroundState | null = null;
  let unsubscribe: (() => void) | undefined;
  function flush(): void {
    giveUpTurn(flush);
    held = source.getState();
    for (const notify of listeners) notify();
  }
  function follow(): void {
    if (takesTurns()) queue(flush);
    else flush();
  }
  return {
    getState: () => held ?? source.getState(),
    subscribe(notify) {
      if (listeners.size === 0) {
        held = source.getState();
        unsubscribe = source.subscribe(follow);
      }
      listeners.add(notify);
      return () => {
        listeners.delete(notify);
        if (listeners.size > 0) return;
        unsubscribe?.();
        giveUpTurn(flush);
        held = null;
      };
    },
  };
}

export const sharedPace = (intervalMs: number): Pace => createPace((flush) => awaitTurn(flush, waitOf(intervalMs)));

// These must keep up with the clock, so they go first after each frame.

/** For the ends of the curves, and the readouts. */
export const CHARTS_PACE = createPace(takeNextTurn);
export const COUNTDOWN_PACE = createPace(takeNextTurn);

/** Shows each of the leader's frames in the turn after it, where one turn for both would not fit an animation frame. */
export const paceAfter = (leader: Pace): Pace => createPace(takeNextTurn, leader);
