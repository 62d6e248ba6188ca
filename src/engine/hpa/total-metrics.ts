import type { Metric, Tolerance } from './config';
import type { MetricInput, Observation, PodGroup } from './observation';
import { ceilToInt32, INT32_MAX, withinTolerance, type Proposal, type Reading } from './reading';

// Object and External metrics: one value for the whole workload.

/** The nearest double to the largest 64-bit integer. */
const INT64_LIMIT = Number(1n << 63n);

/** The controller treats a negative running sum as an overflow, and saturates it. */
function saturatingSum(series: readonly number[]): number {
  let total = 0;
  for (const value of series) {
    total += value;
    if (total < 0) return INT64_LIMIT;
  }
  return total;
}

const plainSum = (series: readonly number[]): number => series.reduce((total, value) => total + value, 0);

function countPods(groups: readonly PodGroup[], counts: (group: PodGroup) => boolean): number {
  return groups.reduce((total, group) => (counts(group) ? total + group.count : total), 0);
}

function propose(
  metric: Metric,
  total: number,
  working: Pick<Proposal, 'value' | 'ratio' | 'pods' | 'rule' | 'replicas'>,
): Proposal {
  const { value, ratio, pods, rule, replicas } = working;
  return {
    metric,
    failure: null,
    value,
    average: null,
    total,
    ratio,
    pods,
    counts: null,
    recount: null,
    rule,
    replicas,
  };
}

function readValue(metric: Metric, input: MetricInput, { replicas }: Observation, tolerance: Tolerance): Reading {
  const value = plainSum(input.series);
  const ratio = value / metric.target;
  if (replicas === 0)
    return propose(metric, value, { value, ratio, pods: 1, rule: 'formula', replicas: ceilToInt32(ratio) });
  const pods = countPods(input.pods, ({ phase, ready }) => phase === 'Running' && ready === 'True');
  if (withinTolerance(ratio, tolerance))
    return propose(metric, value, { value, ratio, pods, rule: 'tolerance', replicas });
  if (countPods(input.pods, ({ phase }) => phase !== 'Gone') === 0) return { metric, failure: { code: 'no-pods' } };
  return propose(metric, value, { value, ratio, pods, rule: 'formula', replicas: ceilToInt32(ratio * pods) });
}

function readAverage(metric: Metric, input: MetricInput, pods: number, tolerance: Tolerance): Proposal {
  const saturates = metric.type === 'External';
  const total = saturates ? saturatingSum(input.series) : plainSum(input.series);
  const ratio = pods === 0 ? null : total / (metric.target * pods);
  // Dividing by no replicas overflows to the smallest 64-bit value, which the real status reports.
  const average = pods === 0 ? -INT64_LIMIT : Math.ceil(total / pods) + 0;
  const value = total >= INT64_LIMIT ? INT64_LIMIT : average;
  if (ratio !== null && withinTolerance(ratio, tolerance)) {
    return propose(metric, total, { value, ratio, pods, rule: 'tolerance', replicas: pods });
  }
  const needed = total / metric.target;
  const replicas = ceilToInt32(saturates ? Math.min(needed, INT32_MAX) : needed);
  return propose(metric, total, { value, ratio, pods, rule: 'formula', replicas });
}

export function readTotalMetric(
  metric: Metric,
  input: MetricInput,
  observed: Observation,
  tolerance: Tolerance,
): Reading {
  return metric.goal === 'average'
    ? readAverage(metric, input, observed.statusReplicas, tolerance)
    : readValue(metric, input, observed, tolerance);
}
