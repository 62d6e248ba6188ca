import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import type { Manifest } from '../kube/kinds';
import { applyMergePatch } from '../kube/schema/merge-patch';
import { DEFAULT_CLUSTER } from '../scenario/cluster-spec';
import { readScenario } from '../scenario/read';
import { exportConfiguration, type Configuration } from './export';

const POOL = {
  name: 'main',
  machineType: 'e2-standard-4',
  zones: ['us-central1-a'],
  nodes: 2,
  autoscaling: { maxNodes: 5 },
  labels: { a: '1', b: '2' },
};
const manifestsOf = (text: string) => readScenario([{ name: 'file', text }]).scenario?.manifests ?? [];
const configOf = (path: string): Configuration => ({
  settings: DEFAULT_CLUSTER,
  pools: [POOL],
  manifests: manifestsOf(readFileSync(`fixtures/${path}`, 'utf8')),
});
const edited = (config: Configuration, index: number, patch: object): Configuration => ({
  ...config,
  manifests: config.manifests.with(index, applyMergePatch(config.manifests[index], patch) as Manifest),
});
const BEFORE = configOf('cluster/app.yaml');
const podSpec = (spec: object) => ({ spec: { template: { spec } } });
const patchIn = (command: string): unknown => JSON.parse(/-p '(.*)'/.exec(command)?.[1] ?? '');

describe('a workload', () => {
  test.each([
    ['one request', podSpec({ containers: [{ name: 'app', resources: { requests: { cpu: '250m' } } }] }), null],
    ['a toleration', podSpec({ tolerations: [{ key: 'spot', operator: 'Exists' }] }), null],
    [
      'removed resources, without touching those that were not imported',
      podSpec({ containers: [{ name: 'app', resources: null }] }),
      podSpec({ containers: [{ name: 'app', resources: { requests: { cpu: null, memory: null } } }] }),
    ],
    [
      'Recreate, which clears the rolling update',
      { spec: { strategy: { type: 'Recreate' } } },
      { spec: { strategy: { type: 'Recreate', rollingUpdate: null } } },
    ],
  ])('is patched with %s', (_, change, expected) => {
    const { patches, manifests } = exportConfiguration(BEFORE, edited(BEFORE, 0, change));
    expect(patches).toMatch(/^kubectl patch deployment web -p '.*'\n$/);
    expect(patchIn(patches)).toEqual(expected ?? change);
    expect(manifests).not.toContain('containers');
  });

  test('loses a container by name', () => {
    const before = edited(BEFORE, 0, podSpec({ containers: [{ name: 'proxy', image: 'proxy' }] }));
    expect(patchIn(exportConfiguration(before, BEFORE).patches)).toEqual(
      podSpec({ containers: [{ name: 'proxy', $patch: 'delete' }] }),
    );
  });

  test('has its replicas patched only when no autoscaler owns them', () => {
    const after = edited(BEFORE, 0, { spec: { replicas: 9 } });
    expect(exportConfiguration(BEFORE, after).patches).toBe('');
    expect(exportConfiguration(BEFORE, { ...after, manifests: after.manifests.slice(0, 1) }).patches).toBe(
      `kubectl delete horizontalpodautoscaler web\nkubectl patch deployment web -p '{"spec":{"replicas":9}}'\n`,
    );
  });

  test('is never created or deleted', () => {
    const none = { ...BEFORE, manifests: BEFORE.manifests.slice(1) };
    for (const exported of [exportConfiguration(none, BEFORE), exportConfiguration(BEFORE, none)]) {
      expect(exported).toMatchObject({ patches: '', omissions: [{ reason: 'workload', name: 'Deployment/web' }] });
    }
  });

  test.each([
    ['Deployment/shop/search', 0, { spec: { selector: { matchLabels: { tier: 'front' } } } }],
    ['Job/reindex', 1, podSpec({ nodeSelector: { team: 'data' } })],
    ['Job/reindex', 1, { spec: { completions: 9 } }],
    ['Pod/debug', 2, { spec: { containers: [{ name: 'shell', resources: { requests: { cpu: 1 } } }] } }],
  ])('is named, not patched, if a cluster would refuse the change: %s', (name, index, change) => {
    const before = configOf('cluster/more-workloads.yaml');
    expect(exportConfiguration(before, edited(before, index, change))).toMatchObject({
      patches: '',
      omissions: [{ reason: 'immutable', name }],
    });
  });

  test('keeps the changes that a cluster accepts beside one that it refuses', () => {
    const before = configOf('cluster/more-workloads.yaml');
    expect(exportConfiguration(before, edited(before, 1, { spec: { parallelism: 3, completions: 9 } }))).toMatchObject({
      patches: `kubectl patch job reindex -p '{"spec":{"parallelism":3}}'\n`,
      omissions: [{ reason: 'immutable', fields: ['completions'] }],
    });
  });

  test('reaches kubectl unchanged through a real shell', () => {
    const change = podSpec({ containers: [{ name: 'app', image: `a'b"$(echo c)\`echo d\`; e\nf` }] });
    const script = `kubectl() { printf %s "$5"; }\n${exportConfiguration(BEFORE, edited(BEFORE, 0, change)).patches}`;
    expect(JSON.parse(execFileSync('sh', ['-c', script], { encoding: 'utf8' }))).toEqual(change);
  });
});

test.each(['03-kubectl-list', '04-hpa-api-versions', '11-gke-vpa-mpa'])(
  'the autoscalers of %s pass the API rules as they are',
  (name) => {
    const config = configOf(`manifests/${name}.yaml`);
    const { notes, scenario } = readScenario([
      { name, text: exportConfiguration({ ...config, manifests: [] }, config).manifests },
    ]);
    expect(exportConfiguration(config, config)).toMatchObject({ manifests: '', patches: '', omissions: [] });
    expect(notes.filter(({ code }) => code === 'invalid' || code.endsWith('upgraded'))).toEqual([]);
    expect(scenario?.manifests.map(({ kind }) => kind)).toEqual(
      config.manifests
        .map(({ kind }) => kind)
        .filter((kind) => kind.endsWith('Autoscaler') || kind === 'PriorityClass'),
    );
  },
);

test('a changed budget is patched, and its selector merged', () => {
  const budget = (spec: string) => ({
    ...BEFORE,
    manifests: manifestsOf(
      `{ apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: { name: a }, spec: ${spec} }`,
    ),
  });
  expect(exportConfiguration(budget('{ minAvailable: 3 }'), budget('{ maxUnavailable: 1 }'))).toMatchObject({
    manifests: '',
    patches: `kubectl patch poddisruptionbudget a --type=merge -p '{"spec":{"minAvailable":null,"maxUnavailable":1}}'\n`,
  });
});

test("a VPA's container policies change one by one", () => {
  const vpa = (policies: string) => ({
    ...BEFORE,
    manifests: manifestsOf(`{ apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscaler, metadata: { name: web },
      spec: { targetRef: { kind: Deployment, name: web }, resourcePolicy: { containerPolicies: ${policies} } } }`),
  });
  const before = vpa('[{ containerName: a }, { containerName: b, maxAllowed: { cpu: 1 } }]');
  const after = vpa('[{ containerName: b, maxAllowed: { cpu: 1.5 } }, { containerName: c }]');
  const list = '/spec/resourcePolicy/containerPolicies';
  expect(patchIn(exportConfiguration(before, after).patches)).toEqual([
    { op: 'test', path: `${list}/1/containerName`, value: 'b' },
    { op: 'add', path: `${list}/1/maxAllowed/cpu`, value: '1.5' },
    { op: 'test', path: `${list}/0/containerName`, value: 'a' },
    { op: 'remove', path: `${list}/0` },
    { op: 'add', path: `${list}/-`, value: { containerName: 'c' } },
  ]);
});

test('a VPA gets what only a real cluster needs', () => {
  const manifests =
    manifestsOf(`{ apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscaler, metadata: { name: web }, spec: {
    targetRef: { kind: Deployment, name: web }, updatePolicy: { updateMode: 'Off' },
    resourcePolicy: { containerPolicies: [{ containerName: app, minAllowed: { cpu: 0.5 } }] } } }`);
  const exported = exportConfiguration(BEFORE, { ...BEFORE, manifests });
  for (const line of ['apiVersion: apps/v1', "updateMode: 'Off'", "cpu: '0.5'"])
    expect(exported.manifests).toContain(line);
  expect(exported.gcloud).toBe('gcloud container clusters update "$CLUSTER" --enable-vertical-pod-autoscaling\n');
});

test("a KEDA trigger's target changes without its addresses being replaced", () => {
  const before = configOf('manifests/09-keda-scaledobject.yaml');
  const after = JSON.parse(JSON.stringify(before).replace('"40"', '"15"')) as Configuration;
  const { patches, manifests } = exportConfiguration(before, after);
  expect(patchIn(patches)).toMatchObject([
    { op: 'test', path: '/spec/triggers/0/type' },
    { op: 'add', path: expect.stringMatching(/^\/spec\/triggers\/0\/metadata\/\w+$/), value: '15' },
  ]);
  expect(manifests).toBe('');
});

test('gcloud changes only what differs, and leaves provisioned pools to GKE', () => {
  const spot = {
    ...POOL,
    name: 'cheap',
    labels: {},
    autoscaling: undefined,
    spot: true,
    taints: [{ key: 'spot', effect: 'NoSchedule' as const }],
  };
  const pools = [
    { ...POOL, autoscaling: { minNodes: 2, maxNodes: 9 }, labels: { a: '1' } },
    spot,
    { ...POOL, name: 'nap-1' },
  ];
  const settings = { ...DEFAULT_CLUSTER, autoProvisioning: true, resourceLimits: { cpu: 64, memory: '256Gi' } };
  const before = { ...BEFORE, pools: [POOL, { ...POOL, name: 'old' }] };
  expect(
    exportConfiguration(before, { ...BEFORE, pools, settings }, ['nap-1'])
      .gcloud.replaceAll('gcloud container ', '')
      .split('\n'),
  ).toEqual([
    'clusters update "$CLUSTER" --enable-autoprovisioning --max-cpu=64 --max-memory=256',
    'node-pools update main --cluster="$CLUSTER" --enable-autoscaling --min-nodes=2 --max-nodes=9',
    'node-pools update main --cluster="$CLUSTER" --node-labels=a=1',
    'node-pools create cheap --cluster="$CLUSTER" --machine-type=e2-standard-4 --num-nodes=2 --spot --node-locations=us-central1-a --node-taints=spot=:NoSchedule',
    'node-pools delete old --cluster="$CLUSTER"',
    '',
  ]);
  expect(exportConfiguration(BEFORE, BEFORE)).toMatchObject({
    gcloud: '',
    patches: '',
    newCluster: expect.stringMatching(/clusters create .* &&\n.* delete default-pool .*\n.* create main /),
  });
});

const TWO_EFFECTS = ['NoSchedule', 'NoExecute'].map((effect) => ({ key: 'a', effect }));

test.each([
  ['limits', { settings: { ...DEFAULT_CLUSTER, autoProvisioning: true, resourceLimits: { cpu: 8 } } }],
  ['limitsAlone', { settings: { ...DEFAULT_CLUSTER, resourceLimits: { cpu: 8, memory: '32Gi' } } }],
  ['taints', { pools: [{ ...POOL, taints: TWO_EFFECTS }] }],
])('what gcloud cannot set is named: %s', (reason, change) => {
  const exported = exportConfiguration(BEFORE, { ...BEFORE, ...change });
  expect(exported.omissions).toMatchObject([{ reason }]);
  expect(exported.gcloud + exported.newCluster).not.toContain('autoprovisioning');
});
