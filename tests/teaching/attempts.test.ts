import { expect, test } from 'vitest';
import { gradeAttempt } from '../../src/grading/challenge';
import { withSetupInPlace } from '../../src/grading/setup';
import type { Action } from '../../src/scenario/actions';
import { makeChallenge } from '../../src/scenario/lesson/author';
import { isLearners } from '../../src/scenario/lesson/script';
import type { Scenario } from '../../src/scenario/scenario';
import { writeScenario } from '../../src/scenario/write';
import { libraryScenario, parseScenario } from '../support/run';

const sale = libraryScenario('examples/flash-sale');

const limit = (at: number, maxReplicas: number): Action => ({
  at,
  patch: { kind: 'HorizontalPodAutoscaler', name: 'web', patch: { spec: { maxReplicas } } },
  by: 'user',
});

const plus = (scenario: Scenario, ...actions: Action[]): Scenario => ({
  ...scenario,
  timeline: [...scenario.timeline, ...actions].toSorted((first, second) => first.at - second.at),
});

const limitIn = ({ manifests }: Scenario) =>
  manifests.find((each) => each.kind === 'HorizontalPodAutoscaler')?.spec.maxReplicas;

function challengeAfter(setup: Action): Scenario {
  const fix = limit(30, 30);
  const made = plus(sale, setup, fix);
  const help = { title: 'T', intro: '', notes: [], hints: [], lockPools: false, explain: '' };
  const draft = { ...help, duration: 900, goal: [{ served: 95 }], solution: [fix] };
  return parseScenario(writeScenario(makeChallenge(withSetupInPlace(made, [made.timeline.indexOf(fix)]), draft)));
}

test('an author’s setting at 0:00 is in the manifests, and not in the timeline', () => {
  const scenario = challengeAfter(limit(0, 6));
  expect(limitIn(scenario)).toBe(6);
  expect(scenario.timeline).toEqual(sale.timeline);
});

test('pools are set up too, while load and a solution at 0:00 stay actions', () => {
  const load = { at: 0, load: { app: 'web', to: 50 } };
  const pool: Action = { at: 0, pool: { name: 'default-pool', nodes: 4 }, by: 'user' };
  const start = withSetupInPlace({ ...sale, timeline: [pool, { ...load, by: 'user' }, limit(0, 9)] }, [2]);
  expect(start.cluster.nodePools).toMatchObject([{ name: 'default-pool', nodes: 4 }]);
  expect(start.timeline).toEqual([load, limit(0, 9)]);
  expect(limitIn(start)).toBe(limitIn(sale));
});

test('a setting scripted at 0:00 does not undo the author’s', () => {
  const start = withSetupInPlace({ ...sale, timeline: [{ ...limit(0, 9), by: undefined }, limit(0, 6)] }, []);
  expect([limitIn(start), start.timeline]).toEqual([6, []]);
});

test.each([
  { name: 'a fix in time stays', setupAt: 0, changes: [limit(20, 30)], passed: true, moved: undefined },
  { name: 'a fix at the end is moved', setupAt: 0, changes: [limit(900, 30)], passed: true, moved: [0] },
  { name: 'a fix after the trouble is moved', setupAt: 0, changes: [limit(600, 30)], passed: true, moved: [0] },
  { name: 'a wrong fix at the end is moved', setupAt: 0, changes: [limit(900, 7)], passed: false, moved: [0] },
  { name: 'a wrong fix within the run stays', setupAt: 0, changes: [limit(90, 7)], passed: false, moved: undefined },
  { name: 'the last change wins', setupAt: 0, changes: [limit(90, 7), limit(900, 30)], passed: true, moved: [0, 0] },
  { name: 'a fix follows a scripted set-up', setupAt: 10, changes: [limit(900, 30)], passed: true, moved: [10] },
  { name: 'so does one that the set-up undid', setupAt: 10, changes: [limit(0, 30)], passed: true, moved: [10] },
])('in a check, $name', ({ setupAt, changes, passed, moved }) => {
  const scenario = plus(challengeAfter(limit(setupAt, 6)), ...changes);
  const attempt = gradeAttempt(scenario, scenario.challenge);
  expect([attempt.result.passed, attempt.moved?.filter(isLearners).map(({ at }) => at)]).toEqual([passed, moved]);
});
