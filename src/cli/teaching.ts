import { gradeChallenge } from '../grading/challenge';
import { gradeLesson } from '../grading/lesson';
import { formatDuration } from '../kube/duration';
import type { Scenario } from '../scenario/scenario';
import type { CommandCatalog } from '../text/command-catalog';
import { describeCheck, describeGoal, describeGoalResult } from '../text/explain/lessons';

export interface TeachingVerdict {
  holds: boolean;
  text: string;
}

/** A lesson's checks up to `until`, or a challenge's verdict if the run reaches its end. */
export function gradeTeaching(scenario: Scenario, until: number | undefined, t: CommandCatalog): TeachingVerdict[] {
  const { cli, challenge: words } = t.lessons;
  const { challenge, duration } = scenario;
  if (!challenge) {
    return gradeLesson(scenario, until).map((result) => ({
      holds: result.holds,
      text: cli.step(result.holds, result.step, formatDuration(result.at), describeCheck(result, t)),
    }));
  }
  if ((until ?? duration) < duration) return [];
  const { passed, goals, violations, seal } = gradeChallenge(scenario, challenge);
  return [
    ...goals.map((result) => ({
      holds: result.holds,
      text: cli.goal(result.holds, describeGoal(result.goal, t), describeGoalResult(result, t)),
    })),
    ...violations.map((violation) => ({
      holds: false,
      text: cli.violation(words.violations[violation], violation === 'setup'),
    })),
    { holds: passed, text: cli.challenge(passed, seal) },
  ];
}
