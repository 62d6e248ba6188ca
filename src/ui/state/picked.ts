import { create } from 'zustand';
import type { Controller, Decision } from '../../engine/history/decision';
import { select, showSideTab } from './commands';
import { usePlayground } from './store';
import type { Target } from './targets';

/** The past decision being explained. Without one, the selection is explained as it stands now. */
export const usePicked = create<{ decision: Decision | null }>(() => ({ decision: null }));

export function unpick(): void {
  usePicked.setState({ decision: null });
}

// Clear the picked decision when the selection or the run changes.
usePlayground.subscribe((state, before) => {
  if (state.selection !== before.selection || state.scenario !== before.scenario) unpick();
});

const POD_AUTOSCALERS: Partial<Record<Controller, Target['kind']>> = { HPA: 'hpa', VPA: 'vpa', MPA: 'mpa' };

/** Selects what it is about, or the pod autoscaler that made it. */
export function pickDecision(decision: Decision): void {
  const { kind, name } = decision.subject;
  select({ kind: (kind === 'workload' && POD_AUTOSCALERS[decision.controller]) || kind, name });
  usePicked.setState({ decision });
}

export function explainDecision(decision: Decision): void {
  pickDecision(decision);
  showSideTab('inspect');
}
