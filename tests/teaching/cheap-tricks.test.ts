import { describe, expect, test } from 'vitest';
import { gradeAttempt, gradeChallenge } from '../../src/grading/challenge';
import { toSeconds } from '../../src/kube/duration';
import { COURSE } from '../../src/library/course';
import { withChanges, withSolution } from '../../src/scenario/lesson/script';
import { libraryScenario } from '../support/run';

const open = (id) => libraryScenario(`challenges/${id}`);
const startOf = ({ challenge }) => toSeconds(challenge.onCall?.from ?? 0);
const doing = (scenario, changes, at = startOf(scenario)) => ({
  ...scenario,
  timeline: withChanges(scenario.timeline, changes, at),
});
const grade = (scenario) => gradeChallenge(scenario, scenario.challenge);
/** As the Check button does, which also tries the changes at the start. */
const passes = (scenario) => gradeAttempt(scenario, scenario.challenge).result.passed;

const patch = (kind, name, spec) => ({ patch: { kind, name, patch: { spec } } });
const requesting = (app, requests) =>
  patch('Deployment', app, { template: { spec: { containers: [{ name: 'app', resources: { requests } }] } } });
const hpa = (app, spec) => patch('HorizontalPodAutoscaler', app, spec);
const withoutHpa = (app) => ({ delete: { kind: 'HorizontalPodAutoscaler', name: app } });

function copyOf({ manifests }, app, name) {
  const { spec, ...original } = manifests.find(({ kind, metadata }) => kind === 'Deployment' && metadata.name === app);
  const labels = { app: name };
  const template = { ...spec.template, metadata: { labels } };
  return { apply: { ...original, metadata: { name }, spec: { ...spec, selector: { matchLabels: labels }, template } } };
}

describe.each(COURSE.challenge)('%s', (id) => {
  const scenario = open(id);
  const [app] = Object.keys(scenario.apps);
  const pool = scenario.cluster.nodePools[0].name;
  const counts = scenario.manifests.some(({ kind }) => kind === 'HorizontalPodAutoscaler') ? [2, 4, 10] : [];

  test.each([
    ...counts.flatMap((replicas) => [
      { name: `${replicas} fixed replicas`, changes: [withoutHpa(app), { scale: { app, replicas } }] },
      { name: `an HPA held at ${replicas}`, changes: [hpa(app, { minReplicas: replicas, maxReplicas: replicas })] },
    ]),
    { name: 'many more replicas', changes: [{ scale: { app, replicas: 10 } }] },
    { name: 'tiny requests', changes: [requesting(app, { cpu: '10m', memory: '16Mi' })] },
    { name: 'a second workload', changes: [copyOf(scenario, app, 'second')] },
    {
      name: 'a renamed workload',
      changes: [copyOf(scenario, app, 'renamed'), { delete: { kind: 'Deployment', name: app } }],
    },
    { name: 'draining by hand', changes: [{ drain: { node: `${pool}-1` } }] },
    { name: 'a restart', changes: [{ restart: { app } }] },
  ])('is not passed by $name', ({ changes }) => {
    expect(passes(doing(scenario, changes))).toBe(false);
  });
});

const aiming = (name, averageUtilization) => ({
  metrics: [{ type: 'Resource', resource: { name, target: { type: 'Utilization', averageUtilization } } }],
});
const hasHpa = (id) => open(id).manifests.some(({ kind }) => kind === 'HorizontalPodAutoscaler');

describe.each(COURSE.challenge.filter(hasHpa))('the solution of %s', (id) => {
  const solved = withSolution(open(id));
  const [app] = Object.keys(solved.apps);

  test.each([
    { name: 'a CPU target of 500%', spec: aiming('cpu', 500) },
    { name: 'a CPU target of 5%', spec: aiming('cpu', 5) },
    { name: 'memory as the only metric', spec: aiming('memory', 200) },
    { name: 'no scaling up', spec: { behavior: { scaleUp: { selectPolicy: 'Disabled' } } } },
    { name: 'no scaling down', spec: { behavior: { scaleDown: { selectPolicy: 'Disabled' } } } },
    { name: 'an HPA held at 10', spec: { minReplicas: 10, maxReplicas: 10 } },
  ])('fails beside $name', ({ spec }) => {
    expect(grade(doing(solved, [hpa(app, spec)], startOf(solved) + 1)).passed).toBe(false);
  });
});

const budget = (spec) => patch('PodDisruptionBudget', 'auth', spec);
const loose = { minAvailable: null, maxUnavailable: 1 };
const selecting = (app) => budget({ ...loose, selector: { matchLabels: { app } } });

test.each([
  { id: 'pinned-nodes', name: 'a budget that selects no pod', changes: [selecting('nothing')] },
  {
    id: 'pinned-nodes',
    name: 'a budget that selects a decoy',
    changes: [copyOf(open('pinned-nodes'), 'auth', 'decoy'), selecting('decoy')],
  },
  { id: 'pinned-nodes', name: 'maxUnavailable: 100%', changes: [budget({ ...loose, maxUnavailable: '100%' })] },
  { id: 'pinned-nodes', name: 'minAvailable: 0', changes: [budget({ minAvailable: 0 })] },
  {
    id: 'pinned-nodes',
    name: 'moving the pods by hand',
    changes: [
      patch('Deployment', 'auth', { template: { spec: { nodeSelector: { 'kubernetes.io/hostname': 'main-1' } } } }),
    ],
  },
  {
    id: 'stuck-at-five',
    name: 'scaling by hand after the sale',
    at: 420,
    changes: [withoutHpa('carts'), { scale: { app: 'carts', replicas: 2 } }],
  },
  { id: 'stuck-at-five', name: 'a lower maximum after the sale', at: 420, changes: [hpa('carts', { maxReplicas: 2 })] },
  {
    id: 'one-zone',
    name: 'moving every pod to a zone that will not fail',
    changes: [
      patch('Deployment', 'tiles', {
        template: { spec: { nodeSelector: { 'topology.kubernetes.io/zone': 'us-central1-b' } } },
      }),
    ],
  },
  { id: 'runaway-rollout', name: 'huge requests', changes: [requesting('billing', { cpu: '2' })] },
  { id: 'spare-room', name: 'running every pod early', at: 360, changes: [{ scale: { app: 'api', replicas: 3 } }] },
])('$id is not passed by $name', ({ id, changes, at }) => {
  expect(passes(doing(open(id), changes, at))).toBe(false);
});

test.each([
  { name: 'minAvailable: 2', change: budget({ minAvailable: 2 }) },
  { name: 'a fourth replica', change: { scale: { app: 'auth', replicas: 4 } } },
])('pinned-nodes is also solved by $name', ({ change }) => {
  expect(passes(doing(open('pinned-nodes'), [change]))).toBe(true);
});

describe.each(COURSE.challenge.filter((id) => open(id).challenge.onCall))('on call in %s', (id) => {
  const scenario = open(id);
  const fixedAfter = (seconds) => grade(doing(scenario, scenario.challenge.solution.do, startOf(scenario) + seconds));

  test('acting sooner loses fewer requests, and acting late misses the goal', () => {
    const results = [0, 90, 360].map(fixedAfter);
    const [first, second, third] = results.map(({ score }) => score.requestsLost);
    expect(first).toBeLessThan(second);
    expect(second).toBeLessThan(third);
    expect(results.map(({ passed }) => passed)).toEqual([true, true, false]);
  });

  test('buying nodes misses the cost goal', () => {
    const { goals, violations } = grade(doing(withSolution(scenario), [{ pool: { name: 'more', nodes: 5 } }]));
    expect(violations).toEqual([]);
    expect(goals.filter(({ holds }) => !holds).map(({ goal }) => Object.keys(goal))).toEqual([['cost']]);
  });
});

describe('client settings', () => {
  const scenario = open('endless-rush');
  const calling = (calls, more) => [{ app: { name: 'tickets', calls, ...more } }];

  test('include the timeout', () => {
    expect(passes(doing(scenario, calling([{ to: 'seats', timeout: '5s', retries: 3 }])))).toBe(true);
  });

  test.each([
    { name: 'dropping the call', changes: calling(null) },
    { name: 'making it optional', changes: calling([{ to: 'seats', optional: true }]) },
    { name: 'making fewer calls', changes: calling([{ to: 'seats', perRequest: 0.1 }]) },
    { name: 'a cheaper app', changes: calling([{ to: 'seats' }], { cpuPerRequest: '1ms' }) },
  ])('do not include $name', ({ changes }) => {
    expect(grade(doing(scenario, changes)).violations).toEqual(['app']);
  });

  test('count only where the challenge allows them', () => {
    const changes = [{ app: { name: 'checkout', calls: [{ to: 'db', connections: 10, retries: 5 }] } }];
    expect(grade(doing(open('more-pods-more-errors'), changes)).violations).toEqual(['app']);
  });
});
