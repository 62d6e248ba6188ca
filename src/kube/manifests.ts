import type { HpaSpec, MpaSpec, ScaledObjectSpec, VpaSpec } from './autoscaler-specs';
import type { PodSpec, PodTemplate, PreemptionPolicy, ResourceList } from './pod-spec';
import type { Labels, LabelSelector } from './selectors';
import { DEFAULT_NAMESPACE } from './well-known';

// These types hold the fields that are simulated, and no others.

export interface Metadata {
  name: string;
  namespace?: string;
  labels?: Labels;
  annotations?: Labels;
}

/** A count, or a percentage such as `25%`. */
export type IntOrPercent = number | string;

interface ManifestOf<Kind extends string, Spec> {
  apiVersion: string;
  kind: Kind;
  metadata: Metadata;
  spec: Spec;
}

export interface DeploymentSpec {
  replicas?: number;
  selector: LabelSelector;
  template: PodTemplate;
  minReadySeconds?: number;
  strategy?: {
    type?: 'RollingUpdate' | 'Recreate';
    rollingUpdate?: { maxSurge?: IntOrPercent; maxUnavailable?: IntOrPercent };
  };
}

export interface StatefulSetSpec {
  replicas?: number;
  selector: LabelSelector;
  template: PodTemplate;
  podManagementPolicy?: 'OrderedReady' | 'Parallel';
}

export interface DaemonSetSpec {
  selector: LabelSelector;
  template: PodTemplate;
}

export interface JobSpec {
  template: PodTemplate;
  parallelism?: number;
  completions?: number;
  backoffLimit?: number;
  suspend?: boolean;
}

export interface CronJobSpec {
  schedule: string;
  timeZone?: string;
  concurrencyPolicy?: 'Allow' | 'Forbid' | 'Replace';
  suspend?: boolean;
  jobTemplate: { spec: JobSpec };
}

export interface BudgetSpec {
  selector?: LabelSelector;
  minAvailable?: IntOrPercent;
  maxUnavailable?: IntOrPercent;
}

export interface LimitRangeItem {
  type: string;
  min?: ResourceList;
  max?: ResourceList;
  default?: ResourceList;
  defaultRequest?: ResourceList;
}

export type Deployment = ManifestOf<'Deployment', DeploymentSpec>;
export type StatefulSet = ManifestOf<'StatefulSet', StatefulSetSpec>;
export type DaemonSet = ManifestOf<'DaemonSet', DaemonSetSpec>;
export type Job = ManifestOf<'Job', JobSpec>;
export type CronJob = ManifestOf<'CronJob', CronJobSpec>;
export type BarePod = ManifestOf<'Pod', PodSpec>;
export type Hpa = ManifestOf<'HorizontalPodAutoscaler', HpaSpec>;
export type Vpa = ManifestOf<'VerticalPodAutoscaler', VpaSpec>;
export type Mpa = ManifestOf<'MultidimPodAutoscaler', MpaSpec>;
export type ScaledObject = ManifestOf<'ScaledObject', ScaledObjectSpec>;
export type PodDisruptionBudget = ManifestOf<'PodDisruptionBudget', BudgetSpec>;
export type LimitRange = ManifestOf<'LimitRange', { limits: LimitRangeItem[] }>;
export type ResourceQuota = ManifestOf<'ResourceQuota', { hard?: ResourceList }>;

export interface PriorityClass {
  apiVersion: string;
  kind: 'PriorityClass';
  metadata: Metadata;
  value: number;
  globalDefault?: boolean;
  preemptionPolicy?: PreemptionPolicy;
}

export type WorkloadManifest = Deployment | StatefulSet | DaemonSet | Job | CronJob | BarePod;
export type Manifest =
  WorkloadManifest | Hpa | Vpa | Mpa | ScaledObject | PodDisruptionBudget | LimitRange | ResourceQuota | PriorityClass;
export type Kind = Manifest['kind'];
export type ManifestOfKind<K extends Kind> = Extract<Manifest, { kind: K }>;

export const API_VERSIONS: Record<Kind, string> = {
  Deployment: 'apps/v1',
  StatefulSet: 'apps/v1',
  DaemonSet: 'apps/v1',
  Job: 'batch/v1',
  CronJob: 'batch/v1',
  Pod: 'v1',
  HorizontalPodAutoscaler: 'autoscaling/v2',
  VerticalPodAutoscaler: 'autoscaling.k8s.io/v1',
  MultidimPodAutoscaler: 'autoscaling.gke.io/v1beta1',
  ScaledObject: 'keda.sh/v1alpha1',
  PodDisruptionBudget: 'policy/v1',
  LimitRange: 'v1',
  ResourceQuota: 'v1',
  PriorityClass: 'scheduling.k8s.io/v1',
};

export const WORKLOAD_KINDS = ['Deployment', 'StatefulSet', 'DaemonSet', 'Job', 'CronJob', 'Pod'] as const;
const WORKLOAD_KIND_SET: ReadonlySet<string> = new Set(WORKLOAD_KINDS);

export const isWorkloadKind = (kind: string): boolean => WORKLOAD_KIND_SET.has(kind);

export const isWorkload = (manifest: Manifest): manifest is WorkloadManifest => isWorkloadKind(manifest.kind);

/** A workload that has a replica count, and so can take an HPA. */
export type Scalable = Deployment | StatefulSet;

export const isScalable = (manifest: Manifest): manifest is Scalable =>
  manifest.kind === 'Deployment' || manifest.kind === 'StatefulSet';

export const namespaceOf = ({ metadata }: { metadata: Metadata }): string => metadata.namespace ?? DEFAULT_NAMESPACE;

/** How scenarios name things: `web` in the default namespace, `shop/web` elsewhere. */
export function qualifiedName({ name, namespace }: { name: string; namespace?: string }): string {
  return namespace === undefined || namespace === DEFAULT_NAMESPACE ? name : `${namespace}/${name}`;
}

/** Identifies a manifest within a cluster: `Deployment/shop/web`. */
export const manifestKey = (kind: string, metadata: { name: string; namespace?: string }): string =>
  `${kind}/${qualifiedName(metadata)}`;

export const keyOfManifest = ({ kind, metadata }: Manifest): string => manifestKey(kind, metadata);

export function podTemplateOf(workload: WorkloadManifest): PodTemplate {
  if (workload.kind === 'Pod') return { metadata: workload.metadata, spec: workload.spec };
  return workload.kind === 'CronJob' ? workload.spec.jobTemplate.spec.template : workload.spec.template;
}

/** The app that an autoscaler acts on. */
export function targetAppOf(autoscaler: Hpa | Vpa | Mpa | ScaledObject): string {
  const { name } =
    autoscaler.kind === 'VerticalPodAutoscaler' ? autoscaler.spec.targetRef : autoscaler.spec.scaleTargetRef;
  return qualifiedName({ name, namespace: autoscaler.metadata.namespace });
}

export function resolveCount(amount: IntOrPercent, total: number, round: (value: number) => number): number {
  return typeof amount === 'number' ? amount : round((Number.parseInt(amount, 10) * total) / 100);
}

const isAutoscaler = (manifest: Manifest): manifest is Hpa | Vpa | Mpa => manifest.kind.endsWith('PodAutoscaler');

/** An autoscaler, or a KEDA ScaledObject, which brings an HPA of its own. */
export type Scaler = Hpa | Vpa | Mpa | ScaledObject;

export const isScaler = (manifest: Manifest): manifest is Scaler =>
  isAutoscaler(manifest) || manifest.kind === 'ScaledObject';

/** A scaler that sets a replica count. */
export type ReplicaScaler = Hpa | Mpa | ScaledObject;

export const isReplicaScaler = (manifest: Manifest): manifest is ReplicaScaler =>
  isScaler(manifest) && manifest.kind !== 'VerticalPodAutoscaler';
