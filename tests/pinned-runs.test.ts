import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runHash } from '../src/engine/run-hash';
import { canonicalJson } from '../src/scenario/canonical-json';
import { playedThrough } from '../src/scenario/lesson/script';
import { libraryScenario, Run } from './support/run';

// A change that only moves code leaves these digests alone. After a corrected result, `npm run pin` writes them again.

const PATHS = ['examples', 'cases', 'lessons', 'challenges'].flatMap((folder) =>
  readdirSync(`src/library/${folder}`).map((file) => `${folder}/${file.replace('.yaml', '')}`),
);

const digest = (entries) => createHash('sha256').update(canonicalJson(entries)).digest('hex').slice(0, 16);

test.each(PATHS)('%s', (path) => {
  const scenario = playedThrough(libraryScenario(path));
  const { world } = new Run(scenario).to(scenario.duration);
  const { decisions, events } = world.history;
  expect(`run ${runHash(world)}, decisions ${digest(decisions)}, events ${digest(events)}`).toMatchSnapshot();
});
