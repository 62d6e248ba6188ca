import { useMemo, useSyncExternalStore } from 'react';
import type { PlaygroundState } from '../store';
import { sharedPace, type Pace } from './pace';

/** For a few figures in a card. */
const FIGURES_PACE_MS = 40;

/**
 * Like `usePlayground`, but while playing it re-renders at most once per `pace` milliseconds, or together with the
 * others that share a `Pace`. For expensive components.
 */
export function usePaced<Selected>(
  selector: (state: PlaygroundState) => Selected,
  pace: number | Pace = FIGURES_PACE_MS,
): Selected {
  const { subscribe, getState } = useMemo(() => (typeof pace === 'number' ? sharedPace(pace) : pace), [pace]);
  return useSyncExternalStore(subscribe, () => selector(getState()));
}
