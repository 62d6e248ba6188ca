import type { DaemonSet, Deployment } from '../kube/manifests';
import type { Metadata } from '../kube/objects/metadata';
import type { PodTemplate } from '../kube/objects/pod';
import { SYSTEM_NAMESPACE } from '../kube/well-known';
import type { Rules } from './rules';

type SystemPod = readonly [name: string, cpu: string, memory: string, namespace?: string];

/** Static on a real node. It is kept on each node like a DaemonSet, but its owner is the node. */
export const STATIC_POD = 'kube-proxy';
export const KUBE_DNS = 'kube-dns';

const KUBE_PROXY: SystemPod = [STATIC_POD, '100m', '0'];
const METRICS_SERVER: SystemPod = ['metrics-server', '48m', '105Mi'];
const OLD_KUBE_DNS: SystemPod = [KUBE_DNS, '260m', '110Mi'];

// Requests as seen on real nodes in November 2020, December 2022 and July 2024.
const SYSTEM_PODS: Record<Rules['systemPodSet'], { perNode: SystemPod[]; clusterWide: SystemPod[] }> = {
  2020: {
    perNode: [KUBE_PROXY, ['fluentd-gke', '100m', '200Mi'], ['gke-metrics-agent', '3m', '50Mi']],
    clusterWide: [OLD_KUBE_DNS, METRICS_SERVER, ['stackdriver-metadata-agent-cluster-level', '98m', '202Mi']],
  },
  2022: {
    perNode: [
      KUBE_PROXY,
      ['fluentbit-gke', '100m', '200Mi'],
      ['gke-metrics-agent', '8m', '100Mi'],
      ['pdcsi-node', '10m', '20Mi'],
    ],
    clusterWide: [OLD_KUBE_DNS, METRICS_SERVER],
  },
  2024: {
    perNode: [
      KUBE_PROXY,
      ['fluentbit-gke', '105m', '230Mi'],
      ['gke-metrics-agent', '19m', '155Mi'],
      ['pdcsi-node', '10m', '20Mi'],
      ['collector', '5m', '36M', 'gmp-system'],
    ],
    clusterWide: [
      [KUBE_DNS, '265m', '140Mi'],
      METRICS_SERVER,
      ['kube-dns-autoscaler', '20m', '10Mi'],
      ['konnectivity-agent', '15m', '60Mi'],
      ['konnectivity-agent-autoscaler', '10m', '10M'],
      ['event-exporter-gke', '3m', '100Mi'],
      ['kube-state-metrics', '105m', '130Mi', 'gke-managed-cim'],
      ['gmp-operator', '1m', '16M', 'gmp-system'],
    ],
  },
};

function manifestParts(
  [name, cpu, memory, namespace = SYSTEM_NAMESPACE]: SystemPod,
  scheduling: Omit<PodTemplate['spec'], 'containers'>,
): Omit<DaemonSet, 'kind'> {
  const labels = { 'k8s-app': name };
  const containers = [{ name, resources: { requests: { cpu, memory } } }];
  return {
    apiVersion: 'apps/v1',
    metadata: { name, namespace },
    spec: {
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers, ...scheduling } },
    },
  };
}

export function perNodeSystemPods(set: Rules['systemPodSet']): DaemonSet[] {
  return SYSTEM_PODS[set].perNode.map((pod) => ({
    kind: 'DaemonSet',
    ...manifestParts(pod, { priorityClassName: 'system-node-critical', tolerations: [{ operator: 'Exists' }] }),
  }));
}

export function clusterWideSystemPods(set: Rules['systemPodSet']): Deployment[] {
  return SYSTEM_PODS[set].clusterWide.map((pod) => ({
    kind: 'Deployment',
    ...manifestParts(pod, { priorityClassName: 'system-cluster-critical' }),
  }));
}

/** One per 16 nodes or 256 cores, and at least two once there are two nodes. */
export function kubeDnsReplicas(nodes: number, cores: number): number {
  return Math.max(Math.ceil(nodes / 16), Math.ceil(cores / 256), nodes > 1 ? 2 : 1);
}

const CLUSTER_WIDE_NAMES = new Set(
  Object.values(SYSTEM_PODS).flatMap(({ clusterWide }) => clusterWide.map(([name]) => name)),
);

/** Whether a scenario's workload is one of GKE's own, as the export of a whole cluster has them. */
export const isGkeAddon = ({ name, namespace, labels = {} }: Metadata): boolean =>
  namespace === SYSTEM_NAMESPACE && (CLUSTER_WIDE_NAMES.has(name) || 'addonmanager.kubernetes.io/mode' in labels);
