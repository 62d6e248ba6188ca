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

function expectClaims(run) {
  expect(run.scenario.expect).not.toEqual([]);
  const claims = run.scenario.expect.toSorted((a, b) => a.at - b.at);
  for (const { at, series, equals, atLeast = equals, atMost = equals } of claims) {
    const value = run.to(at).value(series);
    expect(value, `${series} at ${at} s`).toBeGreaterThanOrEqual(atLeast ?? -Infinity);
    expect(value, `${series} at ${at} s`).toBeLessThanOrEqual(atMost ?? Infinity);
  }
  expect(run.feed()).not.toMatch(/ActionSkipped|undefined|NaN/);
}

// An example's own claims are checked on the way, so that each long run is played once.
test.each(PATHS)('%s', (path) => {
  const run = new Run(playedThrough(libraryScenario(path)));
  if (/^(examples|cases)\//.test(path)) expectClaims(run);
  const { world } = run.to(run.scenario.duration);
  const { decisions, events } = world.history;
  expect(`run ${runHash(world)}, decisions ${digest(decisions)}, events ${digest(events)}`).toMatchSnapshot();
});
