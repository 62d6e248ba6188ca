import assert from 'node:assert/strict';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { viewCluster } from '../../src/engine/views/cluster-view';
import { seriesOf } from '../../src/engine/views/sample';
import {
  BUDGET_MIN_AVAILABLE,
  propertyOptions,
  RANDOM_RUN_SECONDS,
  randomCallsScenario,
  randomScenario,
} from '../support/random-scenarios';
import { Run } from '../support/run';

// The checks here are written apart from the engine's own filters and counters, so that they can disagree with them.

const sum = (items, amountOf) => items.reduce((total, item) => total + amountOf(item), 0);
const isServing = (pod) => pod.ready && pod.deletedAt === null;

/** Calls `check(world, before, acted)` after every second and every action; `before` is what `observe` saw earlier. */
function stepThrough(scenario, observe, check) {
  const run = new Run({ ...scenario, timeline: [] });
  let before = observe(run.world);
  const step = (acted) => {
    check(run.world, before, acted);
    before = observe(run.world);
  };
  for (let time = 0; time <= RANDOM_RUN_SECONDS; time++) {
    run.to(time);
    step(false);
    for (const action of scenario.timeline.filter(({ at }) => at === time)) {
      run.act(action);
      step(true);
    }
  }
  return run;
}

function checkRoom(node) {
  for (const resource of ['cpuMilli', 'memoryBytes']) {
    const requested = sum(node.pods, (pod) => pod.shape.requests[resource]);
    assert.equal(node.requested[resource], requested, `${node.name}: running total of ${resource}`);
    assert.ok(requested <= node.allocatable[resource], `${node.name} is over-committed on ${resource}`);
  }
  assert.ok(node.pods.length <= node.maxPods);
}

function checkPlacement(world, pod) {
  const { node, shape } = pod;
  const { nodeSelector = {}, tolerations = [], affinity } = shape.spec;
  const where = `${pod.name} on ${node.name} at ${world.time}`;
  assert.ok(world.registeredNodes.includes(node), where);
  for (const [key, value] of Object.entries(nodeSelector)) assert.equal(node.labels[key], value, where);
  // The CA's own taint may have come later in the same second.
  for (const taint of node.taints.filter(({ key }) => !key.endsWith('ClusterAutoscaler'))) {
    assert.ok(
      tolerations.some(({ key }) => key === undefined || key === taint.key),
      `${where}: ${taint.key}`,
    );
  }
  if (affinity) assert.equal(node.pods.filter((other) => other.shape.app === shape.app).length, 1, where);
}

const zoneSizes = (world) => {
  const sizes = new Map();
  for (const { pool, zone } of world.nodes.values())
    sizes.set(`${pool.name} ${zone}`, (sizes.get(`${pool.name} ${zone}`) ?? 0) + 1);
  return sizes;
};

function checkLimits(world, sizesBefore) {
  // An upgrade's nodes are no scale-up, and may pass the limits.
  const isUpgrading = (group) => world.pools.get(group.split(' ')[0]).upgrade !== null;
  const grown = [...zoneSizes(world)].filter(
    ([group, size]) => size > (sizesBefore.get(group) ?? 0) && !isUpgrading(group),
  );
  for (const [group, size] of grown) {
    const { nodes, spec } = world.pools.get(group.split(' ')[0]);
    const leaving = [...nodes].filter(({ trouble }) => trouble === 'resize').length;
    assert.ok(size - leaving <= spec.autoscaling.maxNodes, `${group} grew to ${size} at ${world.time}`);
    const staying = [...world.nodes.values()].filter(
      ({ trouble, upgrade }) => trouble !== 'resize' && upgrade !== 'surge',
    );
    const cores = sum(staying, (node) => node.capacity.cpuMilli / 1000);
    assert.ok(cores <= world.settings.resourceLimits.cpu, `${cores} cores at ${world.time}`);
  }
  return grown.length;
}

function expectNoNaN(run) {
  const { world } = run;
  const refuseNaN = (key, value) => {
    assert.ok(typeof value !== 'number' || Number.isFinite(value), `${key} is ${value}`);
    return value;
  };
  JSON.stringify([seriesOf(world), viewCluster(world), world.history.visibility], refuseNaN);
  const subjects = { workload: world.workloads, pod: world.pods, node: world.nodes, pool: world.pools };
  const whys = Object.entries(subjects).flatMap(([kind, all]) => [...all.keys()].map((name) => run.why(kind, name)));
  for (const line of [...run.feed().split('\n'), ...whys, run.why('cluster')])
    expect(line).not.toMatch(/NaN|undefined|Infinity|\[object/);
}

test('no node is over-committed, no placement breaks a filter, no scale-up passes a limit, no value is NaN', () => {
  const seen = { placements: 0, scaleUps: 0 };
  const observe = (world) => ({
    placed: new Set([...world.pods.values()].filter(({ node }) => node)),
    sizes: zoneSizes(world),
  });
  const check = (world, before, acted) => {
    for (const node of world.nodes.values()) checkRoom(node);
    for (const pod of world.pods.values()) {
      if (!pod.node || before.placed.has(pod)) continue;
      seen.placements++;
      checkPlacement(world, pod);
    }
    for (const { pods, readyPods, app } of world.workloads.values())
      assert.equal(readyPods, [...pods].filter(isServing).length, app);
    if (!acted) seen.scaleUps += checkLimits(world, before.sizes);
  };
  fc.assert(
    fc.property(randomScenario({ calm: false }), (scenario) => expectNoNaN(stepThrough(scenario, observe, check))),
    propertyOptions(25),
  );
  expect(seen.placements).toBeGreaterThan(500);
  expect(seen.scaleUps).toBeGreaterThan(10);
});

test('no voluntary eviction breaks a budget', () => {
  let evictions = 0;
  const budgeted = (world) => ['a', 'b', 'c'].map((app) => world.workloads.get(app));
  const observe = (world) =>
    budgeted(world).map(({ pods, evictions: count }) => ({ serving: [...pods].filter(isServing), count }));
  const check = (world, before) => {
    for (const [index, { app, pods, evictions: count }] of budgeted(world).entries()) {
      if (count === before[index].count || before[index].serving.every(isServing)) continue;
      evictions++;
      assert.ok([...pods].filter(isServing).length >= BUDGET_MIN_AVAILABLE, `${app} at ${world.time}`);
    }
  };
  fc.assert(
    fc.property(randomScenario({ calm: true }), (scenario) => void stepThrough(scenario, observe, check)),
    propertyOptions(25),
  );
  expect(evictions).toBeGreaterThan(20);
});

test('with calls, every figure is a number, and the loads are the sums of the flows', () => {
  fc.assert(
    fc.property(randomCallsScenario(), (scenario) => {
      const run = new Run(scenario);
      for (let time = 0; time <= RANDOM_RUN_SECONDS; time += 60) {
        const { flows, workloads, backends, totals } = viewCluster(run.to(time).world);
        const services = [
          ...workloads.map(({ app, offered, ...rest }) => ({ ...rest, name: app, load: offered })),
          ...backends,
        ];
        for (const { name, load, served, latencyMs, backlog = null } of services) {
          expect(load).toBeCloseTo(
            sum(flows, ({ to, rate }) => (to === name ? rate : 0)),
            6,
          );
          assert.ok(served >= 0 && (backlog !== null || served <= load + 1e-6) && Number.isFinite(latencyMs), name);
        }
        assert.ok(totals.servedPercent >= 0 && totals.servedPercent <= 100);
      }
    }),
    propertyOptions(10),
  );
});
