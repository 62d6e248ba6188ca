/** Equally long columns. Null means that there was nothing to measure, as for an HPA that reads `<unknown>`. */
export interface SeriesTable {
  time: number[];
  [name: string]: (number | null)[];
}

export type ClusterSeries =
  | 'nodes'
  | 'targetNodes'
  | 'pendingPods'
  | 'costPerHour'
  | 'cost'
  | `${'cpu' | 'memory'}${'Used' | 'Requested' | 'Allocatable'}`;

/** Each is followed by `/APP`. CPU is in millicores and memory in MiB, per pod; VPA figures are the serving container's. */
export type AppSeries =
  | 'load'
  | 'served'
  | 'servedPercent'
  | 'latencyMs'
  | 'backlog'
  | 'replicas'
  | 'readyPods'
  | 'pendingPods'
  | 'oomKills'
  | 'evictions'
  | `${'cpu' | 'memory'}${'Used' | 'Requested'}`
  | 'hpaMetric'
  | 'hpaTarget'
  | `vpa${'Cpu' | 'Memory'}${'Target' | 'Uncapped' | 'Lower' | 'Upper'}`;

export type SeriesName = ClusterSeries | `${AppSeries}/${string}` | `nodes/${string}`;

/** Takes one app's figures at one moment. */
export type AppSampler = (series: AppSeries, value: number | null) => void;
