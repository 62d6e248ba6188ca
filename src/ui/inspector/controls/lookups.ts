import type { ConfigView } from '../../../engine/views/views';
import type { Manifest } from '../../../kube/kinds';
import {
  isScaler,
  isWorkload,
  namespaceOf,
  podTemplateOf,
  qualifiedName,
  targetAppOf,
  type ComputeClass,
  type Scaler,
  type WorkloadManifest,
} from '../../../kube/manifests';
import { matchesSelector } from '../../../kube/selectors';

export const POD_AUTOSCALERS = ['HPA', 'VPA', 'MPA'] as const;
/** KEDA's ScaledObject can be imported and edited, but is not offered as a new one. */
export type PodAutoscaler = (typeof POD_AUTOSCALERS)[number] | 'KEDA';

export const AUTOSCALER_KINDS = {
  HPA: 'HorizontalPodAutoscaler',
  VPA: 'VerticalPodAutoscaler',
  MPA: 'MultidimPodAutoscaler',
  KEDA: 'ScaledObject',
} as const;

export type Pool = ConfigView['pools'][number];

/** The part of the configuration that changes only by an action. */
export type Declared = Pick<ConfigView, 'manifests' | 'apps'>;

export const autoscalersOf = ({ manifests }: Declared, app: string): Scaler[] =>
  manifests.filter(isScaler).filter((manifest) => targetAppOf(manifest) === app);

export function findAutoscaler(config: Declared, app: string, which: PodAutoscaler): Scaler | undefined {
  return autoscalersOf(config, app).find(({ kind }) => kind === AUTOSCALER_KINDS[which]);
}

export function findWorkload({ manifests }: Declared, app: string): WorkloadManifest | undefined {
  return manifests.filter(isWorkload).find(({ metadata }) => qualifiedName(metadata) === app);
}

export function findBudget({ manifests }: Declared, workload: WorkloadManifest): Manifest | undefined {
  const labels = podTemplateOf(workload).metadata?.labels ?? {};
  return manifests.find(
    (manifest) =>
      manifest.kind === 'PodDisruptionBudget' &&
      namespaceOf(manifest) === namespaceOf(workload) &&
      matchesSelector(manifest.spec.selector, labels),
  );
}

const classesIn = ({ manifests }: Declared): ComputeClass[] => manifests.filter((each) => each.kind === 'ComputeClass');

export const classNamesIn = (declared: Declared): string[] => classesIn(declared).map(({ metadata }) => metadata.name);

export const findComputeClass = (declared: Declared, name: string): ComputeClass | undefined =>
  classesIn(declared).find(({ metadata }) => metadata.name === name);
