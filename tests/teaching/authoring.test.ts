import { describe, expect, test, vi } from 'vitest';
import { gradeChallenge } from '../../src/grading/challenge';
import { gradeLesson } from '../../src/grading/lesson';
import { withSetupInPlace } from '../../src/grading/setup';
import { toSeconds } from '../../src/kube/duration';
import { COURSE } from '../../src/library/course';
import { runOf } from '../../src/scenario/lesson/revise';
import { withChanges, withSolution } from '../../src/scenario/lesson/script';
import { english } from '../../src/text/catalog';
import { blankDraft, build, draftOf } from '../../src/ui/learn/lessons/author/draft';
import { publish } from '../../src/ui/learn/lessons/author/publish';
import { libraryScenario } from '../support/run';

vi.mock('../../src/ui/state/engine', () => ({}));

const runner = {
  withSetupInPlace: async (...args) => withSetupInPlace(...args),
  gradeChallenge: async (...args) => gradeChallenge(...args),
  gradeLesson: async (run) => gradeLesson(run),
};
const doing = (run, at, ...changes) => ({ ...run, timeline: withChanges(run.timeline, changes, at) });
const note = (at, text, more = {}) => ({ at, text, point: '', watch: '', ...more });
const { challenge: blind, ...broken } = libraryScenario('challenges/blind-hpa');
const challengeDraft = (more) => ({
  ...blankDraft(0, broken.duration),
  kind: 'challenge',
  title: 'T',
  notes: [],
  ...more,
});

describe('an author’s working solution is accepted', () => {
  test.each([
    { name: 'made late, once they had seen the problem', at: broken.duration - 30 },
    { name: 'made after the end of the run', at: broken.duration + 600 },
  ])('$name', async ({ at }) => {
    const { untouched, solved } = await publish(
      doing(broken, at, ...blind.solution.do),
      challengeDraft({ served: '95' }),
      runner,
      english,
    );
    expect([untouched.passed, solved.passed]).toEqual([false, true]);
  });

  test('in two steps, of which the second must wait', async () => {
    const scale = (replicas) => ({ scale: { app: 'orders', replicas } });
    const run = doing(doing(broken, 0, scale(8)), broken.duration - 10, scale(1));
    const { scenario, solved } = await publish(run, challengeDraft({ served: '95' }), runner, english);
    expect(scenario.challenge.solution.later).toHaveLength(1);
    expect(solved.passed).toBe(true);
  });
});

test('a recorded lesson leaves a change to the learner, and can be revised and published again', async () => {
  const { lesson: _lesson, ...run } = libraryScenario('lessons/hpa-formula');
  const made = doing({ ...run, timeline: [] }, 20, { load: { app: 'web', to: 160 } });
  const notes = [note('3:00', 'Seven.', { watch: 'replicas/web', task: made.timeline }), note('4:00', 'Still seven.')];
  const { scenario, failing } = await publish(
    made,
    { ...blankDraft(0, 600), title: 'T', intro: 'Hello', notes },
    runner,
    english,
  );
  expect(failing).toEqual([]);
  expect(scenario.timeline).toEqual([]);
  expect(scenario.lesson.steps[1]).toMatchObject({ task: { do: [{ load: { to: 160 } }] }, check: [{ equals: 7 }] });
  expect((await publish(runOf(scenario), draftOf(scenario, english), runner, english)).scenario).toEqual(scenario);

  const busier = doing(runOf(scenario), 60, { load: { app: 'web', to: 250 } });
  const revised = await publish(busier, draftOf(scenario, english), runner, english);
  expect(revised.scenario.lesson.steps[1].check).toEqual([{ series: 'replicas/web', equals: 10 }]);
});

/** Times are compared as seconds, since `90s` comes back as `1m30s`. */
const inSeconds = (value) =>
  JSON.parse(
    JSON.stringify(value, (key, inner) =>
      ['at', 'from', 'until'].includes(key) ? toSeconds(inner) || undefined : inner,
    ),
  );
const remade = (made) => build(runOf(made), draftOf(made, english), () => 0, english);

test.each(COURSE.lesson)('revising the lesson %s loses nothing', (id) => {
  const made = libraryScenario(`lessons/${id}`);
  expect(inSeconds({ ...remade(made).lesson, id })).toEqual(inSeconds(made.lesson));
  expect(remade(made).timeline).toEqual(made.timeline);
});

test.each(COURSE.challenge)('revising the challenge %s loses nothing', (id) => {
  const made = libraryScenario(`challenges/${id}`);
  const { goal, seal: _seal, ...rest } = inSeconds(made.challenge);
  const again = inSeconds(remade(made).challenge);
  expect({ ...again, id }).toMatchObject(rest);
  expect(new Set(again.goal)).toEqual(new Set(goal));
});

describe('an incident', () => {
  const make = async (at) =>
    publish(
      doing(broken, at, ...blind.solution.do),
      challengeDraft({ served: '50', pagedAt: '2:00' }),
      runner,
      english,
    );

  test('is scored on what was lost while the learner waited', async () => {
    const [soon, late] = [await make(120), await make(420)];
    expect(soon.solved.score.requestsLost).toBeLessThan(late.solved.score.requestsLost);
    expect(late.solved.score.requestsLost).toBeLessThan(late.untouched.score.requestsLost);
  });

  test('cannot be prevented, by an early change or in the manifests', async () => {
    const { scenario } = await make(120);
    const grade = (run) => gradeChallenge(run, scenario.challenge).violations;
    expect(grade(withSolution(scenario))).toEqual([]);
    expect(grade(doing(scenario, 60, ...blind.solution.do))).toEqual(['early']);
    expect(grade({ ...scenario, manifests: scenario.manifests.slice(0, 1) })).toEqual(['setup']);
  });
});
