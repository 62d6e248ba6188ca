import type { Manifest } from './kinds';
import { isScalable, ownsReplicaSets, type StatefulSet } from './manifests';
import type { HpaSpec, MetricSpec } from './objects/autoscalers';
import type { DeploymentSpec, IntOrPercent } from './objects/workloads';

// What the API server fills in. Manifests keep these fields absent, because absence matters when one is applied again.

const DEFAULT_METRIC: MetricSpec = {
  type: 'Resource',
  resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 80 } },
};

export const metricsOf = ({ metrics }: Pick<HpaSpec, 'metrics'>): MetricSpec[] =>
  metrics?.length ? metrics : [DEFAULT_METRIC];

/** Null for the kinds that have no replica count. */
export function replicasOf(manifest: Manifest): number | null {
  return isScalable(manifest) ? (manifest.spec.replicas ?? 1) : null;
}

export function rollingUpdateOf({ strategy }: DeploymentSpec): Record<'maxSurge' | 'maxUnavailable', IntOrPercent> {
  const { maxSurge = '25%', maxUnavailable = '25%' } = strategy?.rollingUpdate ?? {};
  return { maxSurge, maxUnavailable };
}

/** The pods with a lower ordinal keep their template. */
export const partitionOf = ({ spec }: StatefulSet): number => spec.updateStrategy?.rollingUpdate?.partition ?? 0;

/** Null for the kinds whose rollouts have no deadline. */
export function progressDeadlineOf(manifest: Manifest): number | null {
  return ownsReplicaSets(manifest) ? (manifest.spec.progressDeadlineSeconds ?? 600) : null;
}
