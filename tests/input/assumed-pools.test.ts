import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readScenario } from '../../src/scenario/read';
import { Run } from '../support/run';

const HOST = 'kubernetes.io/hostname';
const ZONE = 'topology.kubernetes.io/zone';

function workload(name, replicas, requests, rules = {}, kind = 'Deployment') {
  const labels = { app: name };
  const { gpus, ...plain } = requests;
  const { ports, ...placement } = rules as { ports? };
  const resources = { requests: plain, ...(gpus && { limits: { 'nvidia.com/gpu': gpus } }) };
  const template = {
    metadata: { labels },
    spec: { containers: [{ name, image: name, resources, ports }], ...placement },
  };
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata: { name },
    spec: { replicas, selector: { matchLabels: labels }, template },
  };
}

const own = (app) => ({ matchLabels: { app } });
const hard = (terms) => ({ requiredDuringSchedulingIgnoredDuringExecution: terms });
const apart = (app, topologyKey) => ({
  affinity: { podAntiAffinity: hard([{ topologyKey, labelSelector: own(app) }]) },
});
const beside = (app, topologyKey) => ({ affinity: { podAffinity: hard([{ topologyKey, labelSelector: own(app) }]) } });
const spread = (app, topologyKey, minDomains?) => ({
  topologySpreadConstraints: [
    { maxSkew: 1, topologyKey, minDomains, whenUnsatisfiable: 'DoNotSchedule', labelSelector: own(app) },
  ],
});
const requiring = (key, operator, values?) => ({
  affinity: { nodeAffinity: hard({ nodeSelectorTerms: [{ matchExpressions: [{ key, operator, values }] }] }) },
});

function imported(...manifests) {
  const { scenario, notes } = readScenario([
    { name: 'apps.json', text: JSON.stringify({ apiVersion: 'v1', kind: 'List', items: manifests }) },
  ]);
  expect(notes.filter(({ severity }) => severity === 'warning' || severity === 'refused')).toEqual([]);
  return new Run(scenario!);
}

const pendingIn = ({ world }) => [...world.pendingPods].map(({ name }) => name);
const SMALL = { cpu: '500m', memory: '512Mi' };

test('a small app gets the default pool, and loses no pod to a scale-down', () => {
  const run = imported(workload('web', 1, SMALL), workload('api', 1, SMALL)).to('30m');
  expect(run.scenario.cluster.nodePools).toMatchObject([{ name: 'default-pool', machineType: 'e2-standard-4' }]);
  expect(run.changes('nodes')).toEqual([{ time: 0, value: 2 }]);
});

test.each([
  ['large pods', workload('web', 3, { cpu: 4, memory: '8Gi' }), 'e2-standard-8', 3],
  ['one pod to a node', workload('web', 20, SMALL, apart('web', HOST)), 'e2-standard-4', 20],
  ['one pod to a zone', workload('web', 3, SMALL, apart('web', ZONE)), 'e2-standard-4', 3],
  ['more pods than two nodes may hold', workload('web', 300, { cpu: '1m', memory: '1Mi' }), 'e2-standard-4', 3],
])('%s get just enough nodes, and keep them', (_, manifest, machineType, nodes) => {
  const run = imported(manifest).to('20m');
  expect(run.scenario.cluster.nodePools).toMatchObject([{ machineType }]);
  expect(run.changes('nodes')).toEqual([{ time: 0, value: nodes }]);
  expect(pendingIn(run)).toEqual([]);
});

test('GPU and Arm pods get pools of their own, and others stay on the default one', () => {
  const run = imported(
    workload('web', 2, SMALL),
    workload('model', 2, { ...SMALL, gpus: 1 }, { nodeSelector: { 'cloud.google.com/gke-accelerator': 'nvidia-l4' } }),
    workload('arm', 1, SMALL, { nodeSelector: { 'kubernetes.io/arch': 'arm64' } }),
  );
  const machinesOf = (app) => run.pods(app).map(({ node }) => node?.hardware.machineType);
  expect(machinesOf('web')).toEqual(['e2-standard-4', 'e2-standard-4']);
  expect(machinesOf('model')).toEqual(['g2-standard-4', 'g2-standard-4']);
  expect(run.pods('arm')[0].node?.labels['kubernetes.io/arch']).toBe('arm64');
});

test('a pod that no machine can hold gets no pool, and a warning', () => {
  const text = JSON.stringify(workload('web', 1, { cpu: 1000 }));
  const { scenario, notes } = readScenario([{ name: 'web.json', text }]);
  expect(scenario?.cluster.nodePools).toMatchObject([{ machineType: 'e2-standard-4', nodes: 2 }]);
  expect(notes.map(({ code }) => code)).toContain('no-machine-fits');
});

const SELECTORS = [
  {},
  { 'kubernetes.io/arch': 'arm64' },
  { 'beta.kubernetes.io/os': 'linux', 'iam.gke.io/gke-metadata-server-enabled': 'true' },
  { 'kubernetes.io/os': 'windows' },
  { 'cloud.google.com/gke-nodepool': 'batch' },
  { 'cloud.google.com/gke-nodepool': 'batch', team: 'data' },
  { 'cloud.google.com/gke-spot': 'true' },
  { 'cloud.google.com/gke-preemptible': 'true' },
  { 'cloud.google.com/machine-family': 'c4' },
  { 'cloud.google.com/machine-family': 't2a' },
  { 'node.kubernetes.io/instance-type': 'm3-ultramem-32' },
  { [ZONE]: 'europe-west1-b' },
  { 'topology.kubernetes.io/region': 'asia-northeast1' },
  { team: 'shop' },
];

const RULES = [
  () => ({}),
  (app) => apart(app, HOST),
  (app) => spread(app, ZONE),
  (app) => spread(app, 'failure-domain.beta.kubernetes.io/zone'),
  (app) => spread(app, HOST),
  (app) => spread(app, 'example.com/rack'),
  (app) => beside(app, ZONE),
  () => apart('app-0', HOST),
  () => ({ ports: [{ containerPort: 80, hostPort: 80 }] }),
  () => requiring('cloud.google.com/gke-nodepool', 'NotIn', ['default-pool']),
  () => requiring('example.com/tier', 'Exists'),
  () => requiring('example.com/generation', 'Gt', ['3']),
];

const app = fc.record({
  replicas: fc.integer({ min: 1, max: 12 }),
  cpu: fc.constantFrom('10m', '250m', '1', '1900m', '3500m', '7', '20'),
  memory: fc.constantFrom('32Mi', '1Gi', '6Gi', '40Gi'),
  gpus: fc.constantFrom(0, 0, 0, 0, 1, 2),
  nodeSelector: fc.oneof(fc.constant({}), fc.constantFrom(...SELECTORS)),
  rule: fc.constantFrom(...RULES),
});

test('whatever manifests ask of nodes, every pod runs from the start', () => {
  fc.assert(
    fc.property(
      fc.array(app, { minLength: 1, maxLength: 5 }),
      fc.constantFrom('10m', '500m', '3'),
      (apps, daemonCpu) => {
        const run = imported(
          ...apps.map(({ replicas, nodeSelector, rule, ...requests }, index) =>
            workload(`app-${index}`, replicas, requests, { nodeSelector, ...rule(`app-${index}`) }),
          ),
          workload(
            'agent',
            undefined,
            { cpu: daemonCpu, memory: '200Mi' },
            { tolerations: [{ operator: 'Exists' }] },
            'DaemonSet',
          ),
        );
        expect(pendingIn(run)).toEqual([]);
        expect(run.to('30s').world.requests.failed).toBe(0);
        expect(run.world.history.events.filter(({ type }) => type === 'Warning')).toEqual([]);
      },
    ),
    { seed: 12, numRuns: 40 },
  );
});

test.each([
  ['on a named host', [workload('web', 2, SMALL, { nodeSelector: { [HOST]: 'gke-shop-1' } })]],
  ['over four zones', [workload('web', 4, SMALL, spread('web', ZONE, 4))]],
  [
    'beside a cache',
    [
      workload('web', 6, { cpu: 1 }, beside('cache', HOST)),
      workload('cache', 2, { cpu: 2 }),
      workload('other', 9, { cpu: 1 }),
    ],
  ],
])('pods %s run from the start', (_, manifests) => {
  expect(pendingIn(imported(...manifests))).toEqual([]);
});
