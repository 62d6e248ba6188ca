import { groupBy } from '../../../kube/group-by';
import type { CourseKind } from '../../../library/course';
import { canonicalJson } from '../../../scenario/canonical-json';
import type { Challenge } from '../../../scenario/lesson/challenge';
import type { Words } from '../../../scenario/lesson/fields';
import { decodeHandIn, hasHandIn, readAttempt, type HandIn } from '../../../scenario/lesson/hand-in';
import type { Prediction } from '../../../scenario/lesson/lesson';
import type { ChallengeResult } from '../../../scenario/lesson/results';
import { isLearners } from '../../../scenario/lesson/script';
import { decodeLink, hasLink, type LinkFailure } from '../../../scenario/link';
import type { Scenario } from '../../../scenario/scenario';

export interface Pasted {
  learners: HandIn[];
  /** The trainer's own challenges, which attempts of the same title are judged against. */
  issued: Challenge[];
  problems: { line: number; reason: LinkFailure | 'noChallenge' }[];
}

/** Learners of one name are numbered. */
function toldApart(learners: HandIn[]): HandIn[] {
  const byName = groupBy(learners, ({ name }) => name);
  return learners.map((learner) => {
    const namesakes = byName.get(learner.name) ?? [learner];
    return namesakes.length > 1 ? { ...learner, name: `${learner.name} (${namesakes.indexOf(learner) + 1})` } : learner;
  });
}

/** Finds the links in any text, such as a chat's log. Of two links from one learner, the later counts. */
export function readPasted(text: string): Pasted {
  const pasted: Pasted = { learners: [], issued: [], problems: [] };
  const latest = new Map<string, HandIn>();
  for (const [index, line] of text.split('\n').entries()) {
    for (const [link] of line.matchAll(/#(?:results|s)=[^\s#]*/g)) {
      const read = hasHandIn(link) ? decodeHandIn(link) : hasLink(link) ? decodeLink(link) : null;
      if (!read?.ok) pasted.problems.push({ line: index + 1, reason: read?.reason ?? 'damaged' });
      else if ('handIn' in read) latest.set(JSON.stringify([read.handIn.name, read.handIn.browser]), read.handIn);
      // A link with a learner's actions is their solution, and must not set the goal for the room.
      else if (read.scenario.challenge && !read.scenario.timeline.some(isLearners))
        pasted.issued.push(read.scenario.challenge);
      else pasted.problems.push({ line: index + 1, reason: 'noChallenge' });
    }
  }
  return { ...pasted, learners: toldApart([...latest.values()]) };
}

export interface Outcome {
  result: ChallengeResult;
  sawSolution: boolean;
  /** The run, with the challenge that it was judged by. */
  run: Scenario;
}

export interface ChallengeColumn {
  challenge: Challenge;
  /** False if only the learners' own copies say what the goal is. */
  isTrusted: boolean;
  byLearner: Map<string, Outcome>;
}

export interface LessonColumn {
  title: Words;
  questions: { prediction: Prediction; votes: number[] }[];
  byLearner: Map<string, { done: boolean; right: number; guessed: number }>;
}

export interface Room {
  names: string[];
  challenges: ChallengeColumn[];
  lessons: LessonColumn[];
  /** Learners with an attempt that could not be read. */
  unreadable: string[];
}

export interface Judge {
  builtIn: (kind: CourseKind, id: string | undefined) => Promise<Scenario | null>;
  /** Undefined ends the judging. */
  grade: (run: Scenario, challenge: Challenge) => Promise<ChallengeResult | undefined>;
}

async function tallyLessons(learners: HandIn[], { builtIn }: Judge): Promise<LessonColumn[]> {
  const entries = learners.flatMap(({ name, lessons }) => lessons.map((entry) => ({ name, ...entry })));
  const own = await Promise.all(entries.map(({ id }) => builtIn('lesson', id)));
  const columns = new Map<string, LessonColumn & { steps: number[] }>();
  for (const [index, { name, id, done, guesses, lesson }] of entries.entries()) {
    const known = own[index]?.lesson;
    const summary = known ? { title: known.title, predictions: known.steps.map(({ predict }) => predict) } : lesson;
    if (!summary) continue;
    const asked = [...summary.predictions.entries()].flatMap(([step, each]) =>
      each ? [{ step, prediction: each }] : [],
    );
    const column = columns.get(id) ?? {
      title: summary.title,
      steps: asked.map(({ step }) => step),
      questions: asked.map(({ prediction }) => ({ prediction, votes: prediction.choices.map(() => 0) })),
      byLearner: new Map(),
    };
    columns.set(id, column);
    const score = { done, right: 0, guessed: 0 };
    for (const [position, { prediction, votes }] of column.questions.entries()) {
      const guess = guesses[column.steps[position] ?? ''];
      if (guess === undefined || guess >= votes.length) continue;
      votes[guess] = (votes[guess] ?? 0) + 1;
      score.guessed++;
      if (guess === prediction.answer - 1) score.right++;
    }
    column.byLearner.set(name, score);
  }
  return [...columns.values()];
}

/** Replays every attempt against its challenge as it was issued. */
export async function judgeRoom({ learners, issued }: Pasted, judge: Judge): Promise<Room | null> {
  const columns = new Map<string, ChallengeColumn>();
  const unreadable = new Set<string>();
  const attempts = learners.flatMap(({ name, challenges }) => challenges.map((entry) => ({ name, ...entry })));
  for (const { name, attempt, sawSolution } of attempts) {
    const run = readAttempt(attempt);
    if (!run?.challenge) {
      unreadable.add(name);
      continue;
    }
    const title = canonicalJson(run.challenge.title);
    const editions = issued.filter((own) => canonicalJson(own.title) === title);
    const trusted =
      // oxlint-disable-next-line no-await-in-loop -- one run at a time, so that the judging can be ended
      (await judge.builtIn('challenge', run.challenge.id))?.challenge ??
      editions.find(({ seal }) => seal === run.challenge?.seal) ??
      editions.at(-1);
    const challenge = trusted ?? run.challenge;
    // oxlint-disable-next-line no-await-in-loop -- the same
    const result = await judge.grade(run, challenge);
    if (!result) return null;
    // Each version of the problem gets a column of its own.
    const key = canonicalJson([challenge.title, trusted?.seal ?? result.seal]);
    const column = columns.get(key) ?? {
      challenge: trusted ?? { ...challenge, seal: result.seal },
      isTrusted: trusted !== undefined,
      byLearner: new Map(),
    };
    columns.set(key, column);
    column.byLearner.set(name, { result, sawSolution, run: { ...run, challenge } });
  }
  return {
    names: learners.map(({ name }) => name),
    challenges: [...columns.values()],
    lessons: await tallyLessons(learners, judge),
    unreadable: [...unreadable],
  };
}
