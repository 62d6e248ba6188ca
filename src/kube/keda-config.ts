import { parseCron, type CronSchedule } from './cron';
import type { ScaledObject } from './manifests';
import type { HpaSpec, MetricSpec } from './objects/autoscalers';
import { activationKeyOf, TRIGGER_TARGET_KEYS, type ScaledObjectTrigger } from './objects/scaled-object';
import { toMilli, toUnits, type Quantity } from './quantity';
import { findTimeZone, UTC, type TimeZone } from './time-zone';

// KEDA leaves scaling between one replica and the maximum to an HPA that it creates, and handles zero itself.

/** A trigger that KEDA polls, which is any but `cpu` and `memory`. */
export interface PolledTrigger {
  readonly metricName: string;
  /** It is active above this. */
  readonly activation: number;
  /** A `cron` trigger asks for a fixed count between two times of day. */
  readonly schedule: { start: CronSchedule; end: CronSchedule; zone: TimeZone; replicas: number } | null;
}

export interface KedaConfig {
  readonly triggers: readonly PolledTrigger[];
  readonly pollingSeconds: number;
  readonly cooldownSeconds: number;
  readonly initialCooldownSeconds: number;
  /** The count while no trigger is active; null if it never goes below the HPA's minimum. */
  readonly idleReplicas: number | null;
}

/** What most scalers assume when the target is left out. */
const DEFAULT_TARGET = '5';

const isResourceTrigger = ({ type }: ScaledObjectTrigger): boolean => type === 'cpu' || type === 'memory';
const metricNameOf = ({ name, type }: ScaledObjectTrigger, index: number): string => name ?? `s${index}-${type}`;

function firstGiven({ metadata }: ScaledObjectTrigger, keys: readonly string[]): Quantity | undefined {
  return keys.map((key) => metadata?.[key]).find((value) => value !== undefined);
}

const targetOf = (trigger: ScaledObjectTrigger): Quantity => firstGiven(trigger, TRIGGER_TARGET_KEYS) ?? DEFAULT_TARGET;

function resourceMetric(trigger: ScaledObjectTrigger): MetricSpec {
  const { type: name, metadata = {}, metricType = metadata.type } = trigger;
  const target =
    metricType === 'AverageValue'
      ? ({ type: 'AverageValue', averageValue: targetOf(trigger) } as const)
      : ({ type: 'Utilization', averageUtilization: toUnits(targetOf(trigger)) } as const);
  if (metadata.containerName === undefined) return { type: 'Resource', resource: { name, target } };
  return { type: 'ContainerResource', containerResource: { name, container: String(metadata.containerName), target } };
}

function toMetric(trigger: ScaledObjectTrigger, index: number): MetricSpec {
  if (isResourceTrigger(trigger)) return resourceMetric(trigger);
  // A cron trigger's metric is the count that it wants.
  const amount = trigger.type === 'cron' ? '1' : targetOf(trigger);
  const target =
    trigger.metricType === 'Value'
      ? ({ type: 'Value', value: amount } as const)
      : ({ type: 'AverageValue', averageValue: amount } as const);
  return { type: 'External', external: { metric: { name: metricNameOf(trigger, index) }, target } };
}

export function kedaHpaName({ metadata, spec }: ScaledObject): string {
  return spec.advanced?.horizontalPodAutoscalerConfig?.name ?? `keda-hpa-${metadata.name}`;
}

export function kedaHpaSpec({ spec }: ScaledObject): HpaSpec {
  const { apiVersion = 'apps/v1', kind = 'Deployment', name } = spec.scaleTargetRef;
  const behavior = spec.advanced?.horizontalPodAutoscalerConfig?.behavior;
  const minReplicas = Math.max(1, spec.minReplicaCount ?? 0);
  return {
    scaleTargetRef: { apiVersion, kind, name },
    minReplicas,
    maxReplicas: spec.maxReplicaCount ?? 100,
    metrics: spec.triggers.map(toMetric),
    ...(behavior && { behavior }),
  };
}

function toPolled(trigger: ScaledObjectTrigger, index: number): PolledTrigger[] {
  if (isResourceTrigger(trigger)) return [];
  const activation = toMilli(firstGiven(trigger, TRIGGER_TARGET_KEYS.map(activationKeyOf)) ?? 0) / 1000;
  const [start, end] = ['start', 'end'].map((key) => parseCron(String(trigger.metadata?.[key] ?? '')));
  const zone = findTimeZone(String(trigger.metadata?.timezone ?? '')) ?? UTC;
  const schedule =
    trigger.type === 'cron' && start && end ? { start, end, zone, replicas: toUnits(targetOf(trigger)) } : null;
  return [{ metricName: metricNameOf(trigger, index), activation, schedule }];
}

export function parseKeda({ spec }: ScaledObject): KedaConfig {
  const triggers = spec.triggers.flatMap(toPolled);
  const idleReplicas = spec.idleReplicaCount ?? (spec.minReplicaCount ? null : 0);
  return {
    triggers,
    pollingSeconds: spec.pollingInterval ?? 30,
    cooldownSeconds: spec.cooldownPeriod ?? 300,
    initialCooldownSeconds: spec.initialCooldownPeriod ?? 0,
    // CPU and memory cannot be measured without a pod, so they alone could never wake it.
    idleReplicas: triggers.length > 0 ? idleReplicas : null,
  };
}
