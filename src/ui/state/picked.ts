import { create } from 'zustand';
import type { Decision } from '../../engine/history/decision';
import { pause, seek, select, showSideTab } from './commands';
import { usePlayground } from './store';

/** The past decision being explained. Without one, the selection is explained as it stands now. */
export const usePicked = create<{ decision: Decision | null }>(() => ({ decision: null }));

export function unpick(): void {
  usePicked.setState({ decision: null });
}

// Clear the picked decision when the selection or the run changes.
usePlayground.subscribe((state, before) => {
  if (state.selection !== before.selection || state.scenario !== before.scenario) unpick();
});

export function explainDecision(decision: Decision): void {
  select({ ...decision.subject });
  usePicked.setState({ decision });
  showSideTab('inspect');
}

export function goToDecision(decision: Decision): void {
  pause();
  seek(decision.time);
  explainDecision(decision);
}
