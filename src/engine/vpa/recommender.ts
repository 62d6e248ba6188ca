import type { Rules } from '../../gke/rules';
import { DAY } from '../../kube/duration';
import type { VpaResource } from '../../kube/objects/autoscalers';
import { MI } from '../../kube/quantity';
import { sumAggregates, type Aggregate } from './aggregate';
import { amountsOf, clampAmount, type Amounts } from './amounts';
import { policyFor, type ContainerPolicy, type VpaConfig } from './config';
import { bucketUpperEdge, occupiedRange, percentileBucket, type Histogram } from './histogram';

// The open-source recommender's estimate (pkg/recommender/logic), step by step.

export type RecommenderRules = Pick<Rules, 'vpaMinCpu' | 'vpaMinMemory' | 'vpaMargin' | 'vpaIntervalSeconds'>;

export const ESTIMATES = ['lowerBound', 'target', 'upperBound'] as const;
export type EstimateName = (typeof ESTIMATES)[number];

export const PERCENTILES: Record<EstimateName, number> = { lowerBound: 0.5, target: 0.9, upperBound: 0.95 };

export interface ContainerEstimates extends Record<EstimateName, Amounts> {
  readonly containerName: string;
}

export interface ContainerRecommendation extends ContainerEstimates {
  readonly uncappedTarget: Amounts;
  /** The target's percentile, before the margin and the floor. */
  readonly percentile: Amounts;
  readonly floor: Amounts;
  /** Days of samples; the fewer, the wider the bounds. */
  readonly confidence: number;
}

const MAX_AMOUNT = 1e14;

const toAmount = (value: number): number => Math.min(MAX_AMOUNT, Math.max(0, Math.trunc(value) || 0));

/** In millicores or bytes. */
export function bucketAmount(resource: VpaResource, bucket: number): number {
  return toAmount(bucketUpperEdge(resource, bucket) * (resource === 'cpu' ? 1000 : 1));
}

function percentilesOf(histogram: Histogram): Record<EstimateName, number> {
  const range = occupiedRange(histogram);
  const at = (share: number): number =>
    range ? bucketAmount(histogram.resource, percentileBucket(histogram, range, share)) : 0;
  return {
    lowerBound: at(PERCENTILES.lowerBound),
    target: at(PERCENTILES.target),
    upperBound: at(PERCENTILES.upperBound),
  };
}

function confidenceOf({ cpuSamples, firstSampleAt, lastSampleAt }: Aggregate, rules: RecommenderRules): number {
  return Math.min((lastSampleAt - firstSampleAt) / DAY, cpuSamples / (DAY / rules.vpaIntervalSeconds));
}

/** The figures of one resource. */
type Estimate = Record<EstimateName | 'uncappedTarget' | 'percentile', number>;

function recommendContainer(
  aggregate: Aggregate,
  policy: ContainerPolicy,
  floor: Required<Amounts>,
  rules: RecommenderRules,
): ContainerRecommendation {
  const confidence = confidenceOf(aggregate, rules);
  // After an hour the upper bound is 25 times its percentile, after a day twice, and after a week 1.14 times.
  const doubt = 1 + 0.001 / confidence;
  const estimate = (histogram: Histogram, least: number, min?: number, max?: number): Estimate | undefined => {
    if (!policy.resources.includes(histogram.resource)) return undefined;
    const widened = (percentile: number, widening: number): number =>
      Math.max(least, toAmount((percentile + toAmount(percentile * rules.vpaMargin)) * widening));
    const { lowerBound, target, upperBound } = percentilesOf(histogram);
    const uncappedTarget = widened(target, 1);
    return {
      lowerBound: clampAmount(widened(lowerBound, 1 / (doubt * doubt)), min, max),
      target: clampAmount(uncappedTarget, min, max),
      upperBound: clampAmount(widened(upperBound, 1 + 1 / confidence), min, max),
      uncappedTarget,
      percentile: target,
    };
  };
  const { minAllowed, maxAllowed } = policy;
  const cpu = estimate(aggregate.cpu, floor.cpu, minAllowed.cpu, maxAllowed.cpu);
  const memory = estimate(aggregate.memory, floor.memory, minAllowed.memory, maxAllowed.memory);
  return {
    containerName: aggregate.container,
    lowerBound: amountsOf(cpu?.lowerBound, memory?.lowerBound),
    target: amountsOf(cpu?.target, memory?.target),
    upperBound: amountsOf(cpu?.upperBound, memory?.upperBound),
    uncappedTarget: amountsOf(cpu?.uncappedTarget, memory?.uncappedTarget),
    percentile: amountsOf(cpu?.percentile, memory?.percentile),
    floor,
    confidence,
  };
}

/** Sorted by container name. */
export function recommend(
  aggregates: readonly Aggregate[],
  config: VpaConfig,
  rules: RecommenderRules,
): ContainerRecommendation[] {
  const names: string[] = [];
  for (const { container } of aggregates) {
    if (!names.includes(container) && !policyFor(config, container).off) names.push(container);
  }
  // The minimums are per pod, and its containers share them.
  const share = 1 / names.length;
  const floor = { cpu: toAmount(rules.vpaMinCpu * share), memory: toAmount(rules.vpaMinMemory * MI * share) };
  return names
    .sort()
    .map((name) => recommendContainer(sumAggregates(aggregates, name), policyFor(config, name), floor, rules));
}
