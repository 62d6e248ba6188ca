import fc from 'fast-check';
import { expect, test } from 'vitest';
import { caching } from '../../src/engine/base/caching';
import { runHash } from '../../src/engine/run-hash';
import { inspect } from '../../src/engine/views/inspect';
import { english } from '../../src/text/catalog';
import { explanationText } from '../../src/text/explain/explain';
import { japanese } from '../../src/text/japanese';
import { budget, deployment, manifest } from '../support/manifests';
import { propertyOptions } from '../support/random-scenarios';
import { start, ZONES } from './support';

const machineFamily = fc.constantFrom('e2', 'n2', 'n2d');
const at = fc.integer({ min: 0, max: 1500 });
const priorities = fc.array(fc.record({ machineFamily, spot: fc.boolean(), minCores: fc.constantFrom(0, 8) }), {
  minLength: 1,
  maxLength: 3,
});
const action = fc.oneof(
  fc.record({ at, stockout: fc.record({ machineFamily, for: fc.integer({ min: 60, max: 600 }) }) }),
  fc.record({ at, stockout: fc.record({ spot: fc.constant(true), for: fc.integer({ min: 60, max: 600 }) }) }),
  fc.record({ at, scale: fc.record({ app: fc.constant('app'), replicas: fc.integer({ min: 1, max: 9 }) }) }),
  fc.tuple(at, priorities).map(([time, rules]) => ({
    at: time,
    patch: { kind: 'ComputeClass', name: 'fit', patch: { spec: { priorities: rules } } },
  })),
);
const situation = fc.record({
  priorities,
  zones: fc.integer({ min: 1, max: 2 }),
  migrates: fc.boolean(),
  spare: fc.integer({ min: 0, max: 2 }),
  timeline: fc.array(action, { minLength: 2, maxLength: 6 }),
});

function runOf({ priorities: rules, zones, migrates, spare, timeline }) {
  const manifests = [
    manifest('ComputeClass', 'fit', {
      priorities: rules,
      nodePoolAutoCreation: { enabled: true },
      activeMigration: { optimizeRulePriority: migrates },
    }),
    deployment('app', {
      replicas: 4,
      cpu: '1500m',
      pod: { nodeSelector: { 'cloud.google.com/compute-class': 'fit' } },
    }),
    budget('app', { maxUnavailable: 1 }),
    manifest('CapacityBuffer', 'spare', { scalableRef: { kind: 'Deployment', name: 'app' }, replicas: spare }),
  ];
  const cluster = { zones: ZONES.slice(0, zones), nodePools: [{ name: 'system', machineType: 'e2-small', nodes: 1 }] };
  return start(cluster, manifests, { timeline: timeline.toSorted((a, b) => a.at - b.at) });
}

test('a run with a class is the same with every cache and skipped scan turned off', () => {
  const outcomeOf = (input, enabled) => {
    caching.enabled = enabled;
    const { world } = runOf(input).to('45m');
    caching.enabled = true;
    // A skipped scan is not counted as a repeat of its decision.
    return [
      world.history.decisions.map(({ count, lastTime, ...first }) => first),
      world.history.events,
      runHash(world),
    ];
  };
  fc.assert(
    fc.property(situation, (input) => {
      expect(outcomeOf(input, false)).toEqual(outcomeOf(input, true));
    }),
    propertyOptions(6),
  );
});

test('once stock is back every pod runs, migration ends on the first priority, and all of it can be explained', () => {
  fc.assert(
    fc.property(situation, (input) => {
      const run = runOf(input);
      const { world } = run;
      for (let time = 100; time < 2400; time += 230) {
        run.to(time);
        const subjects = [
          ...[...world.nodes.keys()].map((name) => ({ kind: 'node', name })),
          ...[...world.pools.keys()].map((name) => ({ kind: 'pool', name })),
          ...run.pods('app').map(({ name }) => ({ kind: 'pod', name })),
        ];
        const findings = [...subjects.flatMap((each) => inspect(world, each).findings), ...world.history.decisions];
        const texts = [english, japanese].flatMap((t) => findings.map((each) => explanationText(each, t)));
        expect(texts.join('\n')).not.toMatch(/undefined|NaN|Infinity|\[object/);
      }
      const [first] =
        input.timeline.toSorted((a, b) => a.at - b.at).findLast(({ patch }) => patch)?.patch.patch.spec.priorities ??
        input.priorities;
      for (const { node } of run.to('3h').pods('app')) {
        expect(node).not.toBeNull();
        const { machineType, spot = false } = node.pool.spec;
        if (input.migrates) expect([machineType.split('-')[0], spot]).toEqual([first.machineFamily, first.spot]);
      }
    }),
    propertyOptions(6),
  );
});
