import { DAY, HOUR } from '../../src/kube/duration';
import type { Scenario } from '../../src/scenario/scenario';
import { budget, cpuHpa, deployment, manifest, targetRef } from '../../tests/support/manifests';
import { buildScenario } from '../../tests/support/run';

const ZONES = ['us-central1-a', 'us-central1-b', 'us-central1-c', 'us-central1-f'];
const times = <T>(count: number, make: (index: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));

/** One workload whose HPA follows an hourly wave up to `peakPods`, each of which carries 30 rps at its target. */
export function hourlyWave(peakPods: number, duration: number): Scenario {
  const load = { wave: { min: 6 * peakPods, max: 30 * peakPods, period: '1h' } };
  const pool = { name: 'main', machineType: 'e2-standard-8', nodes: Math.ceil(peakPods / 60) + 1 };
  return buildScenario(
    {
      duration,
      cluster: { nodePools: [{ ...pool, autoscaling: { minNodes: 1, maxNodes: 1000 } }] },
      apps: { web: { load, cpuPerRequest: '10ms', memory: '300Mi', startup: '20s' } },
    },
    deployment('web', { replicas: peakPods / 5, cpu: '500m', memory: '512Mi' }),
    cpuHpa('web', 2, peakPods, 60),
  );
}

/** Ten workloads of about 200 pods at the daily peak: six with an HPA, two with a VPA and two with an MPA. */
export function dailyCycles(days: number, extra: { apps?: object; manifests?: object[] } = {}): Scenario {
  const names = times(10, (index) => `app-${index}`);
  const autoscalerOf = (name: string, index: number): object => {
    if (index < 6) return cpuHpa(name, 2, 40, 60);
    if (index < 8) return manifest('VerticalPodAutoscaler', name, { targetRef: targetRef(name) });
    const target = { type: 'Utilization', averageUtilization: 60 };
    return manifest('MultidimPodAutoscaler', name, {
      scaleTargetRef: targetRef(name),
      goals: { metrics: [{ type: 'Resource', resource: { name: 'cpu', target } }] },
      constraints: { global: { minReplicas: 2, maxReplicas: 40 }, containerControlledResources: ['memory'] },
      policy: { updateMode: 'Auto' },
    });
  };
  const behaviorOf = (index: number): object => ({
    load: { daily: { min: 120, max: 690, peakAt: `${12 + (index % 4)}h` } },
    cpuPerRequest: '10ms',
    memory: '300Mi',
    startup: '20s',
  });
  const separate = {
    nodeSelector: { team: 'data' },
    tolerations: [{ key: 'team', value: 'data', effect: 'NoSchedule' }],
  };
  return buildScenario(
    {
      duration: days * DAY,
      cluster: {
        autoProvisioning: true,
        resourceLimits: { cpu: 400, memory: '1600Gi' },
        nodePools: [
          { name: 'main', machineType: 'e2-standard-8', nodes: 7, autoscaling: { minNodes: 1, maxNodes: 40 } },
        ],
      },
      apps: { ...Object.fromEntries(names.map((name, index) => [name, behaviorOf(index)])), ...extra.apps },
    },
    ...names.flatMap((name, index) => [
      deployment(name, { replicas: 10, cpu: '500m', memory: '1Gi', pod: index === 0 ? separate : {} }),
      autoscalerOf(name, index),
    ]),
    ...(extra.manifests ?? []),
  );
}

/** The daily cycles, and a job every two hours for which a pool is provisioned and deleted again. */
export function withCronJob(days: number): Scenario {
  const pod = {
    restartPolicy: 'OnFailure',
    nodeSelector: { team: 'batch' },
    tolerations: [{ key: 'team', value: 'batch', effect: 'NoSchedule' }],
    containers: [{ name: 'app', image: 'example/report', resources: { requests: { cpu: 3, memory: '6Gi' } } }],
  };
  const jobTemplate = { spec: { parallelism: 3, completions: 3, template: { spec: pod } } };
  const spec = { schedule: '0 */2 * * *', jobTemplate };
  return dailyCycles(days, {
    apps: { report: { idleCpu: '2500m', memory: '5Gi', runtime: '20m' } },
    manifests: [{ apiVersion: 'batch/v1', kind: 'CronJob', metadata: { name: 'report' }, spec }],
  });
}

/**
 * A day of five tiers of ten apps with HPAs, and 150 calls with timeouts and retries, the last tier's to three backends.
 * One backend is slow for ten minutes, and one app's load doubles for five.
 */
export function callingApps(): Scenario {
  const [TIERS, WIDTH] = [5, 10];
  const names = times(TIERS * WIDTH, (index) => `app-${index}`);
  const targetOf = (index: number, call: number): string => {
    const nextTier = Math.floor(index / WIDTH) + 1;
    return nextTier < TIERS ? `app-${nextTier * WIDTH + ((index + 3 * call) % WIDTH)}` : `db-${call}`;
  };
  const behaviorOf = (index: number): object => ({
    ...(index < WIDTH && { load: { daily: { min: 60, max: 300, peakAt: `${12 + (index % 4)}h` } }, retries: 1 }),
    cpuPerRequest: '5ms',
    waitPerRequest: '5ms',
    concurrency: 32,
    memory: '300Mi',
    startup: '20s',
    calls: times(3, (call) => ({
      to: targetOf(index, call),
      perRequest: [0.5, 0.3, 0.2][call],
      timeout: '1s',
      retries: Number(call === 0),
      optional: call === 2,
    })),
  });
  return buildScenario(
    {
      duration: DAY,
      cluster: {
        nodePools: [
          { name: 'main', machineType: 'e2-standard-8', nodes: 10, autoscaling: { minNodes: 1, maxNodes: 60 } },
        ],
      },
      apps: Object.fromEntries(names.map((name, index) => [name, behaviorOf(index)])),
      backends: Object.fromEntries(times(3, (index) => [`db-${index}`, { maxRps: 4000, latency: '5ms' }])),
      timeline: [
        { at: '9h', backend: { name: 'db-1', latency: '400ms' } },
        { at: '9h10m', backend: { name: 'db-1', latency: '5ms' } },
        { at: '15h', load: { app: 'app-0', to: 600, over: '1m', for: '5m' } },
      ],
    },
    ...names.flatMap((name) => [
      deployment(name, { replicas: 2, cpu: '500m', memory: '1Gi', limits: { cpu: '1' } }),
      cpuHpa(name, 2, 20, 60),
    ]),
  );
}

function constraintsOf(name: string): object {
  const labelSelector = { matchLabels: { app: name } };
  const apart = [{ topologyKey: 'kubernetes.io/hostname', labelSelector }];
  return {
    affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: apart } },
    topologySpreadConstraints: [
      { maxSkew: 1, topologyKey: 'topology.kubernetes.io/zone', whenUnsatisfiable: 'DoNotSchedule', labelSelector },
    ],
  };
}

/** 100 HPAs and 30 pods a node. The load grows by half at 5:00, and falls back at 20:00. */
export function largeCluster(nodes: number, { constrained = false } = {}): Scenario {
  const names = times(100, (index) => `app-${index}`);
  const replicas = (nodes * 30) / names.length;
  const load = 15 * replicas;
  const autoscaling = { minNodes: 1, maxNodes: nodes };
  return buildScenario(
    {
      duration: HOUR,
      cluster: {
        zones: ZONES,
        systemPods: 'perNode',
        nodePools: [{ name: 'main', machineType: 'e2-standard-8', nodes: nodes / ZONES.length, autoscaling }],
      },
      apps: Object.fromEntries(
        names.map((name) => [name, { load, cpuPerRequest: '10ms', memory: '300Mi', startup: '20s' }]),
      ),
      timeline: names.flatMap((app) => [
        { at: '5m', load: { app, to: 1.5 * load, over: '2m' } },
        { at: '20m', load: { app, to: load, over: '2m' } },
      ]),
    },
    ...names.flatMap((name, index) => [
      deployment(name, {
        replicas,
        cpu: '250m',
        memory: '512Mi',
        pod: constrained && index % 3 === 0 ? constraintsOf(name) : {},
      }),
      cpuHpa(name, 1, 2 * replicas, 60),
    ]),
  );
}

/** By turns: a hard zone spread, one pod a node, and a wish for one pod a node. */
function spreadRuleOf(name: string, index: number): object {
  const labelSelector = { matchLabels: { app: name } };
  const term = { topologyKey: 'kubernetes.io/hostname', labelSelector };
  const spread = { maxSkew: 1, topologyKey: 'topology.kubernetes.io/zone', whenUnsatisfiable: 'DoNotSchedule' };
  if (index % 3 === 0) return { topologySpreadConstraints: [{ ...spread, labelSelector }] };
  const podAntiAffinity =
    index % 3 === 1
      ? { requiredDuringSchedulingIgnoredDuringExecution: [term] }
      : { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 100, podAffinityTerm: term }] };
  return { affinity: { podAntiAffinity } };
}

/**
 * 30 minutes of small Deployments in one namespace. Each has its own size, wave of load, HPA, budget and spread rule,
 * and every fifth has a VPA for its memory.
 */
export function manyWorkloads(count: number): Scenario {
  const apps = times(count, (index) => ({
    name: `svc-${index}`,
    cpuMilli: 100 + ((index * 37) % 400),
    memoryMi: 128 + ((index * 53) % 512),
  }));
  const behaviorOf = ({ cpuMilli, memoryMi }: (typeof apps)[number], index: number): object => ({
    load: { wave: { min: cpuMilli * 0.15, max: cpuMilli * 0.15 * 2.5, period: `${20 + (index % 20)}m` } },
    cpuPerRequest: '10ms',
    memory: `${Math.round(memoryMi * 0.7)}Mi`,
    startup: '10s',
  });
  const vpaOf = (name: string): object =>
    manifest('VerticalPodAutoscaler', name, {
      targetRef: targetRef(name),
      updatePolicy: { updateMode: 'Auto' },
      resourcePolicy: { containerPolicies: [{ containerName: '*', controlledResources: ['memory'] }] },
    });
  const pool = { name: 'main', machineType: 'e2-standard-8', nodes: Math.ceil(count / 20) };
  return buildScenario(
    {
      duration: HOUR / 2,
      cluster: { zones: ZONES.slice(0, 3), nodePools: [{ ...pool, autoscaling: { minNodes: 0, maxNodes: 1000 } }] },
      apps: Object.fromEntries(apps.map((app, index) => [app.name, behaviorOf(app, index)])),
    },
    ...apps.flatMap(({ name, cpuMilli, memoryMi }, index) => [
      deployment(name, { replicas: 3, cpu: `${cpuMilli}m`, memory: `${memoryMi}Mi`, pod: spreadRuleOf(name, index) }),
      cpuHpa(name, 2, 12, 60),
      budget(name, { maxUnavailable: 1 }),
      ...(index % 5 === 0 ? [vpaOf(name)] : []),
    ]),
  );
}

export const BURST_SCAN_SECOND = 10;

/** The 1,000-node cluster, in which 50 workloads get 100 pods more each at 0:01. */
export function burst(): Scenario {
  const scenario = largeCluster(1000);
  const timeline = times(50, (index) => ({ at: 1, scale: { app: `app-${index}`, replicas: 400 } }));
  return { ...scenario, timeline, manifests: scenario.manifests.filter(({ kind }) => kind === 'Deployment') };
}

/** A day of thirty fitted apps that request too much, in three zones. Two in three have an HPA. */
export function thirtyApps(): Scenario {
  const names = times(30, (index) => `app-${index}`);
  const behaviorOf = (index: number): object => ({
    load: { daily: { min: 20, max: index % 3 === 0 ? 60 : 200 + 5 * index, peakAt: `${12 + (index % 4)}h` } },
    cpuPerRequest: '10ms',
    memory: '300Mi',
    startup: '20s',
    fitted: { cpuPerRequest: ['9ms', '11ms'], memory: ['280Mi', '330Mi'] },
  });
  const pool = { name: 'main', machineType: 'e2-standard-8', nodes: 4, autoscaling: { minNodes: 3, maxNodes: 20 } };
  return buildScenario(
    {
      duration: DAY,
      cluster: { zones: ZONES.slice(0, 3), nodePools: [pool] },
      apps: Object.fromEntries(names.map((name, index) => [name, behaviorOf(index)])),
    },
    ...names.flatMap((name, index) => [
      deployment(name, { replicas: 4, cpu: '500m', memory: '1Gi' }),
      ...(index % 3 === 0 ? [] : [cpuHpa(name, 4, 40, 50)]),
    ]),
  );
}
