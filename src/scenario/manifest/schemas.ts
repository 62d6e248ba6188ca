import { API_VERSIONS, type Kind, type Manifest, type Metadata } from '../../kube/manifests';
import { integerField, labelKeyField, quantityField, switchField } from '../fields';
import { ignored, unsimulated, unsimulatedButChecked } from '../schema/prune';
import { atMostOne, ruled } from '../schema/rules';
import { hpaSpec, mpaSpec, vpaSpec } from './autoscalers';
import { clusterWideMetadataField, metadataField } from './metadata';
import { labelSelectorField } from './placement';
import { checkResourceNames, podSpecField, preemptionPolicyField, quantitiesField, resourceListField } from './pod';
import { scaledObjectSpec } from './scaled-object';
import { cronJobSpec, daemonSetSpec, deploymentSpec, jobSpec, podShareField, statefulSetSpec } from './workloads';
import { z } from '../zod';

const budgetSpec = ruled(
  z
    .strictObject({
      selector: labelSelectorField,
      minAvailable: podShareField,
      maxUnavailable: podShareField,
      ...unsimulatedButChecked(
        'unhealthyPodEvictionPolicy',
        z.enum(['IfHealthyBudget', 'AlwaysAllow']),
        'IfHealthyBudget',
      ),
    })
    .partial(),
  (spec, report) => atMostOne(spec, ['minAvailable', 'maxUnavailable'], report),
);

const limitRangeItem = ruled(
  z.strictObject({
    type: z.enum(['Container', 'Pod', 'PersistentVolumeClaim']),
    min: quantitiesField.optional(),
    max: quantitiesField.optional(),
    default: resourceListField.optional(),
    defaultRequest: resourceListField.optional(),
    ...unsimulated('maxLimitRequestRatio'),
  }),
  (item, report) => {
    if (item.type === 'PersistentVolumeClaim') return;
    for (const bound of ['min', 'max'] as const) {
      checkResourceNames(item[bound] ?? {}, (cause, ...path) => report(cause, bound, ...path));
    }
  },
);

const quotaSpec = z.strictObject({
  hard: z.record(labelKeyField, quantityField).optional(),
  ...unsimulated('scopes scopeSelector'),
});

type WithSpec<K extends Kind, Spec> = z.ZodType<{ apiVersion: string; kind: K; metadata: Metadata; spec: Spec }>;

function withSpec<K extends Kind, Spec>(kind: K, spec: z.ZodType<Spec>): WithSpec<K, Spec> {
  return z.strictObject({
    apiVersion: z.literal(API_VERSIONS[kind]),
    kind: z.literal(kind),
    metadata: metadataField,
    spec,
    ...ignored('status'),
  });
}

export const MANIFEST_SCHEMAS: Record<Kind, z.ZodType<Manifest>> = {
  Deployment: withSpec('Deployment', deploymentSpec),
  StatefulSet: withSpec('StatefulSet', statefulSetSpec),
  DaemonSet: withSpec('DaemonSet', daemonSetSpec),
  Job: withSpec('Job', jobSpec),
  CronJob: withSpec('CronJob', cronJobSpec),
  Pod: withSpec('Pod', podSpecField(['Always', 'OnFailure', 'Never'])),
  HorizontalPodAutoscaler: withSpec('HorizontalPodAutoscaler', hpaSpec),
  VerticalPodAutoscaler: withSpec('VerticalPodAutoscaler', vpaSpec),
  MultidimPodAutoscaler: withSpec('MultidimPodAutoscaler', mpaSpec),
  ScaledObject: withSpec('ScaledObject', scaledObjectSpec),
  PodDisruptionBudget: withSpec('PodDisruptionBudget', budgetSpec),
  LimitRange: withSpec('LimitRange', z.strictObject({ limits: z.array(limitRangeItem) })),
  ResourceQuota: withSpec('ResourceQuota', quotaSpec),
  PriorityClass: z.strictObject({
    apiVersion: z.literal(API_VERSIONS.PriorityClass),
    kind: z.literal('PriorityClass'),
    metadata: clusterWideMetadataField,
    value: integerField,
    globalDefault: switchField.optional(),
    preemptionPolicy: preemptionPolicyField.optional(),
    ...ignored('description'),
  }),
};

export const KINDS = Object.keys(MANIFEST_SCHEMAS) as Kind[];

export const isSimulatedKind = (kind: unknown): kind is Kind =>
  typeof kind === 'string' && Object.hasOwn(MANIFEST_SCHEMAS, kind);
