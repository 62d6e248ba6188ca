import type { ScaledObject } from '../manifests';
import type { HpaBehavior, HpaSpec, MetricSpec } from '../objects/autoscalers';
import type { ScaledObjectSpec, ScaledObjectTrigger } from '../objects/scaled-object';
import { toMilli, toUnits, type Quantity } from '../quantity';
import { ANNOTATION } from '../well-known';
import { parseFormula, type Formula } from './formula';
import {
  isResourceTrigger,
  parseTrigger,
  targetKeyOf,
  triggerName,
  triggerTarget,
  type PolledTrigger,
} from './triggers';

// KEDA leaves scaling between one replica and the maximum to an HPA that it creates, and handles zero itself.

const COMPOSITE_METRIC = 'composite-metric';

/** An External metric that KEDA serves to its HPA: one trigger, or a formula over all of them. */
export interface KedaMetric {
  readonly name: string;
  readonly target: Quantity;
  readonly isAverage: boolean;
  readonly triggers: readonly PolledTrigger[];
  readonly formula: { text: string; parsed: Formula; activation: number } | null;
}

export interface MissingTarget {
  /** The trigger's position. */
  index: number;
  name: string;
  type: string;
  /** Where in its `metadata` the target belongs. */
  key: string;
}

export interface KedaConfig {
  readonly metrics: readonly KedaMetric[];
  /** While there is one, nothing is scaled. */
  readonly missingTarget: MissingTarget | null;
  /** Its formula is beyond the part of Expr that is evaluated, so nothing is scaled. */
  readonly hasUnknownFormula: boolean;
  readonly pollingSeconds: number;
  readonly cooldownSeconds: number;
  readonly initialCooldownSeconds: number;
  /** The count while no trigger is active; null if it never goes below the HPA's minimum. */
  readonly idleReplicas: number | null;
  /** `replicas` is null where the count stays as it is. */
  readonly pause: { replicas: number | null } | null;
  readonly pausesScaleIn: boolean;
  readonly pausesScaleOut: boolean;
  readonly forcesActivation: boolean;
  readonly fallback: NonNullable<ScaledObjectSpec['fallback']> | null;
  /** The partitions that its triggers are limited to, if they all name theirs. */
  readonly partitions: number | null;
}

/** KEDA treats any value that does not parse as false as true. */
export const isSwitchedOn = (value: unknown): boolean =>
  typeof value === 'string' && !/^(0|f|F|false|False|FALSE)$/.test(value);

const hasAnnotation = ({ metadata }: ScaledObject, key: string): boolean => isSwitchedOn(metadata.annotations?.[key]);

function pauseOf(object: ScaledObject): KedaConfig['pause'] {
  const replicas = object.metadata.annotations?.[ANNOTATION.kedaPausedReplicas];
  if (replicas !== undefined) return { replicas: Number(replicas) };
  return hasAnnotation(object, ANNOTATION.kedaPaused) ? { replicas: null } : null;
}

/** Under a formula, only `cpu` and `memory` keep a target of their own. */
export function missingTargets({ spec }: ScaledObject): MissingTarget[] {
  const hasFormula = Boolean(spec.advanced?.scalingModifiers?.formula);
  return spec.triggers.flatMap((trigger, index) =>
    triggerTarget(trigger) === undefined && (!hasFormula || isResourceTrigger(trigger))
      ? [{ index, name: triggerName(trigger, index), type: trigger.type, key: targetKeyOf(trigger) }]
      : [],
  );
}

function metricOfTrigger(trigger: ScaledObjectTrigger, index: number): KedaMetric[] {
  // A cron trigger's metric is the count that it wants.
  const target = trigger.type === 'cron' ? '1' : triggerTarget(trigger);
  if (isResourceTrigger(trigger) || target === undefined) return [];
  const polled = parseTrigger(trigger, index);
  const isAverage = trigger.metricType !== 'Value';
  return [{ name: polled.name, target: String(target), isAverage, triggers: [polled], formula: null }];
}

export function kedaMetrics({ spec }: ScaledObject): KedaMetric[] {
  const { formula: text, target, activationTarget, metricType } = spec.advanced?.scalingModifiers ?? {};
  if (!text || target === undefined) return spec.triggers.flatMap(metricOfTrigger);
  const triggers = spec.triggers.flatMap((each, index) => (isResourceTrigger(each) ? [] : parseTrigger(each, index)));
  const names = triggers.map(({ name }) => name);
  const parsed = parseFormula(text, names).formula;
  const formula = parsed ? { text, parsed, activation: toMilli(activationTarget ?? 0) / 1000 } : null;
  return [{ name: COMPOSITE_METRIC, target, isAverage: metricType !== 'Value', triggers, formula }];
}

export const hasUnknownFormula = (object: ScaledObject): boolean =>
  Boolean(object.spec.advanced?.scalingModifiers?.formula) && !kedaMetrics(object)[0]?.formula;

function resourceMetric(trigger: ScaledObjectTrigger): MetricSpec[] {
  const { type: name, metadata = {}, metricType = metadata.type } = trigger;
  const amount = triggerTarget(trigger);
  if (!isResourceTrigger(trigger) || amount === undefined) return [];
  const target =
    metricType === 'AverageValue'
      ? ({ type: 'AverageValue', averageValue: amount } as const)
      : ({ type: 'Utilization', averageUtilization: toUnits(amount) } as const);
  if (metadata.containerName === undefined) return [{ type: 'Resource', resource: { name, target } }];
  const container = String(metadata.containerName);
  return [{ type: 'ContainerResource', containerResource: { name, container, target } }];
}

function externalMetric({ name, target: amount, isAverage }: KedaMetric): MetricSpec {
  const target = isAverage
    ? ({ type: 'AverageValue', averageValue: amount } as const)
    : ({ type: 'Value', value: amount } as const);
  return { type: 'External', external: { metric: { name }, target } };
}

function hpaMetrics(object: ScaledObject): MetricSpec[] {
  const { triggers, advanced } = object.spec;
  if (advanced?.scalingModifiers?.formula)
    return [...kedaMetrics(object).map(externalMetric), ...triggers.flatMap(resourceMetric)];
  return triggers.flatMap((each, index) => [
    ...resourceMetric(each),
    ...metricOfTrigger(each, index).map(externalMetric),
  ]);
}

function behaviorOf(object: ScaledObject): HpaBehavior | undefined {
  let behavior = object.spec.advanced?.horizontalPodAutoscalerConfig?.behavior;
  if (hasAnnotation(object, ANNOTATION.kedaPausedScaleIn))
    behavior = { ...behavior, scaleDown: { ...behavior?.scaleDown, selectPolicy: 'Disabled' } };
  if (hasAnnotation(object, ANNOTATION.kedaPausedScaleOut))
    behavior = { ...behavior, scaleUp: { ...behavior?.scaleUp, selectPolicy: 'Disabled' } };
  return behavior;
}

export function kedaHpaName({ metadata, spec }: ScaledObject): string {
  return spec.advanced?.horizontalPodAutoscalerConfig?.name ?? `keda-hpa-${metadata.name}`;
}

export function kedaHpaSpec(object: ScaledObject): HpaSpec {
  const { spec } = object;
  const { apiVersion = 'apps/v1', kind = 'Deployment', name } = spec.scaleTargetRef;
  const behavior = behaviorOf(object);
  return {
    scaleTargetRef: { apiVersion, kind, name },
    minReplicas: Math.max(1, spec.minReplicaCount ?? 0),
    maxReplicas: spec.maxReplicaCount ?? 100,
    metrics: hpaMetrics(object),
    ...(behavior && { behavior }),
  };
}

export function parseKeda(object: ScaledObject): KedaConfig {
  const { spec } = object;
  const metrics = kedaMetrics(object);
  const idleReplicas = spec.idleReplicaCount ?? (spec.minReplicaCount ? null : 0);
  const limits = metrics.flatMap(({ triggers }) => triggers.flatMap((each) => (each.schedule ? [] : each.partitions)));
  return {
    metrics,
    missingTarget: missingTargets(object)[0] ?? null,
    hasUnknownFormula: hasUnknownFormula(object),
    pollingSeconds: spec.pollingInterval ?? 30,
    cooldownSeconds: spec.cooldownPeriod ?? 300,
    initialCooldownSeconds: spec.initialCooldownPeriod ?? 0,
    // CPU and memory cannot be measured without a pod, so these triggers alone cannot scale up from zero.
    idleReplicas: metrics.length > 0 ? idleReplicas : null,
    pause: pauseOf(object),
    pausesScaleIn: hasAnnotation(object, ANNOTATION.kedaPausedScaleIn),
    pausesScaleOut: hasAnnotation(object, ANNOTATION.kedaPausedScaleOut),
    forcesActivation: hasAnnotation(object, ANNOTATION.kedaForceActivation),
    fallback: spec.fallback ?? null,
    partitions: limits.length > 0 && limits.every(Boolean) ? Math.max(...limits.map(Number)) : null,
  };
}

/** KEDA deletes its HPA while it is paused, and makes none for a trigger that it cannot read. */
export const hasHpa = (config: KedaConfig): boolean =>
  !config.pause && !config.missingTarget && !config.hasUnknownFormula;
