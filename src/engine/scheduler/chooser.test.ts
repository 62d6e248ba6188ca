import { expect, test } from 'vitest';
import { LABEL } from '../../kube/well-known';
import { randomStream } from '../base/random';
import { NodeChooser } from './chooser';
import { Snapshot } from './snapshot';
import { contextFor, nodeOf, podOf, shapeOf } from './test-builders';

function placeAll(nodes, shape, pods, pending = []) {
  const snapshot = new Snapshot(nodes);
  const chooser = new NodeChooser(contextFor(snapshot, pending), { nextNode: 0, tieBreaks: randomStream(1, 'test') });
  for (let count = 0; count < pods; count++) {
    const node = chooser.choose(shape);
    if (node) snapshot.place(podOf(shape), snapshot.node(node.name));
  }
  return snapshot.nodes;
}

const zoneByZone = () => Array.from({ length: 600 }, (_, index) => nodeOf(`n${index}`, 'abc'[Math.floor(index / 200)]));
const podsByZone = (nodes) =>
  ['a', 'b', 'c'].map(
    (zone) => nodes.filter(({ labels }) => labels[LABEL.zone] === zone).flatMap(({ pods }) => pods).length,
  );

test('sampling a large cluster still finds its last free place', () => {
  // Four 500m pods fill a 2-CPU node, so the 2,401st has nowhere to go.
  const nodes = placeAll(zoneByZone(), shapeOf('web', '500m'), 2401);
  expect(new Set(nodes.map(({ pods }) => pods.length))).toEqual(new Set([4]));
});

test('a sample mixes zones, so a small Deployment is spread over all of them', () => {
  expect(podsByZone(placeAll(zoneByZone(), shapeOf('web', '100m'), 9))).toEqual([3, 3, 3]);
});

test('a hard spread holds from one sample to the next', () => {
  const labelSelector = { matchLabels: { app: 'web' } };
  const constraint = { topologyKey: LABEL.zone, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule', labelSelector };
  const shape = shapeOf('web', '100m', { topologySpreadConstraints: [constraint] });
  expect(podsByZone(placeAll(zoneByZone(), shape, 300))).toEqual([100, 100, 100]);
});

test.each([
  { name: 'keeps out pods of lower priority', priority: 0, placed: 1 },
  { name: 'keeps out pods of the same priority', priority: 5, placed: 1 },
  { name: 'yields to pods of higher priority', priority: 6, placed: 4 },
])('the room held for a nominated pod $name', ({ priority, placed }) => {
  const waiting = podOf(shapeOf('api', '1500m', { priority: 5 }), 'n1');
  const [node] = placeAll([nodeOf('n1', 'a')], shapeOf('web', '500m', { priority }), 4, [waiting]);
  expect(node.pods).toHaveLength(placed);
});
