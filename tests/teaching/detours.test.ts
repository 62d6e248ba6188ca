import { describe, expect, test } from 'vitest';
import { copyWorld } from '../../src/engine/checkpoint/checkpoint';
import { runHash } from '../../src/engine/run-hash';
import { advance, startRun } from '../../src/engine/simulation';
import { examine } from '../../src/grading/checks';
import { differencesFrom } from '../../src/grading/differences';
import { gradeLesson } from '../../src/grading/lesson';
import { COURSE } from '../../src/library/course';
import { withFigures } from '../../src/scenario/lesson/figures';
import { isOnPath, pathAt } from '../../src/scenario/lesson/path';
import { timeSteps, withChanges } from '../../src/scenario/lesson/script';
import { libraryScenario } from '../support/run';
import fc from 'fast-check';

function played(scenario, time) {
  const world = startRun(scenario);
  advance(world, scenario.timeline, time);
  return world;
}

/** What a learner does instead of following: each takes the scenario, a moment and an app. */
const DETOURS = {
  nothing: (scenario) => scenario,
  rename: (scenario) => ({ ...scenario, name: 'mine' }),
  load: (scenario, at, app) => ({
    ...scenario,
    timeline: withChanges(scenario.timeline, [{ load: { app, to: 777 } }], at),
  }),
  kill: (scenario, at, app) => ({ ...scenario, timeline: withChanges(scenario.timeline, [{ killPod: { app } }], at) }),
  undo: (scenario) => ({
    ...scenario,
    timeline: scenario.timeline.filter((action) => action !== scenario.timeline.findLast(({ by }) => by)),
  }),
  deleteScripted: (scenario) => ({ ...scenario, timeline: scenario.timeline.slice(1) }),
  editYaml: (scenario) => ({ ...scenario, manifests: scenario.manifests.slice(0, -1) }),
  editSeed: (scenario) => ({ ...scenario, seed: scenario.seed + 1 }),
};

describe.each(COURSE.lesson)('random detours in %s', (id) => {
  const issued = libraryScenario(`lessons/${id}`);
  const steps = timeSteps(issued.lesson);
  const app = issued.manifests[0].metadata.name;
  const detour = fc.record({ kind: fc.constantFrom(...Object.keys(DETOURS)), at: fc.nat(issued.duration) });
  const cases = fc.sample(fc.tuple(fc.nat(steps.length - 1), fc.array(detour, { maxLength: 3 })), {
    seed: 19,
    numRuns: 30,
  });

  test('a step is shown only over the run that it describes', () => {
    const shown = cases.map(([index, detours]) => {
      const place = { issued, steps, index, ran: null };
      const intended = { ...issued, timeline: pathAt(place) };
      const wandered = detours.reduce((scenario, { kind, at }) => DETOURS[kind](scenario, at, app), intended);
      const { from, to, task } = steps[index];
      // Apart from an attempt at the task, nothing may differ.
      const rest = wandered.timeline.filter(
        (action) => intended.timeline.includes(action) || !task || action.at < from || action.at > to,
      );
      const isSame = JSON.stringify({ ...wandered, name: id, timeline: rest }) === JSON.stringify(intended);
      expect(isOnPath(wandered, place)).toBe(isSame);
      expect(isOnPath(intended, place)).toBe(true);
      // Once the step has run, so is any further action.
      const ran = pathAt(place, task?.do);
      expect(isOnPath(DETOURS.kill({ ...issued, timeline: ran }, to, app), { ...place, ran })).toBe(false);
      return isSame;
    });
    expect(new Set(shown)).toEqual(new Set([true, false]));
  });
});

describe('a task done another way', () => {
  const issued = libraryScenario('lessons/hpa-formula');
  const place = { issued, steps: timeSteps(issued.lesson), index: 0 };
  const withLoad = (...loads) => ({
    ...issued,
    timeline: pathAt(
      place,
      loads.map((to) => ({ load: { app: 'web', to } })),
    ),
  });

  test('that passes the check with other figures is told apart', () => {
    const world = played(withLoad(170), 180);
    expect(examine(world, place.steps[0].check, 0)).toMatchObject([{ holds: true }]);
    const before = runHash(copyWorld(world));
    expect(differencesFrom(withLoad(160), world)).toContainEqual({
      check: { series: 'load/web', equals: 160 },
      holds: false,
      value: 170,
    });
    expect(runHash(world)).toBe(before);
  });

  test('that has the same figures is not', () => {
    expect(differencesFrom(withLoad(160), played(withLoad(120, 160), 180))).toEqual([]);
  });
});

test('a text takes its figures from the run, and one that the run lacks fails the lesson', () => {
  expect(withFigures('{{replicas/web}} pods, {{ helm }}, {{name}}', () => '7')).toBe('7 pods, {{ helm }}, {{name}}');
  const scenario = libraryScenario('lessons/hpa-formula');
  scenario.lesson.steps[0].explain = '{{replicas/web}} and {{replicas/wbe}}';
  expect(gradeLesson(scenario, 180).filter(({ holds }) => !holds)).toMatchObject([
    { check: { series: 'replicas/wbe' }, step: 1 },
  ]);
});
