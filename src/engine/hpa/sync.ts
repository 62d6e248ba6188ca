import { readsEachPod, toleranceOf, type HpaConfig, type Metric, type Tolerance } from './config';
import { findLimit, type Limit, type ScaleEvents } from './limits';
import type { HpaRules, Observation } from './observation';
import { readPodMetric } from './pod-metrics';
import type { FailedReading, Proposal, Reading } from './reading';
import { findHold, type Hold, type Recommendation } from './stabilization';
import { readTotalMetric } from './total-metrics';

interface SyncBase {
  time: number;
  /** The target's `spec.replicas` as the sync began. */
  current: number;
  /** Equal to `current` unless the sync scales. */
  desired: number;
}

/** It stopped before reading any metric. */
interface UnmeasuredSync extends SyncBase {
  outcome: 'no-target' | 'disabled' | 'below-min' | 'above-max';
}

/** Other HPAs select the same pods, and so none of them acts. */
export interface AmbiguousSync extends SyncBase {
  outcome: 'ambiguous';
  /** Includes this HPA. */
  rivals: readonly string[];
}

export interface FailedSync extends SyncBase {
  outcome: 'failed';
  readings: readonly Reading[];
  firstFailure: FailedReading;
}

export interface ComputedSync extends SyncBase {
  outcome: 'computed';
  readings: readonly Reading[];
  winner: Proposal;
  recommendation: number;
  hold: Hold | null;
  limit: Limit | null;
  /** The scale-up window, not the scale-down one, is holding the count. */
  heldOnTheWayUp: boolean;
}

/** One pass of the HPA controller over one HPA, with every intermediate result. */
export type Sync = UnmeasuredSync | AmbiguousSync | FailedSync | ComputedSync;

export interface SyncHistory {
  readonly recommendations: Recommendation[];
  readonly scaleEvents: ScaleEvents;
  /** The HPA's own last write scaled the workload to zero. */
  scaledToZero: boolean;
}

function readMetric(metric: Metric, observed: Observation, rules: HpaRules, tolerance: Tolerance): Reading {
  const input = observed.read(metric);
  if (!input) return { metric, failure: { code: 'api-error' } };
  if (input.empty) return { metric, failure: { code: 'no-samples' } };
  return readsEachPod(metric)
    ? readPodMetric(metric, input, observed, rules, tolerance)
    : readTotalMetric(metric, input, observed, tolerance);
}

/** The first wins a tie, except that a proposal of 0 is always replaced by the next. */
function largestProposal(readings: readonly Reading[]): Proposal | null {
  let best: Proposal | null = null;
  for (const reading of readings) {
    if (!reading.failure && (!best || best.replicas === 0 || reading.replicas > best.replicas)) best = reading;
  }
  return best;
}

const hasFailed = (reading: Reading): reading is FailedReading => reading.failure !== null;

function computeSync(config: HpaConfig, history: SyncHistory, observed: Observation, rules: HpaRules): Sync {
  const { now: time, replicas: current } = observed;
  const tolerance = toleranceOf(config, rules.hpaTolerance);
  const readings = observed.readings ?? config.metrics.map((metric) => readMetric(metric, observed, rules, tolerance));
  const winner = largestProposal(readings);
  const firstFailure = readings.find(hasFailed);
  // A metric that cannot be read might want more pods, so it blocks a scale-down but not a scale-up.
  if (firstFailure && (!winner || winner.replicas < current)) {
    return { outcome: 'failed', time, current, desired: current, readings, firstFailure };
  }
  if (!winner) throw new Error('an HPA always has a metric');

  const recommendation = Math.max(0, winner.replicas);
  // A new HPA starts with the current size as its one recommendation.
  const earlier = history.recommendations.length > 0 ? history.recommendations : [{ replicas: current, time }];
  const present = { replicas: recommendation, time };
  const hold = findHold(earlier, present, current, config.behavior, rules.hpaDownscaleWindowSeconds);
  const stable = hold?.stable ?? recommendation;
  let limit = findLimit(config, stable, current, history.scaleEvents, time);
  // From zero, a minimum that has been raised since holds whatever the rate limit.
  if (current === 0 && (limit?.replicas ?? stable) < config.minReplicas)
    limit = { reason: 'TooFewReplicas', replicas: config.minReplicas };
  const desired = limit?.replicas ?? stable;
  const heldOnTheWayUp = hold !== null && config.behavior !== null && recommendation >= current;
  return { outcome: 'computed', time, current, desired, readings, winner, recommendation, hold, limit, heldOnTheWayUp };
}

/** `rivals` names all HPAs that select the target's pods, if there is more than one. */
export function decideSync(
  config: HpaConfig,
  history: SyncHistory,
  observed: Observation,
  rules: HpaRules,
  rivals: readonly string[] = [],
): Sync {
  const { now: time, replicas: current } = observed;
  const { minReplicas, maxReplicas } = config;
  const mayWake = config.tracksZero ? history.scaledToZero : minReplicas === 0;
  if (current === 0 && !mayWake) return { outcome: 'disabled', time, current, desired: 0 };
  if (current > maxReplicas) return { outcome: 'above-max', time, current, desired: maxReplicas };
  if (current > 0 && current < minReplicas) return { outcome: 'below-min', time, current, desired: minReplicas };
  if (rivals.length > 0) return { outcome: 'ambiguous', time, current, desired: current, rivals };
  return computeSync(config, history, observed, rules);
}
