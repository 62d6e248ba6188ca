import { useCallback, useRef, useSyncExternalStore } from 'react';
import { usePlayground, type PlaygroundState } from '../store';
import { awaitTurn, giveUpTurn, takesTurns, waitOf } from './turns';

/** For a few figures in a card. */
const FIGURES_PACE_MS = 40;

/** Like `usePlayground`, but while playing it re-renders at most once per `intervalMs`. For expensive components. */
export function usePaced<Selected>(
  selector: (state: PlaygroundState) => Selected,
  intervalMs = FIGURES_PACE_MS,
): Selected {
  // Cached until the next turn, so that an unrelated re-render does not pick up a new frame.
  const held = useRef(usePlayground.getState());
  const subscribe = useCallback(
    (notify: () => void) => {
      function flush(): void {
        giveUpTurn(flush);
        held.current = usePlayground.getState();
        notify();
      }
      function follow(state: PlaygroundState, before: PlaygroundState): void {
        // A pause is shown at once. The next frame updates the rest.
        if (before.playing && !state.playing && state.view === before.view) return;
        if (takesTurns()) awaitTurn(flush, waitOf(intervalMs));
        else flush();
      }
      const unsubscribe = usePlayground.subscribe(follow);
      if (held.current !== usePlayground.getState()) follow(usePlayground.getState(), held.current);
      return () => {
        unsubscribe();
        giveUpTurn(flush);
      };
    },
    [intervalMs],
  );
  return useSyncExternalStore(subscribe, () => selector(held.current));
}
