import { useCallback, useSyncExternalStore } from 'react';
import { usePlayground, type PlaygroundState } from '../store/store';
import { isHurrying } from '../store/view-selectors';

/** At high speed each redraw is of wholly new things, which costs the most and can be read the least. */
const HURRIED_SLOWDOWN = 3;

/** Like `usePlayground`, but while time runs it redraws at most once in `intervalMs`. For what is costly to draw. */
export function usePaced<Selected>(selector: (state: PlaygroundState) => Selected, intervalMs: number): Selected {
  const subscribe = useCallback(
    (notify: () => void) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      function flush(): void {
        clearTimeout(timer);
        timer = undefined;
        notify();
      }
      const unsubscribe = usePlayground.subscribe((state) => {
        if (isHurrying(state)) timer ??= setTimeout(flush, intervalMs * HURRIED_SLOWDOWN);
        else if (state.playing) timer ??= setTimeout(flush, intervalMs);
        else flush();
      });
      return () => {
        unsubscribe();
        clearTimeout(timer);
      };
    },
    [intervalMs],
  );
  return useSyncExternalStore(subscribe, () => selector(usePlayground.getState()));
}
