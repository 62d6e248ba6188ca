import { API_VERSIONS, type Kind } from '../../src/kube/kinds';
import type { PodTemplate, ResourceList } from '../../src/kube/objects/pod';

export interface WorkloadOptions {
  replicas?: number;
  cpu?: string;
  memory?: string;
  limits?: ResourceList;
  namespace?: string;
  annotations?: Record<string, string>;
  /** Merged into the pod's spec. */
  pod?: object;
  /** Merged into the workload's spec. */
  spec?: object;
}

export function manifest(kind: Kind, name: string, spec: object, namespace?: string): object {
  return { apiVersion: API_VERSIONS[kind], kind, metadata: { name, namespace }, spec };
}

export function podTemplate(name: string, options: WorkloadOptions = {}): PodTemplate {
  const { cpu = '100m', memory = '128Mi', limits, annotations, pod } = options;
  const containers = [{ name: 'app', image: 'example/app', resources: { requests: { cpu, memory }, limits } }];
  return { metadata: { labels: { app: name }, annotations }, spec: { containers, ...pod } };
}

const controllerOf =
  (kind: Kind) =>
  (name: string, options: WorkloadOptions = {}): object => {
    const { replicas, namespace, spec } = options;
    const template = podTemplate(name, options);
    return manifest(kind, name, { replicas, selector: { matchLabels: { app: name } }, template, ...spec }, namespace);
  };

export const deployment = controllerOf('Deployment');
export const statefulSet = controllerOf('StatefulSet');
export const daemonSet = controllerOf('DaemonSet');

export const targetRef = (name: string): object => ({ apiVersion: 'apps/v1', kind: 'Deployment', name });

export function cpuHpa(name: string, minReplicas: number, maxReplicas: number, averageUtilization: number): object {
  const metrics = [
    { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization } } },
  ];
  return manifest('HorizontalPodAutoscaler', name, {
    scaleTargetRef: targetRef(name),
    minReplicas,
    maxReplicas,
    metrics,
  });
}

export function budget(name: string, spec: object, namespace?: string): object {
  return manifest('PodDisruptionBudget', name, { selector: { matchLabels: { app: name } }, ...spec }, namespace);
}
