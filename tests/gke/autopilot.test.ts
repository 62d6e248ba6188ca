import { describe, expect, it } from 'vitest';
import { measureRun } from '../../src/analysis/figures';
import { viewCluster, viewConfig } from '../../src/engine/views/cluster-view';
import { admitToAutopilot } from '../../src/gke/autopilot-requests';
import { exportConfiguration } from '../../src/kubectl/export';
import { problemsOfEdit } from '../../src/scenario/check-edit';
import { inOtherMode } from '../../src/scenario/other-mode';
import { readScenario } from '../../src/scenario/read';
import { EMPTY_SCENARIO } from '../../src/scenario/scenario';
import { cpuHpa, daemonSet, deployment, manifest, targetRef, type WorkloadOptions } from '../support/manifests';
import { buildScenario, libraryScenario, parseScenario, Run } from '../support/run';

const CLASS = 'cloud.google.com/compute-class';
const SPOT = { 'cloud.google.com/gke-spot': 'true' };
const cluster = { mode: 'autopilot' };
const runOf = (spec: object, ...manifests: object[]) => new Run(buildScenario({ cluster, ...spec }, ...manifests));
const podOf = (options: WorkloadOptions, spec: object = {}) => runOf(spec, deployment('web', options));
const selecting = (nodeSelector: object) => ({ pod: { nodeSelector } });
const requestsOf = (run: Run) => [run.value('cpuRequested/web'), run.value('memoryRequested/web')];
const BARE = { pod: { containers: ['app', 'proxy'].map((name) => ({ name, image: name })) } };
const EXTENDED = { annotations: { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false' } };
const term = { labelSelector: { matchLabels: { app: 'web' } }, topologyKey: 'kubernetes.io/hostname' };
const APART = { pod: { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } } } };

describe('admission and the bill', () => {
  it.each<[string, WorkloadOptions, number, number, number]>([
    ['two containers without resources', BARE, 1000, 4096, 0.06419],
    ['too little memory', { cpu: '200m', memory: '100Mi' }, 200, 205, 0.009885],
    ['too little CPU, on Spot', { cpu: '500m', memory: '13Gi', ...selecting(SPOT) }, 2000, 13_312, 0.045797],
    ['extended duration', { cpu: '300m', memory: '1Gi', ...EXTENDED }, 500, 1024, 0.027173],
    ['Scale-Out', { cpu: '1', memory: '6Gi', ...selecting({ [CLASS]: 'Scale-Out' }) }, 1500, 6144, 0.121364],
    [
      'Scale-Out on Arm',
      { cpu: '1', memory: '4Gi', ...selecting({ [CLASS]: 'Scale-Out', 'kubernetes.io/arch': 'arm64' }) },
      1000,
      4096,
      0.051352,
    ],
    ['Balanced', selecting({ [CLASS]: 'Balanced' }), 250, 512, 0.019693],
    [
      'the built-in Spot class',
      { cpu: '1', memory: '1Gi', ...selecting({ [CLASS]: 'autopilot-spot' }) },
      1000,
      1024,
      0.014777,
    ],
    [
      'the built-in Arm class',
      { cpu: '1', memory: '1Gi', ...selecting({ [CLASS]: 'autopilot-arm' }) },
      1000,
      1024,
      0.049423,
    ],
    ['a tiny pod', { cpu: '10m', memory: '10Mi' }, 50, 52, 0.002475],
    ['the largest pod', { cpu: '30', memory: '110Gi' }, 30_000, 112_640, 1.876475],
    [
      'a machine of its own',
      {
        cpu: '2',
        memory: '8Gi',
        ...selecting({ 'cloud.google.com/machine-family': 'n4', 'node.kubernetes.io/instance-type': 'n4-standard-4' }),
      },
      2000,
      8192,
      0.2054,
    ],
  ])('%s', (_, options, cpu, memory, price) => {
    const run = podOf(options);
    expect([...requestsOf(run), run.value('readyPods/web')]).toEqual([cpu, memory, 1]);
    expect(run.to('1h').value('cost')).toBeCloseTo(price, 5);
    // The autoscaler finds a node for it too.
    const later = podOf({ ...options, replicas: 0 }).act({ scale: { app: 'web', replicas: 1 } });
    expect(later.to('5m').value('readyPods/web')).toBe(1);
    if (price !== 0.2054) expect(later.value('costPerHour')).toBeCloseTo(price, 5);
  });

  it('bills a GPU node whole, with its premium, and keeps other pods off it', () => {
    const gpu = deployment('web', {
      limits: { 'nvidia.com/gpu': 1 },
      ...selecting({ 'cloud.google.com/gke-accelerator': 'nvidia-l4' }),
    });
    const run = runOf({}, gpu, deployment('side', { cpu: '1', memory: '1Gi' }));
    expect(run.value('costPerHour')).toBeCloseTo(0.7068 + 0.067 + 4 * 0.003 + 16 * 0.00035 + 0.0494225, 3);
    expect(
      viewCluster(run.world)
        .pools.map(({ computeClass }) => computeClass)
        .toSorted((first, second) => first.localeCompare(second)),
    ).toEqual(['Accelerator', 'general-purpose']);
  });

  it('bills a DaemonSet on every node, at that node’s rates', () => {
    const agent = daemonSet('agent', { pod: { containers: [{ name: 'agent', image: 'agent' }] } });
    const run = runOf({}, agent, deployment('web', { cpu: '1', memory: '1Gi', ...selecting(SPOT) }));
    expect(run.value('costPerHour')).toBeCloseTo(1.05 * 0.0133 + (1124 / 1024) * 0.0014767, 6);
  });

  it('applies on Standard to the pods that select a built-in class', () => {
    const web = deployment('web', { cpu: '200m', memory: '100Mi', ...selecting({ [CLASS]: 'autopilot' }) });
    const run = runOf({ cluster: { nodePools: [{ name: 'main' }] } }, web, deployment('side')).to('5m');
    expect([...requestsOf(run), run.value('readyPods/web')]).toEqual([200, 205, 1]);
    expect(run.value('costPerHour')).toBeCloseTo(0.134023 + 0.009885, 5);
    expect(
      run
        .act({ scale: { app: 'web', replicas: 0 } })
        .to('40m')
        .value('nodes'),
    ).toBe(1);
  });

  it('follows the region', () => {
    const run = podOf({ cpu: '1', memory: '1Gi' }, { cluster: { ...cluster, region: 'asia-northeast1' } });
    expect(run.value('costPerHour')).toBeCloseTo(0.0494225 * 1.283, 6);
  });

  it('says what it adjusted, and why', () => {
    const why = podOf({ cpu: '200m', memory: '100Mi' }).why('workload', 'web');
    expect(why).toContain('memory rises from 100Mi to 205Mi, as its class needs 1–6.5 GiB per vCPU');
    expect(why).toContain('0.2 vCPU × $0.0445 + 0.2002 GiB × $0.0049225 = $0.0099');
  });

  it('raises the primary container, and a limit that would be below its request', () => {
    const resources = { limits: { cpu: '20m', memory: '64Mi' } };
    const containers = ['proxy', 'app'].map((name) => ({ name, image: name, resources }));
    const run = podOf({ pod: { containers }, annotations: { 'autopilot.gke.io/primary-container': 'app' } });
    expect(
      run
        .pods('web')[0]
        ?.shape.spec.containers.map((each) => [each.resources?.requests?.cpu, each.resources?.limits?.cpu]),
    ).toEqual([
      ['20m', '20m'],
      ['30m', '30m'],
    ]);
  });

  it('has steps of 250m and no bursting before 1.30', () => {
    const run = podOf({ cpu: '300m', limits: { cpu: '2' } }, { cluster: { ...cluster, kubernetesVersion: '1.29' } });
    expect(run.pods('web')[0]?.shape.spec.containers[0]?.resources).toEqual({
      requests: { cpu: '500m', memory: '512Mi', 'ephemeral-storage': '1Gi' },
      limits: { cpu: '500m', memory: '512Mi', 'ephemeral-storage': '1Gi' },
    });
  });

  it('changes nothing the second time', () => {
    for (const name of ['autopilot', 'Balanced', 'Scale-Out'])
      for (const minor of [29, 37])
        for (let step = 1; step < 60; step++) {
          const requests = { cpu: `${(step * 379) % 3001}m`, memory: `${(step * 7919) % 9001}Mi` };
          const context = { mode: 'autopilot', minor, isDaemon: false, annotations: {} } as const;
          const spec = { nodeSelector: { [CLASS]: name }, containers: [{ name: 'app', resources: { requests } }] };
          const once = admitToAutopilot(spec, context)?.spec ?? spec;
          expect(admitToAutopilot(once, context)).toMatchObject({ spec: once, adjustments: [] });
        }
  });

  it.each<[WorkloadOptions, string]>([
    [
      { cpu: '300m', memory: '1Gi', ...APART },
      "cpu requests '300m' is lower than the Autopilot minimum required of '500m'",
    ],
    [{ cpu: '31' }, "cpu requests '31' is higher than the Autopilot maximum of '30'"],
  ])('refuses %j', (options, message) => {
    const run = podOf(options).to('5m');
    expect([run.pods('web').length, run.value('nodes'), run.value('cost')]).toEqual([0, 0, 0]);
    expect(run.world.history.events[0]?.message).toContain(message);
    expect(run.why('workload', 'web')).toContain('Autopilot refuses these pods');
  });
});

describe('autoscalers', () => {
  it('the HPA divides by the raised request', () => {
    // 3,000m of work at 50% of 1,000m, not of 100m.
    const apps = { web: { load: 300, cpuPerRequest: '10ms', idleCpu: '0m' } };
    const run = runOf({ apps }, deployment('web', { replicas: 4, memory: '6656Mi' }), cpuHpa('web', 1, 100, 50));
    expect(run.to('20m').value('replicas/web')).toBe(6);
  });

  it.each([{}, { resourcePolicy: { containerPolicies: [{ containerName: '*', maxAllowed: { cpu: '30m' } }] } }])(
    'the VPA settles on what Autopilot allows, with %j',
    (policy) => {
      const vpa = manifest('VerticalPodAutoscaler', 'web', { targetRef: targetRef('web'), ...policy });
      const apps = { web: { load: 0, idleCpu: '5m', memory: '1Gi' } };
      const run = runOf({ apps, history: '8d' }, deployment('web', { replicas: 2, cpu: '2', memory: '4Gi' }), vpa).to(
        '2h',
      );
      const [cpu, memory] = requestsOf(run).map(Number);
      expect(memory).toBeLessThan(1400);
      expect(cpu).toBeCloseTo(Number(memory) / 6.656, -0.5);
      expect(run.value('evictions/web')).toBe(2);
      expect(run.why('workload', 'web')).toContain('Autopilot’s minimums and ratio raise the CPU request');
      expect(run.why('workload', 'web')).not.toContain('container policy');
    },
  );

  it('nodes come and go by themselves, down to none, and Pending pods are free', () => {
    const run = podOf({ replicas: 0, cpu: '2', memory: '2Gi' });
    expect(run.value('nodes')).toBe(0);
    run.act({ scale: { app: 'web', replicas: 40 } }).to('1m');
    expect([run.value('pendingPods'), run.value('cost')]).toEqual([40, 0]);
    expect(run.to('5m').value('costPerHour')).toBeCloseTo(80 * 0.0494225, 6);
    run.act({ scale: { app: 'web', replicas: 0 } }).to('20m');
    expect([run.value('nodes'), run.value('costPerHour'), run.world.pools.size]).toEqual([0, 0, 0]);
  });

  it('pods burst into the requests on their node, not into its free room', () => {
    const apps = { web: { load: 400, cpuPerRequest: '10ms' } };
    expect(podOf({ cpu: '1', memory: '1Gi' }, { apps }).to('1m').value('servedPercent/web')).toBeLessThan(35);
    const spare = deployment('spare', { cpu: '4', memory: '4Gi' });
    const shared = runOf(
      { apps: { ...apps, spare: { load: 0 } } },
      deployment('web', { cpu: '1', memory: '1Gi' }),
      spare,
    );
    expect(shared.to('1m').value('servedPercent/web')).toBe(100);
    const hungry = podOf({}, { apps: { web: { memory: '2Gi' } } }).to('1m');
    expect(hungry.value('oomKills/web')).toBeGreaterThan(0);
    expect(hungry.why('workload', 'web')).toContain('share only the sum of their requests');
  });
});

describe('settings', () => {
  it.each([
    [{ cluster: { ...cluster, nodePools: [{ name: 'main' }] } }, /cluster\.nodePools: On Autopilot, GKE makes/],
    [{ cluster: { ...cluster, profile: 'balanced' } }, /cluster\.profile: Autopilot always has/],
    [{ cluster: { ...cluster, resourceLimits: { cpu: 8 } } }, /cluster\.resourceLimits: Autopilot always has/],
    [{ timeline: [{ at: '1m', pool: { name: 'main' } }] }, /timeline\[0\]\.pool: On Autopilot/],
    [
      { timeline: [{ at: '1m', cluster: { autoProvisioning: false } }] },
      /timeline\[0\]\.cluster\.autoProvisioning: Autopilot/,
    ],
  ])('%j is refused', (spec, message) => {
    expect(() => podOf({}, spec)).toThrow(message);
  });

  it('a pool is refused during a run too', () => {
    const run = podOf({}).act({ pool: { name: 'main' } });
    expect(run.world.pools.has('main')).toBe(false);
    expect(run.feed()).toContain('On Autopilot, GKE makes and configures the nodes');
  });

  it('come from gcloud without its pools, and become a command', () => {
    const text = `autopilot: { enabled: true }
autoscaling: { enableNodeAutoprovisioning: true, resourceLimits: [{ resourceType: cpu, maximum: '1000000000' }] }
currentMasterVersion: 1.34.1-gke.100
locations: [europe-west4-a, europe-west4-b]
name: shop
nodePools: [{ name: pool-1, config: { machineType: ek-standard-8 } }]
---
${JSON.stringify(deployment('web', BARE))}
---
${JSON.stringify(cpuHpa('web', 1, 5, 60))}`;
    const scenario = parseScenario(text);
    expect(scenario.cluster).toEqual({
      mode: 'autopilot',
      zones: ['europe-west4-a', 'europe-west4-b'],
      kubernetesVersion: '1.34.1',
    });
    const { notes } = readScenario([{ name: 'all.yaml', text }]);
    expect(notes.filter(({ severity }) => severity === 'warning')).toEqual([]);
    expect(notes.map(({ code }) => code)).toContain('autopilot-adjusts');
    const config = viewConfig(new Run(scenario).world);
    expect(exportConfiguration(config, config)).toMatchObject({
      gcloud: '',
      newCluster: 'gcloud container clusters create-auto "$CLUSTER" --location=europe-west4\n',
    });
  });
});

describe('the other mode', () => {
  it('selects Spot for pods that named a Spot pool, and drops what names pools', () => {
    const nodePools = [{ name: 'main' }, { name: 'cheap', spot: true }];
    const timeline = [
      { at: '1m', drain: { pool: 'main' } },
      { at: '2m', scale: { app: 'web', replicas: 2 } },
    ];
    const web = deployment('web', {
      cpu: '1',
      memory: '1Gi',
      ...selecting({ 'cloud.google.com/gke-nodepool': 'cheap' }),
    });
    const given = buildScenario({ cluster: { nodePools }, timeline }, web);
    const before = structuredClone(given);
    const { scenario, dropped } = inOtherMode(given);
    expect([given, dropped]).toEqual([before, 1]);
    expect(new Run(scenario).to('3m').value('costPerHour')).toBeCloseTo(2 * 0.0147767, 6);
  });

  it('gives a built-in class its machine family on Standard', () => {
    const { scenario } = inOtherMode(podOf(selecting({ [CLASS]: 'Scale-Out', ...SPOT })).scenario);
    expect(new Run(scenario).pods('web')[0]?.node?.hardware).toMatchObject({
      machineType: expect.stringMatching(/^t2d/),
      spot: true,
    });
  });

  it.each(['flash-sale', 'dedicated-pool', 'queue-on-spot', 'zone-outage', 'auto-provisioning'])(
    'runs %s there and back',
    (name) => {
      const there = inOtherMode({ ...libraryScenario(`examples/${name}`), duration: 300 }).scenario;
      for (const scenario of [there, inOtherMode(there).scenario]) {
        expect(problemsOfEdit(EMPTY_SCENARIO, scenario)).toEqual([]);
        expect(new Run(scenario).value('pendingPods')).toBe(0);
        expect(measureRun(scenario, 500).cost).toBeGreaterThan(0);
      }
    },
  );
});

it('replaces the pods of a lost zone, although all of their nodes were in it', () => {
  const run = podOf({ replicas: 6 }).act({ loseZone: { zone: 'us-central1-a' } });
  expect([run.to('4m').value('readyPods/web'), run.to('12m').value('readyPods/web')]).toEqual([0, 6]);
});
