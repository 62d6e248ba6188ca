import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runHash } from '../../src/engine/run-hash';
import { viewCluster } from '../../src/engine/views/cluster-view';
import { inspect } from '../../src/engine/views/inspect';
import { decodeLink, encodeLink } from '../../src/scenario/link';
import { writeScenario } from '../../src/scenario/write';
import { RewindableRun } from '../../src/worker/rewindable-run';
import { propertyOptions, RANDOM_RUN_SECONDS, randomCallsScenario, randomScenario } from '../support/random-scenarios';
import { parseScenario, Run } from '../support/run';

const scenarios = fc.oneof(randomScenario({ calm: false }), randomCallsScenario());
const moments = fc.array(fc.integer({ min: 0, max: RANDOM_RUN_SECONDS }), { minLength: 3, maxLength: 12 });

function outcome(world) {
  const { decisions, events, visibility } = world.history;
  return { hash: runHash(world), decisions, events, visibility };
}

const uninterrupted = (scenario) => outcome(new Run(scenario).to(RANDOM_RUN_SECONDS).world);

function lookAtEverything(world) {
  viewCluster(world);
  const subjects = { workload: world.workloads, pod: world.pods, node: world.nodes, pool: world.pools };
  for (const [kind, all] of Object.entries(subjects)) for (const name of all.keys()) inspect(world, { kind, name });
}

function show(run, time) {
  run.jumpTowards(time);
  run.advance(time);
  run.checkpoints.add(run.world);
}

test('the result is the same however the run is cut into steps, and whatever is looked at between them', () => {
  fc.assert(
    fc.property(scenarios, moments, (scenario, cuts) => {
      const run = new Run(scenario);
      for (const time of cuts.toSorted((a, b) => a - b)) lookAtEverything(run.to(time).world);
      expect(outcome(run.to(RANDOM_RUN_SECONDS).world)).toEqual(uninterrupted(scenario));
    }),
    propertyOptions(20),
  );
});

test('rewind and replay equal an uninterrupted run', () => {
  fc.assert(
    fc.property(scenarios, moments, (scenario, times) => {
      // One run that only goes forwards gives every moment, since the test above shows that its stops change nothing.
      const forwards = new Run(scenario);
      const expected = new Map(
        times.toSorted((a, b) => a - b).map((time) => [time, structuredClone(outcome(forwards.to(time).world))]),
      );
      const run = new RewindableRun(scenario);
      for (const time of times) {
        show(run, time);
        expect(outcome(run.world)).toEqual(expected.get(time));
      }
    }),
    propertyOptions(12),
  );
});

test('acting during a run, also in its past, equals a replay of the resulting timeline', () => {
  fc.assert(
    fc.property(scenarios, moments, (scenario, times) => {
      const run = new RewindableRun({ ...scenario, timeline: scenario.timeline.slice(0, 2) });
      let timeline;
      for (const [index, time] of times.entries()) {
        const { at: _, ...change } = scenario.timeline[index % scenario.timeline.length];
        show(run, time);
        timeline = run.act([change]);
        expect(timeline.filter(({ at, by }) => by === 'user' && at > time)).toEqual([]);
      }
      show(run, RANDOM_RUN_SECONDS);
      expect(outcome(run.world)).toEqual(uninterrupted({ ...scenario, timeline }));
    }),
    propertyOptions(15),
  );
});

test('deleting an action equals never having had it', () => {
  fc.assert(
    fc.property(scenarios, moments, fc.nat(3), (scenario, times, index) => {
      const run = new RewindableRun(scenario);
      for (const time of times) show(run, time);
      const timeline = scenario.timeline.toSpliced(index, 1);
      run.editTimeline(timeline);
      show(run, RANDOM_RUN_SECONDS);
      expect(outcome(run.world)).toEqual(uninterrupted({ ...scenario, timeline }));
    }),
    propertyOptions(15),
  );
});

test('a scenario’s file and its link give the same run', () => {
  fc.assert(
    fc.property(scenarios, (scenario) => {
      const { hash } = uninterrupted(scenario);
      expect(uninterrupted(parseScenario(writeScenario(scenario))).hash).toBe(hash);
      expect(uninterrupted(decodeLink(encodeLink({ scenario, time: 0 })).scenario).hash).toBe(hash);
    }),
    propertyOptions(10),
  );
});

test('the hash distinguishes runs that differ', () => {
  const [scenario] = fc.sample(scenarios, { seed: 1, numRuns: 1 });
  expect(uninterrupted({ ...scenario, seed: scenario.seed + 1 }).hash).not.toBe(uninterrupted(scenario).hash);
});
