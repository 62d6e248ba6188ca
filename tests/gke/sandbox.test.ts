import { expect, test } from 'vitest';
import { readScenario } from '../../src/scenario/read';
import { deployment } from '../support/manifests';
import { buildScenario, Run } from '../support/run';

const KEY = 'sandbox.gke.io/runtime';
const APPS = [
  deployment('web', { replicas: 3 }),
  deployment('untrusted', { replicas: 3, pod: { runtimeClassName: 'gvisor' } }),
];
const MAIN = { name: 'main', machineType: 'e2-standard-4', nodes: 2 };

/** The value of the sandbox label on each pod's node. */
const runtimesOf = (run, app) => run.pods(app).map((pod) => (pod.node ? (pod.node.labels[KEY] ?? 'plain') : 'pending'));

const read = (...objects) =>
  readScenario(objects.map((each, index) => ({ name: `${index}.json`, text: JSON.stringify(each) })));

const DESCRIBED = {
  name: 'shop',
  locations: ['us-central1-a'],
  nodePools: [
    { name: 'main', initialNodeCount: 1, config: { machineType: 'e2-standard-4' } },
    { name: 'box', initialNodeCount: 2, config: { machineType: 'e2-standard-4', sandboxConfig: { type: 'GVISOR' } } },
  ],
};

test.each([
  ['a described cluster', () => read(DESCRIBED, ...APPS).scenario],
  ['assumed pools', () => read(...APPS).scenario],
  ['auto-provisioning', () => buildScenario({ cluster: { nodePools: [MAIN], autoProvisioning: true } }, ...APPS)],
  ['Autopilot', () => buildScenario({ cluster: { mode: 'autopilot' } }, ...APPS)],
])('with %s, sandboxed pods and others keep to their own nodes', (_name, scenario) => {
  const run = new Run(scenario()).to('10m');
  expect(runtimesOf(run, 'untrusted')).toEqual(['gvisor', 'gvisor', 'gvisor']);
  expect(runtimesOf(run, 'web')).toEqual(['plain', 'plain', 'plain']);
});

test('without a sandbox pool, sandboxed pods wait', () => {
  const run = new Run(buildScenario({ cluster: { nodePools: [MAIN] } }, ...APPS)).to('10m');
  expect(run.value('pendingPods/untrusted')).toBe(3);
});

test('another RuntimeClass is named as not simulated', () => {
  const { notes } = read(deployment('vm', { pod: { runtimeClassName: 'kata' } }));
  expect(notes.find(({ code }) => code === 'unsimulated-field').values.path.at(-1)).toBe('runtimeClassName');
});
