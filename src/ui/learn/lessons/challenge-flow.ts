import { create } from 'zustand';
import type { Challenge } from '../../../scenario/lesson/challenge';
import { fixTimeOf, withChangesInTime } from '../../../scenario/lesson/fix-time';
import type { ChallengeResult } from '../../../scenario/lesson/results';
import { isLearners, withSolution } from '../../../scenario/lesson/script';
import type { Scenario } from '../../../scenario/scenario';
import { latestScenario, onceConfirmed, pause, revise, seek } from '../../state/commands';
import { askEngine } from '../../state/engine';
import { showInSheet } from '../../state/panels';
import { SHARED_AREA } from '../../state/storage';
import { usePlayground } from '../../state/store';
import { attemptLink } from '../../../scenario/lesson/hand-in';
import { noteProgress, progressIdOf, readProgress } from '../gallery/progress';
import { issuedScenario, loadIssued, restoreScenario } from './issued';

interface ChallengeState {
  /** The value of `opened` that this state belongs to. */
  opened: number | null;
  /** `result` is null while grading. It is valid only for this scenario object. */
  graded: { scenario: Scenario; result: ChallengeResult | null; wasMoved?: boolean } | null;
  hintsShown: number;
  solutionShown: boolean;
  /** Incremented on each request for help, to scroll the latest hint into view. */
  reveals: number;
}

const UNTOUCHED = { graded: null, hintsShown: 0, solutionShown: false, reveals: 0 };

export const useChallenge = create<ChallengeState>(() => ({ ...UNTOUCHED, opened: null }));

const { getState, setState } = useChallenge;
const currentScenario = (): Scenario => usePlayground.getState().scenario;

/** A link could hold an easier goal with a matching seal, so the challenge is graded as it was issued. */
const trusted = async (challenge: Challenge): Promise<Challenge> => (await loadIssued()).challenge ?? challenge;

/** A solved attempt is replaced only by another solved one. */
function keepAttempt(scenario: Scenario, challenge: Challenge, passed: boolean): void {
  const id = progressIdOf(challenge);
  if (!passed && readProgress(SHARED_AREA, 'challenge', id).done) return;
  noteProgress(SHARED_AREA, 'challenge', id, { done: passed, attempt: attemptLink(scenario) });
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
  if (attempt)
    keepAttempt({ ...scenario, timeline: attempt.moved ?? scenario.timeline }, challenge, attempt.result.passed);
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

/** The worked solution is shown at work, and is not the learner's own. */
export async function applySolution(): Promise<void> {
  const issued = await loadIssued();
  onceConfirmed(() => {
    pause();
    restoreScenario(withSolution(issued), issued.duration);
    void gradeAsItStands(currentScenario());
  });
}

export function moveChangesToStart(): void {
  onceConfirmed(() => {
    revise({ timeline: withChangesInTime(currentScenario()) });
    checkChallenge();
  });
}

/** Back to the challenge as it was issued, as one step to undo. Text typed in the YAML tab goes too. */
export async function resetChallenge(): Promise<void> {
  const { opened } = usePlayground.getState();
  const [issued, { forgetDraft }] = await Promise.all([loadIssued(), import('../../files/editor/draft-store')]);
  if (usePlayground.getState().opened !== opened) return;
  pause();
  restoreScenario(issued, issued.challenge?.onCall ? fixTimeOf(issued) : 0);
  forgetDraft();
}

/** A link that contains an attempt is graded at once, but does not count as the reader's progress. */
export function beginChallenge(): void {
  const { scenario, opened, time } = usePlayground.getState();
  if (getState().opened === opened) return;
  setState({ ...UNTOUCHED, opened });
  issuedScenario();
  if (scenario.timeline.some(isLearners) || time >= scenario.duration) void gradeAsItStands(scenario);
}

/** Shows one more hint, and after the last of them the solution. */
export function showHelp(challenge: Challenge): void {
  const { hintsShown, reveals } = getState();
  const hasHint = hintsShown < (challenge.hints?.length ?? 0);
  setState({ ...(hasHint ? { hintsShown: hintsShown + 1 } : { solutionShown: true }), reveals: reveals + 1 });
  showInSheet(null);
  const id = progressIdOf(challenge);
  if (hasHint || !challenge.solution || readProgress(SHARED_AREA, 'challenge', id).done) return;
  noteProgress(SHARED_AREA, 'challenge', id, { sawSolution: true });
}
