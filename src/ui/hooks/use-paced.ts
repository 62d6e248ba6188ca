import { useCallback, useSyncExternalStore } from 'react';
import { usePlayground, type PlaygroundState } from '../store/store';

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
      const unsubscribe = usePlayground.subscribe(({ playing, seekingTo }) => {
        if (intervalMs > 0 && (playing || seekingTo !== null)) timer ??= setTimeout(flush, intervalMs);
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
