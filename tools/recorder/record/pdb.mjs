// Everything is created before the disruption controller starts, so it sees each case whole.
import { LABELS, podPath, withImages } from '../lib/objects.mjs';
import { mapLimit, range, sleep, until } from '../lib/util.mjs';

const POD = withImages({ containers: [{ name: 'app' }] });
const selector = { matchLabels: LABELS };

async function create(api, { spec, replicas, pods }, ns) {
  const own = ({ kind, metadata }) => [
    { apiVersion: 'apps/v1', kind, name: metadata.name, uid: metadata.uid, controller: true },
  ];
  const workload = (resource, ownerReferences) =>
    api('POST', `/apis/apps/v1/namespaces/${ns}/${resource}`, {
      metadata: { name: 'web', ownerReferences },
      spec: { replicas, selector, template: { metadata: { labels: LABELS }, spec: POD } },
    });
  const ownerReferences =
    replicas === null ? undefined : own(await workload('replicasets', own(await workload('deployments'))));
  for (const [state, count] of Object.entries(pods)) {
    for (const name of range(count).map((i) => `${state}-${i}`)) {
      await api('POST', podPath(ns), {
        metadata: { name, labels: LABELS, ownerReferences, finalizers: ['example.com/hold'] },
        spec: POD,
      });
      if (state !== 'pending')
        await api('PATCH', `${podPath(ns)}/${name}/status`, {
          status: { phase: 'Running', conditions: [{ type: 'Ready', status: state === 'unready' ? 'False' : 'True' }] },
        });
      if (state === 'terminating') await api('DELETE', `${podPath(ns)}/${name}`);
    }
  }
  await api('POST', `/apis/policy/v1/namespaces/${ns}/poddisruptionbudgets`, {
    metadata: { name: 'web' },
    spec: { selector, ...spec },
  });
}

export default async function record(cluster, cases) {
  const { api } = cluster;
  await mapLimit(cases, 4, (input, i) => create(api, input, `case-${i}`));
  cluster.runControllers('disruption-controller', cluster.kubeconfig());
  const budgets = async () => (await api('GET', '/apis/policy/v1/poddisruptionbudgets')).items;
  await until(
    'every budget to have a status',
    async () => (await budgets()).every((budget) => budget.status.conditions),
    120_000,
    500,
  );
  await sleep(3000);
  const statuses = new Map((await budgets()).map((budget) => [budget.metadata.namespace, budget.status]));
  return cases.map((input, i) => {
    const { expectedPods, currentHealthy, desiredHealthy, disruptionsAllowed, conditions } = statuses.get(`case-${i}`);
    return {
      ...input,
      expect: { expectedPods, currentHealthy, desiredHealthy, disruptionsAllowed, reason: conditions[0].reason },
    };
  });
}
