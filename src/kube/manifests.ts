import { isSimulatedKind, KINDS, kindsWithRole, type KindWith, type Manifest, type ManifestOfKind } from './kinds';
import type { Metadata } from './objects/metadata';
import type { PodTemplate } from './objects/pod';
import type { IntOrPercent } from './objects/workloads';
import type { Labels } from './selectors';
import { DEFAULT_NAMESPACE } from './well-known';

export type Deployment = ManifestOfKind<'Deployment'>;
export type Rollout = ManifestOfKind<'Rollout'>;
export type StatefulSet = ManifestOfKind<'StatefulSet'>;
export type Job = ManifestOfKind<'Job'>;
export type CronJob = ManifestOfKind<'CronJob'>;
export type Hpa = ManifestOfKind<'HorizontalPodAutoscaler'>;
export type Vpa = ManifestOfKind<'VerticalPodAutoscaler'>;
export type Mpa = ManifestOfKind<'MultidimPodAutoscaler'>;
export type ScaledObject = ManifestOfKind<'ScaledObject'>;
export type PodDisruptionBudget = ManifestOfKind<'PodDisruptionBudget'>;
export type PriorityClass = ManifestOfKind<'PriorityClass'>;
export type LimitRange = ManifestOfKind<'LimitRange'>;
export type ResourceQuota = ManifestOfKind<'ResourceQuota'>;
export type ComputeClass = ManifestOfKind<'ComputeClass'>;
export type CapacityBuffer = ManifestOfKind<'CapacityBuffer'>;
export type DaemonSet = ManifestOfKind<'DaemonSet'>;

export type WorkloadManifest = ManifestOfKind<KindWith<{ role: 'workload' }>>;

export const WORKLOAD_KINDS = kindsWithRole('workload');

export const isWorkloadKind = (kind: string): boolean => isSimulatedKind(kind) && KINDS[kind].role === 'workload';

export const isWorkload = (manifest: Manifest): manifest is WorkloadManifest => isWorkloadKind(manifest.kind);

export type Scalable = ManifestOfKind<KindWith<{ scalable: true }>>;

export const isScalable = (manifest: Manifest): manifest is Scalable => KINDS[manifest.kind].scalable === true;

export const withReplicas = <M extends Scalable>(manifest: M, replicas: number | undefined): M => ({
  ...manifest,
  spec: { ...manifest.spec, replicas },
});

export type ReplicaSetOwner = ManifestOfKind<KindWith<{ hashLabel: string }>>;

export const REPLICA_SET_OWNERS = WORKLOAD_KINDS.filter(
  (kind): kind is ReplicaSetOwner['kind'] => KINDS[kind].hashLabel !== undefined,
);

export const ownsReplicaSets = (manifest: Manifest): manifest is ReplicaSetOwner =>
  KINDS[manifest.kind].hashLabel !== undefined;

/** What a ReplicaSet adds to its owner's selector and to its pods' labels. */
export function hashLabels({ kind }: Manifest, hash: string): Labels {
  const { hashLabel } = KINDS[kind];
  return hashLabel ? { [hashLabel]: hash } : {};
}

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

/** The key of the object that a Rollout's `workloadRef` names. */
export function templateSourceOf(manifest: Manifest): string | null {
  const reference = manifest.kind === 'Rollout' && manifest.spec.workloadRef;
  return reference ? manifestKey(reference.kind, { ...manifest.metadata, name: reference.name }) : null;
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

/** An autoscaler, or a KEDA ScaledObject, which brings an HPA of its own. */
export type Scaler = ManifestOfKind<KindWith<{ role: 'scaler' }>>;

export const isScaler = (manifest: Manifest): manifest is Scaler => KINDS[manifest.kind].role === 'scaler';

/** A scaler that sets a replica count. */
export type ReplicaScaler = Hpa | Mpa | ScaledObject;

export const isReplicaScaler = (manifest: Manifest): manifest is ReplicaScaler =>
  isScaler(manifest) && manifest.kind !== 'VerticalPodAutoscaler';
