import { toSeconds, type Duration } from '../../kube/duration';
import { broken, type Path, type Problem } from '../../kube/schema/problem';
import type { Scenario } from '../scenario';

type Teaching = Pick<Scenario, 'duration' | 'lesson' | 'challenge'>;

function momentsOf({ lesson, challenge }: Teaching): [Duration | undefined, Path][] {
  const each = <T>(items: T[] | undefined, list: Path, key: keyof T & string): [Duration | undefined, Path][] =>
    (items ?? []).map((item, index) => [item[key] as Duration | undefined, [...list, index, key]]);
  return [
    ...each(lesson?.steps, ['lesson', 'steps'], 'until'),
    ...each(challenge?.goal, ['challenge', 'goal'], 'from'),
    ...each(challenge?.goal, ['challenge', 'goal'], 'until'),
    ...each(challenge?.notes, ['challenge', 'notes'], 'at'),
    ...each(challenge?.solution?.later, ['challenge', 'solution', 'later'], 'at'),
    [challenge?.onCall?.from, ['challenge', 'onCall', 'from']],
    [challenge?.solution?.at, ['challenge', 'solution', 'at']],
  ];
}

/** A scenario has either a lesson or a challenge, and all its times must lie within the run. */
export function findTeachingProblems(scenario: Teaching): Problem[] {
  if (scenario.lesson && scenario.challenge) {
    return [{ code: 'only-one', values: { fields: ['lesson', 'challenge'] }, path: ['challenge'] }];
  }
  return momentsOf(scenario).flatMap(([moment = 0, path]) =>
    toSeconds(moment) > scenario.duration ? [{ ...broken('withinDuration'), path }] : [],
  );
}
