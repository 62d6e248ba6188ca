import { create } from 'zustand';
import { listSaved, readSession } from '../../files/session/records';
import { isStaged, usePresenting } from '../../state/modes';
import { readText, SHARED_AREA, TAB_AREA, writeText } from '../../state/storage';
import { usePlayground } from '../../state/store';

/** Each step is about the panel of that name. */
export const TOUR_STEPS = ['graph', 'controls', 'side', 'charts'] as const;

const SEEN_KEY = 'scalescope.tour';

export const useTour = create<{ position: number | null }>(() => ({ position: null }));

export const startTour = (): void => useTour.setState({ position: 0 });
export const endTour = (): void => useTour.setState({ position: null });

/** True only once in a browser. Where that cannot be remembered it is never true, or every visit would be the first. */
function claimFirstVisit(): boolean {
  return readText(SHARED_AREA, SEEN_KEY) === null && writeText(SHARED_AREA, SEEN_KEY, 'seen') === null;
}

/** Call it before a scenario is opened. Someone who follows a link or comes back to their work is left alone. */
export function offerTour(): void {
  const hasPurpose =
    location.hash !== '' ||
    isStaged(usePresenting.getState()) ||
    readSession(TAB_AREA).ok ||
    listSaved(SHARED_AREA).length > 0;
  if (!hasPurpose && claimFirstVisit()) startTour();
  usePresenting.subscribe(({ presenting }) => presenting && endTour());
  usePlayground.subscribe(({ opened }, before) => before.opened > 0 && opened !== before.opened && endTour());
}
