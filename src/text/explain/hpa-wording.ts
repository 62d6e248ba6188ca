import type { Metric } from '../../engine/hpa/config';
import type { HpaIdentity } from '../../engine/hpa/evidence';
import type { FailedReading } from '../../engine/hpa/reading';
import type { Catalog } from '../catalog';
import { formatCpu, formatMemory, formatNumber } from '../format';

const resourceOf = ({ type, name }: Metric): 'cpu' | 'memory' | null =>
  (type === 'Resource' || type === 'ContainerResource') && (name === 'cpu' || name === 'memory') ? name : null;

export const isResource = (metric: Metric, resource: 'cpu' | 'memory'): boolean => resourceOf(metric) === resource;

export function nameOfMetric(metric: Metric, t: Catalog): string {
  const resource = resourceOf(metric);
  // A Cloud Monitoring name is a long path, whose last part says what is measured.
  const name = resource ? t.hpa.metrics[resource] : metric.name.slice(metric.name.lastIndexOf('|') + 1);
  return metric.container === null ? name : t.hpa.metrics.ofContainer(name, metric.container);
}

/** `amount` is in the unit of the metric's target. */
export function formatAmount(metric: Metric, amount: number): string {
  if (metric.goal === 'utilization') return `${formatNumber(amount)}%`;
  const resource = resourceOf(metric);
  if (resource === 'cpu') return formatCpu(amount);
  return (resource === 'memory' ? formatMemory : formatNumber)(amount / 1000);
}

export function describeAmount(metric: Metric, amount: number, t: Catalog): string {
  const text = formatAmount(metric, amount);
  return metric.goal === 'average' ? t.hpa.metrics.perPod(text) : text;
}

export function describeFailure({ metric, failure }: FailedReading, t: Catalog): string {
  if (failure.code !== 'missing-request') return t.hpa.failures[failure.code](nameOfMetric(metric, t));
  return t.hpa.failures.missingRequest(nameOfMetric({ ...metric, container: null }, t), failure.container);
}

export function nameOfController({ source }: HpaIdentity, t: Catalog): string {
  return t.common.controllers[source.kind === 'MultidimPodAutoscaler' ? 'MPA' : 'HPA'];
}
