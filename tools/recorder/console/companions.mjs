// What kubectl reads besides the objects that the console lists: metrics, and the revisions of StatefulSets and DaemonSets.
import { sampledContainers } from '../../../src/kubectl/commands/top.ts';
import { uidOf } from '../../../src/kubectl/resources/references.ts';
import { versionTemplate } from '../../../src/kubectl/resources/workloads.ts';

const METRICS = '/apis/metrics.k8s.io/v1beta1';

/** No metrics server runs, so custom resources serve its API. */
export async function defineMetrics(cluster) {
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  for (const [plural, kind, scope] of [
    ['pods', 'PodMetrics', 'Namespaced'],
    ['nodes', 'NodeMetrics', 'Cluster'],
  ]) {
    await cluster.api('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', {
      metadata: {
        name: `${plural}.metrics.k8s.io`,
        annotations: { 'api-approved.kubernetes.io': 'unapproved, a stand-in' },
      },
      spec: {
        group: 'metrics.k8s.io',
        scope,
        names: { kind, plural },
        versions: [{ name: 'v1beta1', served: true, storage: true, schema }],
      },
    });
  }
}

const usageOf = (containers) => ({
  cpu: `${containers.reduce((sum, { cpuMilli }) => sum + Math.round(cpuMilli), 0)}m`,
  memory: String(Math.round(containers.reduce((sum, { memoryBytes }) => sum + memoryBytes, 0))),
});

function metricsOf(world) {
  const apiVersion = 'metrics.k8s.io/v1beta1';
  const pods = [...world.pods.values()].filter(({ meter }) => meter.sample);
  const nodes = [...world.nodes.values()].filter(({ state }) => state === 'ready');
  return [
    ...pods.map((pod) => {
      const { namespace, labels } = pod.shape;
      const containers = sampledContainers(pod).map((each) => ({ name: each.name, usage: usageOf([each]) }));
      const metadata = { name: pod.name, labels };
      return [`${METRICS}/namespaces/${namespace}/pods`, { apiVersion, kind: 'PodMetrics', metadata, containers }];
    }),
    ...nodes.map(({ name, labels, pods: own }) => {
      const usage = usageOf(own.flatMap(sampledContainers));
      return [`${METRICS}/nodes`, { apiVersion, kind: 'NodeMetrics', metadata: { name, labels }, usage }];
    }),
  ];
}

function revisionsOf(world) {
  return [...world.workloads.values()]
    .filter(({ manifest }) => ['StatefulSet', 'DaemonSet'].includes(manifest.kind))
    .flatMap(({ manifest: { apiVersion, kind, metadata }, versions }) => {
      const { name, namespace = 'default' } = metadata;
      const ownerReferences = [{ apiVersion, kind, name, uid: uidOf({ kind, name, namespace }), controller: true }];
      return versions.map((version) => {
        const template = versionTemplate(world, version);
        return [
          `/apis/apps/v1/namespaces/${namespace}/controllerrevisions`,
          {
            metadata: { name: `${name}-${version.hash}`, labels: template.metadata.labels, ownerReferences },
            revision: version.revision,
            data: { spec: { template: { ...template, $patch: 'replace' } } },
          },
        ];
      });
    });
}

export async function loadCompanions(cluster, world) {
  const objects = [...metricsOf(world), ...revisionsOf(world)];
  for (const path of new Set(objects.map(([collection]) => collection))) await cluster.request('DELETE', path);
  for (const [path, object] of objects) await cluster.api('POST', path, object);
}
