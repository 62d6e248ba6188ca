// Runs what Export and the controls give with the real kubectl, against a real API server on loopback.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { loadAll } from 'js-yaml';
import { viewConfig } from '../../src/engine/views/cluster-view';
import { KINDS } from '../../src/kube/kinds';
import { isWorkload, keyOfManifest } from '../../src/kube/manifests';
import { applyMergePatch } from '../../src/kube/schema/merge-patch';
import { equivalentCommand } from '../../src/kubectl/equivalent';
import { exportConfiguration } from '../../src/kubectl/export';
import { DEFAULT_CLUSTER } from '../../src/scenario/cluster-spec';
import { readScenario } from '../../src/scenario/read';
import { libraryScenario, Run } from '../../tests/support/run';
import { startCluster } from '../recorder/lib/cluster.mjs';

let env;

/** Resolves to the script's output, or rejects with its error output. */
function sh(script, input = '') {
  const { status, stdout, stderr } = spawnSync('sh', ['-ec', script], { env, input, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${script}\n${stderr}`);
  return stdout;
}

const pluralOf = (kind) => `${kind.toLowerCase()}${kind.endsWith('s') ? 'es' : 's'}`;

/** The real CRDs are not available, so these accept any fields. */
const customKind = (group, version, kind, scope = 'Namespaced') => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${pluralOf(kind)}.${group}`, annotations: { 'api-approved.kubernetes.io': 'unapproved' } },
  spec: {
    group,
    scope,
    names: { kind, plural: pluralOf(kind) },
    versions: [
      {
        name: version,
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
      },
    ],
  },
});

const apply = (...items) => sh('kubectl apply -f -', JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
const live = (what) => JSON.parse(sh(`kubectl get ${what} -o json`));
const liveOf = (object) => JSON.parse(sh('kubectl get -f - -o json', JSON.stringify(object))).items[0];
const remove = (object) => sh('kubectl delete --ignore-not-found --wait=false -f -', JSON.stringify(object));
const imported = (object) => readScenario([{ name: 'file', text: JSON.stringify(object) }]).scenario?.manifests ?? [];
const configOf = (manifests) => ({ settings: DEFAULT_CLUSTER, pools: [], manifests });

beforeAll(async () => {
  const cluster = await startCluster(21_010);
  const kubeconfig = cluster.kubeconfig();
  env = {
    PATH: [process.env.K8S_BIN, process.env.PATH].filter(Boolean).join(':'),
    KUBECONFIG: kubeconfig,
    KUBECACHEDIR: `${kubeconfig}.cache`,
  };
  apply(
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } },
    customKind('autoscaling.k8s.io', 'v1', 'VerticalPodAutoscaler'),
    customKind('autoscaling.gke.io', 'v1beta1', 'MultidimPodAutoscaler'),
    customKind('keda.sh', 'v1alpha1', 'ScaledObject'),
    customKind('cloud.google.com', 'v1', 'ComputeClass', 'Cluster'),
  );
  sh('kubectl wait --for=condition=Established crd --all');
});

const LIBRARY = readdirSync('src/library', { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.yaml') && !path.includes('full-scale'))
  .map((path) => path.replace('.yaml', ''));

test.each(LIBRARY)('the server accepts the manifests exported from %s', (path) => {
  const config = viewConfig(new Run(libraryScenario(path)).to('1h').world);
  const { manifests } = exportConfiguration(configOf([]), config);
  const accepted = manifests && sh('kubectl create --dry-run=server --validate=strict -o name -f -', manifests);
  const expected = config.manifests.filter(
    (each) => !isWorkload(each) && each.kind !== 'ScaledObject' && KINDS[each.kind].role !== 'storage',
  );
  expect(accepted.split('\n').filter(Boolean)).toHaveLength(expected.length);
});

const WORKLOADS = [
  'cluster/app.yaml',
  'manifests/02-helm-rendered.yaml',
  'manifests/10-other-workloads.yaml',
  'cluster/more-workloads.yaml',
]
  .flatMap((path) => loadAll(readFileSync(`fixtures/${path}`, 'utf8')))
  .filter((object) => object && imported(object).some(isWorkload));

const PATHS = { Pod: [], CronJob: ['spec', 'jobTemplate', 'spec', 'template'] };
const pathOf = ({ kind }) => PATHS[kind] ?? ['spec', 'template'];
const podOf = (object) => pathOf(object).reduce((inner, key) => inner[key], object);
const inPod = (object, patch) => pathOf(object).reduceRight((inner, key) => ({ [key]: inner }), patch);

const spread = (topologyKey) => ({ maxSkew: 1, topologyKey, whenUnsatisfiable: 'DoNotSchedule', labelSelector: {} });
const resources = (container, given) => ({ spec: { containers: [{ name: container, resources: given }] } });
const POD_EDITS = {
  requests: (container) => resources(container, { requests: { cpu: '333m' }, limits: { memory: '3Gi' } }),
  'no CPU limit': (container) => resources(container, { requests: { cpu: '40m' }, limits: { cpu: null } }),
  toleration: () => ({ spec: { tolerations: [{ key: 'team', value: 'shop', effect: 'NoSchedule' }] } }),
  'no tolerations': () => ({ spec: { tolerations: null } }),
  selector: () => ({ spec: { nodeSelector: { team: 'shop', disk: null } } }),
  'no affinity': () => ({ spec: { affinity: null } }),
  spread: () => ({ spec: { topologySpreadConstraints: [spread('topology.kubernetes.io/zone')] } }),
  'no spread': () => ({ spec: { topologySpreadConstraints: null } }),
  annotation: () => ({ metadata: { annotations: { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'true' } } }),
  'no annotation': () => ({ metadata: { annotations: { 'cluster-autoscaler.kubernetes.io/safe-to-evict': null } } }),
};

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const contentOf = ({ apiVersion: _version, status: _status, metadata, ...rest }) => ({
  ...rest,
  labels: metadata.labels,
  annotations: { ...metadata.annotations, [LAST_APPLIED]: undefined },
});

/** The object as the server would store it, or null if it refuses the change. */
function ifReplaced(object) {
  const input = JSON.stringify(object);
  const { status, stdout } = spawnSync('kubectl', 'replace --dry-run=server -o json -f -'.split(' '), { env, input });
  return status === 0 ? JSON.parse(stdout.toString()) : null;
}

/** The patch must do what the same edit does to the whole object, so what the import left out has to survive. */
function checkPatch(object, edit) {
  const [before, after] = [imported(object), imported(applyMergePatch(object, edit))];
  expect(after).toHaveLength(1);
  const { patches, omissions } = exportConfiguration(configOf(before), configOf(after));
  apply(object);
  onTestFinished(() => void remove(object));
  const expected = ifReplaced(applyMergePatch(liveOf(object), edit));
  sh(patches);
  if (expected) expect(contentOf(liveOf(object))).toEqual(contentOf(expected));
  expect(omissions).toMatchObject(expected ? [] : [{ reason: 'immutable', name: keyOfManifest(before[0]) }]);
}

describe.each(WORKLOADS)('a patch of $kind $metadata.name', (object) => {
  test.each(Object.keys(POD_EDITS))('changes only this: %s', (name) => {
    checkPatch(object, inPod(object, POD_EDITS[name](podOf(object).spec.containers[0].name)));
  });
});

const named = (name) => WORKLOADS.find(({ metadata }) => metadata.name === name);

test.each([
  ['web', { replicas: 7 }],
  ['web', { strategy: { type: 'Recreate', rollingUpdate: null } }],
  ['web', { strategy: { rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } } }],
  ['web', { selector: { matchLabels: { tier: 'front' } }, template: { metadata: { labels: { tier: 'front' } } } }],
  ['search', { strategy: { type: 'RollingUpdate' } }],
  ['ledger', { podManagementPolicy: 'Parallel' }],
  ['settle', { schedule: '0 * * * *', jobTemplate: { spec: { parallelism: 2 } } }],
  ['reindex', { parallelism: 5 }],
  ['reindex', { completions: 9 }],
])('a patch of %s changes only %j', (name, spec) => checkPatch(named(name), { spec }));

test("a port that leaves the host stays the container's", () => {
  const withPort = (port) => inPod(named('web'), { spec: { containers: [{ name: 'app', ports: [port] }] } });
  const port = { name: 'http', containerPort: 8080 };
  checkPatch(applyMergePatch(named('web'), withPort({ ...port, hostPort: 80 })), withPort(port));
});

test.each([{ value: 5 }, { globalDefault: true }])('a patch of a PriorityClass changes only %j', (edit) => {
  const kind = { apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass' };
  checkPatch({ ...kind, metadata: { name: 'high' }, value: 1000, description: 'Ours' }, edit);
});

const POLICIES = loadAll(readFileSync('fixtures/cluster/partly-simulated.yaml', 'utf8'));
const policy = (kind) => POLICIES.find((each) => each.kind === kind);

test('objects that were not touched stay as they are when another changes', () => {
  const objects = [named('web'), ...POLICIES];
  apply(...objects);
  onTestFinished(() => objects.forEach(remove));
  const stored = POLICIES.map(liveOf);
  const before = objects.flatMap(imported);
  expect(before).toHaveLength(objects.length);
  const after = before.with(0, applyMergePatch(before[0], { spec: { minReadySeconds: 7 } }));
  const { manifests, patches } = exportConfiguration(configOf(before), configOf(after));
  expect(manifests).toBe('');
  sh(patches);
  expect(liveOf(objects[0]).spec.minReadySeconds).toBe(7);
  expect(POLICIES.map(liveOf)).toEqual(stored);
});

test('objects that were removed are deleted', () => {
  apply(...POLICIES);
  sh(exportConfiguration(configOf(POLICIES.flatMap(imported)), configOf([])).patches);
  expect(sh('kubectl get --ignore-not-found -o name -f fixtures/cluster/partly-simulated.yaml')).toBe('');
});

const containerPolicies = (edit) => ({
  resourcePolicy: { containerPolicies: edit(policy('VerticalPodAutoscaler').spec.resourcePolicy.containerPolicies) },
});
const firstEdited = ([first, ...others], edit) => [applyMergePatch(first, edit), ...others];

test.each([
  ['HorizontalPodAutoscaler', { maxReplicas: 9 }],
  ['HorizontalPodAutoscaler', { behavior: { scaleDown: { stabilizationWindowSeconds: 60 } } }],
  [
    'HorizontalPodAutoscaler',
    {
      metrics: firstEdited(policy('HorizontalPodAutoscaler').spec.metrics, {
        resource: { target: { averageUtilization: 45 } },
      }),
    },
  ],
  ['PodDisruptionBudget', { minAvailable: null, maxUnavailable: '10%' }],
  ['PodDisruptionBudget', { selector: { matchLabels: { tier: 'back' } } }],
  ['VerticalPodAutoscaler', { updatePolicy: { updateMode: 'Initial' } }],
  ['VerticalPodAutoscaler', containerPolicies((all) => firstEdited(all, { maxAllowed: { cpu: '1500m' } }))],
  ['VerticalPodAutoscaler', containerPolicies((all) => firstEdited(all, { containerName: 'main' }))],
  ['VerticalPodAutoscaler', containerPolicies(([, second]) => [second, { containerName: 'log', mode: 'Off' }])],
  ['MultidimPodAutoscaler', { constraints: { global: { maxReplicas: 9 } } }],
  [
    'MultidimPodAutoscaler',
    {
      constraints: {
        container: firstEdited(policy('MultidimPodAutoscaler').spec.constraints.container, {
          requests: { maxAllowed: { memory: '3Gi' } },
        }),
      },
    },
  ],
  ['LimitRange', { limits: firstEdited(policy('LimitRange').spec.limits, { defaultRequest: { cpu: '300m' } }) }],
  ['ResourceQuota', { hard: { 'requests.cpu': '30', pods: null } }],
])('a patch of a %s changes only %j', (kind, spec) => checkPatch(policy(kind), { spec }));

test('a budget that another tool made changes from a minimum to a maximum', () => {
  const kind = { apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', metadata: { name: 'web' } };
  const [before, after] = [{ minAvailable: 3 }, { maxUnavailable: 1 }].map((spec) => ({ ...kind, spec }));
  sh('kubectl create -f -', JSON.stringify(before));
  sh(exportConfiguration(configOf(imported(before)), configOf(imported(after))).patches);
  expect(liveOf(before).spec).toEqual(after.spec);
});

test("a ScaledObject's target changes, and its addresses stay", () => {
  const text = readFileSync('fixtures/manifests/09-keda-scaledobject.yaml', 'utf8');
  const object = loadAll(text).find(({ kind }) => kind === 'ScaledObject');
  const edited = JSON.parse(JSON.stringify(object).replace('"40"', '"15"'));
  edited.spec.maxReplicaCount = 77;
  apply(object);
  sh(exportConfiguration(configOf(imported(object)), configOf(imported(edited))).patches);
  expect(liveOf(object).spec).toEqual(edited.spec);
});

describe("a control's command", () => {
  const POOL = 'cloud.google.com/gke-nodepool';
  const run = (change) => sh(equivalentCommand(change));
  beforeAll(() =>
    apply(named('web'), { apiVersion: 'v1', kind: 'Node', metadata: { name: 'one', labels: { [POOL]: 'main' } } }),
  );

  test.each([
    [{ scale: { app: 'web', replicas: 9 } }, 'deploy web', { spec: { replicas: 9 } }],
    [{ restart: { app: 'web' } }, 'deploy web', { spec: { template: { metadata: { annotations: {} } } } }],
    [{ taint: { node: 'one', key: 'a', value: 'b' } }, 'node one', { spec: { taints: [{ key: 'a', value: 'b' }] } }],
    [{ label: { node: 'one', key: 'a', value: 'b' } }, 'node one', { metadata: { labels: { a: 'b' } } }],
    [{ annotate: { node: 'one', key: 'a', value: "' $b" } }, 'node one', { metadata: { annotations: { a: "' $b" } } }],
    [{ cordon: { pool: 'main' } }, 'node one', { spec: { unschedulable: true } }],
  ])('does %j', (change, what, expected) => {
    run(change);
    expect(live(what)).toMatchObject(expected);
  });

  test('uncordons, untaints and drains', () => {
    run({ uncordon: { node: 'one' } });
    run({ taint: { node: 'one', key: 'a', remove: true } });
    expect(live('node one').spec).toEqual({});
    run({ drain: { pool: 'main' } });
    expect(live('node one').spec).toEqual({ unschedulable: true });
  });

  test('applies and deletes', () => {
    const [hpa] = imported(loadAll(readFileSync('fixtures/cluster/app.yaml', 'utf8'))[1]);
    run({ apply: hpa });
    expect(live('hpa').items).toMatchObject([{ spec: hpa.spec }]);
    sh(equivalentCommand({ apply: applyMergePatch(hpa, { spec: { maxReplicas: 9 } }) }, { manifests: [hpa] }));
    expect(live('hpa web').spec.maxReplicas).toBe(9);
    run({ delete: { kind: hpa.kind, name: 'web' } });
    expect(live('hpa').items).toEqual([]);
  });
});
