import { metricsOf } from '../../kube/defaults';
import { kedaHpaSpec, kedaMetrics } from '../../kube/keda/config';
import type { Manifest } from '../../kube/kinds';
import { isReplicaScaler, targetAppOf, type ReplicaScaler } from '../../kube/manifests';
import type { MetricSpec } from '../../kube/objects/autoscalers';

function metricsOfScaler(scaler: ReplicaScaler): MetricSpec[] {
  if (scaler.kind === 'HorizontalPodAutoscaler') return metricsOf(scaler.spec);
  if (scaler.kind === 'MultidimPodAutoscaler') return scaler.spec.goals.metrics;
  const schedules = kedaMetrics(scaler).filter(({ triggers }) => triggers.every(({ schedule }) => schedule));
  return (kedaHpaSpec(scaler).metrics ?? []).filter(
    (metric) => metric.type !== 'External' || schedules.every(({ name }) => name !== metric.external.metric.name),
  );
}

/** The metrics that decide each autoscaled app's count. A schedule is no metric. */
export const metricsByApp = (manifests: Manifest[]): Map<string, MetricSpec[]> =>
  new Map(manifests.filter(isReplicaScaler).map((scaler) => [targetAppOf(scaler), metricsOfScaler(scaler)]));

/** By resource, as a share of the pod's request. */
export function utilizationTargets(metrics: MetricSpec[] = []): Record<string, number> {
  return Object.fromEntries(
    metrics.flatMap((metric) => {
      if (metric.type !== 'Resource') return [];
      const { name, target } = metric.resource;
      return target.averageUtilization ? [[name, target.averageUtilization / 100]] : [];
    }),
  );
}
