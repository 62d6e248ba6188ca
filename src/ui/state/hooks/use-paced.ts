import { useCallback, useRef, useSyncExternalStore } from 'react';
import { usePlayground, type PlaygroundState } from '../store';
import { awaitTurn, giveUpTurn, isTimeRunning, slowdownOf } from './turns';

/** For a few figures in a card. */
const FIGURES_PACE_MS = 40;

/** Like `usePlayground`, but while time runs it redraws at most once in `intervalMs`. For what is costly to draw. */
export function usePaced<Selected>(
  selector: (state: PlaygroundState) => Selected,
  intervalMs = FIGURES_PACE_MS,
): Selected {
  // Kept until the next turn, or a redraw for any other reason would bring in a whole new frame.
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
        // A pause shows at once. The frame that answers it brings the rest up to date.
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
