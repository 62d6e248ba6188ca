import { toMilli } from '../quantity';
import {
  positiveField,
  positiveQuantityField,
  positiveReplicasField,
  quantityField,
  replicasField,
  shortNameField,
  textField,
  textMatching,
} from '../schema/fields';
import { broken, malformed, REQUIRED } from '../schema/problem';
import { ignored, unsimulated } from '../schema/prune';
import { atLeastOne, atMostOne, exactlyOne, minAboveMax, ruled, type Report } from '../schema/rules';
import { z } from '../schema/zod';
import { labelSelectorField } from './placement';
import { resourceListField } from './pod';

const pathSegment = textMatching((text) => /^[^/%]+$/.test(text) && text !== '.' && text !== '..', 'metricName');
const targetRef = z.strictObject({ apiVersion: z.string().optional(), kind: pathSegment, name: pathSegment });

const scaleTargetRef = ruled(targetRef, ({ apiVersion, kind }, report) => {
  if (kind === 'ReplicationController' || /^[^/]+\/[^/]*$/.test(apiVersion ?? '')) return;
  report(apiVersion ? malformed(apiVersion, 'groupVersion') : REQUIRED, 'apiVersion');
});

const targetFields = z.strictObject({
  type: z.enum(['Utilization', 'Value', 'AverageValue']),
  averageUtilization: positiveField.optional(),
  averageValue: positiveQuantityField.optional(),
  value: positiveQuantityField.optional(),
});

function targetField(rule: (target: MetricTarget, report: Report) => void): z.ZodType<MetricTarget> {
  return ruled(targetFields, rule);
}

// The API server looks at which amount is set, and not at whether `type` agrees with it.
const resourceTarget = targetField((target, report) =>
  exactlyOne(target, ['averageUtilization', 'averageValue'], report),
);
const podsTarget = targetField((target, report) => atLeastOne(target, ['averageValue'], report));
const objectTarget = targetField((target, report) => atLeastOne(target, ['value', 'averageValue'], report));
const externalTarget = targetField((target, report) => exactlyOne(target, ['value', 'averageValue'], report));

const metric = z.strictObject({ name: pathSegment, selector: labelSelectorField.optional() });

const SOURCE_BY_TYPE = {
  Resource: 'resource',
  ContainerResource: 'containerResource',
  Pods: 'pods',
  Object: 'object',
  External: 'external',
} as const;

const metricFields = z.strictObject({
  type: z.enum(['Resource', 'ContainerResource', 'Pods', 'Object', 'External']),
  resource: z.strictObject({ name: textField, target: resourceTarget }).optional(),
  containerResource: z.strictObject({ name: textField, container: shortNameField, target: resourceTarget }).optional(),
  pods: z.strictObject({ metric, target: podsTarget }).optional(),
  object: z.strictObject({ metric, describedObject: targetRef, target: objectTarget }).optional(),
  external: z.strictObject({ metric, target: externalTarget }).optional(),
});

type Sources = typeof SOURCE_BY_TYPE;

/** It has the one source that its `type` names. */
export type MetricSpec = {
  [Type in keyof Sources]: { type: Type } & Required<Pick<z.infer<typeof metricFields>, Sources[Type]>>;
}[keyof Sources];

const metricField = ruled(metricFields, (spec, report) => {
  if (!spec[SOURCE_BY_TYPE[spec.type]]) report(REQUIRED, SOURCE_BY_TYPE[spec.type]);
  else atMostOne(spec, Object.values(SOURCE_BY_TYPE), report);
}) as z.ZodType<MetricSpec>;

const scalingPolicy = z.strictObject({
  type: z.enum(['Pods', 'Percent']),
  value: positiveField,
  periodSeconds: z.int().min(1).max(1800),
});

const scalingRules = z
  .strictObject({
    stabilizationWindowSeconds: z.int().min(0).max(3600),
    selectPolicy: z.enum(['Max', 'Min', 'Disabled']),
    policies: z.array(scalingPolicy).min(1),
    tolerance: quantityField,
  })
  .partial();

export const behaviorField = z.strictObject({ scaleUp: scalingRules, scaleDown: scalingRules }).partial();

function checkReplicaRange(range: { minReplicas?: number; maxReplicas?: number }, report: Report): void {
  const { minReplicas = 1, maxReplicas = Infinity } = range;
  if (minReplicas > maxReplicas) report(minAboveMax(minReplicas, maxReplicas), 'maxReplicas');
}

export const hpaSpec = ruled(
  z.strictObject({
    scaleTargetRef,
    minReplicas: replicasField.optional(),
    maxReplicas: positiveReplicasField,
    metrics: z.array(metricField).optional(),
    behavior: behaviorField.optional(),
  }),
  (spec, report) => {
    checkReplicaRange(spec, report);
    const worksWithoutPods = spec.metrics?.some(({ type }) => type === 'Object' || type === 'External');
    if (spec.minReplicas === 0 && !worksWithoutPods) report(broken('zeroNeedsMetric'), 'minReplicas');
  },
);

const bounds = { minAllowed: resourceListField.optional(), maxAllowed: resourceListField.optional() };

function checkBounds({ minAllowed = {}, maxAllowed = {} }: RequestBounds, report: Report): void {
  for (const [resource, min] of Object.entries(minAllowed)) {
    const max = maxAllowed[resource];
    if (max !== undefined && toMilli(min) > toMilli(max)) report(minAboveMax(min, max), 'maxAllowed', resource);
  }
}

export const VPA_MODES = ['Off', 'Initial', 'Recreate', 'Auto', 'InPlaceOrRecreate'] as const;

const vpaResources = z.array(z.enum(['cpu', 'memory']));

const containerPolicy = ruled(
  z.strictObject({
    containerName: textField,
    mode: z.enum(['Auto', 'Off']).optional(),
    ...bounds,
    controlledResources: vpaResources.optional(),
    controlledValues: z.enum(['RequestsAndLimits', 'RequestsOnly']).optional(),
    ...unsimulated('oomBumpUpRatio oomMinBumpUp startupBoost'),
  }),
  checkBounds,
);

const evictionRequirement = z.strictObject({
  resources: vpaResources,
  changeRequirement: z.enum(['TargetHigherThanRequests', 'TargetLowerThanRequests']),
});

export const vpaSpec = z.strictObject({
  targetRef,
  updatePolicy: z
    .strictObject({
      updateMode: z.enum(VPA_MODES),
      minReplicas: positiveField,
      evictionRequirements: z.array(evictionRequirement),
      ...unsimulated('evictAfterOOMSeconds'),
    })
    .partial()
    .optional(),
  resourcePolicy: z.strictObject({ containerPolicies: z.array(containerPolicy).optional() }).optional(),
  ...unsimulated('recommenders startupBoost'),
});

const mpaConstraints = z.strictObject({
  global: ruled(
    z
      .strictObject({
        minReplicas: positiveReplicasField,
        maxReplicas: positiveReplicasField,
        ...unsimulated('requests'),
      })
      .partial(),
    checkReplicaRange,
  ),
  ...unsimulated('pod'),
  containerControlledResources: z.array(z.enum(['memory'])),
  container: z.array(
    z.strictObject({
      name: textField,
      requests: ruled(z.strictObject(bounds), checkBounds).optional(),
      ...unsimulated('mode'),
    }),
  ),
});

export const mpaSpec = z.strictObject({
  scaleTargetRef: targetRef,
  goals: z.strictObject({ metrics: z.array(metricField).min(1) }),
  constraints: mpaConstraints.partial().optional(),
  policy: z.strictObject({ updateMode: z.enum(['Auto']).optional() }).optional(),
  ...ignored('recommenders'),
});

export type TargetRef = z.infer<typeof targetRef>;
export type MetricTarget = z.infer<typeof targetFields>;
export type ScalingPolicy = z.infer<typeof scalingPolicy>;
export type ScalingRules = z.infer<typeof scalingRules>;
export type HpaBehavior = z.infer<typeof behaviorField>;
export type HpaSpec = z.infer<typeof hpaSpec>;
export type VpaContainerPolicy = z.infer<typeof containerPolicy>;
export type VpaSpec = z.infer<typeof vpaSpec>;
export type VpaMode = (typeof VPA_MODES)[number];
export type VpaResource = z.infer<typeof vpaResources>[number];
export type RequestBounds = z.infer<z.ZodObject<typeof bounds>>;

export const readsResource = ({ type }: Pick<MetricSpec, 'type'>): boolean =>
  type === 'Resource' || type === 'ContainerResource';
