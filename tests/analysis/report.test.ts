import { expect, test } from 'vitest';
import { measureRun, trackFigures } from '../../src/analysis/figures';
import { reportRun } from '../../src/analysis/report';
import { runWatched } from '../../src/analysis/watch';
import { runHash } from '../../src/engine/run-hash';
import { startRun } from '../../src/engine/simulation';
import { withAnalysis } from '../../src/text/analysis-catalog';
import { english as coreEnglish } from '../../src/text/catalog';
import { describeFinding } from '../../src/text/explain/analysis';
import { budget, cpuHpa, deployment, manifest } from '../support/manifests';
import { buildScenario, libraryScenario, Run } from '../support/run';

const english = withAnalysis(coreEnglish, 'en');
const E2_STANDARD_4_PER_HOUR = 0.134023;
const cluster = { systemPods: 'none', nodePools: [{ name: 'main', nodes: 2 }] };
const web = deployment('web', { replicas: 2, cpu: '500m', limits: { cpu: '500m' } });

/** Two pods can serve 100 rps. They are offered 50, but 150 for ten minutes. */
const overload = (spec: object, ...manifests: object[]) =>
  buildScenario(
    {
      cluster,
      apps: { web: { load: 50, cpuPerRequest: '10ms', memory: '100Mi' } },
      timeline: [
        { at: '10m', load: { app: 'web', to: 150 } },
        { at: '20m', load: { app: 'web', to: 50 } },
      ],
      ...spec,
    },
    web,
    ...manifests,
  );

function sentences(scenario) {
  const { findings, figures } = reportRun(scenario, 300);
  return findings.map((finding) => describeFinding(finding, figures, english));
}

test('the figures of an overload are those worked out by hand', () => {
  expect(measureRun(overload({}), 300)).toMatchObject({
    cost: expect.closeTo(2 * E2_STANDARD_4_PER_HOUR, 6),
    requestsOffered: 50 * 3000 + 150 * 600,
    // 50 rps too many for 600 s, less the two seconds' worth that is still queued when the load falls.
    requestsFailed: 50 * 600 - 200,
    // 3 × 10 ms / (1 − 0.95), and the full 2 s in the queue.
    latencyP95Ms: 2600,
    // The queue is gone at the first 5 s step after the load falls.
    secondsOverLatencyGoal: 605,
    cpuMilli: { used: expect.closeTo((500 * 3000 + 1000 * 600) / 3600, 6), requested: 1000, paidFor: 8000 },
  });
});

test('in a week, whose series are thinned, ten bad minutes still count in full but no longer set the p95', () => {
  // Half busy: 3 × 10 ms / (1 − 0.5).
  expect(measureRun(overload({ duration: '7d' }), 300)).toMatchObject({
    requestsFailed: 29_800,
    secondsOverLatencyGoal: 605,
    worstLatencyMs: 2600,
    latencyP95Ms: 60,
  });
});

test('time spent Pending is counted to the second, for each pod', () => {
  const timeline = [
    { at: 61, scale: { app: 'big', replicas: 4 } },
    { at: 128, scale: { app: 'big', replicas: 2 } },
  ];
  const { figures, findings } = reportRun(
    buildScenario({ cluster, timeline }, deployment('big', { replicas: 2, cpu: '3' })),
    300,
  );
  expect(figures).toMatchObject({ pendingPodSeconds: 2 * 67, longestWaitSeconds: 67 });
  expect(findings).toContainEqual({ kind: 'pendingPodSeconds', app: 'big', amount: 134, time: 61 });
});

test('a placeholder that waits is not counted as Pending', () => {
  const { longestWaitSeconds } = measureRun(
    { ...libraryScenario('cases/f14-placeholder-too-low'), duration: 840 },
    300,
  );
  expect(longestWaitSeconds).toBeLessThan(10);
});

test('the OOM kills of a workload still count after it is deleted', () => {
  const leaky = libraryScenario('examples/memory-leak');
  const { oomKills } = measureRun(leaky, 300);
  const deletions = leaky.manifests.map(({ kind, metadata }) => ({
    at: leaky.duration,
    delete: { kind, name: metadata.name },
  }));
  expect(oomKills).toBeGreaterThan(0);
  expect(measureRun({ ...leaky, timeline: [...leaky.timeline, ...deletions] }, 300).oomKills).toBe(oomKills);
});

test.each([
  {
    name: 'the lack of an HPA',
    manifests: [],
    sentence: 'web lost 29,800 requests with 2 replicas and no HPA to add more (10 min).',
  },
  {
    name: 'an HPA at its maximum',
    manifests: [cpuHpa('web', 2, 2, 60)],
    sentence: 'web lost 29,800 requests while its HPA sat at its maximum of 2 (10 min).',
  },
  {
    name: 'a quota, and not to the HPA that it thwarts',
    manifests: [cpuHpa('web', 3, 9, 60), manifest('ResourceQuota', 'team', { hard: { pods: 2 } })],
    sentence: 'web lost 29,800 requests while a ResourceQuota, a LimitRange or Autopilot refused its pods (10 min).',
  },
])('failed requests are put down to $name', ({ manifests, sentence }) => {
  expect(sentences(overload({}, ...manifests))).toEqual([sentence]);
});

test('the causes of a flash sale’s losses include node boot, and add up to all of them', () => {
  const { figures, findings } = reportRun(libraryScenario('examples/flash-sale'), 300);
  const losses = findings.filter(({ kind }) => kind === 'lostRequests');
  const total = losses.reduce((sum, { requests }) => sum + requests, 0);
  expect(Math.abs(total - figures.requestsFailed)).toBeLessThanOrEqual(losses.length);
  const { time } = losses.find(({ cause }) => cause === 'nodeBoot');
  const run = new Run(libraryScenario('examples/flash-sale')).to(time);
  expect(run.value('targetNodes')).toBeGreaterThan(run.value('nodes'));
  expect(run.value('servedPercent/web')).toBeLessThan(100);
});

test.each([
  { other: '500m', blamed: true },
  { other: '3500m', blamed: false },
])('a budget is blamed for a node only if its pod could move: $other elsewhere', ({ other, blamed }) => {
  const nodePools = [
    { name: 'fixed', nodes: 1 },
    { name: 'main', nodes: 1, autoscaling: { minNodes: 0, maxNodes: 3 } },
  ];
  const scenario = buildScenario(
    { cluster: { systemPods: 'none', nodePools }, apps: { web: { startOn: ['main'] }, other: { startOn: ['fixed'] } } },
    deployment('web', { cpu: '1' }),
    budget('web', { minAvailable: 1 }),
    deployment('other', { cpu: other }),
  );
  expect(sentences(scenario).join().includes('budget web pinned')).toBe(blamed);
});

test('a budget that pins nodes is named, with what they cost', () => {
  // 3 e2-standard-2 × 2 h × $0.067.
  expect(sentences(libraryScenario('cases/f09-budget-pins-nodes'))).toContain(
    'The disruption budget auth pinned 3 underused nodes for 2 h. Meanwhile they cost $0.402.',
  );
});

test('requests far above use are found, and those near it are not', () => {
  const apps = { web: { load: 20, cpuPerRequest: '10ms', memory: '900Mi' } };
  expect(
    sentences(buildScenario({ cluster, apps }, deployment('web', { replicas: 2, cpu: '1', memory: '1Gi' }))),
  ).toEqual(['CPU: web requests 1000m a pod, and used 100m at its peak.']);
});

test('watching a run does not change it', () => {
  const scenario = libraryScenario('examples/zone-outage');
  const world = startRun(scenario, Infinity);
  runWatched(world, scenario, [trackFigures(world, 300)]);
  expect(runHash(world)).toBe(runHash(new Run(scenario).to(scenario.duration).world));
});
