// Plays every trace side by side in real time. The world changes only between two syncs of its HPA.
import { startHpaRig } from '../lib/hpa-rig.mjs';
import { LABELS, createDeployment, createHpa, deploymentPath, podPath, withImages } from '../lib/objects.mjs';
import { log, mapLimit, sleep, timestamp, until } from '../lib/util.mjs';

const SETTLE_MS = 3000; // after a sync starts: time for its writes to finish
const MARGIN_MS = 3000; // before the next one: time for the controller's caches to catch up
const seconds = (ms) => Math.round(ms) / 1000;

async function prepare(api, rig, trace, ns) {
  const { load, startup = [], setReplicas = {}, initialReplicas, startingUsage } = trace.script;
  const metric = trace.spec.metrics[0];
  const needsPods = metric.type !== 'External' || metric.external.target.type === 'Value';
  const pods = [];
  const syncs = [];
  let created = 0,
    statusReplicas = initialReplicas,
    status,
    world,
    quietSince,
    fault;

  async function setState(pod, state) {
    if (pod.state === state) return;
    pod.state = state;
    if (state === 'pending') return;
    const now = Date.now() / 1000;
    const condition = {
      type: 'Ready',
      status: state === 'unready' ? 'False' : 'True',
      lastTransitionTime: timestamp(now - (state === 'unready' ? 5 : 3590)),
    };
    const startTime = timestamp(now - (state === 'unready' ? 5 : 3600));
    await api('PATCH', `${podPath(ns)}/${pod.name}/status`, {
      status: { phase: 'Running', startTime, conditions: [condition] },
    });
  }

  /** Stands in for the Deployment controller and the kubelet, then fixes what sync number `step` will see. */
  async function advance(step, replicas) {
    if (step in setReplicas)
      await api('PATCH', `${deploymentPath(ns)}/web`, { spec: { replicas: (replicas = setReplicas[step]) } });
    if (replicas !== statusReplicas)
      await api('PATCH', `${deploymentPath(ns)}/web/status`, { status: { replicas: (statusReplicas = replicas) } });
    while (needsPods && pods.length > replicas) await api('DELETE', `${podPath(ns)}/${pods.pop().name}`);
    while (needsPods && pods.length < replicas) {
      pods.push({ name: `web-${created++}`, born: step === 0 ? -Infinity : step });
      await api('POST', podPath(ns), {
        metadata: { name: pods.at(-1).name, labels: LABELS },
        spec: withImages(trace.podSpec),
      });
    }
    for (const pod of pods) await setState(pod, startup[step - pod.born] ?? 'ready');
    const counts = {};
    for (const pod of pods) counts[pod.state] = (counts[pod.state] ?? 0) + 1;
    const total = load[step];
    const share = metric.type === 'External' ? total : Math.floor(total / (counts.ready ?? 1));
    world = { pods: needsPods ? counts : undefined, value: total === null ? null : `${share}m` };
    quietSince = performance.now();
  }

  const perPod = (shape) =>
    world.value === null
      ? 503
      : pods
          .filter((pod) => pod.state === 'ready' || pod.state === 'unready')
          .map((pod) => ({ pod: pod.name, ...shape(pod.state === 'ready' ? world.value : startingUsage) }));
  rig.handlers.set(ns, {
    podMetrics: () => perPod((cpu) => ({ timestamp: Date.now() / 1000, window: 30, containers: { app: { cpu } } })),
    podsMetric: () => perPod((value) => ({ value })),
    externalMetric: () => (world.value === null ? 503 : [world.value]),
    onScaleRead(scale) {
      const now = performance.now();
      if (syncs.length < load.length && !(now - quietSince > MARGIN_MS))
        fault ??= `sync ${syncs.length} came too soon after a change`;
      quietSince = undefined;
      syncs.push({ at: now, replicas: scale.spec.replicas ?? 0, ...world, status });
    },
    onMetricsServed: () => (syncs.at(-1).at = performance.now()),
    onScaleWrite(replicas, code) {
      if (code !== 200) fault ??= `scale write answered ${code}`;
      Object.assign(syncs.at(-1), { scaledTo: replicas, scaledAt: performance.now() });
    },
    onStatus(written, code) {
      if (code !== 200) fault ??= `status write answered ${code}`;
      syncs.at(-1).status = status = written;
    },
  });
  await createDeployment(api, ns, initialReplicas, initialReplicas);
  await advance(0, initialReplicas);

  return async function play() {
    const stored = await createHpa(api, ns, trace.spec);
    for (let step = 0; step < load.length; step++) {
      const sync = await until('a sync', () => syncs[step], 60_000, 200);
      await sleep(SETTLE_MS);
      if (step + 1 < load.length) await advance(step + 1, sync.scaledTo ?? sync.replicas);
    }
    rig.handlers.delete(ns);
    if (fault) throw new Error(fault);

    const { behavior } = stored.spec;
    const rules = behavior ? [behavior.scaleUp, behavior.scaleDown] : [];
    const periods = rules.flatMap((rule) => rule.policies.map((policy) => policy.periodSeconds));
    const windows = [
      behavior?.scaleUp.stabilizationWindowSeconds ?? 0,
      behavior?.scaleDown.stabilizationWindowSeconds ?? 300,
    ];
    const reason = (sync, type) => sync.status.conditions.find((condition) => condition.type === type)?.reason ?? null;
    const origin = syncs[0].at;
    return {
      ...trace,
      storedBehavior: behavior ?? null,
      onBoundary: [...periods, ...windows].some((span) => span > 0 && span % 15 === 0 && span < 15 * load.length),
      syncs: syncs.slice(0, load.length).map((sync) => ({
        t: seconds(sync.at - origin),
        replicas: sync.replicas,
        pods: sync.pods,
        value: sync.value,
        desiredReplicas: sync.status.desiredReplicas,
        scaledTo: sync.scaledTo,
        scaledAt: sync.scaledAt && seconds(sync.scaledAt - origin),
        reasons: ['AbleToScale', 'ScalingActive', 'ScalingLimited'].map((type) => reason(sync, type)),
      })),
    };
  };
}

export default async function record(cluster, traces) {
  const rig = await startHpaRig(cluster);
  const players = await mapLimit(traces, 4, (trace, i) => prepare(cluster.api, rig, trace, `case-${i}`));
  await rig.startController();
  log('playing', traces.length, 'traces');
  return Promise.all(
    players.map(async (play, i) => {
      await sleep((i * 15_000) / players.length);
      return play().catch((error) => log('dropped', traces[i].id, error.message));
    }),
  );
}
