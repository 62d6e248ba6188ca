import { toSeconds } from '../../kube/duration';
import type { Action } from '../actions';
import type { Scenario } from '../scenario';
import { isCircumstance, isLearners, scriptedPart } from './script';

/** The earliest moment for a fix: 0:00, or once the settings scripted ahead of the solution can no longer undo it. */
export function fixTimeOf({ timeline, challenge }: Scenario): number {
  if (challenge?.onCall) return toSeconds(challenge.onCall.from);
  const solvedAt = toSeconds(challenge?.solution?.at ?? 0);
  return scriptedPart(timeline).findLast((action) => action.at <= solvedAt && !isCircumstance(action))?.at ?? 0;
}

/** The timeline with all the learner's changes at that moment, in the order in which they were made. */
export function withChangesInTime(scenario: Scenario): Action[] {
  const at = fixTimeOf(scenario);
  const moved = scenario.timeline.filter(isLearners).map((action) => ({ ...action, at }));
  return [...scriptedPart(scenario.timeline), ...moved].toSorted((first, second) => first.at - second.at);
}
