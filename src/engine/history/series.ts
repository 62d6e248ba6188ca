import type { APP_SERIES, CLUSTER_SERIES } from '../../scenario/result-names';

/** Equally long columns. Null means that there was nothing to measure, as for an HPA that reads `<unknown>`. */
export interface SeriesTable {
  time: number[];
  [name: string]: (number | null)[];
}

export type ClusterSeries = (typeof CLUSTER_SERIES)[number];
export type AppSeries = (typeof APP_SERIES)[number];

export type SeriesName = ClusterSeries | `${AppSeries}/${string}` | `nodes/${string}`;

/** Takes one app's figures at one moment. */
export type AppSampler = (series: AppSeries, value: number | null) => void;
