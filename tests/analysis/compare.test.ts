import { expect, test } from 'vitest';
import { compareRuns } from '../../src/analysis/compare';
import { withSettingsFromStart } from '../../src/analysis/from-start';
import { withUserActions } from '../../src/scenario/user-actions';
import { readScenario } from '../../src/scenario/read';
import { writeScenario } from '../../src/scenario/write';
import { cpuHpa, deployment } from '../support/manifests';
import { buildScenario } from '../support/run';

/** Four pods that each use half of their 500m, which is the HPA's target. */
const baseline = buildScenario(
  { cluster: { systemPods: 'none' }, apps: { web: { load: 100, noise: '2%', cpuPerRequest: '10ms' } } },
  deployment('web', { replicas: 4, cpu: '500m' }),
  cpuHpa('web', 2, 10, 50),
);
const changed = (at, ...changes) => ({ ...baseline, timeline: withUserActions(baseline, changes, at) });
const raiseMinimum = { patch: { kind: 'HorizontalPodAutoscaler', name: 'web', patch: { spec: { minReplicas: 6 } } } };
const spike = { load: { app: 'web', to: 200 } };
const compare = (pair, options = {}) =>
  compareRuns(
    { baseline, ...pair },
    { seconds: 600, latencyGoalMs: 300, traffic: 'auto', fromStart: false, ...options },
  );

test('a run does not differ from itself', () => {
  const comparison = compare({ current: baseline });
  expect(comparison).toMatchObject({ divergence: null, differences: [], traffic: null, hasLateSettings: false });
  expect(comparison.current.figures).toEqual(comparison.baseline.figures);
});

test('scaling a workload by hand is a difference, unless an autoscaler owns the count', () => {
  const current = changed(100, { scale: { app: 'web', replicas: 7 } });
  expect(compare({ current }).differences).toEqual([]);
  const manifests = baseline.manifests.slice(0, 1);
  expect(compare({ baseline: { ...baseline, manifests }, current: { ...current, manifests } }).differences).toEqual([
    { object: 'Deployment web', path: 'spec.replicas', before: '4', after: '7' },
  ]);
});

test('the runs part at the first sync after the change, and the baseline says why it did nothing', () => {
  const { divergence, differences, current } = compare({ current: changed(100, raiseMinimum) });
  expect(differences).toEqual([
    { object: 'HorizontalPodAutoscaler web', path: 'spec.minReplicas', before: '2', after: '6' },
  ]);
  expect(current.ownActions).toMatchObject([{ at: 100, ...raiseMinimum }]);
  expect(divergence).toMatchObject({
    time: 105,
    current: { controller: 'HPA', acted: true, evidence: { sync: { desired: 6 } } },
    baseline: { controller: 'HPA', acted: false, evidence: { sync: { desired: 4 } } },
  });
});

test('a setting that leads to the same decisions is a difference but no divergence', () => {
  const { divergence, differences } = compare({
    baseline: changed(60, spike),
    current: changed(60, spike, { apply: cpuHpa('web', 2, 12, 50) }),
  });
  expect([divergence, differences.length]).toEqual([null, 1]);
});

test('a setting can count from the start', () => {
  expect(compare({ current: changed(100, raiseMinimum) }, { fromStart: true }).divergence.time).toBe(15);
});

test.each([
  { name: 'a spike that only the current run has', pair: { current: changed(60, spike) }, from: 'current' },
  {
    name: 'a spike that only the baseline has',
    pair: { baseline: changed(60, spike), current: baseline },
    from: 'baseline',
  },
  {
    name: 'a load set through the app',
    pair: { current: changed(60, { app: { name: 'web', load: 200, memory: '50Mi' } }) },
    from: 'current',
  },
])('both runs get $name', ({ pair, from }) => {
  const comparison = compare(pair);
  expect(comparison.traffic).toBe(from);
  expect(comparison.baseline.series['load/web']).toEqual(comparison.current.series['load/web']);
  expect(comparison.baseline.series['load/web'].at(-1)).toBeGreaterThan(190);
});

test('another seed is other traffic, unless each run is set to keep its own', () => {
  const loads = (traffic) => {
    const comparison = compare({ current: { ...baseline, seed: 2 } }, { traffic });
    return [comparison.baseline.series['load/web'], comparison.current.series['load/web']];
  };
  expect(loads('baseline')[0]).toEqual(loads('baseline')[1]);
  expect(loads('own')[0]).not.toEqual(loads('own')[1]);
});

test('settings move before 0:00, events stay where they were, and the result is a valid scenario', () => {
  const leak = { app: { name: 'web', leak: '1Mi' } };
  const missing = { patch: { kind: 'Deployment', name: 'later', patch: {} } };
  const added = [{ apply: deployment('api') }, { app: { name: 'api', load: 7 } }];
  const pool = { pool: { name: 'default-pool', machineType: 'e2-standard-8' } };
  const early = withSettingsFromStart(changed(100, raiseMinimum, pool, ...added, spike, leak, missing));
  expect(early.timeline).toMatchObject([spike, leak, missing]);
  expect(early.manifests).toMatchObject([
    { kind: 'Deployment' },
    { spec: { minReplicas: 6 } },
    { metadata: { name: 'api' } },
  ]);
  expect(early).toMatchObject({ apps: { api: { load: 7 } }, cluster: { nodePools: [pool.pool] } });
  const { notes } = readScenario([{ name: 'early.yaml', text: writeScenario(early) }]);
  expect(notes.filter(({ severity }) => severity === 'refused')).toEqual([]);
});
