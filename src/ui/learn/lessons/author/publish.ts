import type { ChallengeResult } from '../../../../scenario/lesson/results';
import { withSolution } from '../../../../scenario/lesson/script';
import { encodeLink } from '../../../../scenario/link';
import type { Scenario } from '../../../../scenario/scenario';
import { checkScenarioDocument, toScenarioDocument } from '../../../../scenario/scenario-document';
import type { Catalog } from '../../../../text/catalog';
import { describeProblem } from '../../../../text/explain/input';
import { askEngine } from '../../../state/engine';
import { addressOf } from '../../../state/modes';
import { build, findErrors, isSolution, readingsOf, type Draft, type DraftErrors } from './draft';

export interface Published {
  scenario: Scenario;
  url: string;
  /** The challenge's results without and with its solution, for the author to review. */
  untouched?: ChallengeResult;
  solved?: ChallengeResult;
}

async function tryOut(scenario: Scenario): Promise<Pick<Published, 'untouched' | 'solved'>> {
  const { challenge } = scenario;
  if (!challenge) return {};
  const grade = (run: Scenario): Promise<ChallengeResult | undefined> =>
    askEngine((engine) => engine.gradeChallenge(run, challenge));
  return { untouched: await grade(scenario), solved: challenge.solution && (await grade(withSolution(scenario))) };
}

/** Returns a link only if it can be opened. */
export async function publish(made: Scenario, draft: Draft, t: Catalog): Promise<Published | { errors: DraftErrors }> {
  const errors = findErrors(draft, t);
  if (Object.keys(errors).length > 0) return { errors };
  const solution = made.timeline.flatMap((action, index) =>
    draft.kind === 'challenge' && isSolution(action, draft) ? [index] : [],
  );
  const run = (await askEngine((engine) => engine.withSetupInPlace(made, solution))) ?? made;
  const readings = readingsOf(draft);
  const read = (await askEngine((engine) => engine.readSeries(run, readings))) ?? [];
  const values = new Map<number, number>();
  for (const [position, { index }] of readings.entries()) {
    const value = read[position] ?? null;
    if (value === null) return { errors: { [`notes.${index}.watch`]: t.lessons.author.noValue } };
    values.set(index, value);
  }
  const scenario = build(run, draft, values, t);
  const checked = checkScenarioDocument(toScenarioDocument(scenario));
  if (!checked.ok) return { errors: { notes: checked.problems.map((each) => describeProblem(each, t)).join(' ') } };
  const url = addressOf(encodeLink({ scenario, time: 0 }));
  return { scenario, url, ...(await tryOut(scenario)) };
}
