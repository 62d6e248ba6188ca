import { expect, test } from 'vitest';
import { follow } from './draft';

const BASE = 'seed: 1\nname: a\nzones: 1\ntimeline:\n';
const ACTED = `${BASE}- load\n`;
const withoutComments = (text: string) => text.replace(/#.*\n/g, '');

test.each([
  ['an untouched text takes the change', BASE, BASE, ACTED],
  ['a half-typed edit elsewhere stays, beside the change', BASE, BASE.replace('1', '['), ACTED.replace('1', '[')],
  ['comments that were applied stay', `# mine\n${BASE}`, `# mine\n${BASE}`, `# mine\n${ACTED}`],
  ['a comment where the change goes stays before it', `${BASE}# mine\n`, `${BASE}# mine\n`, `${BASE}# mine\n- load\n`],
  [
    'the comments of a layout that cannot be kept move up',
    '{ seed: 1 } # mine',
    '{ seed: 1 } # mine',
    `# mine\n${ACTED}`,
  ],
])('%s', (_, saved, text, expected) => {
  expect(follow({ base: BASE, saved, text }, ACTED, withoutComments)).toMatchObject({ text: expected, base: ACTED });
});

test('an edit that clashes with the change is left as it is, and stays behind', () => {
  const draft = { base: BASE, saved: BASE, text: `${BASE}- sca` };
  expect(follow(draft, ACTED, withoutComments)).toBe(draft);
});
