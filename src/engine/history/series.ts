import type { SeriesOf } from '../../scenario/result-names';

/** Equally long columns. Null means that there was nothing to measure, as for an HPA that reads `<unknown>`. */
export interface SeriesTable {
  time: number[];
  [name: string]: (number | null)[];
}

export type ClusterSeries = SeriesOf<'cluster'>;
export type AppSeries = SeriesOf<'app'>;

export type SeriesName = ClusterSeries | `${AppSeries | SeriesOf<'pool'>}/${string}`;

/** Takes one app's figures at one moment. */
export type AppSampler = (series: AppSeries, value: number | null) => void;
