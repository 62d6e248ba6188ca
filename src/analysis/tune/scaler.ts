import { metricsOf } from '../../kube/defaults';
import { formatDuration } from '../../kube/duration';
import { targetKeyOf, triggerTarget } from '../../kube/keda/triggers';
import type { Manifest } from '../../kube/kinds';
import { isReplicaScaler, targetAppOf, type ReplicaScaler, type ScaledObject } from '../../kube/manifests';
import type { HpaBehavior, MetricSpec, MetricTarget } from '../../kube/objects/autoscalers';
import type { Fields } from '../../kube/schema/plain-data';
import { windowSecondsOf, type Choice } from './knobs';

// Three kinds of manifest set a replica count, and each keeps the same settings in other fields.

export const isScalerOf = (manifest: Manifest, app: string): manifest is ReplicaScaler =>
  isReplicaScaler(manifest) && targetAppOf(manifest) === app;

// Kubernetes' and KEDA's defaults.
const POLICY_PERIOD_SECONDS = 15;
const SCALE_UP_PODS = 4;
const SCALE_UP_PERCENT = 100;
const SCALE_DOWN_WINDOW_SECONDS = 300;
const KEDA_MAX_REPLICAS = 100;

function targetOf(metric: MetricSpec): MetricTarget {
  switch (metric.type) {
    case 'Resource':
      return metric.resource.target;
    case 'ContainerResource':
      return metric.containerResource.target;
    case 'Pods':
      return metric.pods.target;
    case 'Object':
      return metric.object.target;
    case 'External':
      return metric.external.target;
  }
}

function readTarget([metric]: MetricSpec[]): string | undefined {
  if (!metric) return undefined;
  const { type, averageUtilization, averageValue, value } = targetOf(metric);
  return type === 'Utilization' ? `${averageUtilization}%` : String(type === 'Value' ? value : averageValue);
}

function withTarget(metrics: MetricSpec[], text: string | undefined, index: number): MetricSpec[] | undefined {
  if (text === undefined) return undefined;
  const copy: MetricSpec[] = JSON.parse(JSON.stringify(metrics));
  const metric = copy[index];
  const target = metric && targetOf(metric);
  if (target?.type === 'Utilization') target.averageUtilization = Number.parseInt(text, 10);
  else if (target) target[target.type === 'Value' ? 'value' : 'averageValue'] = text;
  return copy;
}

function readBehavior({ scaleUp, scaleDown }: HpaBehavior = {}): Choice {
  return {
    'scale-up-percent': `${scaleUp?.policies?.find(({ type }) => type === 'Percent')?.value ?? SCALE_UP_PERCENT}%`,
    'scale-down-window': formatDuration(scaleDown?.stabilizationWindowSeconds ?? SCALE_DOWN_WINDOW_SECONDS),
  };
}

function behaviorPatch(choice: Choice, { scaleUp }: HpaBehavior = {}): HpaBehavior | undefined {
  const { 'scale-up-percent': percent, 'scale-down-window': window } = choice;
  if (percent === undefined && window === undefined) return undefined;
  const policies = scaleUp?.policies ?? [{ type: 'Pods', value: SCALE_UP_PODS, periodSeconds: POLICY_PERIOD_SECONDS }];
  const periodSeconds = policies.find(({ type }) => type === 'Percent')?.periodSeconds ?? POLICY_PERIOD_SECONDS;
  const others = policies.filter(({ type }) => type !== 'Percent');
  return {
    scaleUp:
      percent === undefined
        ? undefined
        : { policies: [{ type: 'Percent', value: Number.parseInt(percent, 10), periodSeconds }, ...others] },
    scaleDown: window === undefined ? undefined : { stabilizationWindowSeconds: windowSecondsOf(window) },
  };
}

/** A formula's target replaces those of the triggers. */
function kedaTarget({ spec }: ScaledObject): string | undefined {
  const [first] = spec.triggers;
  return (spec.advanced?.scalingModifiers?.target ?? (first && triggerTarget(first)))?.toString();
}

const bounds = (min?: number, max?: number): Choice => ({
  'min-replicas': min?.toString(),
  'max-replicas': max?.toString(),
});

/** The scaler's knobs, with their current values. */
export function readScaler(scaler: ReplicaScaler): Choice {
  switch (scaler.kind) {
    case 'HorizontalPodAutoscaler': {
      const { minReplicas = 1, maxReplicas, behavior } = scaler.spec;
      return {
        target: readTarget(metricsOf(scaler.spec)),
        ...bounds(minReplicas, maxReplicas),
        ...readBehavior(behavior),
      };
    }
    case 'MultidimPodAutoscaler': {
      const { minReplicas = 1, maxReplicas } = scaler.spec.constraints?.global ?? {};
      return { target: readTarget(scaler.spec.goals.metrics), ...bounds(minReplicas, maxReplicas) };
    }
    case 'ScaledObject': {
      const { minReplicaCount = 0, maxReplicaCount = KEDA_MAX_REPLICAS, advanced } = scaler.spec;
      const target = kedaTarget(scaler);
      const behavior = advanced?.horizontalPodAutoscalerConfig?.behavior;
      return { target, ...bounds(minReplicaCount, maxReplicaCount), ...readBehavior(behavior) };
    }
  }
}

/** The merge patch for its `spec`. A target is that of an HPA's or MPA's `metric`, or of KEDA's first trigger. */
export function scalerPatch(scaler: ReplicaScaler, choice: Choice, metric = 0): Fields {
  const [min, max] = [choice['min-replicas'], choice['max-replicas']].map((text) => text && Number(text));
  switch (scaler.kind) {
    case 'HorizontalPodAutoscaler':
      return {
        minReplicas: min,
        maxReplicas: max,
        metrics: withTarget(metricsOf(scaler.spec), choice.target, metric),
        behavior: behaviorPatch(choice, scaler.spec.behavior),
      };
    case 'MultidimPodAutoscaler':
      return {
        goals: { metrics: withTarget(scaler.spec.goals.metrics, choice.target, metric) },
        constraints: (min ?? max) && { global: { minReplicas: min, maxReplicas: max } },
      };
    case 'ScaledObject': {
      const { triggers, advanced } = scaler.spec;
      const { target } = choice;
      const ofFormula = advanced?.scalingModifiers?.formula && target ? { scalingModifiers: { target } } : undefined;
      const behavior = behaviorPatch(choice, advanced?.horizontalPodAutoscalerConfig?.behavior);
      return {
        minReplicaCount: min,
        maxReplicaCount: max,
        triggers: triggers.map((each, index) =>
          index === 0 && target && !ofFormula
            ? { ...each, metadata: { ...each.metadata, [targetKeyOf(each)]: target } }
            : each,
        ),
        advanced: behavior ? { ...ofFormula, horizontalPodAutoscalerConfig: { behavior } } : ofFormula,
      };
    }
  }
}
