import { metricsOf } from '../../kube/defaults';
import {
  readsResource,
  type HpaSpec,
  type MetricSpec,
  type MetricTarget,
  type ScalingPolicy,
  type ScalingRules,
} from '../../kube/objects/autoscalers';
import { toMilli } from '../../kube/quantity';
import { hpaSpecIn, ON_BY_DEFAULT } from '../../kube/version';

// An HPA's spec with its defaults filled in and its quantities parsed, once, so that a sync handles plain numbers.

export interface Metric {
  readonly type: MetricSpec['type'];
  /** The resource, or the custom metric's name. */
  readonly name: string;
  readonly container: string | null;
  readonly goal: 'utilization' | 'average' | 'value';
  /** A percentage for `utilization`, otherwise thousandths. */
  readonly target: number;
  readonly spec: MetricSpec;
}

interface DirectionRules {
  /** Null leaves it to the controller-wide window. */
  readonly windowSeconds: number | null;
  readonly select: NonNullable<ScalingRules['selectPolicy']>;
  readonly policies: readonly ScalingPolicy[];
  /** Null leaves it to the controller-wide tolerance. */
  readonly tolerance: number | null;
}

export type Direction = 'up' | 'down';
export type Behavior = Record<Direction, DirectionRules>;

export interface HpaConfig {
  readonly minReplicas: number;
  readonly maxReplicas: number;
  readonly metrics: readonly Metric[];
  /** Null selects another algorithm than `behavior: {}` does. */
  readonly behavior: Behavior | null;
  /** The controller keeps the condition `ScaledToZero`, and scales up from zero only if it set zero itself. */
  readonly tracksZero: boolean;
}

const DOUBLING: ScalingPolicy = { type: 'Percent', value: 100, periodSeconds: 15 };
const FOUR_PODS: ScalingPolicy = { type: 'Pods', value: 4, periodSeconds: 15 };

type Goal = Pick<Metric, 'goal' | 'target'>;

/** The field that is set picks the goal, not `target.type`. */
function parseTarget(target: MetricTarget, ofResource: boolean): Goal {
  if (target.averageValue !== undefined) return { goal: 'average', target: toMilli(target.averageValue) };
  if (ofResource) return { goal: 'utilization', target: target.averageUtilization ?? 0 };
  return { goal: 'value', target: toMilli(target.value ?? 0) };
}

function parseMetric(spec: MetricSpec): Metric {
  const metric = (name: string, { goal, target }: Goal, container: string | null = null): Metric => ({
    type: spec.type,
    spec,
    container,
    name,
    goal,
    target,
  });
  switch (spec.type) {
    case 'Resource':
      return metric(spec.resource.name, parseTarget(spec.resource.target, true));
    case 'ContainerResource': {
      const { name, container, target } = spec.containerResource;
      return metric(name, parseTarget(target, true), container);
    }
    case 'Pods':
      return metric(spec.pods.metric.name, parseTarget(spec.pods.target, false));
    case 'Object': {
      // An Object target may hold both fields; only here does `type` choose between them.
      const { target } = spec.object;
      const byValue = target.type === 'Value' && target.value !== undefined;
      const chosen = byValue ? { type: target.type, value: target.value } : target;
      return metric(spec.object.metric.name, parseTarget(chosen, false));
    }
    case 'External':
      return metric(spec.external.metric.name, parseTarget(spec.external.target, false));
  }
}

function parseDirection(
  rules: ScalingRules | undefined,
  windowSeconds: number | null,
  policies: ScalingPolicy[],
): DirectionRules {
  return {
    windowSeconds: rules?.stabilizationWindowSeconds ?? windowSeconds,
    select: rules?.selectPolicy ?? 'Max',
    policies: rules?.policies?.length ? rules.policies : policies,
    tolerance: rules?.tolerance === undefined ? null : toMilli(rules.tolerance) / 1000,
  };
}

/** `minor` is the version of Kubernetes, by default the latest. */
export function parseHpa(given: Omit<HpaSpec, 'scaleTargetRef'>, minor = Infinity): HpaConfig {
  const spec = hpaSpecIn(minor, given);
  return {
    tracksZero: minor >= ON_BY_DEFAULT.HPAScaleToZero,
    minReplicas: spec.minReplicas ?? 1,
    maxReplicas: spec.maxReplicas,
    metrics: metricsOf(spec).map((metric) => Object.freeze(parseMetric(metric))),
    behavior: spec.behavior
      ? {
          up: parseDirection(spec.behavior.scaleUp, 0, [FOUR_PODS, DOUBLING]),
          down: parseDirection(spec.behavior.scaleDown, null, [DOUBLING]),
        }
      : null,
  };
}

export type Tolerance = Record<Direction, number>;

export const toleranceOf = ({ behavior }: HpaConfig, usual: number): Tolerance => ({
  up: behavior?.up.tolerance ?? usual,
  down: behavior?.down.tolerance ?? usual,
});

export const readsEachPod = (metric: Metric): boolean => readsResource(metric) || metric.type === 'Pods';
