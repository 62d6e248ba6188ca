import type { HpaSpec, MetricSpec } from '../../kube/autoscaler-specs';

const DEFAULT_METRIC: MetricSpec = {
  type: 'Resource',
  resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 80 } },
};

export const metricsOf = ({ metrics }: HpaSpec): MetricSpec[] => (metrics?.length ? metrics : [DEFAULT_METRIC]);
