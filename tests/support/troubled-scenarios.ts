import fc from 'fast-check';
import type { Scenario } from '../../src/scenario/scenario';
import { budget, deployment, manifest, podTemplate, statefulSet } from './manifests';
import { buildScenario } from './run';

// Small clusters in which something is wrong, so that the Why panel has fixes to offer.

export const ASKED_AT = 300;

const ZONES = ['us-central1-a', 'us-central1-b'];
const TEAM = { key: 'team', value: 'x', effect: 'NoSchedule' };
const TIER = { key: 'tier', value: 'y', effect: 'NoSchedule' };
const labelSelector = { matchLabels: { app: 'app' } };
const SPREAD = {
  maxSkew: 1,
  topologyKey: 'topology.kubernetes.io/zone',
  whenUnsatisfiable: 'DoNotSchedule',
  labelSelector,
};
const APART = {
  requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: 'kubernetes.io/hostname', labelSelector }],
};

const one = fc.constantFrom;
const between = (min: number, max: number) => fc.integer({ min, max });
const priorityClass = {
  apiVersion: 'scheduling.k8s.io/v1',
  kind: 'PriorityClass',
  metadata: { name: 'spare' },
  value: -100,
};

function workload(kind: string, options): object {
  if (kind === 'Deployment') return deployment('app', options);
  if (kind !== 'Job') return statefulSet('app', { ...options, spec: { podManagementPolicy: kind } });
  const template = podTemplate('app', { ...options, pod: { ...options.pod, restartPolicy: 'Never' } });
  return manifest('Job', 'app', { parallelism: options.replicas, template });
}

const pool = (name: string) =>
  fc
    .record({
      machineType: one('e2-standard-2', 'e2-standard-4'),
      nodes: between(name === 'main' ? 1 : 0, 2),
      spare: one(null, 0, 0, 2),
      taints: one([], [], [TEAM], [TEAM, TIER]),
    })
    .map(({ spare, ...rest }) => ({
      name,
      ...rest,
      ...(name === 'extra' && { labels: { team: 'x' } }),
      ...(spare !== null && { autoscaling: { minNodes: 0, maxNodes: Math.max(1, rest.nodes + spare) } }),
    }));

const patchPod = (kind: string, spec: object) => ({
  patch: {
    kind: ['Deployment', 'Job'].includes(kind) ? kind : 'StatefulSet',
    name: 'app',
    patch: { spec: { template: { spec } } },
  },
});

/** Pods that cannot be placed, from the start or after an edit or a fault. */
export const pendingPods: fc.Arbitrary<Scenario> = fc
  .record({
    kind: one('Deployment', 'Deployment', 'OrderedReady', 'OrderedReady', 'Parallel', 'Job'),
    replicas: between(1, 6),
    cpu: one('500m', '1100m', '1500m', '2100m', '5'),
    limits: one(...Array(7).fill(undefined), { 'nvidia.com/gpu': 1 }, { 'nvidia.com/gpu': 3 }),
    tolerations: one(undefined, [TEAM], [TEAM, TIER]),
    pod: one<object[]>(
      {},
      {},
      { nodeSelector: { team: 'x' } },
      { nodeSelector: { team: 'z', tier: 'z' } },
      { topologySpreadConstraints: [SPREAD] },
      { topologySpreadConstraints: [{ ...SPREAD, minDomains: 2 }] },
      { affinity: { podAntiAffinity: APART } },
      { priorityClassName: 'spare' },
    ),
    nodePools: fc.tuple(pool('main'), pool('extra')),
    zoneCount: one(1, 1, 2),
    secondZoneEmpty: fc.boolean(),
    autoProvisioning: one(false, false, true),
    cpuLimit: one(6, 12, 100),
    neighbours: one(0, 0, 4),
    events: fc.subarray(['untolerate', 'grow', 'cordon', 'stockout', 'restore'], { maxLength: 2 }),
  })
  .map(
    ({
      kind,
      tolerations,
      pod,
      nodePools,
      zoneCount,
      autoProvisioning,
      cpuLimit,
      neighbours,
      events,
      secondZoneEmpty,
      ...size
    }) => {
      const changes = {
        untolerate: patchPod(kind, { tolerations: null }),
        grow: patchPod(kind, { containers: [{ name: 'app', resources: { requests: { cpu: '2600m' } } }] }),
        cordon: { drain: { node: 'main-1' } },
        stockout: { stockout: { pool: 'main' } },
        restore: patchPod(kind, { tolerations: [TEAM, TIER] }),
      };
      const pools = secondZoneEmpty
        ? nodePools.map((each) => ({ ...each, nodes: { [ZONES[0]]: each.nodes } }))
        : nodePools;
      const resourceLimits = { cpu: cpuLimit, memory: '512Gi' };
      return buildScenario(
        {
          cluster: {
            systemPods: 'none',
            zones: ZONES.slice(0, zoneCount),
            nodePools: pools,
            autoProvisioning,
            resourceLimits,
          },
          apps: { app: { runtime: '2h' } },
          timeline: events.map((event, index) => ({ at: 30 + 60 * index, ...changes[event] })),
        },
        priorityClass,
        deployment('neighbour', { replicas: neighbours, cpu: '1200m' }),
        workload(kind, { ...size, pod: { ...pod, tolerations } }),
      );
    },
  );

const utilization = (name: string, averageUtilization: number) => ({
  type: 'Resource',
  resource: { name, target: { type: 'Utilization', averageUtilization } },
});
const external = (target: object) => ({ type: 'External', external: { metric: { name: 'rps' }, target } });

/** An app whose HPA or VPA is held back, with room in the cluster unless `nodes` is 1. */
export const heldAutoscalers: fc.Arbitrary<Scenario> = fc
  .record({
    kind: one('Deployment', 'Deployment', 'StatefulSet'),
    replicas: one(0, 1, 2, 2, 4, 4),
    behavior: fc.record({
      load: one(5, 60, 200, 200),
      idleCpu: one('0m', '40m', '150m'),
      memory: one('200Mi', '900Mi'),
      memoryPerRequest: one('0', '0', '20Mi'),
    }),
    metrics: one<(object[] | null)[]>(
      null,
      null,
      [utilization('cpu', 60)],
      [utilization('cpu', 30)],
      [utilization('cpu', 60)],
      [utilization('memory', 75)],
      [utilization('memory', 25)],
      [utilization('cpu', 60), utilization('memory', 25)],
      [utilization('cpu', 60), utilization('memory', 40)],
      [external({ type: 'Value', value: '20' })],
      [external({ type: 'AverageValue', averageValue: '20' })],
    ),
    minReplicas: between(1, 3),
    maxReplicas: between(3, 6),
    updateMode: one(null, null, null, 'Off', 'Initial', 'Recreate', 'Recreate'),
    limits: one(undefined, { memory: '1Gi' }),
    sidecars: one([], [], [], [], [], ['proxy', 'logs']),
    nodes: one(1, 4, 4),
    event: one<(object | null)[]>(
      null,
      null,
      { load: { app: 'app', to: 2 } },
      { load: { app: 'app', to: 2 } },
      { metricsOutage: {} },
      { stallVpa: {} },
    ),
  })
  .map(
    ({ kind, replicas, behavior, metrics, minReplicas, maxReplicas, updateMode, limits, sidecars, nodes, event }) => {
      const options = { replicas, cpu: '200m', memory: '600Mi', limits };
      const containers = [
        ...podTemplate('app', options).spec.containers,
        ...sidecars.map((name) => ({ name, image: name })),
      ];
      const target = { apiVersion: 'apps/v1', kind, name: 'app' };
      return buildScenario(
        {
          history: '1d',
          cluster: { systemPods: 'none', nodePools: [{ name: 'main', machineType: 'e2-standard-4', nodes }] },
          apps: { app: { ...behavior, cpuPerRequest: '10ms' } },
          timeline: event ? [{ at: ASKED_AT - 100, ...event }] : [],
        },
        (kind === 'Deployment' ? deployment : statefulSet)('app', { ...options, pod: { containers } }),
        ...(metrics
          ? [manifest('HorizontalPodAutoscaler', 'app', { scaleTargetRef: target, minReplicas, maxReplicas, metrics })]
          : []),
        ...(updateMode
          ? [manifest('VerticalPodAutoscaler', 'app', { targetRef: target, updatePolicy: { updateMode } })]
          : []),
      );
    },
  );

/** Nodes that are nearly empty and yet stay. */
export const keptNodes: fc.Arbitrary<Scenario> = fc
  .record({
    kind: one('Deployment', 'OrderedReady'),
    replicas: between(1, 4),
    cpu: one('200m', '200m', '2100m'),
    minNodes: one(null, 0, 0, 0, 0, 3, 5),
    annotations: one(undefined, undefined, { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false' }),
    budgetSpec: one<(object | null)[]>(
      null,
      null,
      { minAvailable: '100%' },
      { maxUnavailable: 0 },
      { minAvailable: 4 },
    ),
    systemPods: one('none', 'none', 'all'),
    annotated: one(false, false, true),
  })
  .map(({ kind, minNodes, budgetSpec, systemPods, annotated, ...options }) => {
    const autoscaling = minNodes === null ? undefined : { minNodes, maxNodes: 6 };
    const annotate = { node: 'main-1', key: 'cluster-autoscaler.kubernetes.io/scale-down-disabled', value: 'true' };
    return buildScenario(
      {
        cluster: {
          rules: 'gke-2021',
          systemPods,
          nodePools: [{ name: 'main', machineType: 'e2-standard-4', nodes: 3, autoscaling }],
        },
        timeline: annotated ? [{ at: 0, annotate }] : [],
      },
      workload(kind, options),
      ...(budgetSpec ? [budget('app', budgetSpec)] : []),
    );
  });
