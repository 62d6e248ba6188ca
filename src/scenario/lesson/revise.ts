import { toSeconds } from '../../kube/duration';
import type { Action } from '../actions';
import type { Scenario } from '../scenario';
import type { Note, Wording } from './author';
import type { Words } from './fields';
import { changeOf } from './path';
import { isLearners, playedThrough, scriptedPart, timeSteps, withSolution, type TimedStep } from './script';
import { wordsIn } from './words';

// Turns a lesson or challenge back into a run and its author's notes. What notes cannot say stays in `kept`.

/** The series of a prediction that was generated, and so is generated again from the revised run. */
function watchOf({ predict, check = [], to }: TimedStep, wording: Wording): Note['watch'] {
  const [{ series, equals: value } = {}] = check;
  if (check.length !== 1 || series === undefined || value === undefined) return undefined;
  return predict?.question === wording.question(series, to) ? { series, value } : undefined;
}

function noteOf(step: TimedStep, wording: Wording): Note {
  const { from, to, ...written } = step;
  const plain = (words: Words | undefined): string => wordsIn(words ?? '', wording.language);
  const watch = watchOf(step, wording);
  const isTextOnly = to === from && !step.predict && step.explain === undefined;
  const say = isTextOnly || step.say === wording.onTo(to) ? '' : plain(step.say);
  return {
    at: step.trials ? from : to,
    say,
    text: plain(isTextOnly ? step.say : step.explain),
    point: step.point,
    watch,
    task: (step.task?.do ?? []).map((change): Action => ({ at: from, ...change })),
    ask: plain(step.task?.say),
    kept: watch ? { ...written, predict: undefined, check: undefined } : written,
  };
}

export function notesOf({ lesson, challenge }: Scenario, wording: Wording): Note[] {
  if (lesson) return timeSteps(lesson).map((step) => noteOf(step, wording));
  return (challenge?.notes ?? []).map(({ at, say, point }) => ({
    at: toSeconds(at),
    text: wordsIn(say, wording.language),
    point,
    kept: { say },
  }));
}

/** The run as its author played it, with the tasks done or the solution applied. */
export function runOf(made: Scenario): Scenario {
  const issued = { ...made, timeline: scriptedPart(made.timeline) };
  const { lesson: _lesson, challenge: _challenge, ...run } = made.lesson ? playedThrough(issued) : withSolution(issued);
  // A task stays an action of the run, whoever makes it.
  const timeline = run.timeline.map((action) =>
    made.lesson && isLearners(action) ? { at: action.at, ...changeOf(action) } : action,
  );
  return { ...run, timeline };
}
