import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { gradeChallenge } from '../../src/grading/challenge';
import { gradeLesson } from '../../src/grading/lesson';
import { parseShortLink } from '../../src/library/short-link';
import { makeChallenge, makeLesson } from '../../src/scenario/lesson/author';
import { playedThrough, stepAt, timeSteps, withChanges, withSolution } from '../../src/scenario/lesson/script';
import { wordsIn } from '../../src/scenario/lesson/words';
import { readScenario } from '../../src/scenario/read';
import { writeScenario } from '../../src/scenario/write';
import { english } from '../../src/text/catalog';
import { describeNote } from '../../src/text/explain/input';
import { formatSeriesValue } from '../../src/text/explain/lessons';
import { deployment } from '../support/manifests';
import { buildScenario, libraryScenario, parseScenario } from '../support/run';

const HEAD = 'apiVersion: scalescope/v1\nkind: Scenario\nspec:\n  duration: 10m\n';
const lessonWith = (step: string) =>
  `${HEAD}  lesson:\n    title: T\n    steps:\n      - { say: A, until: 5m }\n      - ${step}\n`;
const challengeWith = (goal: string) =>
  `${HEAD}  challenge:\n    title: T\n    goal:\n      - { served: 99 }\n      - ${goal}\n`;

test.each([
  { name: 'a misspelt field', text: lessonWith('{ say: B, untl: 6m }'), says: /steps\[1\]\.untl.*until/ },
  { name: 'a step that goes back', text: lessonWith('{ say: B, until: 4m }'), says: /until.*later than/ },
  { name: 'a step after the end', text: lessonWith('{ say: B, until: 11m }'), says: /until.*after the end/ },
  { name: 'another language', text: lessonWith('{ say: { fr: B } }'), says: /say\.fr/ },
  { name: 'a place that is a selector', text: lessonWith(`{ say: B, point: 'pool/a"]' }`), says: /point.*pool\/NAME/ },
  {
    name: 'an answer that is no choice',
    text: lessonWith('{ say: B, predict: { question: Q, choices: [1, 2], answer: 3 } }'),
    says: /predict\.answer.*2/,
  },
  {
    name: 'a broken action',
    text: lessonWith('{ say: B, until: 6m, task: { say: C, do: [{ scale: { app: web, replicas: -1 } }] } }'),
    says: /task\.do\[0\]\.scale\.replicas/,
  },
  {
    name: 'a task with no time to act',
    text: lessonWith('{ say: B, task: { say: C, do: [{ restart: { app: web } }] } }'),
    says: /steps\[1\]\.until/,
  },
  {
    name: 'a check with no bound',
    text: lessonWith('{ say: B, check: [{ series: nodes }] }'),
    says: /check\[0\].*atLeast/,
  },
  { name: 'two goals in one', text: challengeWith('{ served: 99, cost: 1 }'), says: /goal\[1\]\.cost/ },
  {
    name: 'a goal after the end',
    text: challengeWith('{ cost: 1, from: 1h }'),
    says: /goal\[1\]\.from.*after the end/,
  },
])('$name is refused at its line', ({ text, says }) => {
  const { scenario, notes } = readScenario([{ name: 'a.yaml', text }]);
  expect(scenario).toBeNull();
  expect(notes.map(({ line }) => line)).toEqual([9]);
  expect(describeNote(notes[0], english)).toMatch(says);
});

test('a text falls back to the language that it was written in', () => {
  expect([wordsIn({ ja: 'あ' }, 'en'), wordsIn({ en: 'a', ja: 'あ' }, 'ja'), wordsIn('7', 'ja')]).toEqual([
    'あ',
    'あ',
    '7',
  ]);
});

test('a task is done for the learner only where the learner has not acted', () => {
  const scenario = libraryScenario('lessons/hpa-formula');
  const timeline = withChanges(scenario.timeline, [{ load: { app: 'web', to: 170 } }], 20);
  const done = playedThrough({ ...scenario, timeline }).timeline.filter(({ by }) => by === 'user');
  expect(done).toMatchObject([
    { at: 20, load: { to: 170 } },
    { at: 840, apply: { kind: 'HorizontalPodAutoscaler' } },
  ]);
});

test('trials leave the clock where it was, and a moment belongs to the step that it is in', () => {
  const steps = timeSteps(libraryScenario('lessons/hpa-behavior').lesson);
  expect(steps.slice(0, 3)).toMatchObject([
    { from: 0, to: 95 },
    { from: 0, to: 150 },
    { from: 150, to: 420 },
  ]);
  expect([0, 150, 151, 9999].map((time) => stepAt(steps, time))).toEqual([0, 2, 2, 4]);
});

test.each([
  ['#lesson=hpa-formula', { kind: 'lesson', id: 'hpa-formula' }],
  ['#example=f01).', { kind: 'example', id: 'f01' }],
  ['#constructor=x', null],
  ['#s=1.1.2.3.ab', null],
])('the fragment %s', (fragment, builtIn) => {
  expect(parseShortLink(fragment)).toEqual(builtIn);
});

const wording = { onTo: String, question: String, value: formatSeriesValue };
const run = buildScenario(
  {
    duration: '10m',
    cluster: { systemPods: 'none' },
    apps: { web: { load: 40, cpuPerRequest: '10ms' } },
    timeline: [
      { at: '1m', scale: { app: 'web', replicas: 3 }, by: 'user' },
      { at: '3m', load: { app: 'web', to: 100 }, by: 'user' },
    ],
  },
  deployment('web', { limits: { cpu: '500m' } }),
);

test('a lesson made from a run replays it, in time order, with the right answer among the choices', () => {
  const notes = [
    { at: 900, text: 'Late', watch: { series: 'servedPercent/web', value: 100 } },
    { at: 120, text: 'Three', watch: { series: 'readyPods/web', value: 3 } },
    { at: 120, text: 'None', watch: { series: 'pendingPods', value: 0 } },
    { at: 0, text: 'Start' },
  ];
  const scenario = parseScenario(writeScenario(makeLesson(run, { title: 'T', intro: '', notes }, wording)));
  expect(scenario.timeline.map(({ by }) => by)).toEqual([undefined, undefined]);
  expect(gradeLesson(scenario).map(({ holds, at }) => [holds, at])).toEqual([
    [true, 120],
    [true, 120],
    [true, 900],
  ]);
  const predictions = scenario.lesson.steps.slice(1).map(({ predict }) => predict);
  expect(predictions.map(({ choices, answer }) => choices[answer - 1])).toEqual(['3', '0', '100%']);
  expect(predictions.map(({ choices }) => new Set(choices).size)).toEqual([3, 3, 3]);
});

test('a challenge made from a run hides the fix, keeps the load, and is sealed', () => {
  const help = { intro: '', notes: [], hints: [], lockPools: false, explain: '' };
  const draft = { ...help, title: 'T', duration: 600, goal: [{ served: 99 }], solution: [run.timeline[0]] };
  const scenario = parseScenario(writeScenario(makeChallenge(run, draft)));
  const grade = (each) => gradeChallenge(each, scenario.challenge);
  expect(scenario.timeline).toEqual([{ at: 180, load: { app: 'web', to: 100 } }]);
  expect([grade(scenario).passed, grade(withSolution(scenario)).passed]).toEqual([false, true]);
  expect(grade({ ...scenario, timeline: [] }).violations).toEqual(['setup']);
});

test('the lesson in the documentation passes', () => {
  const [, text] = /```yaml\n([^]*?)```/.exec(readFileSync('docs/writing-lessons.md', 'utf8'));
  expect(gradeLesson(parseScenario(text))).toMatchObject([{ holds: true, value: 2 }]);
});
