import { create } from 'zustand';
import type { Action } from '../../scenario/actions';
import type { ChallengeResult } from '../../scenario/lesson/results';
import { isLearners, scriptedPart, withSolution } from '../../scenario/lesson/script';
import type { Scenario } from '../../scenario/scenario';
import { loadBuiltIn } from '../gallery/built-ins';
import { noteProgress } from '../gallery/progress';
import { SHARED_AREA } from '../session/storage';
import { onceConfirmed, pause, revise, seek } from '../store/commands';
import { askEngine } from '../store/engine';
import { usePlayground } from '../store/store';

interface ChallengeState {
  /** The scenario as it was when the challenge was opened, and which opening that was. */
  start: { scenario: Scenario; opened: number } | null;
  /** The result is null while it is being worked out. It holds only for that very scenario. */
  judged: { scenario: Scenario; result: ChallengeResult | null } | null;
  hintsShown: number;
  solutionShown: boolean;
  /** Rises each time help is asked for, which brings the latest into view. */
  reveals: number;
}

const UNTOUCHED = { judged: null, hintsShown: 0, solutionShown: false, reveals: 0 };

export const useChallenge = create<ChallengeState>(() => ({ ...UNTOUCHED, start: null }));

const { getState, setState } = useChallenge;
const currentScenario = (): Scenario => usePlayground.getState().scenario;

async function judge(scenario: Scenario): Promise<ChallengeResult | undefined> {
  const { challenge } = scenario;
  if (!challenge) return undefined;
  setState({ judged: { scenario, result: null } });
  // A link could carry an easier goal with a seal to match, so a built-in challenge is judged by the library's.
  const { goal, lockPools, seal } = (await loadBuiltIn('challenge', challenge.id))?.challenge ?? challenge;
  const result = await askEngine((engine) => engine.judgeChallenge(scenario, { ...challenge, goal, lockPools, seal }));
  if (getState().judged?.scenario === scenario) setState({ judged: result ? { scenario, result } : null });
  return result;
}

async function checkAndRecord(scenario: Scenario): Promise<void> {
  const id = scenario.challenge?.id;
  const result = await judge(scenario);
  if (result?.passed && id !== undefined) noteProgress(SHARED_AREA, 'challenge', id, { done: true });
}

/** Also shows the run's end, so that the charts cover what was judged. */
export function checkChallenge(): void {
  onceConfirmed(() => {
    pause();
    seek(currentScenario().duration);
    void checkAndRecord(currentScenario());
  });
}

function checkWith(timelineOf: (scenario: Scenario) => Action[]): void {
  onceConfirmed(() => {
    revise({ timeline: timelineOf(currentScenario()) });
    checkChallenge();
  });
}

export const applySolution = (): void => checkWith((scenario) => withSolution(scenario).timeline);

export function moveChangesToStart(): void {
  checkWith(({ timeline }) =>
    [...scriptedPart(timeline), ...timeline.filter(isLearners).map((action) => ({ ...action, at: 0 }))].toSorted(
      (first, second) => first.at - second.at,
    ),
  );
}

/** As one step to undo. */
export async function resetChallenge(): Promise<void> {
  const { start } = getState();
  const original = (await loadBuiltIn('challenge', start?.scenario.challenge?.id)) ?? start?.scenario;
  if (!original || getState().start !== start) return;
  pause();
  revise({ ...original, name: currentScenario().name, timeline: scriptedPart(original.timeline) }, 0);
}

/** A link that holds someone's attempt is checked at once, which does not count as the reader's own progress. */
export function beginChallenge(): void {
  const { scenario, opened, time } = usePlayground.getState();
  if (getState().start?.opened === opened) return;
  setState({ ...UNTOUCHED, start: { scenario, opened } });
  if (scenario.timeline.some(isLearners) || time >= scenario.duration) void judge(scenario);
}
