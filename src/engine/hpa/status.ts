import { API_VERSIONS } from '../../kube/kinds';
import type { Hpa } from '../../kube/manifests';
import { toTimestamp } from '../base/clock';
import type { World } from '../cluster/world';
import { runsHpa, type HpaEntry } from './entries';
import { conditionStatuses, metricStatus, type ConditionStatus, type MetricStatus } from './status-fields';

export interface HpaStatus {
  currentReplicas: number;
  desiredReplicas: number;
  currentMetrics: MetricStatus[] | null;
  conditions: (ConditionStatus & { lastTransitionTime: string })[];
  lastScaleTime?: string;
}

export interface HpaObject extends Hpa {
  metadata: Hpa['metadata'] & { namespace: string; creationTimestamp: string };
  status: HpaStatus;
}

export function hpaStatus(world: World, { memory, place }: HpaEntry): HpaStatus {
  const { currentReplicas, desiredReplicas, readings, conditions, lastScaleTime } = memory;
  return {
    currentReplicas,
    desiredReplicas,
    currentMetrics: readings?.map(metricStatus) ?? null,
    conditions: conditionStatuses(memory, place).map((condition) => ({
      ...condition,
      lastTransitionTime: toTimestamp(world, conditions[condition.type]?.since ?? 0),
    })),
    ...(lastScaleTime !== null && { lastScaleTime: toTimestamp(world, lastScaleTime) }),
  };
}

/** As `kubectl get hpa -o json` lists them, those behind MPAs and KEDA ScaledObjects included. */
export function listHpaObjects(world: World): HpaObject[] {
  return [...world.hpa.entries.values()].filter(runsHpa).map((entry) => {
    const { source, name, place, createdAt, spec, config } = entry;
    return {
      apiVersion: API_VERSIONS.HorizontalPodAutoscaler,
      kind: 'HorizontalPodAutoscaler',
      metadata: {
        ...source.metadata,
        name,
        namespace: place.namespace,
        creationTimestamp: toTimestamp(world, createdAt),
      },
      spec: { ...spec, minReplicas: config.minReplicas, metrics: config.metrics.map((metric) => metric.spec) },
      status: hpaStatus(world, entry),
    };
  });
}
