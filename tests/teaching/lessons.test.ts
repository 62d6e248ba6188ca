import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { gradeTeaching } from '../../src/cli/teaching';
import { summarize } from '../../src/engine/summary';
import { gradeLesson } from '../../src/grading/lesson';
import { isFields } from '../../src/kube/schema/plain-data';
import { COURSE } from '../../src/library/course';
import { isWithin } from '../../src/scenario/bounds';
import { seriesIn } from '../../src/scenario/lesson/figures';
import { parsePoint } from '../../src/scenario/lesson/point';
import { playedThrough, timeSteps, withChanges, withModelAnswers } from '../../src/scenario/lesson/script';
import { decodeLink, encodeLink } from '../../src/scenario/link';
import { writeScenario } from '../../src/scenario/write';
import { english } from '../../src/text/catalog';
import { libraryScenario, parseScenario, Run } from '../support/run';

const CLAIMS = Object.entries({ HPA: 5, VPA: 8, MPA: 2, CA: 7, NAP: 5 }).flatMap(([area, count]) =>
  Array.from({ length: count }, (_, index) => `${area}-${index + 1}`),
);
const PROSE_KEYS = new Set(['title', 'summary', 'story', 'say', 'question', 'label', 'explain', 'hints']);
const JAPANESE = /[ぁ-んァ-ヶ一-龠]/;

const lessons = COURSE.lesson.map((id) => ({ id, scenario: libraryScenario(`lessons/${id}`) }));
const everything = Object.entries(COURSE).flatMap(([kind, ids]) => ids.map((id) => ({ kind, id })));

function proseIn(value) {
  if (Array.isArray(value)) return value.flatMap(proseIn);
  if (!isFields(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) => (PROSE_KEYS.has(key) ? [inner].flat() : proseIn(inner)));
}

test.each(Object.entries(COURSE))('every %s file is offered', (kind, ids) => {
  expect(readdirSync(`src/library/${kind}s`).toSorted()).toEqual(ids.map((id) => `${id}.yaml`).toSorted());
});

test('between them the lessons cover every claim of the article, and no other', () => {
  expect(new Set(lessons.flatMap(({ scenario }) => scenario.lesson.claims ?? []))).toEqual(new Set(CLAIMS));
});

describe.each(everything)('the $kind $id', ({ kind, id }) => {
  const scenario = libraryScenario(`${kind}s/${id}`);

  test('goes by its file name, and says everything in both languages', () => {
    expect([scenario.name, scenario[kind].id]).toEqual([id, id]);
    for (const words of proseIn(scenario[kind])) {
      expect(words).toEqual({ en: expect.not.stringMatching(JAPANESE), ja: expect.any(String) });
      expect(seriesIn([words.ja]).toSorted()).toEqual(seriesIn([words.en]).toSorted());
      if (words.en.length > 30) expect(words.ja).toMatch(JAPANESE);
    }
  });

  test('comes back whole from a file and from a link', () => {
    expect(parseScenario(writeScenario(scenario))).toEqual(scenario);
    expect(decodeLink(encodeLink({ scenario, time: 0 }))).toMatchObject({ ok: true, scenario });
  });
});

describe.each(lessons)('the lesson $id', ({ id, scenario }) => {
  const played = playedThrough(scenario);
  const steps = timeSteps(scenario.lesson);

  test('passes its checks and expectations', { timeout: 120_000 }, () => {
    const run = new Run(played);
    const checks = gradeTeaching(scenario, undefined, english);
    expect(checks.filter(({ holds }) => !holds).map(({ text }) => text)).toEqual([]);
    expect(played.expect.filter((each) => !isWithin(each, run.to(each.at).value(each.series) ?? null))).toEqual([]);
    expect(Math.min(played.expect.length, checks.length)).toBeGreaterThan(0);
    expect(run.to(played.duration).feed()).not.toMatch(/ActionSkipped|undefined|NaN/);
  });

  test('asks questions without figures, since the room’s table shows them without a run', () => {
    expect(seriesIn(steps.flatMap(({ predict }) => (predict ? [predict.question, ...predict.choices] : [])))).toEqual(
      [],
    );
  });

  // Playing 30,000 pods again would show nothing new.
  if (id === 'large-cluster') return;

  test('notices when a task is left undone', () => {
    const unnoticed = [...steps.entries()].filter(([index, { task }]) => {
      const lesson = {
        ...scenario.lesson,
        steps: scenario.lesson.steps.with(index, { ...steps[index], task: undefined }),
      };
      return task && gradeLesson({ ...scenario, lesson }, steps[index].to).every(({ holds }) => holds);
    });
    expect(unnoticed.map(([index]) => index + 1)).toEqual([]);
  });

  test('points only at workloads, pools and nodes that are there when the step begins', () => {
    for (const [index, { point, from }] of steps.entries()) {
      const { kind, name } = parsePoint(point);
      if (kind !== 'workload' && kind !== 'pool' && kind !== 'node') continue;
      const timeline = withModelAnswers(scenario.timeline, steps.slice(0, index));
      const names = [...new Run({ ...scenario, timeline }).to(from).world[`${kind}s`].keys()];
      expect(names).toContainEqual(expect.stringMatching(`^${name.replace('*', '.*')}$`));
    }
  });
});

test('a check that is wrong fails the command, with its step and what was seen', () => {
  const scenario = libraryScenario('lessons/hpa-formula');
  scenario.lesson.steps[0].check = [
    { series: 'replicas/web', equals: 6 },
    { reason: 'TriggeredScaleUp' },
    { kubectl: 'get hpa absent', shows: 'absent' },
  ];
  expect(gradeTeaching(scenario, 180, english).map(({ text }) => text)).toEqual([
    'FAILED: step 1, at 3m: Replicas of web: 7 (expected 6)',
    'FAILED: step 1, at 3m: `TriggeredScaleUp` was not reported',
    'FAILED: step 1, at 3m: `kubectl get hpa absent` does not show `absent`',
  ]);
});

test('in upgrade-budget, both trials lose requests and the second replica loses none', () => {
  const scenario = libraryScenario('lessons/upgrade-budget');
  const [, { trials, from }, { task }] = timeSteps(scenario.lesson);
  const losesRequests = ({ do: changes }) => {
    const run = new Run({ ...scenario, timeline: withChanges(scenario.timeline, changes, from) });
    return summarize(run.to(scenario.duration).world).requestsFailed > 0;
  };
  expect([...trials, task].map(losesRequests)).toEqual([true, true, false]);
});
