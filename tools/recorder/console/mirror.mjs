// A real control plane that holds a copy of a simulated cluster, and real kubectl pointed at it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { RESOURCES } from '../../../src/kubectl/kinds.ts';
import { listObjects } from '../../../src/kubectl/objects.ts';
import { parseShell } from '../../../src/kubectl/shell.ts';
import { english } from '../../../src/text/catalog.ts';
import { HOST, startCluster } from '../lib/cluster.mjs';
import { defineMetrics, loadCompanions } from './companions.mjs';
import { mapLimit, sleep, timestamp } from '../lib/util.mjs';

export const CUSTOM_KINDS = ['VerticalPodAutoscaler', 'MultidimPodAutoscaler', 'ScaledObject'];

/** No controller or kubelet runs, so `drain` and `rollout status` would wait for ever. */
const TIMEOUT_MS = 3000;

const now = () => Math.floor(Date.now() / 1000);
const base64 = (text) => Buffer.from(text).toString('base64');

function shiftTimes(text, seconds) {
  const shifted = (date) => Date.parse(date) / 1000 + seconds;
  return text
    .replace(/2\d{3}-\d\d-\d\dT[\d:]{8}Z/g, (date) => timestamp(shifted(date)))
    .replace(/\w{3}, \d\d \w{3} 2\d{3} [\d:]{8}(?= \+0000)/g, (date) =>
      new Date(shifted(date) * 1000).toUTCString().replace(' GMT', ''),
    );
}

function collectionOf({ apiVersion, kind, metadata: { namespace } }) {
  const { plural } = RESOURCES.find((resource) => resource.kind === kind);
  return `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}${namespace ? `/namespaces/${namespace}` : ''}/${plural}`;
}

function etcdPrefix({ kind, apiVersion, plural }) {
  const group = CUSTOM_KINDS.includes(kind) ? `${apiVersion.split('/')[0]}/` : '';
  return `/registry/${group}${kind === 'Node' ? 'minions' : plural}/`;
}

/** Takes any fields and has no columns, so it only shows how kubectl describes a kind that it does not know. */
function definitionOf({ kind, apiVersion, plural, short }) {
  const [group, name] = apiVersion.split('/');
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  return {
    metadata: { name: `${plural}.${group}`, annotations: { 'api-approved.kubernetes.io': 'unapproved, a stand-in' } },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind, plural, shortNames: [short] },
      versions: [{ name, served: true, storage: true, schema, subresources: { status: {} } }],
    },
  };
}

export async function startMirror(port) {
  const cluster = await startCluster(port);
  const config = cluster.kubeconfig();
  for (const resource of RESOURCES.filter(({ kind }) => CUSTOM_KINDS.includes(kind)))
    await cluster.api('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', definitionOf(resource));
  await defineMetrics(cluster);
  await sleep(3000);

  let stored = [];
  let simulatedNow = 0;
  let restoredAt = 0;

  async function etcd(operations) {
    while (operations.length > 0) {
      const body = JSON.stringify({ success: operations.splice(0, 100) });
      const reply = await fetch(`http://${HOST}:${port + 1}/v3/kv/txn`, { method: 'POST', body });
      const text = await reply.text();
      if (!reply.ok) throw new Error(`etcd: ${text}`);
    }
  }

  /** The API server does not accept a chosen UID or age, so the accepted object is rewritten in etcd with ours. */
  async function restore() {
    const ranges = RESOURCES.map(etcdPrefix).map((key) => ({ key: base64(key), range_end: base64(`${key}~`) }));
    await etcd(ranges.map((range) => ({ requestDeleteRange: range })));
    restoredAt = now();
    const puts = stored.map((object) => {
      const { namespace, name } = object.metadata;
      const key = etcdPrefix(RESOURCES.find(({ kind }) => kind === object.kind)) + join(namespace ?? '', name);
      return { key: base64(key), value: base64(shiftTimes(JSON.stringify(object), restoredAt - simulatedNow)) };
    });
    await etcd(puts.map((put) => ({ requestPut: put })));
  }

  async function store(object) {
    const { name, uid, creationTimestamp, deletionTimestamp, deletionGracePeriodSeconds } = object.metadata;
    const path = collectionOf(object);
    // The server makes its own namespaces again when they are gone.
    if (object.kind === 'Namespace') await cluster.request('POST', path, object);
    let kept = await (object.kind === 'Namespace'
      ? cluster.api('GET', `${path}/${name}`)
      : cluster.api('POST', `${path}?fieldValidation=Strict`, object));
    if (object.status) {
      const status = { observedGeneration: kept.apiVersion === 'apps/v1' ? 1 : undefined, ...object.status };
      kept = await cluster.api('PUT', `${path}/${name}/status?fieldValidation=Strict`, { ...kept, status });
    }
    // The labels and selector that the server gives a Job are not simulated.
    if (object.kind === 'Job') {
      kept.metadata.labels = object.metadata.labels;
      kept.spec.template.metadata = object.spec.template.metadata;
      delete kept.spec.selector;
    }
    const ours = { uid, creationTimestamp, deletionTimestamp, deletionGracePeriodSeconds };
    return { ...kept, metadata: { ...kept.metadata, ...ours, resourceVersion: undefined, managedFields: undefined } };
  }

  /** Resolves to the API server's reasons for refusing objects. */
  async function load(world) {
    stored = [];
    await restore();
    const objects = listObjects(
      world,
      RESOURCES.map(({ plural }) => plural),
    );
    await loadCompanions(cluster, world);
    const refusals = [];
    const kept = await mapLimit(objects, 4, (object) =>
      store(object).catch(({ message }) => void refusals.push(message)),
    );
    stored = kept.filter(Boolean);
    simulatedNow = world.start.unixSeconds + world.time;
    await restore();
    return refusals;
  }

  /** Dates come back in simulated time. Ages cannot, so `late` has the seconds that had passed as it began and ended. */
  async function kubectl(line) {
    const { words, input } = parseShell(line, english);
    const file = cluster.file('output.txt', '');
    const output = openSync(file, 'a');
    const began = now();
    const child = spawn(join(process.env.K8S_BIN ?? '', 'kubectl'), [`--kubeconfig=${config}`, ...words], {
      stdio: [input === null ? 'ignore' : 'pipe', output, output],
      env: { PATH: process.env.PATH, HOME: dirname(config), TZ: 'UTC' },
      timeout: /^(drain|rollout|delete)/.test(line) ? TIMEOUT_MS : 60_000,
      killSignal: 'SIGKILL',
    });
    child.stdin?.end(input);
    const [code] = await once(child, 'exit');
    closeSync(output);
    return {
      output: shiftTimes(readFileSync(file, 'utf8'), simulatedNow - restoredAt)
        .replace(/ +$/gm, '')
        .trimEnd(),
      failed: Boolean(code),
      late: [began - restoredAt, now() - restoredAt],
    };
  }

  return { load, restore, kubectl };
}
