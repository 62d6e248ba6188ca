import { expect, test } from 'vitest';
import { Snapshot } from '../scheduler/snapshot';
import { nodeOf, podOf, shapeOf } from '../scheduler/test-builders';
import { createHints, hintFor } from './hints';
import { anyNode, Placer } from './search';

function setUp() {
  const nodes = ['a', 'b', 'c'].map((name) => nodeOf(name, 'zone'));
  const scan = { snapshot: new Snapshot(nodes), memory: { cursor: 0 } };
  const hints = createHints();
  const pods = nodes.map(() => podOf(shapeOf('web', '100m')));
  const pass = (placed, sources = nodes) => {
    scan.snapshot.reset(sources);
    const placer = new Placer(scan, hints);
    return placed.map((pod) => placer.place(pod, anyNode).name);
  };
  return { nodes, scan, hints, pods, pass };
}

test('a pod keeps its node from pass to pass, also when the nodes move up', () => {
  const { nodes, pods, pass } = setUp();
  expect(pass(pods)).toEqual(['a', 'b', 'c']);
  expect(pass(pods.toReversed())).toEqual(['c', 'b', 'a']);
  expect(pass([pods[1]], nodes.slice(1))).toEqual(['b']);
});

test('a hint lapses after one pass without its pod', () => {
  const { hints, pods, pass } = setUp();
  pass(pods);
  pass(pods.slice(0, 2));
  expect(hintFor(hints, pods[2])).toBeUndefined();
  expect(pass([pods[2]])).toEqual(['a']);
  pass([]);
  expect(hints.placed).toBe(0);
  pass([]);
  expect(hints.byPod.size).toBe(0);
});

test('a node is closed for one pass only', () => {
  const { nodes, scan, hints } = setUp();
  const placer = new Placer(scan, hints);
  placer.close(nodes[0]);
  expect(scan.snapshot.nodes.map((node) => placer.isClosed(node))).toEqual([true, false, false]);
  expect(new Placer(scan, hints).isClosed(scan.snapshot.node('a'))).toBe(false);
});
