import { sumAggregates, type Aggregate } from './aggregate';
import { VPA_RESOURCES } from './amounts';
import type { UsageChart } from './evidence';
import { occupiedRange, percentileBucket, type Histogram } from './histogram';
import { bucketAmount, ESTIMATES, PERCENTILES, type ContainerRecommendation } from './recommender';

/** Empty buckets on either side, so that steady usage does not fill the whole chart with one bar. */
const MARGIN_BUCKETS = 3;

function chartOf(container: string, histogram: Histogram): UsageChart[] {
  const { resource, weights, total } = histogram;
  const range = occupiedRange(histogram);
  if (!range || total === 0) return [];
  const first = Math.max(0, range[0] - MARGIN_BUCKETS);
  const bars = weights
    .slice(first, range[1] + MARGIN_BUCKETS + 1)
    .map((weight, index) => ({ upTo: bucketAmount(resource, first + index), share: weight / total }));
  const marks = ESTIMATES.map((estimate) => ({
    estimate,
    percentile: Math.round(PERCENTILES[estimate] * 100),
    bar: percentileBucket(histogram, range, PERCENTILES[estimate]) - first,
  }));
  return [{ container, resource, bars, marks }];
}

export function usageCharts(
  aggregates: readonly Aggregate[],
  recommendation: readonly ContainerRecommendation[],
): UsageChart[] {
  return recommendation.flatMap(({ containerName, target }) => {
    const aggregate = sumAggregates(aggregates, containerName);
    const controlled = VPA_RESOURCES.filter((resource) => target[resource] !== undefined);
    return controlled.flatMap((resource) => chartOf(containerName, aggregate[resource]));
  });
}
