import { API_VERSIONS } from '../../kube/kinds';
import { podTemplateOf, type Deployment, type PriorityClass, type WorkloadManifest } from '../../kube/manifests';
import { formatBytes, formatMilli } from '../../kube/quantity';
import { podRequests } from '../../kube/requests';

/** The lowest priority for which the cluster autoscaler still adds a node. */
const PRIORITY = -10;
const MAX_NAME_LENGTH = 63;
const SUFFIX = '-spare';
const IMAGE = 'registry.k8s.io/pause:3.10';

export const SPARE_CLASS: PriorityClass = {
  apiVersion: API_VERSIONS.PriorityClass,
  kind: 'PriorityClass',
  metadata: { name: 'spare-capacity' },
  value: PRIORITY,
  preemptionPolicy: 'Never',
};

/** Placeholder pods with the size and placement of the workload's pods. A real pod preempts one at once. */
export function spareDeployment(workload: WorkloadManifest, replicas: number): Deployment {
  const { spec } = podTemplateOf(workload);
  const { namespace } = workload.metadata;
  const name = workload.metadata.name.slice(0, MAX_NAME_LENGTH - SUFFIX.length) + SUFFIX;
  const { cpuMilli, memoryBytes } = podRequests(spec);
  const requests = { cpu: formatMilli(cpuMilli), memory: formatBytes(memoryBytes) };
  const { nodeSelector, tolerations, affinity } = spec;
  return {
    apiVersion: API_VERSIONS.Deployment,
    kind: 'Deployment',
    metadata: { name, ...(namespace !== undefined && { namespace }) },
    spec: {
      replicas,
      selector: { matchLabels: { app: name } },
      template: {
        metadata: { labels: { app: name } },
        spec: {
          priorityClassName: SPARE_CLASS.metadata.name,
          terminationGracePeriodSeconds: 0,
          ...(nodeSelector && { nodeSelector }),
          ...(tolerations && { tolerations }),
          ...(affinity?.nodeAffinity && { affinity: { nodeAffinity: affinity.nodeAffinity } }),
          containers: [{ name: 'pause', image: IMAGE, resources: { requests } }],
        },
      },
    },
  };
}

/** Such a workload is generated, not imported, so it is complete and can be exported whole. */
export function isSpareDeployment(workload: WorkloadManifest): boolean {
  const { priorityClassName, containers } = podTemplateOf(workload).spec;
  return priorityClassName === SPARE_CLASS.metadata.name && containers.every(({ image }) => image === IMAGE);
}
