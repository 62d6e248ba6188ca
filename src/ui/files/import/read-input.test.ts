import { expect, test } from 'vitest';
import { deployment } from '../../../../tests/support/manifests';
import { readInput } from './read-input';

test.each([
  ['memory-leak', 'memory-leak-import'],
  ['shop', 'shop'],
])('an import of %s is named %s, so that it never takes an example’s title', (name, expected) => {
  const files = [{ name: 'app.json', text: JSON.stringify(deployment(name)) }];
  expect(readInput({ files, choices: new Map(), usageChoices: {} }).scenario.name).toBe(expected);
});
