import { expect, test } from 'vitest';
import { libraryScenario, Run } from '../support/run';

test('CA-6 scales a cluster of 5,000 nodes with 30 pods each up and down', () => {
  const run = new Run(libraryScenario('examples/full-scale'));
  const appPods = [...run.world.nodes.values()].map(({ pods }) => pods.filter((pod) => !pod.workload.system).length);
  expect(appPods).toEqual(Array(5000).fill(30));

  // Every node is full, so 10,000 more pods need 10,000 / 30 more nodes, rounded up.
  run.to('6m');
  expect(run.value('readyPods/checkout')).toBe(30_000);
  expect(run.value('nodes')).toBe(5334);

  run.to('30m');
  expect(run.value('readyPods/checkout')).toBe(20_000);
  expect(run.value('pendingPods')).toBe(0);
  expect(run.value('nodes')).toBeLessThan(5334);
});
