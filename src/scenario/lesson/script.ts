import { toSeconds } from '../../kube/duration';
import { ACTIONS, tagChange, type Action, type Change } from '../actions';
import type { Scenario } from '../scenario';
import type { Lesson, Step } from './lesson';

// A timeline holds scripted actions. A step's task is added to it only when the learner does it.

/** A step with the seconds at which it begins and is checked. */
export interface TimedStep extends Step {
  from: number;
  to: number;
}

export function timeSteps({ steps }: Lesson): TimedStep[] {
  let now = 0;
  return steps.map((step) => {
    const timed = { ...step, from: now, to: step.until === undefined ? now : toSeconds(step.until) };
    if (!step.trials) now = timed.to;
    return timed;
  });
}

/** The step that a run opened at `time` is in. */
export function stepAt(steps: TimedStep[], time: number): number {
  const index = steps.findIndex(({ from, to }) => from >= time || to > time);
  return index < 0 ? steps.length - 1 : index;
}

export const isLearners = ({ by }: Action): boolean => by === 'user';

/** Whether the action is an event or fault, and not a setting. */
export const isCircumstance = (action: Action): boolean => ACTIONS[tagChange(action).kind].role !== 'setting';

export const scriptedPart = (timeline: Action[]): Action[] => timeline.filter((action) => !isLearners(action));

/** Adds the changes as the learner's actions, last in that second. */
export function withChanges(timeline: Action[], changes: Change[], at: number): Action[] {
  const added = changes.map((change): Action => ({ at, ...change, by: 'user' }));
  return [...timeline, ...added].toSorted((first, second) => first.at - second.at);
}

const hasActedIn = (timeline: Action[], { from, to }: TimedStep): boolean =>
  timeline.some((action) => isLearners(action) && action.at >= from && action.at < to);

/** With the lesson's own answer to each of these steps that the learner has not answered. */
export function withModelAnswers(timeline: Action[], steps: TimedStep[]): Action[] {
  return steps.reduce(
    (sum, step) => (step.task && !hasActedIn(timeline, step) ? withChanges(sum, step.task.do, step.from) : sum),
    timeline,
  );
}

/** A lesson as it goes when every task is done; any other scenario as it is. */
export function playedThrough(scenario: Scenario): Scenario {
  const { lesson, timeline } = scenario;
  return lesson ? { ...scenario, timeline: withModelAnswers(timeline, timeSteps(lesson)) } : scenario;
}

/** With the challenge's worked solution in place of the learner's actions. */
export function withSolution(scenario: Scenario): Scenario {
  const { do: changes = [], at = 0, later = [] } = scenario.challenge?.solution ?? {};
  const timeline = [{ at, do: changes }, ...later].reduce(
    (sum, part) => withChanges(sum, part.do, toSeconds(part.at)),
    scriptedPart(scenario.timeline),
  );
  return { ...scenario, timeline };
}
