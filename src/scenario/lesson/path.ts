import { tagChange, type Action, type Change } from '../actions';
import { canonicalJson } from '../canonical-json';
import type { Scenario } from '../scenario';
import { isLearners, scriptedPart, withChanges, withModelAnswers, type TimedStep } from './script';

// A lesson's text describes one run: its script, with every earlier task done the lesson's way. That is its path.

/** Where a learner is in a lesson. */
export interface Place {
  /** The scenario as the lesson gave it. */
  issued: Scenario;
  steps: TimedStep[];
  index: number;
  /** The timeline with which the step was run, once it has been. */
  ran: Action[] | null;
}

export const isSameTimeline = (first: Action[], second: Action[]): boolean =>
  canonicalJson(first) === canonicalJson(second);

/** Everything that shapes the run, other than the learner's actions. */
function setupOf({ name: _n, expect: _e, lesson: _l, challenge: _c, timeline, ...setup }: Scenario): string {
  return canonicalJson([setup, scriptedPart(timeline)]);
}

export const isSameSetup = (first: Scenario, second: Scenario): boolean => setupOf(first) === setupOf(second);

export function changeOf(action: Action): Change {
  const { kind, body } = tagChange(action);
  return { [kind]: body } as Change;
}

/** The lesson's own timeline as the step begins. With `changes`, those are then made. */
export function pathAt({ issued, steps, index }: Omit<Place, 'ran'>, changes: Change[] = []): Action[] {
  const path = withModelAnswers(scriptedPart(issued.timeline), steps.slice(0, index));
  return withChanges(path, changes, steps[index]?.from ?? 0);
}

const isAttempt = (action: Action, step: TimedStep | undefined): boolean =>
  step?.task !== undefined && isLearners(action) && action.at >= step.from && action.at <= step.to;

/** What the learner has done about the step's task. */
export const attemptAt = (timeline: Action[], step: TimedStep): Change[] =>
  timeline.filter((action) => isAttempt(action, step)).map(changeOf);

/** Whether the step's text describes this scenario. Until a task is run, any attempt at it is on the path. */
export function isOnPath(scenario: Scenario, place: Place): boolean {
  const { issued, steps, index, ran } = place;
  if (!isSameSetup(scenario, issued)) return false;
  if (ran) return isSameTimeline(scenario.timeline, ran);
  return isSameTimeline(
    scenario.timeline.filter((action) => !isAttempt(action, steps[index])),
    pathAt(place),
  );
}
