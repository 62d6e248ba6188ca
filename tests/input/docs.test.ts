import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { tagChange } from '../../src/scenario/actions';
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

test('the examples of actions fit the first example', () => {
  const timeline = `  timeline: ${JSON.stringify(load(example('# Actions')))}\n`;
  const { scenario, said } = read(examples[0].replace(/ {2}timeline:\n.*\n/, timeline));
  expect([...said('refused'), ...said('warning')]).toEqual([]);
  expect(scenario.timeline.map((action) => tagChange(action).kind)).toContain('apply');
});
