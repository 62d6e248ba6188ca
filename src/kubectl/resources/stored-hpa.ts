import { parseHpa, type Behavior } from '../../engine/hpa/config';
import type { HpaSpec, MetricSpec, MetricTarget, ScalingRules } from '../../kube/objects/autoscalers';
import { storedQuantity } from './stored';

function withStoredTarget<Source extends { target: MetricTarget }>(source: Source): Source {
  const { value, averageValue } = source.target;
  const target = {
    ...source.target,
    ...(value !== undefined && { value: storedQuantity(value) }),
    ...(averageValue !== undefined && { averageValue: storedQuantity(averageValue) }),
  };
  return { ...source, target };
}

function storedMetric(metric: MetricSpec): MetricSpec {
  switch (metric.type) {
    case 'Resource':
      return { ...metric, resource: withStoredTarget(metric.resource) };
    case 'ContainerResource':
      return { ...metric, containerResource: withStoredTarget(metric.containerResource) };
    case 'Pods':
      return { ...metric, pods: withStoredTarget(metric.pods) };
    case 'Object':
      return { ...metric, object: withStoredTarget(metric.object) };
    case 'External':
      return { ...metric, external: withStoredTarget(metric.external) };
  }
}

const storedRules = ({ windowSeconds, select, policies, tolerance }: Behavior['up']): ScalingRules => ({
  ...(windowSeconds !== null && { stabilizationWindowSeconds: windowSeconds }),
  selectPolicy: select,
  policies: [...policies],
  ...(tolerance !== null && { tolerance: storedQuantity(tolerance) }),
});

/** As the API server would hold it: once there is a `behavior`, both directions are filled in. */
export function storedHpaSpec(spec: HpaSpec): HpaSpec {
  const { behavior, metrics } = parseHpa(spec);
  return {
    ...spec,
    metrics: metrics.map((metric) => storedMetric(metric.spec)),
    ...(behavior && { behavior: { scaleUp: storedRules(behavior.up), scaleDown: storedRules(behavior.down) } }),
  };
}
