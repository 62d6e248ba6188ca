import { describe, expect, test } from 'vitest';
import { gradeChallenge } from '../../src/grading/challenge';
import { toSeconds } from '../../src/kube/duration';
import { COURSE } from '../../src/library/course';
import { withChanges, withSolution } from '../../src/scenario/lesson/script';
import { sealOf } from '../../src/scenario/lesson/seal';
import { deployment } from '../support/manifests';
import { buildScenario, libraryScenario } from '../support/run';

const grade = (scenario) => gradeChallenge(scenario, scenario.challenge);
const doing = (scenario, ...changes) => ({
  ...scenario,
  timeline: withChanges(scenario.timeline, changes, toSeconds(scenario.challenge.onCall?.from ?? 0)),
});

describe.each(COURSE.challenge)('the challenge %s', (id) => {
  const scenario = libraryScenario(`challenges/${id}`);
  const solved = withSolution(scenario);
  const [app] = Object.keys(scenario.apps);

  test('has the seal of its problem, three hints and a solution with a reason', () => {
    const { seal, hints, solution } = scenario.challenge;
    expect(seal).toBe(sealOf(scenario, scenario.challenge));
    expect(hints).toHaveLength(3);
    expect(solution.explain).toBeDefined();
  });

  test('misses its goal untouched, and meets it with its solution', () => {
    expect(grade(scenario)).toMatchObject({ passed: false, violations: [] });
    expect(grade(solved)).toMatchObject({ passed: true, violations: [] });
  });

  // Added to the solution, so that the violation fails the run and not the goal.
  test.each([
    { name: 'deleting the load', violation: 'load', change: { load: { app, to: 0 } } },
    { name: 'lowering the load', violation: 'load', change: { app: { name: app, load: 1 } } },
    { name: 'making the app cheaper', violation: 'app', change: { app: { name: app, cpuPerRequest: '1ms' } } },
    { name: 'deleting the workload', violation: 'workload', change: { delete: { kind: 'Deployment', name: app } } },
    { name: 'faster nodes', violation: 'parameters', change: { cluster: { parameters: { nodeBootSeconds: 1 } } } },
    { name: 'other rules', violation: 'parameters', change: { cluster: { rules: 'gke-2021' } } },
    { name: 'a larger backend', violation: 'backend', change: { backend: { name: 'db', maxRps: 9000 } } },
    { name: 'a cheaper region', violation: 'region', change: { cluster: { region: 'us-east5' } } },
    { name: 'zones elsewhere', violation: 'region', change: { cluster: { zones: ['us-east5-a'] } } },
    { name: 'ending a fault', violation: 'fault', change: { recover: { fault: 'loseZone' } } },
  ])('is not passed by $name', ({ violation, change }) => {
    expect(grade(doing(solved, change))).toMatchObject({ passed: false, violations: [violation] });
  });

  test.each([
    { name: 'the load', edit: { apps: { ...scenario.apps, [app]: { ...scenario.apps[app], load: 1 } } } },
    { name: 'the script', edit: { timeline: [{ at: 0, load: { app, to: 1 } }, ...solved.timeline] } },
    { name: 'the parameters', edit: { cluster: { ...scenario.cluster, parameters: { nodeBootSeconds: 1 } } } },
    { name: 'the region', edit: { cluster: { ...scenario.cluster, region: 'us-east5' } } },
    { name: 'the mode', edit: { cluster: { systemPods: scenario.cluster.systemPods, mode: 'autopilot' } } },
    { name: 'the backends', edit: { backends: { ...scenario.backends, db: { maxRps: 9000 } } } },
    { name: 'the goal', edit: { challenge: { ...scenario.challenge, goal: [{ cost: 99 }] } } },
    { name: 'the duration', edit: { duration: scenario.duration + 1 } },
  ])('is not passed by editing $name in the file', ({ edit }) => {
    expect(grade({ ...solved, ...edit })).toMatchObject({ passed: false, violations: ['setup'] });
  });

  test('is not passed by leaving the workload out of the file, or scaling it to nothing', () => {
    const manifests = scenario.manifests.filter(({ metadata }) => metadata.name !== app);
    expect(grade({ ...solved, manifests }).violations).toContain('workload');
    expect(grade(doing(solved, { scale: { app, replicas: 0 } })).passed).toBe(false);
  });
});

const patch = (kind, name, spec) => ({ patch: { kind, name, patch: { spec } } });

test.each([
  { id: 'blind-hpa', name: 'dropping the sidecar', change: { apply: deployment('orders', { cpu: '300m' }) } },
  { id: 'pinned-nodes', name: 'resizing a locked pool', change: { pool: { name: 'main', nodes: 1 } } },
  {
    id: 'pinned-nodes',
    name: 'deleting the budget',
    change: { delete: { kind: 'PodDisruptionBudget', name: 'auth' } },
  },
  {
    id: 'no-pool-for-maps',
    name: 'giving up the team’s own nodes',
    change: patch('Deployment', 'router', { template: { spec: { nodeSelector: null } } }),
  },
  {
    id: 'runaway-rollout',
    name: 'a lower maximum',
    change: patch('HorizontalPodAutoscaler', 'billing', { maxReplicas: 4 }),
  },
  {
    id: 'stuck-at-five',
    name: 'a lower maximum',
    change: patch('HorizontalPodAutoscaler', 'carts', { maxReplicas: 2 }),
  },
])('$id is not passed by $name', ({ id, change }) => {
  expect(grade(doing(libraryScenario(`challenges/${id}`), change)).passed).toBe(false);
});

test('a fix in the manifests themselves counts', () => {
  const scenario = libraryScenario('challenges/blind-hpa');
  scenario.manifests[0].spec.template.spec.containers[1].resources = { requests: { cpu: '20m' } };
  expect(grade(scenario).passed).toBe(true);
});

// One pod can serve 50 requests a second: all of 40 for five minutes, then half of 100 for five more.
// Two seconds' worth, 100 requests, is still queued at the end and has not failed.
test.each([
  { name: 'the served share weighs by requests', goal: { served: 60 }, holds: true, value: (100 * 27_100) / 42_000 },
  { name: 'a window leaves out what came before', goal: { served: 60, from: '5m' }, holds: false, value: 15_100 / 300 },
  { name: 'and what came after', goal: { served: 100, until: '4m' }, holds: true, value: 100 },
  { name: 'cost is that of the window', goal: { cost: 0.02, from: '4m' }, holds: true, value: 0.0134 },
  { name: 'a series is graded at its worst', goal: { series: 'load/web', atMost: 50 }, holds: false, value: 100 },
])('$name', ({ goal, holds, value }) => {
  const spec = {
    duration: '10m',
    cluster: { systemPods: 'none', nodePools: [{ name: 'main', machineType: 'e2-standard-4', nodes: 1 }] },
    apps: { web: { load: 40, cpuPerRequest: '10ms' }, busy: { load: 10_000 } },
    timeline: [{ at: '5m', load: { app: 'web', to: 100 } }],
    challenge: { title: 'Test', goal: [goal] },
  };
  const scenario = buildScenario(spec, deployment('web', { limits: { cpu: '500m' } }), deployment('busy'));
  expect(grade(scenario).goals).toMatchObject([{ holds, value: expect.closeTo(value, 3) }]);
});
