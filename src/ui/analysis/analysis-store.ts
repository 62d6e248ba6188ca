import { create } from 'zustand';
import type { ComparisonOptions } from '../../analysis/compare';
import { DEFAULT_GOAL, type Goal } from '../../analysis/goal';
import { naturalLength } from '../../analysis/run-length';
import type { Scenario } from '../../scenario/scenario';
import { readBaseline, writeBaseline } from '../files/session/records';
import { closeDialog } from '../kit/overlays/dialogs';
import { play } from '../state/commands';
import { TAB_AREA } from '../state/storage';
import { usePlayground } from '../state/store';
import { decodeComparison, encodeComparison, type PinnedComparison } from './compare/comparison-link';

export const TABS = ['report', 'compare', 'tune'] as const;

interface AnalysisState extends Pick<ComparisonOptions, 'traffic' | 'fromStart'> {
  tab: (typeof TABS)[number];
  wasPlaying: boolean;
  goal: Goal;
  /** Null to follow the scenario. */
  seconds: number | null;
  baseline: Scenario | null;
  /** As it was when the baseline was pinned. Against a later import, its export would delete the imported pools. */
  baselineOrigin: Scenario | undefined;
  /** The name under which the baseline before this one was saved, if the user did not ask to replace it. */
  displacedName: string | null;
  /** Whether a reload would find the baseline. */
  isStored: boolean;
}

export const useAnalysis = create<AnalysisState>(() => ({
  tab: 'compare',
  wasPlaying: false,
  goal: DEFAULT_GOAL,
  seconds: null,
  baseline: null,
  baselineOrigin: undefined,
  displacedName: null,
  traffic: 'auto',
  fromStart: false,
  isStored: true,
}));

export function adoptComparison(pinned: PinnedComparison): void {
  const { baseline, baselineOrigin, latencyGoalMs, seconds, traffic, fromStart } = pinned;
  const goal = { ...useAnalysis.getState().goal, latencyP95Ms: latencyGoalMs };
  useAnalysis.setState({
    tab: 'compare',
    baseline,
    baselineOrigin,
    displacedName: null,
    goal,
    seconds,
    traffic,
    fromStart,
  });
}

export function pinnedComparisonOf({
  baseline,
  baselineOrigin,
  goal,
  seconds,
  traffic,
  fromStart,
}: AnalysisState): PinnedComparison | null {
  return baseline && { baseline, baselineOrigin, latencyGoalMs: goal.latencyP95Ms, seconds, traffic, fromStart };
}

export function pinBaseline(baseline: Scenario | null, baselineOrigin?: Scenario): void {
  useAnalysis.setState({ baseline, baselineOrigin, traffic: 'auto', displacedName: null });
}

export function setGoal(parts: Partial<Goal>): void {
  useAnalysis.setState(({ goal }) => ({ goal: { ...goal, ...parts } }));
}

export function useRunSeconds(...scenarios: Scenario[]): number {
  return useAnalysis(({ seconds }) => seconds) ?? Math.max(...scenarios.map(naturalLength));
}

export function closeAnalysis(): void {
  closeDialog();
  if (useAnalysis.getState().wasPlaying) play();
}

const stored = readBaseline(TAB_AREA);
const restored = stored.ok ? decodeComparison(stored.record.link) : null;
if (restored?.ok) adoptComparison(restored);

useAnalysis.subscribe((state) => {
  const pinned = pinnedComparisonOf(state);
  const isStored = writeBaseline(TAB_AREA, pinned && encodeComparison(pinned)) === null;
  if (isStored !== state.isStored) useAnalysis.setState({ isStored });
});

// A typed run length does not carry over to another scenario.
usePlayground.subscribe(({ opened, scenario }, before) => {
  if (opened !== before.opened && scenario.name !== before.scenario.name) useAnalysis.setState({ seconds: null });
});
