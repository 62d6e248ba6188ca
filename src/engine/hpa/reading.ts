import type { Metric, Tolerance } from './config';

export type Failure =
  | { code: 'api-error' | 'no-samples' | 'no-pods' | 'none-usable' | 'no-such-container' | 'zero-request' }
  | { code: 'missing-request'; container: string; sidecar: boolean; pod: string };

export interface FailedReading {
  metric: Metric;
  failure: Failure;
}

export interface PodCounts {
  ready: number;
  /** Pending, or starting and therefore ignored. */
  unready: number;
  missing: number;
  /** Among the ready ones. */
  warmingUp: number;
}

/** The recalculation with assumed samples for pods that have no usable one. */
export interface Recount {
  value: number;
  ratio: number;
  pods: number;
}

export interface Proposal {
  metric: Metric;
  failure: null;
  /** In the unit of the metric's target. */
  value: number;
  /** Utilization only: the average use per pod, in thousandths. */
  average: number | null;
  /** Object and External metrics only: the value before it is shared among replicas. */
  total: number | null;
  /** Null where there is no replica to divide by. */
  ratio: number | null;
  /** What the ratio is multiplied by. */
  pods: number;
  /** Per-pod metrics only. */
  counts: PodCounts | null;
  recount: Recount | null;
  /** `reversed`: the recalculation changed the direction, so the count stays. */
  rule: 'formula' | 'tolerance' | 'reversed';
  replicas: number;
}

/** The result of one metric in one sync. */
export type Reading = Proposal | FailedReading;

/** Both edges are inside; `abs(1 - ratio) <= tolerance` would get 1.1 wrong. */
export const withinTolerance = (ratio: number, { up, down }: Tolerance): boolean =>
  1 - down <= ratio && ratio <= 1 + up;

export const INT32_MAX = 0x7fffffff;

/** Rounds up as the controller does on amd64, where a count beyond 32 bits turns negative. */
export function ceilToInt32(value: number): number {
  const rounded = Math.ceil(value) + 0;
  return Math.abs(rounded) <= INT32_MAX ? rounded : -INT32_MAX - 1;
}
