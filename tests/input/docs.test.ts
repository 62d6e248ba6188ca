import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { KIND_NAMES } from '../../src/kube/kinds';
import { LIMITS } from '../../src/kube/schema/limits';
import { CHANGE_KINDS, tagChange } from '../../src/scenario/actions';
import { appSpecSchema } from '../../src/scenario/app-spec';
import { clusterSpecSchema, poolSpecSchema } from '../../src/scenario/cluster-spec';
import { checkAppSpec } from '../../src/scenario/validate';
import { Run } from '../support/run';
import { read } from './support';

const page = readFileSync('docs/scenario-format.md', 'utf8');
const examples = [...page.matchAll(/```yaml\n([^]*?)```/g)].map(([, text]) => text);
const example = (start: string) => examples.find((text) => text.startsWith(start));

test('the first example imports without remark, and its expectation holds', () => {
  const { scenario, notes } = read(examples[0]);
  const [{ at, series, atLeast }] = scenario.expect;
  expect(notes.map(({ severity }) => severity)).toEqual(['imported', 'imported', 'imported']);
  expect(new Run(scenario).to(at).value(series)).toBeGreaterThanOrEqual(atLeast);
});

test('the load shapes are valid', () => {
  const loads = load(example('# Loads')) as unknown[];
  expect(loads.map((each) => checkAppSpec({ load: each }).ok)).toEqual([true, true, true, true]);
});

test('there is an example of every action, and each fits the first example', () => {
  const timeline = `  timeline: ${JSON.stringify(load(example('# Actions')))}\n`;
  const { scenario, said } = read(examples[0].replace(/ {2}timeline:\n.*\n/, timeline));
  expect([...said('refused'), ...said('warning')]).toEqual([]);
  expect(scenario.timeline.map((action) => tagChange(action).kind)).toEqual(CHANGE_KINDS);
});

test('every field, kind and limit is on the page', () => {
  const fields = [appSpecSchema, clusterSpecSchema, poolSpecSchema].flatMap(({ shape }) => Object.keys(shape));
  const { fileBytes, linkBytes, seconds, ...counts } = LIMITS;
  const limits = [`${fileBytes / 1e6} MB`, `${linkBytes / 1e6} MB`, `${seconds / 86_400} days`];
  const cells = [
    ...fields.map((field) => `\`${field}\``),
    ...limits,
    ...Object.values(counts).map((count) => count.toLocaleString('en')),
  ];
  expect([...cells.map((cell) => `| ${cell} `), ...KIND_NAMES].filter((text) => !page.includes(text))).toEqual([]);
});
