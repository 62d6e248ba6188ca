import { expect, test } from 'vitest';
import { deployment } from '../support/manifests';
import { buildScenario, Run } from '../support/run';

const [A, B] = ['us-central1-a', 'us-central1-b'];

/** `dead` nodes of zone A fail at 0:10, and are NotReady at 1:00. Zone B has `spare` nodes. */
function failing(dead, nodes, spare = 0) {
  const nodePools = [
    { name: 'a', machineType: 'e2-standard-2', zones: [A], nodes },
    { name: 'b', machineType: 'e2-standard-2', zones: [B], nodes: spare },
  ];
  const names = Array.from({ length: dead }, (_, index) => `a-${index + 1}`);
  const scenario = buildScenario(
    { cluster: { nodePools, systemPods: 'none' }, apps: { web: { startOn: names } } },
    deployment('web', { replicas: dead }),
  );
  return new Run(scenario).to(10).act(...names.map(fail));
}
const fail = (node) => ({ failNode: { node } });
const tainted = ({ world }) =>
  world.registeredNodes.filter(({ taints }) => taints.some(({ effect }) => effect === 'NoExecute')).length;
const taintedAt = (run, times) => times.map((time) => tainted(run.to(time)));

test('one node is tainted every 10 s, and its pods go 5 minutes after that', () => {
  const run = failing(3, 6);
  expect(run.to(60).why('node', 'a-3')).toMatch(/waits for its turn.*1:20/);
  expect(run.value('readyPods/web')).toBe(0);
  expect(taintedAt(run, [60, 69, 70, 80])).toEqual([1, 1, 2, 3]);
  expect([359, 360, 370, 380].map((time) => run.to(time).value('evictions/web'))).toEqual([0, 1, 2, 3]);
});

test('a small zone that is mostly dead evicts nothing, until it has grown', () => {
  const run = failing(3, 5).to(400);
  expect(tainted(run)).toBe(0);
  expect(run.feed().match(/PartialDisruption.*3 of 5 nodes/g)).toHaveLength(1);
  expect(taintedAt(run.act({ pool: { name: 'a', nodes: 6 } }), [489, 530])).toEqual([0, 3]);
});

test('two dead nodes of three are too few to slow it', () => {
  expect(taintedAt(failing(2, 3), [60, 70])).toEqual([1, 2]);
});

test('a large zone that is mostly dead taints one node every 100 s', () => {
  expect(taintedAt(failing(30, 51), [60, 159, 160, 260])).toEqual([1, 1, 2, 3]);
});

test('a wholly dead zone has the normal pace', () => {
  expect(taintedAt(failing(4, 4, 1), [60, 70, 90])).toEqual([1, 2, 4]);
});

test('when the last Ready node dies, the taints are lifted and no pod is evicted', () => {
  const run = failing(2, 2, 1).to(100);
  expect(tainted(run)).toBe(2);
  expect(tainted(run.act(fail('b-1')).to(150))).toBe(0);
  expect(run.to(600).value('evictions/web')).toBe(0);
  expect(run.why('node', 'a-1')).toContain('No node is Ready');
});
