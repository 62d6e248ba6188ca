import { expect, test } from 'vitest';
import { readInput } from './read-input';

test.each([
  ['memory-leak', 'memory-leak-import'],
  ['shop', 'shop'],
])('an import of %s is named %s, so that it never takes an example’s title', (name, expected) => {
  const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name }, spec: { containers: [{ name: 'app' }] } };
  const files = [{ name: 'pod.json', text: JSON.stringify(pod) }];
  expect(readInput({ files, choices: new Map(), usageChoices: {} }).scenario.name).toBe(expected);
});
