import { create } from 'zustand';
import type { Choice, Knob } from '../../../analysis/tune/knobs';
import { search, type Plan, type Tuning, type TuningProgress } from '../../../analysis/tune/search';
import type { OpenedCandidate } from '../../../analysis/tune/trials';
import { originOf } from '../../../kubectl/export-origin';
import type { Scenario } from '../../../scenario/scenario';
import { usePlayground } from '../../state/store';
import { createWorkerPool, messageOf, type WorkerPool } from '../worker-pool';

/** Each worker holds a whole cluster in memory, and more workers add little speed. */
const MAX_WORKERS = 8;

export interface TuningResult {
  plan: Plan;
  tuning: Tuning;
  /** The scenario that was on screen, used to detect later changes. */
  source: Scenario;
  /** The imported cluster. A candidate also includes the settings that the user changed before the search. */
  origin: Scenario;
}

/** What the user changed about a knob; the rest is as suggested. */
export type KnobDraft = Partial<{ varies: boolean; text: string }>;

interface TuneState {
  app: string | null;
  drafts: Partial<Record<Knob, KnobDraft>>;
  progress: TuningProgress | null;
  failure: string | null;
  result: TuningResult | null;
  /** The id of the point that is shown in full. */
  selected: number;
}

/** Outlives the dialog, so that a search continues and its points can be opened one after another. */
export const useTune = create<TuneState>(() => ({
  app: null,
  drafts: {},
  progress: null,
  failure: null,
  result: null,
  selected: 0,
}));

let running: WorkerPool | null = null;

export function cancelTuning(): void {
  running?.close();
  running = null;
  useTune.setState({ progress: null });
}

export async function startTuning(plan: Plan): Promise<void> {
  cancelTuning();
  const pool = (running = createWorkerPool(Math.min(MAX_WORKERS, navigator.hardwareConcurrency || 2)));
  const source = usePlayground.getState().scenario;
  const origin = originOf(usePlayground.getState(), plan.study.scenario.manifests);
  useTune.setState({ progress: { stage: 'grid', done: 0, total: 0 }, failure: null });
  try {
    const tuning = await search(
      plan,
      (trial) => pool.run((worker) => worker.runTrial(plan.study, trial, plan.goal.latencyP95Ms)),
      (progress) => running === pool && useTune.setState({ progress }),
    );
    useTune.setState({ result: { plan, tuning, source, origin }, selected: tuning.best });
  } catch (error) {
    useTune.setState({ failure: messageOf(error) });
  }
  cancelTuning();
}

export async function withCandidate(
  { study }: Plan,
  choice: Choice,
  onReady: (candidate: OpenedCandidate) => void,
): Promise<void> {
  const pool = createWorkerPool(1);
  try {
    const candidate = await pool.run((worker) => worker.openCandidate(study, choice));
    if (candidate) onReady(candidate);
  } catch (error) {
    useTune.setState({ failure: messageOf(error) });
  }
  pool.close();
}

export function editKnob(knob: Knob, edit: KnobDraft): void {
  useTune.setState(({ drafts }) => ({ drafts: { ...drafts, [knob]: { ...drafts[knob], ...edit } } }));
}

export const selectPoint = (selected: number): void => useTune.setState({ selected });

// Reset for another scenario. An opened candidate keeps its scenario's name, so the results stay.
usePlayground.subscribe(({ opened, scenario }, before) => {
  if (opened === before.opened || scenario.name === before.scenario.name) return;
  cancelTuning();
  useTune.setState(useTune.getInitialState());
});
