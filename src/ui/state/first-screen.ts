import { create } from 'zustand';
import { usePlayground } from './store';

/** In case the run is paused before its clock has moved. */
const LONGEST_WAIT_MS = 2000;

/** True once the first scenario is on the screen, and moving unless it is paused. What can wait is fetched only then. */
export const useFirstScreenShown = create<boolean>(() => false);

export function afterFirstScreen(run: () => void): void {
  useFirstScreenShown.subscribe(run);
}

export function watchFirstScreen(): void {
  let plays = false;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const unsubscribe = usePlayground.subscribe(({ view, time, playing }) => {
    plays ||= playing;
    if (!view) return;
    if (time > 0 || !plays) finish();
    else timer ??= setTimeout(finish, LONGEST_WAIT_MS);
  });
  function finish(): void {
    unsubscribe();
    clearTimeout(timer);
    // A task that is queued in an animation frame runs after that frame is painted.
    requestAnimationFrame(() => setTimeout(() => useFirstScreenShown.setState(true)));
  }
}
