// Pods are created one by one, as a ReplicaSet would, until the API server refuses one.
import { podPath, withImages } from '../lib/objects.mjs';
import { mapLimit, sleep } from '../lib/util.mjs';

export const ADMISSION_ON = ['LimitRanger', 'ResourceQuota'];

async function prepare(api, { limits, hard, scopes, scopeSelector }, ns) {
  const [path, metadata] = [`/api/v1/namespaces/${ns}`, { name: 'team' }];
  if (limits) await api('POST', `${path}/limitranges`, { metadata, spec: { limits } });
  if (!hard) return;
  await api('POST', `${path}/resourcequotas`, { metadata, spec: { hard, scopes, scopeSelector } });
  // What the quota controller would write for an empty namespace.
  const used = Object.fromEntries(Object.keys(hard).map((key) => [key, '0']));
  await api('PATCH', `${path}/resourcequotas/team/status`, { status: { hard, used } });
}

async function createPods({ request }, { replicas, podSpec }, ns) {
  const outcome = { created: 0, resources: null, message: null };
  for (; outcome.created < replicas; outcome.created++) {
    const name = `web-${outcome.created}`;
    const { code, body } = await request('POST', podPath(ns), { metadata: { name }, spec: withImages(podSpec) });
    if (code >= 300) return { ...outcome, message: body.message.replace(name, 'web') };
    const containers = [...body.spec.containers, ...(body.spec.initContainers ?? [])];
    outcome.resources = Object.fromEntries(containers.map((each) => [each.name, each.resources]));
  }
  return outcome;
}

export default async function record(cluster, cases) {
  await mapLimit(cases, 4, (input, i) => prepare(cluster.api, input, `case-${i}`));
  // The admission plugins read from caches.
  await sleep(5000);
  return mapLimit(cases, 4, async (input, i) => ({ ...input, expect: await createPods(cluster, input, `case-${i}`) }));
}
