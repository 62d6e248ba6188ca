// Time passes in rounds. At the start of one, starting pods turn Ready and terminating pods go; then the case acts.
// The controllers are stopped meanwhile, so that they see each round whole.
import { LABELS, podPath } from '../lib/objects.mjs';
import { log, mapLimit, range, sleep, timestamp, until } from '../lib/util.mjs';

/** The controllers race each other, so each case is run more than once. */
const COPIES = 2;
const QUIET_MS = 2500;
const NODES = 5;
const LONG_AGO = '2020-01-01T00:00:00Z';
const CONTROLLERS = {
  Deployment: 'deployment-controller',
  ReplicaSet: 'replicaset-controller',
  StatefulSet: 'statefulset-controller',
  DaemonSet: 'daemonset-controller',
};

const pathOf = (kind, ns) => `/apis/apps/v1/namespaces/${ns}/${kind.toLowerCase()}s`;

const podSpec = (version) => ({ containers: [{ name: 'app', image: version }] });

const create = (api, kind, ns, spec) =>
  api('POST', pathOf(kind, ns), {
    metadata: { name: 'web' },
    spec: {
      ...spec,
      selector: { matchLabels: LABELS },
      template: { metadata: { labels: LABELS }, spec: podSpec('v1') },
    },
  });

const allPods = async (api) => (await api('GET', '/api/v1/pods')).items;
const isReady = ({ status }) => status.phase === 'Running';

async function untilQuiet(api) {
  const revision = async () => (await api('GET', podPath('none'))).metadata.resourceVersion;
  for (let before, now = await revision(); now !== before; now = await revision()) {
    before = now;
    await sleep(QUIET_MS);
  }
}

/** Resolves once each controller has been seen to work, and all are done. */
async function startControllers(cluster, kinds, ns) {
  const { api } = cluster;
  for (const kind of kinds) await create(api, kind, `${ns}-${kind.toLowerCase()}`, { replicas: 0 });
  const manager = cluster.runControllers(kinds.map((kind) => CONTROLLERS[kind]).join(), cluster.kubeconfig());
  for (const kind of kinds) {
    const path = `${pathOf(kind, `${ns}-${kind.toLowerCase()}`)}/web`;
    await until(CONTROLLERS[kind], async () => (await api('GET', path)).status.observedGeneration, 300_000, 200);
  }
  await untilQuiet(api);
  return manager;
}

/** The pods of a stuck version never get a node. */
async function actAsScheduler(api) {
  const due = (await allPods(api)).filter(
    ({ spec }) => !spec.nodeName && !spec.containers[0].image.startsWith('stuck'),
  );
  const nodeOf = ({ affinity }) =>
    affinity?.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchFields[0].values[0];
  await mapLimit(due, 8, ({ metadata: { namespace, name }, spec }) =>
    api('POST', `${podPath(namespace)}/${name}/binding`, {
      metadata: { name },
      target: { kind: 'Node', name: nodeOf(spec) ?? 'node-0' },
    }),
  );
}

/** Resolves to the number of pods that changed. In the `waiting` namespaces, a pod is available a round after it is Ready. */
async function actAsKubelet(api, waiting) {
  await actAsScheduler(api);
  const due = (await allPods(api)).filter(
    ({ metadata, spec, status }) =>
      metadata.deletionTimestamp || (spec.nodeName && status.conditions?.[0].lastTransitionTime !== LONG_AGO),
  );
  await mapLimit(due, 8, (pod) => {
    const { namespace, name, deletionTimestamp } = pod.metadata;
    if (deletionTimestamp) return api('DELETE', `${podPath(namespace)}/${name}?gracePeriodSeconds=0`);
    const lastTransitionTime = waiting.has(namespace) && !isReady(pod) ? timestamp(Date.now() / 1000) : LONG_AGO;
    const status = { phase: 'Running', conditions: [{ type: 'Ready', status: 'True', lastTransitionTime }] };
    return api('PATCH', `${podPath(namespace)}/${name}/status`, { status });
  });
  return due.length;
}

async function act({ api, request }, { kind, ns }, { replicas, version, set, deletePod }) {
  const path = `${pathOf(kind, ns)}/web`;
  if (replicas !== undefined) await api('PATCH', path, { spec: { replicas } });
  if (version) await api('PATCH', path, { spec: { template: { spec: podSpec(version) } } });
  if (set) await api('PATCH', path, { spec: set });
  // It may not be there.
  if (deletePod) await request('DELETE', `${podPath(ns)}/${deletePod}`);
}

function countPods(kind, pods) {
  const keys = pods.map((pod) => {
    const state = pod.metadata.deletionTimestamp ? 'terminating' : isReady(pod) ? 'ready' : 'unready';
    return [...(kind === 'StatefulSet' ? [pod.metadata.name] : []), pod.spec.containers[0].image, state].join(' ');
  });
  const counts = {};
  for (const key of keys.sort()) counts[key] = (counts[key] ?? 0) + 1;
  return counts;
}

export default async function record(cluster, cases) {
  const { api } = cluster;
  const runs = cases.flatMap((input, i) =>
    range(COPIES).map((copy) => ({ ...input, ns: `case-${i}-${copy}`, trace: [] })),
  );
  const waiting = new Set(runs.filter(({ spec }) => spec.minReadySeconds).map(({ ns }) => ns));
  for (const index of range(NODES)) await api('POST', '/api/v1/nodes', { metadata: { name: `node-${index}` } });
  await mapLimit(runs, 8, ({ kind, ns, spec }) => create(api, kind, ns, spec));
  let manager = await startControllers(cluster, Object.keys(CONTROLLERS), 'start');
  while ((await actAsKubelet(api, waiting)) > 0) await untilQuiet(api);
  for (const round of range(Math.max(...cases.map(({ rounds }) => rounds.length)))) {
    log('round', round);
    await manager.stop();
    await actAsKubelet(api, waiting);
    // The Deployment controller reads the pods' state from the ReplicaSets, so they are brought up to date first.
    await (await startControllers(cluster, ['ReplicaSet'], `status-${round}`)).stop();
    manager = await startControllers(cluster, Object.keys(CONTROLLERS), `round-${round}`);
    await actAsScheduler(api);
    const going = runs.filter(({ rounds }) => round < rounds.length);
    await mapLimit(going, 4, (run) => act(cluster, run, run.rounds[round]));
    await untilQuiet(api);
    const pods = await allPods(api);
    for (const { kind, ns, trace } of going) {
      trace.push(
        countPods(
          kind,
          pods.filter(({ metadata }) => metadata.namespace === ns),
        ),
      );
    }
  }
  return cases.map((input, i) => {
    const traces = runs.slice(i * COPIES, (i + 1) * COPIES).map(({ trace }) => JSON.stringify(trace));
    return { ...input, expect: [...new Set(traces)].map((trace) => JSON.parse(trace)) };
  });
}
