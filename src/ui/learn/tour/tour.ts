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

/** True only once per browser. Always false if storage is unavailable, or every visit would count as the first. */
function claimFirstVisit(): boolean {
  return readText(SHARED_AREA, SEEN_KEY) === null && writeText(SHARED_AREA, SEEN_KEY, 'seen') === null;
}

/** Call before a scenario is opened. No tour is offered to users who open a link or have saved work. */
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
