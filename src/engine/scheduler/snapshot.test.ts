import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LABEL } from '../../kube/well-known';
import { placePod, unplacePod } from '../cluster/placement';
import { Ranking } from './ranking';
import { Snapshot } from './snapshot';
import { contextFor, nodeOf, podOf, shapeOf } from './test-builders';

const term = (app, topologyKey) => ({ topologyKey, labelSelector: { matchLabels: { app } } });
const required = (app, key) => ({ requiredDuringSchedulingIgnoredDuringExecution: [term(app, key)] });
const preferred = {
  preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 9, podAffinityTerm: term('plain', LABEL.zone) }],
};
const hardSpread = { ...term('spread', LABEL.zone), maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule' };

const plain = shapeOf('plain', '300m');
const spread = shapeOf('spread', '100m', { topologySpreadConstraints: [hardSpread] });
const SHAPES = [
  plain,
  spread,
  shapeOf('loner', '100m', { affinity: { podAntiAffinity: required('plain', LABEL.hostname) } }),
  shapeOf('friend', '100m', { affinity: { podAffinity: required('spread', LABEL.zone) } }),
  shapeOf('fan', '100m', { affinity: { podAffinity: preferred } }),
];

const pick = (list, index) => list[index % list.length];
const scoresOf = (ranking) => ranking.rank().map(({ node, scores }) => [node.name, { ...scores }]);

function verdicts(snapshot) {
  return SHAPES.map((shape) => ({
    misfits: snapshot.nodes.map((node) => [node.name, snapshot.check(shape, node)]),
    scores: scoresOf(new Ranking(contextFor(snapshot), shape, snapshot.nodes)),
  }));
}

const steps = fc.array(fc.tuple(fc.nat(8), fc.nat(50), fc.nat(50)), { minLength: 20, maxLength: 60 });
const threeNodes = () => ['a', 'a', 'b'].map((zone, index) => nodeOf(`n${index}`, zone, [pick(SHAPES, index)]));

test('an empty zone counts towards skew only while it has a node', () => {
  const snapshot = new Snapshot([nodeOf('n1', 'a', [spread, spread])]);
  const [first] = snapshot.nodes;
  expect(snapshot.check(spread, first)).toBeNull();
  const added = snapshot.addNode(nodeOf('n2', 'b'));
  expect(snapshot.check(spread, first)).toMatchObject({ code: 'spreadSkew', domain: 'a', count: 2, lowest: 0 });
  snapshot.removeNode(added);
  expect(snapshot.check(spread, first)).toBeNull();
});

test('reverting undoes the forks committed inside it, and the given nodes are never edited', () => {
  fc.assert(
    fc.property(steps, (moves) => {
      const nodes = threeNodes();
      const untouched = structuredClone(nodes);
      const snapshot = new Snapshot(nodes);
      const before = verdicts(snapshot);
      snapshot.fork();
      for (const [index, [move, first, second]] of moves.entries()) {
        const node = pick(snapshot.nodes, first);
        snapshot.fork();
        if (!node || move === 0) snapshot.addNode(nodeOf(`new${index}`, pick(['a', 'c'], first), [plain]));
        else if (move === 1) snapshot.removeNode(node);
        else if (move < 4 && node.pods.length > 0) snapshot.remove(pick(node.pods, second), node);
        else snapshot.place(podOf(pick(SHAPES, second)), node);
        snapshot.commit();
      }
      expect(verdicts(snapshot)).toEqual(verdicts(new Snapshot(snapshot.nodes)));
      snapshot.revert();
      expect(verdicts(snapshot)).toEqual(before);
      expect(nodes).toEqual(untouched);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a snapshot that is reset after each change answers as a new one does', () => {
  fc.assert(
    fc.property(steps, (moves) => {
      let nodes = threeNodes();
      const snapshot = new Snapshot(nodes);
      for (const [index, [move, first, second]] of moves.entries()) {
        const node = pick(nodes, first);
        const pod = node && pick(node.pods, second);
        if (!node || move === 0) nodes = [...nodes, nodeOf(`new${index}`, pick(['a', 'c'], first))];
        else if (move === 1) nodes = nodes.filter((each) => each !== node);
        else if (move === 2) node.labels = { ...node.labels, [LABEL.zone]: pick(['a', 'b', 'c'], second) };
        else if (move === 3 && pod) unplacePod(node, pod);
        else if (move === 4 && pod) pod.deletedAt = 1;
        else if (move === 5 && pod) pod.shape = pick(SHAPES.slice(1), first);
        else if (move === 6) snapshot.place(podOf(plain), snapshot.node(node.name));
        else placePod(node, podOf(pick(SHAPES, second)));
        if (node && move !== 6) node.revision++;
        expect(verdicts(snapshot.reset(nodes))).toEqual(verdicts(new Snapshot(nodes)));
      }
    }),
    { seed: 2, numRuns: 30 },
  );
});

test.each(SHAPES)('a ranking of $app that is kept from pod to pod scores as a new one does', (shape) => {
  const snapshot = new Snapshot(threeNodes());
  const kept = new Ranking(contextFor(snapshot), shape, snapshot.nodes);
  for (let index = 0; index < 20; index++) {
    const fresh = new Snapshot(snapshot.nodes);
    expect(scoresOf(kept)).toEqual(scoresOf(new Ranking(contextFor(fresh), shape, fresh.nodes)));
    snapshot.place(podOf(index % 2 ? shape : pick(SHAPES, index / 2)), pick(snapshot.nodes, index));
  }
});
