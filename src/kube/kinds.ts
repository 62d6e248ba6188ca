import { hpaSpec, mpaSpec, vpaSpec } from './objects/autoscalers';
import { capacityBufferSpec, computeClassFields } from './objects/compute-class';
import { cronJobSpec, jobSpec } from './objects/jobs';
import { clusterWideMetadataField, metadataField, type Metadata } from './objects/metadata';
import { podSpecField, podTemplateField } from './objects/pod';
import { budgetSpec, limitRangeSpec, priorityClassFields, quotaSpec } from './objects/policies';
import { rolloutSpec } from './objects/rollout';
import { scaledObjectSpec } from './objects/scaled-object';
import { claimSpec, persistentVolumeSpec, storageClassFields } from './objects/storage';
import { daemonSetSpec, deploymentSpec, statefulSetSpec } from './objects/workloads';
import { ignored } from './schema/prune';
import { z } from './schema/zod';
import { LABEL } from './well-known';

interface KindEntry {
  apiVersion: string;
  /** Versions that clusters no longer serve. Import rewrites them. */
  retired?: readonly string[];
  plural: string;
  short?: string;
  /** A workload has pods, a scaler acts on a workload, a policy applies to the pods of others, storage outlasts them, and capacity steers the nodes. */
  role: 'workload' | 'scaler' | 'policy' | 'storage' | 'capacity';
  /** It has a replica count, and so can take an HPA. */
  scalable?: true;
  /** It has a ReplicaSet for each pod template, and this label distinguishes their pods. */
  hashLabel?: string;
  /** It changes or refuses new pods, or they need it, so it must be applied before them. */
  admits?: true;
  clusterWide?: true;
  /** The simulated fields that the API server refuses to change. */
  immutable?: readonly string[];
  /** All but `apiVersion`, `kind` and `metadata`. */
  fields: z.ZodRawShape;
}

const withSpec = <Spec extends z.ZodType>(spec: Spec): { spec: Spec } => ({ spec, ...ignored('status') });

export const OLD_APPS = ['extensions/v1beta1', 'apps/v1beta1', 'apps/v1beta2'];
const APPS = { apiVersion: 'apps/v1', retired: OLD_APPS, role: 'workload', immutable: ['selector'] } as const;
const STORAGE = { apiVersion: 'v1', role: 'storage', admits: true } as const;

const TABLE = {
  Deployment: {
    ...APPS,
    plural: 'deployments',
    short: 'deploy',
    scalable: true,
    hashLabel: LABEL.templateHash,
    fields: withSpec(deploymentSpec),
  },
  StatefulSet: {
    ...APPS,
    plural: 'statefulsets',
    short: 'sts',
    scalable: true,
    immutable: ['selector', 'podManagementPolicy', 'volumeClaimTemplates'],
    fields: withSpec(statefulSetSpec),
  },
  DaemonSet: { ...APPS, plural: 'daemonsets', short: 'ds', fields: withSpec(daemonSetSpec) },
  Job: {
    apiVersion: 'batch/v1',
    plural: 'jobs',
    role: 'workload',
    immutable: ['template', 'completions', 'podFailurePolicy'],
    fields: withSpec(jobSpec),
  },
  CronJob: {
    apiVersion: 'batch/v1',
    retired: ['batch/v1beta1', 'batch/v2alpha1'],
    plural: 'cronjobs',
    short: 'cj',
    role: 'workload',
    fields: withSpec(cronJobSpec),
  },
  Pod: {
    apiVersion: 'v1',
    plural: 'pods',
    short: 'po',
    role: 'workload',
    fields: withSpec(podSpecField(['Always', 'OnFailure', 'Never'])),
  },
  Rollout: {
    apiVersion: 'argoproj.io/v1alpha1',
    plural: 'rollouts',
    short: 'ro',
    role: 'workload',
    scalable: true,
    hashLabel: 'rollouts-pod-template-hash',
    immutable: ['selector'],
    fields: withSpec(rolloutSpec),
  },
  HorizontalPodAutoscaler: {
    apiVersion: 'autoscaling/v2',
    retired: ['autoscaling/v2beta1', 'autoscaling/v2beta2'],
    plural: 'horizontalpodautoscalers',
    short: 'hpa',
    role: 'scaler',
    fields: withSpec(hpaSpec),
  },
  VerticalPodAutoscaler: {
    apiVersion: 'autoscaling.k8s.io/v1',
    retired: ['autoscaling.k8s.io/v1beta2'],
    plural: 'verticalpodautoscalers',
    short: 'vpa',
    role: 'scaler',
    fields: withSpec(vpaSpec),
  },
  MultidimPodAutoscaler: {
    apiVersion: 'autoscaling.gke.io/v1beta1',
    plural: 'multidimpodautoscalers',
    short: 'mpa',
    role: 'scaler',
    fields: withSpec(mpaSpec),
  },
  ScaledObject: {
    apiVersion: 'keda.sh/v1alpha1',
    plural: 'scaledobjects',
    short: 'so',
    role: 'scaler',
    fields: withSpec(scaledObjectSpec),
  },
  PodDisruptionBudget: {
    apiVersion: 'policy/v1',
    retired: ['policy/v1beta1'],
    plural: 'poddisruptionbudgets',
    short: 'pdb',
    role: 'policy',
    fields: withSpec(budgetSpec),
  },
  LimitRange: {
    apiVersion: 'v1',
    plural: 'limitranges',
    short: 'limits',
    role: 'policy',
    admits: true,
    fields: withSpec(limitRangeSpec),
  },
  ResourceQuota: {
    apiVersion: 'v1',
    plural: 'resourcequotas',
    short: 'quota',
    role: 'policy',
    admits: true,
    immutable: ['scopes'],
    fields: withSpec(quotaSpec),
  },
  PriorityClass: {
    apiVersion: 'scheduling.k8s.io/v1',
    retired: ['scheduling.k8s.io/v1beta1', 'scheduling.k8s.io/v1alpha1'],
    plural: 'priorityclasses',
    short: 'pc',
    role: 'policy',
    admits: true,
    clusterWide: true,
    immutable: ['value', 'preemptionPolicy'],
    fields: priorityClassFields,
  },
  StorageClass: {
    ...STORAGE,
    apiVersion: 'storage.k8s.io/v1',
    retired: ['storage.k8s.io/v1beta1'],
    plural: 'storageclasses',
    short: 'sc',
    clusterWide: true,
    immutable: ['provisioner', 'parameters', 'volumeBindingMode', 'reclaimPolicy'],
    fields: storageClassFields,
  },
  PersistentVolume: {
    ...STORAGE,
    plural: 'persistentvolumes',
    short: 'pv',
    clusterWide: true,
    immutable: ['nodeAffinity', 'csi'],
    fields: withSpec(persistentVolumeSpec),
  },
  PersistentVolumeClaim: {
    ...STORAGE,
    plural: 'persistentvolumeclaims',
    short: 'pvc',
    immutable: ['accessModes', 'storageClassName', 'selector'],
    fields: withSpec(claimSpec),
  },
  ComputeClass: {
    apiVersion: 'cloud.google.com/v1',
    plural: 'computeclasses',
    short: 'cc',
    role: 'capacity',
    admits: true,
    clusterWide: true,
    fields: computeClassFields,
  },
  CapacityBuffer: {
    apiVersion: 'autoscaling.x-k8s.io/v1beta1',
    retired: ['autoscaling.x-k8s.io/v1alpha1'],
    plural: 'capacitybuffers',
    short: 'cb',
    role: 'capacity',
    fields: withSpec(capacityBufferSpec),
  },
  PodTemplate: {
    apiVersion: 'v1',
    plural: 'podtemplates',
    role: 'capacity',
    fields: { template: podTemplateField(['Always', 'OnFailure', 'Never']) },
  },
} as const satisfies Record<string, KindEntry>;

export type Kind = keyof typeof TABLE;

/** Every simulated kind of object. The types of manifests come from it, and hold the simulated fields only. */
export const KINDS: Record<Kind, KindEntry> = TABLE;

export const KIND_NAMES = Object.keys(TABLE) as Kind[];

/** The kinds whose entry has these traits. */
export type KindWith<Traits> = { [K in Kind]: (typeof TABLE)[K] extends Traits ? K : never }[Kind];

type Manifests = {
  [K in Kind]: { apiVersion: string; kind: K; metadata: Metadata } & z.infer<z.ZodObject<(typeof TABLE)[K]['fields']>>;
};
export type ManifestOfKind<K extends Kind> = Extract<Manifests[Kind], { kind: K }>;
export type Manifest = Manifests[Kind];

export const isSimulatedKind = (kind: unknown): kind is Kind => typeof kind === 'string' && Object.hasOwn(TABLE, kind);

export const kindsWithRole = <Role extends KindEntry['role']>(role: Role): KindWith<{ role: Role }>[] =>
  KIND_NAMES.filter((kind): kind is KindWith<{ role: Role }> => KINDS[kind].role === role);

const byKind = <T>(read: (entry: KindEntry, kind: Kind) => T): Record<Kind, T> =>
  Object.fromEntries(KIND_NAMES.map((kind) => [kind, read(KINDS[kind], kind)])) as Record<Kind, T>;

export const API_VERSIONS = byKind(({ apiVersion }) => apiVersion);

export const MANIFEST_SCHEMAS = byKind(({ apiVersion, clusterWide, fields }, kind): z.ZodType => {
  const metadata = clusterWide ? clusterWideMetadataField : metadataField;
  return z.strictObject({ apiVersion: z.literal(apiVersion), kind: z.literal(kind), metadata, ...fields });
}) as Record<Kind, z.ZodType<Manifest>>;
