import type { Rules } from '../../gke/rules';
import type { PodSpec } from '../../kube/objects/pod';
import type { Metric } from './config';
import type { Reading } from './reading';

export type HpaRules = Pick<
  Rules,
  'hpaTolerance' | 'hpaDownscaleWindowSeconds' | 'hpaCpuInitializationSeconds' | 'hpaInitialReadinessSeconds'
>;

/** Pods with identical data for one metric. */
export interface PodGroup {
  count: number;
  spec: PodSpec;
  /** `Gone`: the pod no longer exists, but the metrics API still returns its sample. */
  phase: 'Pending' | 'Running' | 'Succeeded' | 'Failed' | 'Unknown' | 'Gone';
  terminating: boolean;
  startedAt: number | null;
  /** The Ready condition; null if there is none. */
  ready: 'True' | 'False' | 'Unknown' | null;
  readyChangedAt: number;
  /** Still using start-up CPU. The HPA cannot see this; it is counted for the explanation. */
  warmingUp: boolean;
  /** Each pod's sample, in thousandths. */
  value: number | null;
  /** The start of the sample's window. */
  sampledFrom: number;
}

export interface MetricInput {
  /** The API answered with an empty list. */
  empty: boolean;
  pods: readonly PodGroup[];
  /** Object and External metrics only, in thousandths. */
  series: readonly number[];
}

export interface Observation {
  now: number;
  /** The target's `spec.replicas`. */
  replicas: number;
  statusReplicas: number;
  /** Set if reading every metric is known to give these. */
  readings?: readonly Reading[] | undefined;
  /** The name of some pod with this spec, for a message. */
  podWith(spec: PodSpec): string;
  /** Null if the metric's API fails. */
  read(metric: Metric): MetricInput | null;
}
