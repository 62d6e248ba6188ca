import { useCallback, useRef, useSyncExternalStore } from 'react';
import { usePlayground, type PlaygroundState } from '../store';
import { awaitTurn, giveUpTurn, isTimeRunning, slowdownOf } from './turns';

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
      let timer: ReturnType<typeof setTimeout> | undefined;
      function flush(): void {
        clearTimeout(timer);
        timer = undefined;
        held.current = usePlayground.getState();
        notify();
      }
      function follow(state: PlaygroundState, before: PlaygroundState): void {
        // A pause is shown at once. The next frame updates the rest.
        if (before.playing && !state.playing && state.view === before.view) return;
        if (isTimeRunning()) timer ??= setTimeout(awaitTurn, intervalMs * slowdownOf(state), flush);
        else flush();
      }
      const unsubscribe = usePlayground.subscribe(follow);
      if (held.current !== usePlayground.getState()) follow(usePlayground.getState(), held.current);
      return () => {
        unsubscribe();
        giveUpTurn(flush);
        clearTimeout(timer);
      };
    },
    [intervalMs],
  );
  return useSyncExternalStore(subscribe, () => selector(held.current));
}
