import { expect, test } from 'vitest';
import { measureRun } from '../../src/analysis/figures';
import { DEFAULT_GOAL } from '../../src/analysis/goal';
import { applyChoice } from '../../src/analysis/tune/candidate';
import { planFor, search } from '../../src/analysis/tune/search';
import { openCandidate, runTrial, surveyScenario } from '../../src/analysis/tune/trials';
import { summarize } from '../../src/engine/summary';
import { configurationOf, exportConfiguration } from '../../src/kubectl/export';
import { writeScenario } from '../../src/scenario/write';
import { withAnalysis } from '../../src/text/analysis-catalog';
import { english as coreEnglish } from '../../src/text/catalog';
import { describeVerdict } from '../../src/text/explain/analysis';
import { cpuHpa, deployment, manifest, targetRef } from '../support/manifests';
import { buildScenario, libraryScenario, parseScenario, Run } from '../support/run';

const english = withAnalysis(coreEnglish, 'en');

function planOf(scenario, values, goal = DEFAULT_GOAL) {
  const survey = surveyScenario(scenario);
  const axes = Object.entries(values).map(([knob, each]) => ({ knob, values: each }));
  return planFor(survey.scenario, survey.apps[0], { goal, axes, maxCandidates: 200 });
}
const tune = (plan) => search(plan, async (trial) => runTrial(plan.study, trial, plan.goal.latencyP95Ms));
const pointOf = (tuning, id) => tuning.points.find((point) => point.id === id);

/** A pod serves up to 300 rps and takes a whole node, and 700 rps are offered. */
const onePodPerNode = buildScenario(
  {
    duration: '10m',
    cluster: { systemPods: 'none', nodePools: [{ name: 'main', nodes: 2, autoscaling: { minNodes: 1, maxNodes: 9 } }] },
    apps: { web: { load: 700, cpuPerRequest: '10ms' } },
  },
  deployment('web', { replicas: 2, cpu: '3', limits: { cpu: '3' } }),
);
const flashSale = { ...libraryScenario('examples/flash-sale'), duration: 600 };

test('the cheapest count that carries the load is recommended, and starts with its nodes', async () => {
  const plan = planOf(onePodPerNode, { replicas: ['2', '3', '4', '5'] });
  const tuning = await tune(plan);
  const best = pointOf(tuning, tuning.recommended);
  expect(best).toMatchObject({ choice: { replicas: '3' }, figures: { servedPercent: 100, pendingPodSeconds: 0 } });
  expect(best.figures.cost).toBeCloseTo((3 * 0.134023) / 6, 6);
  expect(best.rechecks).toHaveLength(4);
  expect(tuning.frontier).toEqual([0, best.id]);
  expect(describeVerdict(tuning, plan.goal, english)).toBe(
    'The cheapest way to meet the goal costs 50% more over this run.',
  );
  expect(tuning.assumptions.map(({ name }) => name)).toEqual([
    'imagePullSeconds',
    'metricScrapeSeconds',
    'requestTimeoutSeconds',
  ]);
});

test('the verdict warns of settings that save in the spike but cost more at rest', async () => {
  const plan = planOf(
    { ...flashSale, duration: 2100 },
    { target: ['90%'], 'min-replicas': ['13'], 'machine-type': ['e2-standard-2'] },
  );
  // Five e2-standard-2 against two e2-standard-4.
  expect(describeVerdict(await tune(plan), plan.goal, english)).toMatch(/less over this run. .* 25% more an hour/);
});

test('when nothing meets the goal, it says so and shows the nearest miss', async () => {
  // An idle pod already takes 3 × 10 ms.
  const plan = planOf(onePodPerNode, { replicas: ['3', '5'] }, { ...DEFAULT_GOAL, latencyP95Ms: 20 });
  const tuning = await tune(plan);
  expect(describeVerdict(tuning, plan.goal, english)).toBe('Nothing meets the goal.');
  expect([tuning.recommended, pointOf(tuning, tuning.best).choice]).toEqual([null, { replicas: '5' }]);
});

test('a candidate that meets the goal on only one seed is not recommended, and a fragile assumption is reported', async () => {
  const plan = planOf(onePodPerNode, { replicas: ['3', '4'] });
  const tuning = await search(plan, async (trial) => {
    const fails = trial.choice.replicas === '3' ? trial.seed === 4 : trial.parameters?.imagePullSeconds === 20;
    return { ...runTrial(plan.study, trial, 300), ...(fails && { servedPercent: 99 }) };
  });
  expect(pointOf(tuning, tuning.recommended).choice).toEqual({ replicas: '4' });
  expect(tuning.assumptions.map(({ breaksAt }) => breaksAt)).toEqual([[20], [], []]);
});

test('a point’s figures equal those of its scenario, written to a file and run alone', async () => {
  const plan = planOf(flashSale, {
    'min-replicas': ['3', '13'],
    'spare-pods': ['0', '5'],
    'machine-type': ['e2-standard-2', 'e2-standard-4'],
  });
  const { points } = await tune(plan);
  expect(points).toHaveLength(8);
  for (const { choice, figures } of points) {
    const alone = parseScenario(writeScenario(openCandidate(plan.study, choice).scenario));
    expect(figures).toEqual(measureRun(alone, 300));
    expect(figures).toMatchObject(summarize(new Run(alone).to(alone.duration).world));
  }
});

test('a combination that a cluster would refuse is left out and counted', async () => {
  const tuning = await tune(planOf(flashSale, { 'min-replicas': ['50'], 'max-replicas': ['40', '60'] }));
  expect([tuning.skipped, tuning.points.length]).toEqual([1, 2]);
});

test('the export of a candidate holds its settings and placeholders, and not its head start', () => {
  const { config } = openCandidate(planOf(flashSale, {}).study, { 'min-replicas': '13', 'spare-pods': '5' });
  const { manifests, patches, gcloud, omissions } = exportConfiguration(configurationOf(flashSale), config);
  for (const part of ['name: web-spare', 'value: -10']) expect(manifests).toContain(part);
  expect(patches).toMatch(/minReplicas"?: ?13/);
  expect(patches).not.toMatch(/\breplicas\b/);
  expect([gcloud, omissions]).toEqual(['', []]);
});

const cpuMetric = (averageUtilization) => ({
  type: 'Resource',
  resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization } },
});

test.each([
  {
    name: 'an HPA',
    scaler: cpuHpa('web', 1, 9, 50),
    choice: { target: '70%', 'scale-up-percent': '400%', 'scale-down-window': '1m' },
    spec: {
      metrics: [cpuMetric(70)],
      behavior: {
        scaleUp: {
          policies: [
            { type: 'Percent', value: 400 },
            { type: 'Pods', value: 4 },
          ],
        },
        scaleDown: { stabilizationWindowSeconds: 60 },
      },
    },
  },
  {
    name: 'an MPA',
    scaler: manifest('MultidimPodAutoscaler', 'web', {
      scaleTargetRef: targetRef('web'),
      goals: { metrics: [cpuMetric(50)] },
      constraints: { global: { minReplicas: 1, maxReplicas: 9 }, containerControlledResources: ['memory'] },
    }),
    choice: { target: '70%', 'min-replicas': '3' },
    spec: { goals: { metrics: [cpuMetric(70)] }, constraints: { global: { minReplicas: 3, maxReplicas: 9 } } },
  },
  {
    name: 'a ScaledObject',
    scaler: manifest('ScaledObject', 'web', {
      scaleTargetRef: { name: 'web' },
      triggers: [{ type: 'rabbitmq', metadata: { queueLength: '20' } }],
    }),
    choice: { target: '5', 'min-replicas': '0', 'max-replicas': '30' },
    spec: { minReplicaCount: 0, maxReplicaCount: 30, triggers: [{ metadata: { queueLength: '5' } }] },
  },
])('the knobs of $name are set in its own fields', ({ scaler, choice, spec }) => {
  const scenario = buildScenario({}, deployment('web'), scaler);
  expect(applyChoice({ scenario, app: 'web', pool: null }, choice).manifests[1].spec).toMatchObject(spec);
});

test('a pool keeps its vCPUs, a limit follows a larger request, and the default load does not', () => {
  const scenario = buildScenario(
    { duration: '1m' },
    deployment('web', { cpu: '500m', limits: { cpu: '600m', memory: '1Gi' } }),
  );
  const tuned = applyChoice(
    { scenario, app: 'web', pool: 'default-pool' },
    { 'machine-type': 'e2-standard-2', 'cpu-request': '1' },
  );
  expect(tuned.cluster.nodePools).toMatchObject([{ nodes: 4, autoscaling: { minNodes: 2, maxNodes: 20 } }]);
  expect(tuned.manifests[0].spec.template.spec.containers[0].resources.limits).toEqual({ cpu: '1', memory: '1Gi' });
  expect(measureRun(tuned, 300).requestsOffered).toBe(measureRun(scenario, 300).requestsOffered);
});

test('the defaults find settings for the first example that meet the goal, which it misses as it is', async () => {
  const { scenario, apps } = surveyScenario(libraryScenario('examples/flash-sale'));
  const axes = apps[0].offers.filter(({ suggested }) => suggested);
  const tuning = await tune(planFor(scenario, apps[0], { goal: DEFAULT_GOAL, axes, maxCandidates: 20 }));
  expect(pointOf(tuning, 0).figures.servedPercent).toBeLessThan(99.9);
  expect(pointOf(tuning, tuning.recommended).figures.servedPercent).toBeGreaterThanOrEqual(99.9);
});

test('the best of a sample loses the changes that do nothing for it', async () => {
  const values = {
    replicas: ['3'],
    'memory-request': ['64Mi', '128Mi'],
    profile: ['optimize-utilization', 'balanced'],
  };
  const tuning = await tune({ ...planOf(onePodPerNode, values), maxCandidates: 1 });
  expect(pointOf(tuning, tuning.recommended).choice).toEqual({ replicas: '3' });
});

test('fewer pods are not suggested for a workload that has no load to fail', () => {
  const [{ offers }] = surveyScenario(
    buildScenario({ duration: '1m', apps: { batch: {} } }, deployment('batch', { replicas: 8 })),
  ).apps;
  expect(offers.filter(({ suggested }) => suggested).map(({ knob }) => knob)).toEqual(['machine-type', 'profile']);
});

test('when a database is the limit, the verdict names it and the best candidate has no more pods', async () => {
  const web = { load: 700, cpuPerRequest: '1ms', concurrency: 10, calls: [{ to: 'db' }] };
  const scenario = buildScenario(
    { duration: '2m', apps: { web }, backends: { db: { maxRps: 400, latency: '10ms' } } },
    deployment('web', { replicas: 2 }),
    cpuHpa('web', 2, 2, 50),
  );
  expect(surveyScenario(scenario).apps[0].offers.find(({ knob }) => knob === 'max-replicas').suggested).toBe(false);
  const plan = planOf(scenario, { 'max-replicas': ['2', '8'] });
  const tuning = await tune(plan);
  expect(tuning.best).toBe(0);
  expect(describeVerdict(tuning, plan.goal, english)).toMatch(/db is at its limit.*More pods of web cannot help/);
});
