import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { gradeChallenge } from '../../src/grading/challenge';
import { readSeries } from '../../src/grading/lesson';
import { COURSE } from '../../src/library/course';
import { attemptLink, encodeHandIn } from '../../src/scenario/lesson/hand-in';
import { timeSteps, withSolution } from '../../src/scenario/lesson/script';
import { seriesIn } from '../../src/scenario/lesson/figures';
import { sealed } from '../../src/scenario/lesson/seal';
import { encodeLink } from '../../src/scenario/link';
import { english } from '../../src/text/catalog';
import { ROOM_TEXT } from '../../src/text/room-catalog';
import { questionsOf } from '../../src/ui/learn/lessons/summary';
import { roomToCsv } from '../../src/ui/learn/room/cells';
import { judgeRoom, readPasted } from '../../src/ui/learn/room/room';
import { libraryScenario, Run } from '../support/run';

const judge = {
  builtIn: async (kind, id) => (COURSE[kind].includes(id) ? libraryScenario(`${kind}s/${id}`) : null),
  grade: async (run, challenge) => gradeChallenge(run, challenge),
};
const issued = libraryScenario('challenges/blind-hpa');
const eased = (scenario) =>
  sealed({ ...scenario, challenge: { ...scenario.challenge, goal: [{ cost: 99 }], seal: undefined } });
const lightened = (scenario) =>
  sealed({ ...scenario, apps: { orders: { load: 1 } }, challenge: { ...scenario.challenge, seal: undefined } });

function link(name, run, guesses = {}, sawSolution = false) {
  const lessons = [{ id: 'hpa-formula', done: true, guesses }];
  return `https://example.com/#${encodeHandIn({ name, lessons, challenges: [{ attempt: attemptLink(run), sawSolution }] })}`;
}

async function table(...lines) {
  const room = await judgeRoom(readPasted(lines.join('\n')), judge);
  return { room, rows: roomToCsv(room, ROOM_TEXT.en, english).trim().split('\r\n') };
}

test('links in a chat’s log give one table, replayed against the library’s challenge', async () => {
  const { room, rows } = await table(
    `10:02 a: ${link('a', issued)}`,
    'hello everyone',
    `10:05 a: done! <${link('a', withSolution(issued), { 0: 2, 1: 1 })}>.`,
    `${link('=b()', withSolution(issued), { 0: 1 }, true)} ${link('c', eased(issued), { 0: 2, 2: 9 })}`,
    link('d', lightened(issued)),
  );
  expect(rows.slice(1)).toEqual([
    'a,Solved,Finished; 1 of 2 right',
    `"'=b()",Solved; saw the solution,Finished; 0 of 1 right`,
    'c,Not yet,Finished; 1 of 1 right',
    'd,Does not count,Finished',
  ]);
  expect(room.lessons[0].questions.map(({ votes }) => votes)).toEqual([
    [0, 1, 2, 0],
    [0, 1],
    [0, 0, 0],
  ]);
});

test('a trainer’s own challenge is judged by their link, and without it each version stands apart', async () => {
  const own = { ...issued, challenge: { ...issued.challenge, id: undefined, title: 'Mine' } };
  const links = [link('a', withSolution(own)), link('b', eased(own))];
  const { room } = await table(...links);
  expect(room.challenges.map(({ isTrusted }) => isTrusted)).toEqual([false, false]);
  const { rows } = await table(...links, `#${encodeLink({ scenario: own, time: 0 })}`);
  expect(rows.slice(1)).toEqual(['a,Solved,Finished', 'b,Not yet,Finished']);
});

test('learners of one name each keep a row, and a learner’s later link replaces their earlier one', async () => {
  const from = (browser, run) =>
    `#${encodeHandIn({ name: 'a', browser, lessons: [], challenges: [{ attempt: attemptLink(run), sawSolution: false }] })}`;
  const { rows } = await table(from('1', issued), from('2', issued), from('1', withSolution(issued)));
  expect(rows.slice(1)).toEqual(['a (1),Solved', 'a (2),Not yet']);
});

test('a link in the chat does not replace the library’s goal, and a shared solution is pointed out', async () => {
  const shared = [eased(issued), withSolution(issued)].map((scenario) => `#${encodeLink({ scenario, time: 0 })}`);
  const { rows } = await table(...shared, link('a', eased(issued)));
  expect(rows.slice(1)).toEqual(['a,Not yet,Finished']);
  expect(readPasted(shared.join('\n')).problems).toEqual([{ line: 2, reason: 'noChallenge' }]);
});

test('a challenge that its trainer revised judges each attempt by the edition that it was made on', async () => {
  const first = { ...issued, challenge: { ...issued.challenge, id: undefined, title: 'Mine' } };
  const editions = [first, eased(first)];
  const { rows } = await table(
    ...editions.map((scenario) => `#${encodeLink({ scenario, time: 0 })}`),
    link('a', first),
    link('b', eased(first)),
  );
  expect(rows.slice(1)).toEqual(['a,Not yet,,Finished', 'b,,Solved,Finished']);
});

test('a link that was cut off is named by its line, and the others count', () => {
  const { learners, problems } = readPasted([link('a', issued), link('b', issued).slice(0, -30)].join('\n'));
  expect(learners.map(({ name }) => name)).toEqual(['a']);
  expect(problems).toEqual([{ line: 2, reason: 'cut-off' }]);
});

test('a results link of format 1 still reads', async () => {
  const { rows } = await table(readFileSync('fixtures/formats/results-link-v1.txt', 'utf8'));
  expect(rows[1]).toBe('Learner 1,Solved,Finished; 1 of 2 right');
});

test('a trainer’s own question is handed in with its figures', async () => {
  const question = { en: 'After {{replicas/web}} pods?', ja: '{{replicas/web}} 個の次は?' };
  const predict = { question, choices: ['Still {{replicas/web}}', 'More'], answer: 2 };
  const steps = timeSteps({
    steps: [
      { say: 'Wait.', until: 300 },
      { say: 'Guess.', predict },
    ],
  });
  const scenario = libraryScenario('examples/flash-sale');
  const pods = new Run(scenario).to(300).value('replicas/web');
  expect(await questionsOf({ issued: scenario, steps }, async (...what) => readSeries(...what))).toEqual([
    null,
    { question: { en: `After ${pods} pods?`, ja: `${pods} 個の次は?` }, choices: [`Still ${pods}`, 'More'], answer: 2 },
  ]);
});

test('the library’s questions name no series, since the table shows them as they are written', () => {
  const asked = COURSE.lesson.flatMap((id) =>
    libraryScenario(`lessons/${id}`).lesson.steps.flatMap(({ predict }) => predict ?? []),
  );
  expect(asked.length).toBeGreaterThan(20);
  expect(seriesIn(asked.flatMap(({ question, choices }) => [question, ...choices]))).toEqual([]);
});
