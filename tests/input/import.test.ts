import { load } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { readScenario } from '../../src/scenario/read';
import { Run } from '../support/run';
import { deploymentYaml, hpaYaml, read, scenarioYaml } from './support';

const web = deploymentYaml();
const vpa = (mode: string) =>
  `{ apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscaler, metadata: { name: v }, spec: { targetRef: { kind: Deployment, name: web }, updatePolicy: { updateMode: ${mode} } } }`;
const pod = (metadata: string, rest = '') =>
  `{ apiVersion: v1, kind: Pod, metadata: { name: p, ${metadata} }, spec: { containers: [{ name: a, image: a }] }, ${rest} }`;
const timeline = (action: string) => scenarioYaml(`{ timeline: [{ at: 1m, ${action} }] }`);

test.each([
  { replicas: 2, cpu: '500m', nodes: 2 },
  { replicas: 7, cpu: '1', nodes: 3 },
  { replicas: 300, cpu: '500m', nodes: 44 },
])('$replicas pods of $cpu get a pool of $nodes nodes that holds them', ({ replicas, cpu, nodes }) => {
  const text = deploymentYaml('web', `resources: { requests: { cpu: ${cpu} } }`);
  const { world } = new Run(read(text.replace('spec: {', `spec: { replicas: ${replicas},`)).scenario);
  expect([world.nodes.size, world.pendingPods.size]).toEqual([nodes, 0]);
});

test.each([
  { name: 'JSON indented with tabs', text: JSON.stringify(load(web), null, '\t') },
  { name: 'a JSON array', text: JSON.stringify([load(web)]) },
  { name: 'a byte-order mark and CRLF', text: `\uFEFF---\r\n${web}\r\n` },
  { name: 'a YAML directive', text: `%YAML 1.2\n---\n${web}` },
  { name: 'a List in a List', text: `{ kind: List, items: [{ kind: List, items: [${web}] }] }` },
  {
    name: 'a DeploymentList whose items have no kind',
    text: `{ apiVersion: apps/v1, kind: DeploymentList, items: [${web.replace('apiVersion: apps/v1, kind: Deployment,', '')}] }`,
  },
  {
    name: 'an extensions/v1beta1 Deployment without a selector',
    text: web.replace('apps/v1', 'extensions/v1beta1').replace('selector: { matchLabels: { app: web } },', ''),
  },
  { name: 'a blank namespace', text: web.replace('{ name: web }', '{ name: web, namespace: "" }') },
  { name: 'a generated name', text: web.replace('{ name: web }', '{ generateName: web- }') },
  { name: 'a good document after a syntax error', text: `a: [1\n---\n${web}` },
])('reads $name', ({ text }) => {
  expect(read(text).scenario).toEqual(read(web).scenario);
});

test.each([
  {
    name: 'an HPA and a VPA on one resource',
    documents: [web, hpaYaml(), vpa('Auto')],
    said: /^f:5: .*both act on the CPU/,
  },
  { name: 'two HPAs on one workload', documents: [web, hpaYaml(), hpaYaml('other')], said: /other also scales web/ },
  { name: 'an object given twice', documents: [web, web], said: /^f:1: .*f:3 replaces it/ },
  { name: 'a key given twice', documents: ['kind: Secret\nkind: Secret'], said: /^f:2: This key appears twice/ },
  {
    name: 'a kind that is not simulated',
    documents: ['{ kind: CloneSet, metadata: { name: r } }'],
    said: /CloneSet r.*not simulated/,
  },
  {
    name: "another project's StatefulSet",
    documents: ['{ apiVersion: apps.kruise.io/v1, kind: StatefulSet }'],
    said: /not simulated/,
  },
  {
    name: 'a field that is not simulated',
    documents: [deploymentYaml('web', '', 'runtimeClassName: kata')],
    said: /runtimeClassName/,
  },
  {
    name: 'a missing PriorityClass',
    documents: [deploymentYaml('web', '', 'priorityClassName: high')],
    said: /PriorityClass high/,
  },
  {
    name: 'a pod whose owner is absent',
    documents: [pod('ownerReferences: [{ kind: ReplicaSet, name: a-1 }]')],
    said: /belongs to ReplicaSet a-1/,
  },
  {
    name: 'an action on a misspelt app',
    documents: [web, timeline('restart: { app: wbe }')],
    said: /restart\.app names the workload wbe.*mean web\?/,
  },
  { name: 'an action on an absent pool', documents: [timeline('drain: { pool: spot }')], said: /node pool spot/ },
  {
    name: 'an apps entry for nothing',
    documents: [scenarioYaml('{ apps: { constructor: {} } }')],
    said: /workload constructor/,
  },
  {
    name: 'minutes of CPU for a queue worker',
    documents: [web, scenarioYaml('{ apps: { web: { cpuPerRequest: 10m, queue: true } } }')],
    said: /10ms/,
  },
  {
    name: 'an action after the end',
    documents: [scenarioYaml('{ duration: 1m, timeline: [{ at: 2m, stallVpa: }] }')],
    said: /after the scenario ends/,
  },
])('warns of $name', ({ documents, said }) => {
  expect(read(...documents).said('warning')).toContainEqual(expect.stringMatching(said));
});

test.each([
  { name: 'a VPA that is Off beside an HPA', documents: [web, hpaYaml(), vpa('"Off"')] },
  {
    name: 'an app that an action creates',
    documents: [scenarioYaml(`{ apps: { web: {} }, timeline: [{ at: 0, apply: ${web} }] }`)],
  },
  {
    name: 'the default update strategy',
    documents: [
      web
        .replace('Deployment', 'DaemonSet')
        .replace('spec: {', 'spec: { updateStrategy: { rollingUpdate: { maxSurge: 0 } },'),
    ],
  },
  {
    name: 'a PriorityClass in a namespace',
    documents: [
      deploymentYaml('web', '', 'priorityClassName: high'),
      '{ apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: { name: high, namespace: shop }, value: 1 }',
    ],
  },
  { name: 'the default scheduler', documents: [deploymentYaml('web', '', 'schedulerName: default-scheduler')] },
  {
    name: 'a request that a LimitRange supplies',
    documents: [
      deploymentYaml('web', ''),
      hpaYaml(),
      '{ apiVersion: v1, kind: LimitRange, metadata: { name: l }, spec: { limits: [{ type: Container, default: { cpu: 1 } }] } }',
    ],
  },
])('does not warn of $name', ({ documents }) => {
  const { said } = read(...documents);
  expect([...said('warning'), ...said('refused')]).toEqual([]);
});

test('an HPA pasted into a scenario finds its target there', () => {
  const { notes } = readScenario([{ name: 'f', text: hpaYaml() }], read(web).scenario);
  expect(notes.map(({ severity }) => severity)).toEqual(['imported']);
});

test.each([
  { name: 'a misspelt kind', text: web.replace('Deployment', 'Deploymnet'), said: /Did you mean Deployment\?/ },
  { name: 'prose', text: 'hello there', said: /^f:1: This is not a Kubernetes object/ },
  { name: 'an empty file', text: '# nothing\n', said: /no objects/ },
  {
    name: 'bad indentation, at its line',
    text: '---\n---\nkind: Pod\nspec:\n  a: 1\n b: 2\n',
    said: /^f:6: This is not valid YAML/,
  },
  {
    name: 'a template that is valid YAML',
    text: 'apiVersion: v1\nkind: Pod\nmetadata:\n  name: a-{{ .Release.Name }}',
    said: /^f:4: This is a Helm template/,
  },
])('refuses $name', ({ text, said }) => {
  expect(read(text).scenario).toBeNull();
  expect(read(text).said('refused')).toEqual([expect.stringMatching(said)]);
});

test.each([
  { name: 'a bad field', documents: [scenarioYaml('{ duration: soon }')] },
  { name: 'a syntax error', documents: ['apiVersion: scalescope/v1\nkind: Scenario\nspec: [1'] },
  { name: 'a twin', documents: [scenarioYaml('{}'), scenarioYaml('{}')] },
  { name: 'a later version', documents: ['{ apiVersion: scalescope/v2, kind: Scenario }'] },
])('nothing runs when the Scenario document has $name', ({ documents }) => {
  expect(read(web, ...documents)).toMatchObject({ scenario: null, hasScenarioDocument: true });
});

test("a LimitRange's bounds on disk space keep no pod Pending", () => {
  const limits = '[{ type: Container, max: { ephemeral-storage: 1Gi } }]';
  const { scenario } = read(
    web,
    `{ apiVersion: v1, kind: LimitRange, metadata: { name: l }, spec: { limits: ${limits} } }`,
  );
  expect(new Run(scenario).value('readyPods/web')).toBe(1);
});

test('actions keep no secrets', () => {
  const secrets = 'env: [{ name: A, value: MARKER }], args: [MARKER]';
  const { scenario } = read(
    scenarioYaml(`{ timeline: [
      { at: 0, apply: ${deploymentYaml('web', secrets, 'volumes: [{ name: v, secret: { secretName: MARKER } }]')} },
      { at: 0, patch: { kind: Deployment, name: web, patch: { metadata: { annotations: { a: MARKER } }, spec: { template: { spec: { containers: [{ name: app, ${secrets} }] } } } } } },
      { at: 0, annotate: { node: default-pool-1, key: token, value: MARKER } } ] }`),
  );
  expect(scenario.timeline).toHaveLength(3);
  expect(JSON.stringify(scenario)).not.toContain('MARKER');
});

describe('names the limit', () => {
  const laughs = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`);
  test.each([
    { on: 'size', text: () => '#'.repeat(50_000_001), said: /50 MB/ },
    { on: 'nesting', text: () => '['.repeat(100_000), said: /64 levels/ },
    { on: 'alias expansion', text: () => ['a0: &a0 x', ...laughs].join('\n'), said: /aliases/ },
    { on: 'an alias to itself', text: () => 'kind: List\nitems: &a [*a]', said: /aliases/ },
    { on: 'documents', text: () => '---\n'.repeat(100_001), said: /100,000 objects/ },
    { on: 'items of a list', text: () => `[${'{ kind: Secret },'.repeat(100_001)}]`, said: /100,000 objects/ },
    { on: 'values', text: () => `[${'1,'.repeat(6e6)}]`, said: /5,000,000/ },
    { on: 'replicas', text: () => web.replace('spec: {', 'spec: { replicas: 500001,'), said: /500,000 replicas/ },
    {
      on: 'replicas in all',
      text: () =>
        ['a', 'b'].map((name) => deploymentYaml(name).replace('spec: {', 'spec: { replicas: 300000,')).join('\n---\n'),
      said: /500,000 replicas/,
    },
    { on: 'duration', text: () => scenarioYaml('{ duration: 401d }'), said: /400 days/ },
    {
      on: 'nodes',
      text: () => scenarioYaml('{ cluster: { zones: [a, b], nodePools: [{ name: p, nodes: 8000 }] } }'),
      said: /15,000 nodes/,
    },
  ])('on $on', ({ text, said }) => {
    const result = read(text());
    expect(result.scenario).toBeNull();
    expect(result.said('refused')).toEqual([expect.stringMatching(said)]);
  });
});

test('manifests alone are named after their first workload', () => {
  expect(read(`${hpaYaml()}\n---\n${deploymentYaml('shop')}\n---\n${web}`).scenario.name).toBe('shop');
});
