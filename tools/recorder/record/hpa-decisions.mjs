// Records the very first sync of a new HPA. That sync comes one period after the HPA is created,
// which leaves the controller's pod cache ample time to fill.
import { startHpaRig } from '../lib/hpa-rig.mjs';
import { LABELS, createDeployment, createHpa, hpaPath, podPath, withImages } from '../lib/objects.mjs';
import { log, mapLimit, range, sleep, timestamp, until } from '../lib/util.mjs';

const POD_DEFAULTS = {
  count: 1,
  phase: 'Running',
  startTime: -3600,
  ready: 'True',
  lastTransitionTime: -3590,
  timestamp: -10,
  window: 30,
};
const CPU_INITIALIZATION_SECONDS = 300;

async function createPod(api, ns, pod, podSpec, zero) {
  const path = `${podPath(ns)}/${pod.name}`;
  await api('POST', podPath(ns), {
    metadata: { name: pod.name, labels: LABELS, finalizers: pod.deleting ? ['example.com/hold'] : [] },
    spec: withImages(pod.spec ?? podSpec),
  });
  await api('PATCH', `${path}/status`, {
    status: {
      phase: pod.phase,
      startTime: pod.startTime === null ? null : timestamp(zero + pod.startTime),
      conditions:
        pod.ready === null
          ? []
          : [{ type: 'Ready', status: pod.ready, lastTransitionTime: timestamp(zero + pod.lastTransitionTime) }],
    },
  });
  if (pod.deleting) await api('DELETE', path);
}

async function prepare(api, rig, input, ns) {
  const zero = Math.round(Date.now() / 1000) + 17;
  const pods = input.pods
    .flatMap((group) => range(group.count ?? 1).map(() => ({ ...POD_DEFAULTS, ...group })))
    .map((pod, i) => ({ ...pod, name: `web-${i}` }));
  const seen = { syncs: 0, events: [] };
  const down = (name) => input.unavailable?.includes(name) && 503;
  rig.handlers.set(ns, {
    podMetrics: () =>
      down('resource') ||
      pods
        .filter((pod) => pod.usage)
        .map((pod) => ({ pod: pod.name, timestamp: zero + pod.timestamp, window: pod.window, containers: pod.usage })),
    podsMetric: (name) =>
      down(name) ||
      pods.filter((pod) => pod.custom?.[name] !== undefined).map((pod) => ({ pod: pod.name, value: pod.custom[name] })),
    objectMetric: (name) => down(name) || [{ value: input.object[name] }],
    externalMetric: (name) => down(name) || input.external[name],
    onScaleRead: () => seen.syncs++,
    onScaleWrite: (replicas, code) => Object.assign(seen, { scaledTo: replicas, scaleCode: code }),
    onStatus: (status) => Object.assign(seen, { status, at: Date.now() / 1000 - zero }),
    onEvent: ({ type, reason, message }) => seen.events.push({ type, reason, message }),
  });
  await createDeployment(api, ns, input.scale.spec.replicas, input.scale.status.replicas);
  for (const pod of pods) if (!pod.gone) await createPod(api, ns, pod, input.podSpec, zero);
  await createHpa(api, ns, input.spec);

  return async function collect() {
    await until('the first sync', () => seen.status, 90_000, 250);
    await sleep(7000); // events are sent in the background
    rig.handlers.delete(ns);
    await api('DELETE', `${hpaPath(ns)}/web`);
    if (seen.syncs !== 1 || (seen.scaleCode ?? 200) !== 200) throw new Error('not one clean sync');
    if (seen.scaleCode && !seen.events.some((event) => event.reason === 'SuccessfulRescale'))
      throw new Error('events were late');
    const edges = pods.filter((pod) => pod.startTime !== null).map((pod) => pod.startTime + CPU_INITIALIZATION_SECONDS);
    if (edges.some((edge) => edge > Math.min(0, seen.at) - 5 && edge < Math.max(0, seen.at) + 5))
      throw new Error('too close to the end of CPU initialization');

    // Which of several pods without a request gets named depends on map order.
    const neutral = (message) => message.replaceAll(ns, 'default').replace(/of Pod web-\d+/g, 'of Pod <pod>');
    const { currentReplicas = 0, desiredReplicas, currentMetrics, conditions } = seen.status;
    return {
      ...input,
      expect: {
        scaledTo: seen.scaledTo ?? null,
        currentReplicas,
        desiredReplicas,
        currentMetrics: currentMetrics ?? null,
        conditions: conditions.map(({ type, status, reason, message }) => ({
          type,
          status,
          reason,
          message: neutral(message),
        })),
        events: seen.events.map((event) => ({ ...event, message: neutral(event.message) })),
      },
    };
  };
}

export default async function record(cluster, cases) {
  const rig = await startHpaRig(cluster);
  const results = new Map();
  for (const window of new Set(cases.map((input) => input.downscaleStabilization))) {
    const controller = await rig.startController([`--horizontal-pod-autoscaler-downscale-stabilization=${window}s`]);
    const pending = [];
    await mapLimit(
      cases.filter((input) => input.downscaleStabilization === window),
      4,
      async (input) => {
        const drop = (error) => log('dropped', input.id, error.message);
        const collect = await prepare(cluster.api, rig, input, `case-${cases.indexOf(input)}`).catch(drop);
        if (collect) pending.push(collect().then((row) => results.set(input, row), drop));
      },
    );
    await Promise.all(pending);
    await controller.stop();
  }
  return cases.map((input) => results.get(input));
}
