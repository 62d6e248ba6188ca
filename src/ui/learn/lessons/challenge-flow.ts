import { create } from 'zustand';
import type { Action } from '../../../scenario/actions';
import type { Challenge } from '../../../scenario/lesson/challenge';
import { withChangesInTime } from '../../../scenario/lesson/fix-time';
import type { ChallengeResult } from '../../../scenario/lesson/results';
import { isLearners, scriptedPart, withSolution } from '../../../scenario/lesson/script';
import type { Scenario } from '../../../scenario/scenario';
import { loadBuiltIn } from '../../files/session/built-ins';
import { latestScenario, onceConfirmed, pause, revise, seek } from '../../state/commands';
import { askEngine } from '../../state/engine';
import { SHARED_AREA } from '../../state/storage';
import { usePlayground } from '../../state/store';
import { noteProgress } from '../gallery/progress';

interface ChallengeState {
  /** The scenario as it was when the challenge was opened, and the value of `opened` then. */
  start: { scenario: Scenario; opened: number } | null;
  /** `result` is null while grading. It is valid only for this scenario object. */
  graded: { scenario: Scenario; result: ChallengeResult | null; wasMoved?: boolean } | null;
  hintsShown: number;
  solutionShown: boolean;
  /** Incremented on each request for help, to scroll the latest hint into view. */
  reveals: number;
}

const UNTOUCHED = { graded: null, hintsShown: 0, solutionShown: false, reveals: 0 };

export const useChallenge = create<ChallengeState>(() => ({ ...UNTOUCHED, start: null }));

const { getState, setState } = useChallenge;
const currentScenario = (): Scenario => usePlayground.getState().scenario;

/**
 * A link could contain an easier goal with a matching seal, so a built-in challenge is graded by the library's copy.
 */
async function trusted(challenge: Challenge): Promise<Challenge> {
  const { goal, lockPools, seal } = (await loadBuiltIn('challenge', challenge.id))?.challenge ?? challenge;
  return { ...challenge, goal, lockPools, seal };
}

async function gradeAsItStands(scenario: Scenario): Promise<void> {
  if (!scenario.challenge) return;
  setState({ graded: { scenario, result: null } });
  const challenge = await trusted(scenario.challenge);
  const result = await askEngine((engine) => engine.gradeChallenge(scenario, challenge));
  if (getState().graded?.scenario === scenario) setState({ graded: result ? { scenario, result } : null });
}

async function checkAndRecord(scenario: Scenario): Promise<void> {
  if (!scenario.challenge) return;
  const pending = { scenario, result: null };
  setState({ graded: pending });
  const challenge = await trusted(scenario.challenge);
  const attempt = await askEngine((engine) => engine.gradeAttempt(scenario, challenge));
  const { id } = challenge;
  if (attempt?.result.passed && id !== undefined) noteProgress(SHARED_AREA, 'challenge', id, { done: true });
  if (getState().graded !== pending) return;
  if (!attempt || latestScenario(usePlayground.getState()) !== scenario) {
    setState({ graded: null });
    return;
  }
  if (attempt.moved) revise({ timeline: attempt.moved }, scenario.duration);
  setState({ graded: { scenario: currentScenario(), result: attempt.result, wasMoved: attempt.moved !== undefined } });
}

/** Also seeks to the end of the run, so that the charts cover the graded period. */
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

export const moveChangesToStart = (): void => checkWith(withChangesInTime);

/** Resets as one undo step. */
export async function resetChallenge(): Promise<void> {
  const { start } = getState();
  const original = (await loadBuiltIn('challenge', start?.scenario.challenge?.id)) ?? start?.scenario;
  if (!original || getState().start !== start) return;
  pause();
  revise({ ...original, name: currentScenario().name, timeline: scriptedPart(original.timeline) }, 0);
}

/** A link that contains an attempt is graded at once, but does not count as the reader's progress. */
export function beginChallenge(): void {
  const { scenario, opened, time } = usePlayground.getState();
  if (getState().start?.opened === opened) return;
  setState({ ...UNTOUCHED, start: { scenario, opened } });
  if (scenario.timeline.some(isLearners) || time >= scenario.duration) void gradeAsItStands(scenario);
}
