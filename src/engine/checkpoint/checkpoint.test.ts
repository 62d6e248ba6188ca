import fc from 'fast-check';
import { expect, test } from 'vitest';
import { propertyOptions, RANDOM_RUN_SECONDS, randomScenario } from '../../../tests/support/random-scenarios';
import { cpuHpa, deployment } from '../../../tests/support/manifests';
import { buildScenario, Run } from '../../../tests/support/run';
import { advance } from '../simulation';
import { restoreCheckpoint, saveCheckpoint } from './checkpoint';

const scenario = buildScenario(
  {
    cluster: {
      systemPods: 'perNode',
      nodePools: [{ name: 'main', machineType: 'e2-standard-8', nodes: 4, autoscaling: { minNodes: 1, maxNodes: 9 } }],
    },
    apps: { web: { load: 1500, cpuPerRequest: '10ms', memory: '300Mi', startup: '20s', shutdown: '20s' } },
    timeline: [
      { at: '1m', load: { app: 'web', to: 3000 } },
      { at: '8m', load: { app: 'web', to: 500 } },
    ],
  },
  deployment('web', { replicas: 100, cpu: '250m', memory: '512Mi' }),
  cpuHpa('web', 1, 200, 60),
);

const names = (pods) => [...pods].map(({ name }) => name);

/** Every pod's fields, and every list of pods in its order. */
function podsOf(world) {
  return {
    pods: [...world.pods].map(([key, { workload, revision, node, pinnedNode, meter, ...fields }]) => [
      [key, workload.app, revision.name, node?.name, pinnedNode?.name, meter.pods, meter.cpuMilli],
      fields,
    ]),
    pending: names(world.pendingPods),
    byNode: [...world.nodes.values()].map(({ pods }) => names(pods)),
    byOwner: [...world.workloads.values()].map((each) => [
      names(each.pods),
      each.revisions.map(({ livePods }) => livePods),
    ]),
    peaks: [...world.pods.values()].map((pod) => pod.memoryPeaks),
  };
}

test.each([
  { name: 'settled', time: 0, has: (pod) => pod.ready },
  { name: 'Pending', time: 100, has: (pod) => pod.node === null },
  { name: 'terminating', time: 790, has: (pod) => pod.deletedAt !== null },
])('a checkpoint with $name pods restores them all, however the run went on', ({ time, has }) => {
  const run = new Run(scenario).to(time);
  expect([...run.world.pods.values()].some(has)).toBe(true);
  const saved = structuredClone(podsOf(run.world));
  const checkpoint = saveCheckpoint(run.world);
  run.to('30m');
  const restored = restoreCheckpoint(checkpoint);
  advance(restored, scenario.timeline, 1800);
  expect(podsOf(restored)).toEqual(podsOf(run.world));
  expect(podsOf(restoreCheckpoint(checkpoint))).toEqual(saved);
});

test('the settled pods of a workload are kept as one', () => {
  const { world } = new Run(scenario);
  expect(saveCheckpoint(world).families).toHaveLength(world.workloads.size);
});

test('whatever refers to a pod refers to the restored one', () => {
  const world = restoreCheckpoint(saveCheckpoint(new Run(scenario).to(90).world));
  const timed = [...world.timers.events.values()].flat().flatMap(({ pod }) => pod ?? []);
  const hinted = [...world.ca.memory.pendingHints.byPod.keys()];
  expect(timed.length * hinted.length).toBeGreaterThan(0);
  const pods = new Set(world.pods.values());
  expect([...timed, ...hinted].every((pod) => pods.has(pod))).toBe(true);
});

/** The objects that can be reached from `root` without passing through a frozen one or one of `skipped`. */
function mutableObjects(root, skipped) {
  const found = new Set([root]);
  for (const object of found) {
    const parts = object instanceof Map ? [...object].flat() : object instanceof Set ? object : Object.values(object);
    for (const part of parts) {
      if (typeof part === 'object' && part && !Object.isFrozen(part) && !skipped.has(part)) found.add(part);
    }
  }
  return found;
}

test('a restored world equals its source and shares nothing mutable with it', () => {
  fc.assert(
    fc.property(randomScenario({ calm: false }), fc.nat(RANDOM_RUN_SECONDS), (random, time) => {
      const { world } = new Run(random).to(time);
      const restored = restoreCheckpoint(saveCheckpoint(world));
      // Entries of the history and memory peaks are replaced, never edited.
      const reachable = (each) =>
        mutableObjects(each, new Set([each.history, ...[...each.pods.values()].map((pod) => pod.memoryPeaks)]));
      const [originals, copies] = [reachable(world), reachable(restored)];
      expect([...copies].filter((copy) => originals.has(copy))).toEqual([]);
      const values = (objects) =>
        [...objects].map((object) => Object.entries(object).filter(([, value]) => typeof value !== 'object'));
      expect(values(copies)).toEqual(values(originals));
    }),
    propertyOptions(10),
  );
});

test('checkpoints share a recording', () => {
  const load = { points: Array.from({ length: 50 }, (_, index) => [10 * index, index]) };
  const { world } = new Run(buildScenario({ apps: { web: { load } } }, deployment('web')));
  expect(saveCheckpoint(world).skeleton.appSpecs.get('web').load).toBe(world.appSpecs.get('web').load);
});
