import fc from 'fast-check';
import { expect, test } from 'vitest';
import { budget, cpuHpa, deployment } from '../support/manifests';
import { propertyOptions, RANDOM_RUN_SECONDS, randomCallsScenario, randomScenario } from '../support/random-scenarios';
import { buildScenario, Run } from '../support/run';
import { caching } from '../../src/engine/base/caching';
import { runHash } from '../../src/engine/run-hash';
import { optionsOf } from '../../src/engine/ca-gke/options';
import { groupsOf } from '../../src/engine/ca/pool-groups';
import { foldKeyOf } from '../../src/engine/hpa/publish';
import { seriesOf } from '../../src/engine/views/sample';
import { measureTotals } from '../../src/engine/views/totals';

const remembered = (world) => ({
  groups: groupsOf(world).map((group) => ({ ...group, instances: group.instances.map(({ name }) => name) })),
  options: optionsOf(world),
  totals: measureTotals(world),
});

test('what is remembered about a world is what a fresh look finds', () => {
  fc.assert(
    fc.property(randomScenario({ calm: false }), (scenario) => {
      const run = new Run(scenario);
      for (let time = 0; time <= RANDOM_RUN_SECONDS; time += 15) {
        const { world } = run.to(time);
        // The caches are keyed by the world's identity.
        expect(remembered(world)).toEqual(remembered({ ...world, bill: { ...world.bill, isStale: true } }));
        for (const { last, foldKey } of world.hpa.entries.values()) if (last) expect(foldKey).toBe(foldKeyOf(last));
      }
    }),
    propertyOptions(8),
  );
});

function outcomeOf(scenario, enabled, until = RANDOM_RUN_SECONDS) {
  caching.enabled = enabled;
  const { world } = new Run(scenario).to(until);
  caching.enabled = true;
  const { decisions, events } = world.history;
  // A skipped pass is not counted as a repeat of its decision.
  const firsts = decisions.map(({ count, lastTime, ...first }) => first);
  return { decisions: firsts, events, hash: runHash(world) };
}

test('with every cache and skipped pass turned off, a run is the same', () => {
  fc.assert(
    fc.property(randomScenario({ calm: false }), (scenario) => {
      expect(outcomeOf(scenario, false)).toEqual(outcomeOf(scenario, true));
    }),
    propertyOptions(10),
  );
});

test('so are the extremes between the points of a thinned series', () => {
  const load = { wave: { min: 40, max: 400, period: '7m' } };
  const scenario = buildScenario(
    {
      apps: { web: { load, noise: '20%', cpuPerRequest: '10ms' } },
      timeline: [{ at: 10_505, scale: { app: 'web', replicas: 1 } }],
    },
    deployment('web', { cpu: '500m' }),
    cpuHpa('web', 1, 20, 60),
  );
  const [cached, plain] = [true, false].map((enabled) => {
    // The series are first thinned at 10,240 s.
    const run = new Run(scenario).to(10_200);
    caching.enabled = enabled;
    const series = seriesOf(run.to(11_000).world);
    caching.enabled = true;
    return series;
  });
  expect(cached.time[1]).toBe(10);
  expect(cached).toEqual(plain);
});

test('so is a run with calls, caps and probes', () => {
  fc.assert(
    fc.property(randomCallsScenario(), (scenario) => {
      expect(outcomeOf(scenario, false)).toEqual(outcomeOf(scenario, true));
    }),
    propertyOptions(5),
  );
});

test('so is a full cluster of over 100 nodes, with workloads of many sizes and rules', () => {
  const pool = (machineType) => ({ name: machineType, machineType, nodes: 26 });
  const term = (app) => ({ topologyKey: 'kubernetes.io/hostname', labelSelector: { matchLabels: { app } } });
  const spread = { maxSkew: 1, topologyKey: 'topology.kubernetes.io/zone', whenUnsatisfiable: 'DoNotSchedule' };
  const workloads = Array.from({ length: 24 }, (_, index) => {
    const name = `app-${index}`;
    const avoided = [term(name), term(`app-${index + 1}`)];
    const pod = [
      { topologySpreadConstraints: [{ ...term(name), ...spread }] },
      { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: avoided } } },
      {},
    ][index % 3];
    const [cpu, memory] = [`${200 + ((index * 730) % 2200)}m`, `${300 + ((index * 1700) % 7000)}Mi`];
    return [deployment(name, { replicas: 14, cpu, memory, pod }), budget(name, { maxUnavailable: 1 })];
  });
  const cluster = { zones: ['us-central1-a', 'us-central1-b'], nodePools: ['e2-standard-2', 'e2-highcpu-4'].map(pool) };
  const scenario = buildScenario({ cluster }, ...workloads.flat());
  const outcome = outcomeOf(scenario, true, 2);
  const failures = outcome.decisions.filter(({ evidence }) => evidence.kind === 'scheduler.unschedulable');
  expect(failures.length).toBeGreaterThan(5);
  expect(failures[0].evidence.nodeCount).toBe(104);
  expect(outcomeOf(scenario, false, 2)).toEqual(outcome);
});

test('the shortcuts for plain pods pack and place them as the full rules do', () => {
  const outcome = (sizes, pod) => {
    const pool = (machineType) => ({ name: machineType, machineType, nodes: 1, autoscaling: { maxNodes: 30 } });
    const zones = ['us-central1-a', 'us-central1-b', 'us-central1-c', 'us-central1-f'];
    const { world } = new Run(
      buildScenario(
        { cluster: { zones, nodePools: [pool('e2-standard-2'), pool('e2-standard-4')] } },
        ...sizes.map((cpu, index) => deployment(`app-${index}`, { replicas: 15, cpu: `${cpu}m`, memory: '64Mi', pod })),
      ),
    ).to(10);
    const options = [...world.ca.lastScaleUps.values()].map(({ evidence }) => evidence.options);
    return { options, cursor: world.ca.memory.cursor, nodes: [...world.nodes.keys()] };
  };
  const anywhere = { nodeSelector: { 'kubernetes.io/os': 'linux' } };
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 300, max: 1500 }), { minLength: 4, maxLength: 6 }), (sizes) => {
      const plain = outcome(sizes, {});
      expect(plain.options[0].length).toBeGreaterThan(1);
      expect(plain).toEqual(outcome(sizes, anywhere));
    }),
    propertyOptions(15),
  );
});
