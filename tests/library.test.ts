import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EXAMPLES } from '../src/library';
import { COURSE } from '../src/library/course';
import { parseShortLink } from '../src/library/short-link';
import { libraryScenario, Run } from './support/run';

test('every file in the library is offered', async () => {
  const files = ['examples', 'cases'].flatMap((folder) => readdirSync(`src/library/${folder}`));
  expect(EXAMPLES).toHaveLength(files.length);
  for (const example of EXAMPLES) expect(await example.load()).toContain('scalescope/v1');
});

test('an HPA’s formula leads from the figure that it read to the count that it set', () => {
  const feed = new Run(libraryScenario('examples/flash-sale')).to('35m').feed();
  expect(feed).toContain('150% on 4 pods → 85% on 7 pods; ceil(7 × 85% / 60%) = 10');
  expect(feed).toMatch(/from 8 to 5 .*\) = 4; held at 5 by its window/);
});

test('large counts have their separators all through a sentence', () => {
  const run = new Run(libraryScenario('examples/full-scale')).to('2m');
  expect(run.feed()).toMatch(/from 20,000 to 30,000 replicas/);
  expect(run.feed()).toMatch(/goes from 1,250 to 1,\d{3} nodes/);
});

const RELEASED_SHORT_LINKS = readFileSync('fixtures/formats/short-links-v1.txt', 'utf8').trim().split('\n');

test.each(RELEASED_SHORT_LINKS)('the released link %s still names something in the library', (fragment) => {
  const offered = [
    ...EXAMPLES.map(({ id }) => ({ kind: 'example', id })),
    ...Object.entries(COURSE).flatMap(([kind, ids]) => ids.map((id) => ({ kind, id }))),
  ];
  expect(offered).toContainEqual(parseShortLink(fragment));
});
