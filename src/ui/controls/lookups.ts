import type { ConfigView } from '../../engine/views/views';
import {
  isWorkload,
  namespaceOf,
  podTemplateOf,
  qualifiedName,
  targetAppOf,
  type Hpa,
  type Manifest,
  type Mpa,
  type Vpa,
  type WorkloadManifest,
} from '../../kube/manifests';
import { matchesSelector } from '../../kube/selectors';

export const POD_AUTOSCALERS = ['HPA', 'VPA', 'MPA'] as const;
export type PodAutoscaler = (typeof POD_AUTOSCALERS)[number];

export const AUTOSCALER_KINDS = {
  HPA: 'HorizontalPodAutoscaler',
  VPA: 'VerticalPodAutoscaler',
  MPA: 'MultidimPodAutoscaler',
} as const;

export type Pool = ConfigView['pools'][number];

export const isAutoscaler = (manifest: Manifest): manifest is Hpa | Vpa | Mpa =>
  POD_AUTOSCALERS.some((autoscaler) => AUTOSCALER_KINDS[autoscaler] === manifest.kind);

export const autoscalersOf = ({ manifests }: ConfigView, app: string): (Hpa | Vpa | Mpa)[] =>
  manifests.filter(isAutoscaler).filter((manifest) => targetAppOf(manifest) === app);

export function findAutoscaler(config: ConfigView, app: string, which: PodAutoscaler): Hpa | Vpa | Mpa | undefined {
  return autoscalersOf(config, app).find(({ kind }) => kind === AUTOSCALER_KINDS[which]);
}

export function findWorkload({ manifests }: ConfigView, app: string): WorkloadManifest | undefined {
  return manifests.filter(isWorkload).find(({ metadata }) => qualifiedName(metadata) === app);
}

export function findBudget({ manifests }: ConfigView, workload: WorkloadManifest): Manifest | undefined {
  const labels = podTemplateOf(workload).metadata?.labels ?? {};
  return manifests.find(
    (manifest) =>
      manifest.kind === 'PodDisruptionBudget' &&
      namespaceOf(manifest) === namespaceOf(workload) &&
      matchesSelector(manifest.spec.selector, labels),
  );
}

/** Whether it has a replica count, and so can take an HPA. */
export const isScalable = ({ kind }: WorkloadManifest): boolean => kind === 'Deployment' || kind === 'StatefulSet';
