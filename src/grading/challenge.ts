import type { World } from '../engine/cluster/world';
import { advance, startRun } from '../engine/simulation';
import { summarize } from '../engine/summary';
import { toSeconds } from '../kube/duration';
import type { Challenge, Goal } from '../scenario/lesson/challenge';
import { fixTimeOf, withChangesInTime } from '../scenario/lesson/fix-time';
import type { Attempt, ChallengeResult, GoalResult } from '../scenario/lesson/results';
import { isLearners } from '../scenario/lesson/script';
import { sealOf } from '../scenario/lesson/seal';
import type { Scenario } from '../scenario/scenario';
import { gaugeFor } from './gauges';
import { appsOf, findViolations } from './violations';

/** Measures every goal at every second in which anything happens. `world` is the run at its end. */
function measure(scenario: Scenario, goals: Goal[]): { world: World; results: GoalResult[] } {
  const world = startRun(scenario);
  const apps = appsOf(scenario);
  const gauges = goals.map((goal) => {
    const [from, until] = [toSeconds(goal.from ?? 0), toSeconds(goal.until ?? scenario.duration)];
    return { goal, from, until, ...gaugeFor(goal, apps, until) };
  });
  const observe = (): boolean => {
    for (const gauge of gauges) if (world.time >= gauge.from && world.time <= gauge.until) gauge.observe(world);
    return false;
  };
  const stops = [...gauges.flatMap(({ from, until }) => [from, until]), scenario.duration];
  for (const stop of stops.toSorted((first, second) => first - second)) {
    advance(world, scenario.timeline, stop, observe);
    observe();
  }
  return { world, results: gauges.map((gauge) => ({ goal: gauge.goal, ...gauge.result() })) };
}

/** Shows whether the cluster still works once the run is over, which a setting that only suits this run does not. */
function measureAfterwards(scenario: Scenario, goal: Goal, afterwards: NonNullable<Goal['afterwards']>): GoalResult[] {
  const { duration: end } = scenario;
  const timeline = [
    ...scenario.timeline.filter(({ at }) => at <= end),
    ...afterwards.do.map((change) => ({ ...change, at: end })),
  ];
  const duration = end + toSeconds(afterwards.wait);
  const from = goal.series === undefined ? end : duration;
  const { results } = measure({ ...scenario, timeline, duration }, [{ ...goal, from }]);
  return results.map(({ holds, value }) => ({ goal, holds, value, at: null }));
}

export function gradeChallenge(scenario: Scenario, challenge: Challenge): ChallengeResult {
  const { world, results } = measure(scenario, challenge.goal);
  const goals = results.flatMap((result) => {
    const { goal } = result;
    return goal.afterwards ? measureAfterwards(scenario, goal, goal.afterwards) : result;
  });
  const seal = sealOf(scenario, challenge);
  const violations = findViolations({ ...scenario, challenge }, world);
  if (seal !== (challenge.seal ?? seal)) violations.push('setup');
  const { requestsFailed: requestsLost, cost } = summarize(world);
  const passed = violations.length === 0 && goals.every(({ holds }) => holds);
  return { passed, goals, violations, score: { requestsLost, cost }, seal };
}

/**
 * A learner's changes apply at the current time, which after a check is the end of the run. If they fail there, they
 * are moved to the start when that solves the challenge or when they were too late to have any effect.
 */
export function gradeAttempt(scenario: Scenario, challenge: Challenge): Attempt {
  const result = gradeChallenge(scenario, challenge);
  if (challenge.onCall) return { result };
  const times = scenario.timeline.filter(isLearners).map(({ at }) => at);
  const start = fixTimeOf(scenario);
  if (result.passed || result.violations.length > 0 || times.every((at) => at === start)) return { result };
  const moved = withChangesInTime(scenario);
  const early = gradeChallenge({ ...scenario, timeline: moved }, challenge);
  return early.passed || times.some((at) => at >= scenario.duration) ? { result: early, moved } : { result };
}
