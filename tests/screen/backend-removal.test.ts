import { expect, test } from 'vitest';
import { backendRemoval } from '../../src/ui/inspector/controls/backend-changes';
import { libraryScenario, Run } from '../support/run';

const scenario = libraryScenario('examples/db-connections');

test('removing a backend with its calls frees the app that it held up', () => {
  const run = new Run(scenario).to('7m');
  expect(run.value('servedPercent/web')).toBeLessThan(80);
  run.act(...backendRemoval('db', scenario.apps)).to('8m');
  expect(run.world.backends.size).toBe(0);
  expect(run.value('servedPercent/web')).toBeCloseTo(100);
});

test('calls to a deleted backend fail', () => {
  const run = new Run(scenario).act({ delete: { kind: 'Backend', name: 'db' } }).to('30s');
  expect(run.value('servedPercent/web')).toBe(0);
  expect(run.feed()).toMatch(/db was deleted, but is still in the calls of web/);
});
