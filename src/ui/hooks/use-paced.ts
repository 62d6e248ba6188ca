import { useCallback, useSyncExternalStore } from 'react';
import { usePlayground, type PlaygroundState } from '../store/store';
import { isHurrying } from '../store/view-selectors';
import { awaitTurn, giveUpTurn, isTimeRunning } from './turns';

/** For a few figures in a card. */
const FIGURES_PACE_MS = 40;
/** At high speed each redraw is of wholly new things, which costs the most and can be read the least. */
const HURRIED_SLOWDOWN = 3;

/** Like `usePlayground`, but while time runs it redraws at most once in `intervalMs`. For what is costly to draw. */
export function usePaced<Selected>(
  selector: (state: PlaygroundState) => Selected,
  intervalMs = FIGURES_PACE_MS,
): Selected {
  const subscribe = useCallback(
    (notify: () => void) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      function flush(): void {
        clearTimeout(timer);
        timer = undefined;
        notify();
      }
      const unsubscribe = usePlayground.subscribe((state, before) => {
        // A pause shows at once. The frame that answers it brings the rest up to date.
        if (before.playing && !state.playing && state.view === before.view) return;
        if (isTimeRunning())
          timer ??= setTimeout(awaitTurn, intervalMs * (isHurrying(state) ? HURRIED_SLOWDOWN : 1), flush);
        else flush();
      });
      return () => {
        unsubscribe();
        giveUpTurn(flush);
        clearTimeout(timer);
      };
    },
    [intervalMs],
  );
  return useSyncExternalStore(subscribe, () => selector(usePlayground.getState()));
}
