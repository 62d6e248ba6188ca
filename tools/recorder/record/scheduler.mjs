// Builds each cluster in turn, offers it one pod and records the first scheduling attempt. The scheduler's log shows
// when its cache holds the whole cluster, and gives the scores.
import { createInterface } from 'node:readline';
import { podPath } from '../lib/objects.mjs';
import { log, sleep, timestamp, until } from '../lib/util.mjs';

const MOST_ALLOCATED = {
  name: 'NodeResourcesFit',
  args: {
    scoringStrategy: {
      type: 'MostAllocated',
      resources: [
        { name: 'cpu', weight: 1 },
        { name: 'memory', weight: 1 },
      ],
    },
  },
};
const PROFILES = [{ schedulerName: 'default' }, { schedulerName: 'most-allocated', pluginConfig: [MOST_ALLOCATED] }];
const ALWAYS_ZERO = ['ImageLocality', 'VolumeBinding', 'DynamicResources'];

function complete(spec) {
  const fill = (containers, prefix) =>
    containers?.map((container, i) => ({ name: `${prefix}${i}`, image: 'app', ...container }));
  return {
    ...spec,
    containers: fill(spec.containers ?? [{}], 'main'),
    initContainers: fill(spec.initContainers, 'init'),
  };
}

function followLog(stream) {
  const state = { nodes: new Set(), pods: new Set(), scores: [], preempted: new Set() };
  createInterface({ input: stream }).on('line', (line) => {
    const field = (name) => line.match(new RegExp(` ${name}="?([^" ]+)`))?.[1];
    const message = line.match(/\] "([^"]+)"/)?.[1];
    if (message === 'Add event for node') state.nodes.add(field('node'));
    if (message === 'Delete event for node') state.nodes.delete(field('node'));
    if (message === 'Add event for scheduled pod') state.pods.add(field('pod'));
    if (message === 'Delete event for scheduled pod') state.pods.delete(field('pod'));
    if (message === 'Plugin scored node for pod')
      state.scores.push({
        pod: field('pod'),
        plugin: field('plugin'),
        node: field('node'),
        score: Number(field('score')),
      });
    if (message === 'Async Preemption finished completely') state.preempted.add(field('preemptor'));
  });
  return state;
}

/** The pod as it stood when it was first bound or first declared unschedulable. */
function firstVerdict(cluster, { metadata }) {
  return new Promise((done, fail) => {
    const query = `watch=1&timeoutSeconds=30&resourceVersion=${metadata.resourceVersion}&fieldSelector=metadata.name=${metadata.name}`;
    const watch = cluster.open('GET', `${podPath(metadata.namespace)}?${query}`, {}, (response) => {
      createInterface({ input: response })
        .on('error', fail)
        .on('close', () => fail(new Error('no verdict')))
        .on('line', (line) => {
          const pod = JSON.parse(line).object;
          if (!pod.status?.conditions?.some((condition) => condition.type === 'PodScheduled')) return;
          done(pod);
          watch.destroy();
        });
    });
    watch.on('error', fail).end();
  });
}

/** Objects that must be in the scheduler's caches but leave no line in its log are made before it starts. */
async function createSurroundings(api, input, ns) {
  for (const [i, { selector, disruptionsAllowed }] of (input.pdbs ?? []).entries()) {
    const path = `/apis/policy/v1/namespaces/${ns}/poddisruptionbudgets`;
    await api('POST', path, { metadata: { name: `pdb-${i}` }, spec: { selector, minAvailable: 1 } });
    await api('PATCH', `${path}/pdb-${i}/status`, { status: { disruptionsAllowed, observedGeneration: 1 } });
  }
  if (!input.pod.replicaSetSelector) return undefined;
  const spec = {
    selector: input.pod.replicaSetSelector,
    template: { metadata: { labels: input.pod.labels }, spec: complete({}) },
  };
  const { metadata } = await api('POST', `/apis/apps/v1/namespaces/${ns}/replicasets`, {
    metadata: { name: 'owner' },
    spec,
  });
  return [{ apiVersion: 'apps/v1', kind: 'ReplicaSet', name: 'owner', uid: metadata.uid, controller: true }];
}

async function attempt(cluster, seen, input, ns, ownerReferences) {
  const { api } = cluster;
  for (const { name, labels, taints, unschedulable, allocatable } of input.nodes) {
    await api('POST', '/api/v1/nodes', {
      metadata: { name, labels: { 'kubernetes.io/hostname': name, ...labels } },
      spec: { taints, unschedulable },
      status: { allocatable, capacity: allocatable },
    });
  }
  // The last pod created is logged last, so once it shows, the changes to all the others have been seen.
  for (const { name, namespace = ns, labels, startTime, deleting, spec } of input.pods) {
    await api('POST', podPath(namespace), { metadata: { name, labels }, spec: complete(spec) });
    if (startTime !== undefined)
      await api('PATCH', `${podPath(namespace)}/${name}/status`, {
        status: { phase: 'Running', startTime: timestamp(1_700_000_000 + startTime) },
      });
    if (deleting) await api('DELETE', `${podPath(namespace)}/${name}`);
  }
  await api('POST', podPath(ns), { metadata: { name: 'marker' }, spec: complete({ nodeName: 'nowhere' }) });
  await until(
    'the scheduler cache',
    () => seen.nodes.size === input.nodes.length && seen.pods.has(`${ns}/marker`),
    30_000,
    5,
  );
  await sleep(50);

  const key = `${ns}/incoming`;
  const spec = { ...complete(input.pod.spec), schedulerName: input.profile };
  const pod = await firstVerdict(
    cluster,
    await api('POST', podPath(ns), { metadata: { name: 'incoming', labels: input.pod.labels, ownerReferences }, spec }),
  );
  if (!pod.spec.nodeName) {
    const { message } = pod.status.conditions.find((condition) => condition.type === 'PodScheduled');
    const events = async () => (await api('GET', `/api/v1/namespaces/${ns}/events`)).items;
    await until(
      'the same text in an event',
      async () => (await events()).some((event) => event.reason === 'FailedScheduling' && event.message === message),
      10_000,
    );
    const { nominatedNodeName } = pod.status;
    if (!nominatedNodeName) return { outcome: 'unschedulable', message };
    await until('the preemption', () => seen.preempted.has(key), 30_000, 5);
    const victims = (await api('GET', '/api/v1/pods')).items.filter((item) =>
      item.status.conditions?.some((condition) => condition.type === 'DisruptionTarget'),
    );
    return {
      outcome: 'preempting',
      message,
      nominatedNodeName,
      victims: victims.map((item) => item.metadata.name).sort(),
    };
  }

  await until('the binding', () => seen.pods.has(key), 30_000, 5);
  const [scores, totals] = [{}, {}];
  const rows = seen.scores
    .splice(0)
    .filter((row) => row.pod === key)
    .sort((a, b) => a.node.localeCompare(b.node));
  for (const { plugin, node, score } of rows) {
    if (score || !ALWAYS_ZERO.includes(plugin)) (scores[plugin] ??= {})[node] = score;
    totals[node] = (totals[node] ?? 0) + score;
  }
  if (!rows.length) return { outcome: 'scheduled', feasible: [pod.spec.nodeName], best: [pod.spec.nodeName] };
  const feasible = Object.keys(totals);
  const best = feasible.filter((node) => totals[node] === Math.max(...Object.values(totals)));
  if (!best.includes(pod.spec.nodeName)) throw new Error('bound to a node without the top score');
  return { outcome: 'scheduled', feasible, best, scores, totals };
}

export default async function record(cluster, cases) {
  const { api } = cluster;
  const owners = [];
  for (const [i, input] of cases.entries()) owners.push(await createSurroundings(api, input, `case-${i}`));
  const config = cluster.file('scheduler.json', {
    apiVersion: 'kubescheduler.config.k8s.io/v1',
    kind: 'KubeSchedulerConfiguration',
    profiles: PROFILES,
    leaderElection: { leaderElect: false },
    clientConnection: { kubeconfig: cluster.kubeconfig(), qps: 1000, burst: 1000 },
  });
  const flags = [`--config=${config}`, '--secure-port=0', '--v=2', '--vmodule=schedule_one=10,eventhandlers=4'];
  const seen = followLog(cluster.run('kube-scheduler', flags, { pipe: true }).stderr);

  const results = [];
  for (const [i, input] of cases.entries()) {
    const ns = `case-${i}`;
    results.push(
      await attempt(cluster, seen, input, ns, owners[i]).then(
        (expect) => ({ ...input, expect }),
        (error) => log('dropped', input.id, error.message),
      ),
    );
    await cluster.request('DELETE', `${podPath(ns)}/incoming?gracePeriodSeconds=0`);
    for (const namespace of new Set([ns, ...input.pods.map((pod) => pod.namespace ?? ns)]))
      await api('DELETE', podPath(namespace), { kind: 'DeleteOptions', apiVersion: 'v1', gracePeriodSeconds: 0 });
    await api('DELETE', '/api/v1/nodes');
    await until('an empty scheduler cache', () => seen.nodes.size + seen.pods.size === 0, 30_000, 5);
    if (i % 50 === 49) log(i + 1, 'done');
  }
  return results;
}
