// Paths and builders for the objects of a workload named web.
export const LABELS = { app: 'web' };
export const hpaPath = (ns) => `/apis/autoscaling/v2/namespaces/${ns}/horizontalpodautoscalers`;
export const deploymentPath = (ns) => `/apis/apps/v1/namespaces/${ns}/deployments`;
export const podPath = (ns) => `/api/v1/namespaces/${ns}/pods`;

/** Fills in the image, which the API requires and no controller here reads. */
export function withImages(spec) {
  const fill = (containers) => containers?.map((container) => ({ image: 'app', ...container }));
  return { ...spec, containers: fill(spec.containers), initContainers: fill(spec.initContainers) };
}

export async function createDeployment(api, ns, specReplicas, statusReplicas) {
  const template = { metadata: { labels: LABELS }, spec: withImages({ containers: [{ name: 'app' }] }) };
  await api('POST', deploymentPath(ns), {
    metadata: { name: 'web' },
    spec: { replicas: specReplicas, selector: { matchLabels: LABELS }, template },
  });
  await api('PATCH', `${deploymentPath(ns)}/web/status`, { status: { replicas: statusReplicas } });
}

export const createHpa = (api, ns, spec) =>
  api('POST', hpaPath(ns), {
    metadata: { name: 'web' },
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, ...spec },
  });
