import { isSameAction } from '../../../../scenario/lesson/author';
import type { Challenge } from '../../../../scenario/lesson/challenge';
import { withChangesInTime } from '../../../../scenario/lesson/fix-time';
import type { ChallengeResult, StepResult } from '../../../../scenario/lesson/results';
import { scriptedPart, withSolution } from '../../../../scenario/lesson/script';
import type { Scenario } from '../../../../scenario/scenario';
import { checkScenarioDocument, toScenarioDocument } from '../../../../scenario/scenario-document';
import type { Catalog } from '../../../../text/catalog';
import { describeProblem } from '../../../../text/explain/input';
import { build, findErrors, isSolution, taskOf, timeOf, type Draft, type DraftErrors } from './draft';

export interface Published {
  scenario: Scenario;
  /** The challenge's results without and with its solution, for the author to review. */
  untouched?: ChallengeResult;
  solved?: ChallengeResult;
  /** A lesson's checks that its own run fails. */
  failing?: StepResult[];
}

/** The engine's part. Each answer is undefined if the engine has failed. */
export interface Runner {
  withSetupInPlace: (run: Scenario, solution: number[]) => Promise<Scenario | undefined>;
  gradeChallenge: (run: Scenario, challenge: Challenge) => Promise<ChallengeResult | undefined>;
  gradeLesson: (run: Scenario) => Promise<StepResult[] | undefined>;
}

type Outcome = Published | { errors: DraftErrors };

function errorsOf(scenario: Scenario, t: Catalog): DraftErrors | null {
  const checked = checkScenarioDocument(toScenarioDocument(scenario));
  return checked.ok ? null : { notes: checked.problems.map((each) => describeProblem(each, t)).join(' ') };
}

/** It is played once to read the answers, since a task is made earlier than its author made it. */
async function publishLesson(run: Scenario, draft: Draft, runner: Runner, t: Catalog): Promise<Outcome> {
  const read = (await runner.gradeLesson(build(run, draft, () => 0, t))) ?? [];
  const valueOf = (series: string, at: number | null): number | null =>
    read.find((result) => result.check.series === series && result.at === at)?.value ?? null;
  const unknown = draft.notes.findIndex(({ watch, at }) => watch !== '' && valueOf(watch, timeOf(at)) === null);
  if (unknown >= 0) return { errors: { [`notes.${unknown}.watch`]: t.lessons.author.noValue } };
  const scenario = build(run, draft, (series, at) => valueOf(series, at) ?? 0, t);
  const errors = errorsOf(scenario, t);
  return errors
    ? { errors }
    : { scenario, failing: (await runner.gradeLesson(scenario))?.filter(({ holds }) => !holds) };
}

/** The run with the solution made at the earliest moment that counts, as Check does with a learner's. */
function solvedEarly(made: Scenario): Scenario {
  return { ...made, timeline: withChangesInTime(withSolution(made)) };
}

/** The solution keeps the author's timing if that passes, and is otherwise moved to the start if that does. */
async function publishChallenge(run: Scenario, draft: Draft, runner: Runner, t: Catalog): Promise<Outcome> {
  async function tryOut(scenario: Scenario): Promise<Published> {
    const { challenge } = scenario;
    return {
      scenario,
      solved: challenge?.solution && (await runner.gradeChallenge(withSolution(scenario), challenge)),
    };
  }
  const asMade = build(run, draft, () => 0, t);
  const early = build(solvedEarly(asMade), { ...draft, inProblem: [] }, () => 0, t);
  const errors = errorsOf(early, t);
  if (errors) return { errors };
  const first = errorsOf(asMade, t) ? null : await tryOut(asMade);
  const second = first && (first.solved?.passed ?? true) ? null : await tryOut(early);
  const chosen = first && !second?.solved?.passed ? first : (second ?? { scenario: early });
  const { scenario } = chosen;
  const problem = { ...scenario, timeline: scriptedPart(scenario.timeline) };
  return { ...chosen, untouched: scenario.challenge && (await runner.gradeChallenge(problem, scenario.challenge)) };
}

/** Returns a scenario only if its link can be opened. */
export async function publish(made: Scenario, draft: Draft, runner: Runner, t: Catalog): Promise<Outcome> {
  const errors = findErrors(draft, t);
  if (Object.keys(errors).length > 0) return { errors };
  const isLesson = draft.kind === 'lesson';
  const tasks = draft.notes.flatMap((note) => taskOf(note, draft, made.timeline));
  const learners = made.timeline.flatMap((action, index) =>
    (isLesson ? tasks.some((task) => isSameAction(task, action)) : isSolution(action, draft)) ? [index] : [],
  );
  const run = (await runner.withSetupInPlace(made, learners)) ?? made;
  return (isLesson ? publishLesson : publishChallenge)(run, draft, runner, t);
}
