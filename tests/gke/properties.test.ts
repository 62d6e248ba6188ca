import fc from 'fast-check';
import { expect, test } from 'vitest';
import { caching } from '../../src/engine/base/caching';
import { copyWorld } from '../../src/engine/checkpoint/checkpoint';
import { runHash } from '../../src/engine/run-hash';
import { advance } from '../../src/engine/simulation';
import { inspect } from '../../src/engine/views/inspect';
import { inOtherMode } from '../../src/scenario/other-mode';
import { english } from '../../src/text/catalog';
import { explanationText } from '../../src/text/explain/explain';
import { japanese } from '../../src/text/japanese';
import { propertyOptions, randomScenario } from '../support/random-scenarios';
import { Run } from '../support/run';

const END = 1200;

const upgraded = fc
  .tuple(randomScenario({ calm: false }), fc.boolean(), fc.integer({ min: 0, max: 600 }), fc.nat(2))
  .map(([given, onAutopilot, at, strategy]) => {
    const upgradeSettings = [
      {},
      { maxSurge: 1, maxUnavailable: 2 },
      { strategy: 'BLUE_GREEN', nodePoolSoakDuration: 60 },
    ][strategy];
    const nodePools = given.cluster.nodePools?.map((pool) => ({ ...pool, upgradeSettings }));
    const parameters = { ...given.cluster.parameters, spotPreemptionRate: 1 };
    const timeline = [...given.timeline, { at, upgrade: {} }].toSorted((a, b) => a.at - b.at);
    const scenario = { ...given, cluster: { ...given.cluster, nodePools, parameters }, timeline };
    return onAutopilot ? inOtherMode(scenario).scenario : scenario;
  });

test('with upgrades and on Autopilot, neither caches nor a checkpoint change a run, and Why has its words', () => {
  fc.assert(
    fc.property(upgraded, (scenario) => {
      const run = new Run(scenario).to(END / 2);
      const { world } = run;
      const subjects = [
        ...[...world.pools.keys()].map((name) => ({ kind: 'pool', name })),
        ...[...world.nodes.keys()].map((name) => ({ kind: 'node', name })),
        ...[...world.workloads.keys()].map((name) => ({ kind: 'workload', name })),
      ];
      for (const finding of subjects.flatMap((subject) => inspect(world, subject).findings))
        for (const catalog of [english, japanese])
          expect(explanationText(finding, catalog)).not.toMatch(/undefined|NaN/);
      const copy = copyWorld(world);
      advance(copy, scenario.timeline, END);
      caching.enabled = false;
      const uncached = new Run(scenario).to(END).world;
      caching.enabled = true;
      const hash = runHash(run.to(END).world);
      expect([runHash(copy), runHash(uncached)]).toEqual([hash, hash]);
    }),
    propertyOptions(6),
  );
});
