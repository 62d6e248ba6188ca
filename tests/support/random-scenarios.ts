import fc from 'fast-check';
import { VPA_MODES } from '../../src/kube/objects/autoscalers';
import type { Scenario } from '../../src/scenario/scenario';
import { budget, cpuHpa, daemonSet, deployment, manifest, statefulSet, targetRef } from './manifests';
import { buildScenario } from './run';

export const RANDOM_RUN_SECONDS = 2400;

const APPS = ['a', 'b', 'c'];
const ZONES = ['us-central1-a', 'us-central1-b'];
const TEAM = { key: 'team', value: 'x', effect: 'NoSchedule' };

const between = (min: number, max: number): fc.Arbitrary<number> => fc.integer({ min, max });
const app = fc.constantFrom(...APPS);
const pool = fc.constantFrom('main', 'main', 'extra');
const node = fc.tuple(pool, between(1, 4)).map(([name, number]) => `${name}-${number}`);
const length = between(30, 900);
const keyed = (key: string, fields: Record<string, fc.Arbitrary<unknown>>): fc.Arbitrary<object> =>
  fc.record(fields).map((body) => ({ [key]: { ...body } }));

/** These stop pods only through the Eviction API or by lowering a replica count. */
const calmChanges = [
  keyed('load', { app, to: between(0, 600), over: between(0, 120) }),
  keyed('load', { app, to: between(0, 40) }),
  keyed('load', { app, to: between(0, 900), for: length }),
  keyed('drain', { node }),
  keyed('uncordon', { pool }),
  keyed('pool', { name: fc.constant('main'), nodes: between(1, 3) }),
  keyed('taint', { pool, key: fc.constant('team'), value: fc.constant('x'), remove: fc.boolean() }),
  keyed('label', { pool, key: fc.constant('team'), value: fc.constant('x') }),
  keyed('stockout', { pool, for: length }),
  keyed('metricsOutage', { for: length }),
  keyed('stallVpa', { for: length }),
];

const roughChanges = [
  keyed('scale', { app, replicas: between(0, 12) }),
  keyed('restart', { app }),
  keyed('killPod', { app, pods: between(1, 3) }),
  keyed('failNode', { node }),
  keyed('reclaim', { pool }),
  keyed('loseZone', { zone: fc.constantFrom(...ZONES), for: length }),
  keyed('taint', { node, key: fc.constant('out'), effect: fc.constant('NoExecute') }),
  keyed('app', { name: app, leak: fc.constantFrom('40Mi', '900Mi', null) }),
  keyed('pool', { name: pool, machineType: fc.constantFrom('e2-standard-2', 'e2-highmem-4') }),
  keyed('cluster', { rules: fc.constantFrom('gke-2021', 'gke-2026'), autoProvisioning: fc.boolean() }),
  keyed('delete', { kind: fc.constant('NodePool'), name: pool }),
  keyed('delete', {
    kind: fc.constantFrom('Deployment', 'HorizontalPodAutoscaler', 'VerticalPodAutoscaler'),
    name: app,
  }),
];

function constraints(name: string): object[] {
  const labelSelector = { matchLabels: { app: name } };
  const apart = [{ topologyKey: 'kubernetes.io/hostname', labelSelector }];
  const spread = {
    maxSkew: 1,
    topologyKey: 'topology.kubernetes.io/zone',
    whenUnsatisfiable: 'DoNotSchedule',
    labelSelector,
  };
  return [
    {},
    { tolerations: [TEAM] },
    { tolerations: [TEAM], nodeSelector: { team: 'x' } },
    { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: apart } } },
    { topologySpreadConstraints: [spread] },
  ];
}

function workload(name: string, calm: boolean): fc.Arbitrary<{ behavior: object; manifests: object[] }> {
  return fc
    .record({
      replicas: between(2, 6),
      cpuMilli: between(100, 1500),
      limited: fc.boolean(),
      stateful: fc.constantFrom(false, false, name === 'c'),
      pod: fc.constantFrom(...constraints(name)),
      priority: fc.constantFrom(undefined, ...(calm ? [] : ['low', 'high'])),
      hpaTarget: fc.option(between(30, 90), { freq: 3 }),
      vpaMode: fc.option(fc.constantFrom(...VPA_MODES), { freq: 2 }),
      budgeted: calm ? fc.constant(true) : fc.boolean(),
      load: between(0, 200),
      startup: between(0, 60),
      queue: fc.constantFrom(false, false, true),
    })
    .map(({ replicas, cpuMilli, limited, stateful, pod, priority, hpaTarget, vpaMode, budgeted, ...behavior }) => {
      const limits = limited ? { cpu: `${2 * cpuMilli}m`, memory: '1Gi' } : undefined;
      const options = {
        replicas,
        cpu: `${cpuMilli}m`,
        memory: '512Mi',
        limits,
        pod: { ...pod, priorityClassName: priority },
      };
      const vpa = { targetRef: targetRef(name), updatePolicy: { updateMode: vpaMode } };
      return {
        behavior: { ...behavior, noise: '5%', cpuPerRequest: '10ms', memory: '300Mi', startupCpu: '100m' },
        manifests: [
          stateful ? statefulSet(name, options) : deployment(name, options),
          ...(hpaTarget === null ? [] : [cpuHpa(name, 2, 15, hpaTarget)]),
          ...(vpaMode === null ? [] : [manifest('VerticalPodAutoscaler', name, vpa)]),
          ...(budgeted ? [budget(name, { minAvailable: BUDGET_MIN_AVAILABLE })] : []),
        ],
      };
    });
}

export const BUDGET_MIN_AVAILABLE = 2;

const cluster = fc
  .record({
    rules: fc.constantFrom('gke-2026', 'gke-2021'),
    profile: fc.constantFrom('balanced', 'optimize-utilization'),
    systemPods: fc.constantFrom('all', 'perNode', 'none'),
    autoProvisioning: fc.boolean(),
    zoneCount: between(1, 2),
    cpuLimit: between(12, 60),
    maxNodes: between(2, 5),
    tainted: fc.boolean(),
  })
  .map(({ zoneCount, cpuLimit, maxNodes, tainted, ...settings }) => ({
    ...settings,
    zones: ZONES.slice(0, zoneCount),
    resourceLimits: { cpu: cpuLimit, memory: '512Gi' },
    nodePools: [
      { name: 'main', machineType: 'e2-standard-4', nodes: 2, autoscaling: { minNodes: 1, maxNodes } },
      {
        name: 'extra',
        machineType: 'e2-standard-2',
        spot: true,
        autoscaling: { minNodes: 0, maxNodes },
        ...(tainted && { labels: { team: 'x' }, taints: [TEAM] }),
      },
    ],
  }));

const priorityClass = (name: string, value: number): object => ({
  apiVersion: 'scheduling.k8s.io/v1',
  kind: 'PriorityClass',
  metadata: { name },
  value,
});

const sometimes = <T>(value: fc.Arbitrary<T>): fc.Arbitrary<T | undefined> => fc.oneof(fc.constant(undefined), value);

const callTo = (targets: string[]): fc.Arbitrary<object> =>
  fc.record({
    to: fc.constantFrom(...targets),
    perRequest: fc.constantFrom(1, 0.5, 2),
    retries: between(0, 2),
    timeout: sometimes(fc.constantFrom('100ms', '1s')),
    optional: fc.constantFrom(false, false, true),
    connections: between(0, 10),
  });

/** An app calls only those after it, so there is no cycle. */
const serviceFields = (name: string): fc.Arbitrary<object> =>
  fc.record({
    waitPerRequest: sometimes(fc.constantFrom('20ms', '150ms')),
    concurrency: sometimes(between(1, 20)),
    maxCpu: sometimes(fc.constantFrom('400m', 1)),
    connectionAge: sometimes(fc.constantFrom('1m', '10m')),
    retries: sometimes(between(1, 2)),
    calls: fc.array(callTo([...APPS.slice(APPS.indexOf(name) + 1), 'db']), { maxLength: 2 }),
  });

const backendFields = {
  maxRps: between(50, 900),
  maxConnections: between(20, 200),
  latency: fc.constantFrom('5ms', '50ms', '400ms'),
};

const serviceChange = fc.oneof(
  keyed('backend', { name: fc.constant('db'), ...backendFields }),
  app.chain((name) => serviceFields(name).map((fields) => ({ app: { name, ...fields } }))),
  keyed('app', { name: app, calls: fc.constant(null), concurrency: fc.constant(null), retries: fc.constant(null) }),
);

/** The same scenarios with calls, caps, retries, sticky connections, probes and a backend. */
export function randomCallsScenario(): fc.Arbitrary<Scenario> {
  const changes = fc.array(fc.tuple(between(0, RANDOM_RUN_SECONDS / 2), serviceChange), { maxLength: 4 });
  const probe = sometimes(fc.record({ periodSeconds: between(5, 15), failureThreshold: between(1, 3) }));
  const probes = fc.record({ readinessProbe: probe, livenessProbe: probe });
  const services = fc.tuple(...APPS.map(serviceFields));
  return fc
    .tuple(randomScenario({ calm: false }), services, fc.record(backendFields), probes, changes)
    .map(([scenario, fields, db, { readinessProbe, livenessProbe }, actions]) => {
      const startupProbe = { periodSeconds: 5, failureThreshold: 20 };
      const manifests = structuredClone(scenario.manifests).map((each) => {
        if (each.kind === 'Deployment')
          Object.assign(each.spec.template.spec.containers[0] ?? {}, { startupProbe, readinessProbe, livenessProbe });
        return each;
      });
      const { seed, history, cluster: settings } = scenario;
      const apps = Object.fromEntries(APPS.map((name, index) => [name, { ...scenario.apps[name], ...fields[index] }]));
      const timeline = [...scenario.timeline, ...actions.map(([at, body]) => ({ at, ...body }))];
      const spec = { seed, history, cluster: settings, apps, backends: { db }, timeline };
      return buildScenario(JSON.parse(JSON.stringify(spec)), ...manifests);
    });
}

/** In a calm scenario every app has a budget, and no pod is removed without consulting it. */
export function randomScenario({ calm }: { calm: boolean }): fc.Arbitrary<Scenario> {
  const change = fc.oneof(...calmChanges, ...(calm ? [] : roughChanges));
  const timeline = fc.array(fc.tuple(between(0, RANDOM_RUN_SECONDS / 2), change), { minLength: 4, maxLength: 14 });
  const workloads = fc.tuple(...APPS.map((name) => workload(name, calm)));
  return fc.tuple(between(1, 1000), cluster, workloads, timeline).map(([seed, settings, apps, actions]) =>
    buildScenario(
      {
        seed,
        history: '1d',
        // System pods outrank the apps, and preemption does not require a budget's approval.
        cluster: calm ? { ...settings, systemPods: 'none' } : settings,
        apps: Object.fromEntries(apps.map(({ behavior }, index) => [APPS[index], behavior])),
        timeline: actions.map(([at, body]) => ({ at, ...body })),
      },
      priorityClass('low', -5),
      priorityClass('high', 100),
      daemonSet('agent', { cpu: '50m' }),
      ...apps.flatMap(({ manifests }) => manifests),
    ),
  );
}

/** `PROPERTY_SEED` and `PROPERTY_RUNS` search further than the quick default. */
export const propertyOptions = (numRuns: number): fc.Parameters<unknown> => ({
  seed: Number(process.env.PROPERTY_SEED ?? 1),
  numRuns: Number(process.env.PROPERTY_RUNS ?? numRuns),
  endOnFailure: true,
});
