import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inspect } from '../src/engine/views/inspect';
import { EXAMPLES } from '../src/library';
import { readScenario } from '../src/scenario/read';
import { withAnalysis } from '../src/text/analysis-catalog';
import { english as coreEnglish } from '../src/text/catalog';
import { explain, explanationText } from '../src/text/explain/explain';
import { describeNoteBody } from '../src/text/explain/input';
import { japanese as coreJapanese } from '../src/text/japanese';
import { propertyOptions, RANDOM_RUN_SECONDS, randomScenario } from './support/random-scenarios';
import { libraryScenario, parseScenario, Run } from './support/run';
import { namesIn, strayEnglish } from './support/stray-english';

const english = withAnalysis(coreEnglish, 'en');
const japanese = withAnalysis(coreJapanese, 'ja');
const MOMENTS = [20, 130, 330, 700, 1300, RANDOM_RUN_SECONDS];

function messagesOf(section, path = []) {
  if (typeof section !== 'object') return [[path.join('.'), section]];
  return Object.entries(section).flatMap(([key, value]) => messagesOf(value, [...path, key]));
}

/** The feed, and what the Why panel says of everything at several moments. */
function findingsOf(scenario) {
  const run = new Run(scenario);
  const inspected = MOMENTS.flatMap((time) => {
    const { world } = run.to(time);
    const subjects = { workload: world.workloads, pod: world.pods, node: world.nodes, pool: world.pools };
    return Object.entries({ ...subjects, cluster: new Set(['']) }).flatMap(([kind, all]) =>
      [...all.keys()].flatMap((name) => inspect(world, { kind, name }).findings),
    );
  });
  return [...run.world.history.decisions, ...inspected];
}

function expectJapanese(scenario) {
  const names = namesIn(scenario);
  const texts = new Set(
    findingsOf(scenario).map((finding) => `${explain(finding, japanese).title}\n${explanationText(finding, japanese)}`),
  );
  expect(texts.size).toBeGreaterThan(0);
  for (const text of texts) {
    expect(strayEnglish(text, names), text).toEqual([]);
    expect(text).not.toMatch(/undefined|NaN|Infinity|。。|[ぁ-ん] [ぁ-ん]|[ぁ-ん][.,]|[。、] /);
  }
}

describe('the Japanese catalog', () => {
  const inEnglish = new Map(messagesOf(english));
  const messages = messagesOf(japanese);

  test('has the same messages as the English one, down to the items of lists', () => {
    const paths = (catalog) => messagesOf(catalog).flatMap(([path]) => (path.includes('.spellings.') ? [] : path));
    expect(paths(japanese).toSorted()).toEqual(paths(english).toSorted());
  });

  test('borrows no English function', () => {
    expect(
      messages.filter(([path, message]) => typeof message === 'function' && message === inEnglish.get(path)),
    ).toEqual([]);
  });

  test('leaves no English text as it was', () => {
    const untouched = messages.filter(
      ([path, message]) => typeof message === 'string' && message === inEnglish.get(path),
    );
    const prose = untouched.filter(([path]) => !/\.(command|placeholder|spellings\.\d+)$/.test(path));
    expect(prose.filter(([, message]) => strayEnglish(message).length > 0)).toEqual([]);
  });
});

describe('Japanese explanations hold no English but names, and no missing value', () => {
  test.each(EXAMPLES.filter(({ id }) => id !== 'full-scale'))('in $id', async (example) => {
    expectJapanese(parseScenario(await example.load()));
  });

  test('in random runs', () => {
    fc.assert(fc.property(randomScenario({ calm: false }), expectJapanese), propertyOptions(15));
  });

  test('and the same check finds English', () => {
    expect(strayEnglish('web は 3 replicas のまま because CPU が 65% です。', new Set(['web']))).toEqual(['because']);
  });
});

test.each(readdirSync('fixtures/manifests').filter((name) => /\.(yaml|json)$/.test(name)))(
  'the import report of %s is in Japanese',
  (name) => {
    const { notes } = readScenario([{ name, text: readFileSync(`fixtures/manifests/${name}`, 'utf8') }]);
    expect(notes).not.toEqual([]);
    for (const text of notes.map((note) => describeNoteBody(note, japanese))) {
      expect(text).toMatch(/[ぁ-ん]/);
      expect(text).not.toMatch(/undefined|NaN|\bnull\b|。。/);
    }
  },
);

test('Kubernetes’ own message is the same in both languages', () => {
  const findings = findingsOf(libraryScenario('cases/f03-sidecar-without-request'));
  const messages = (t) => findings.flatMap((finding) => explain(finding, t).message ?? []);
  expect(messages(japanese).join('\n')).toContain('missing request for cpu');
  expect(messages(japanese)).toEqual(messages(english));
});
