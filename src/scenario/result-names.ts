// What a run reports, by the names that expectations use.

/**
 * Each series' unit, and who has it. That of a pool, app or backend is followed by `/NAME`. An app's CPU and memory are per
 * pod, and its VPA figures are the serving container's.
 */
const SERIES = {
  nodes: { unit: 'count', cluster: true, pool: true },
  targetNodes: { unit: 'count', cluster: true },
  costPerHour: { unit: 'dollars', cluster: true },
  cost: { unit: 'dollars', cluster: true },
  cpuAllocatable: { unit: 'millicores', cluster: true },
  memoryAllocatable: { unit: 'mebibytes', cluster: true },
  pendingPods: { unit: 'count', cluster: true, app: true },
  cpuUsed: { unit: 'millicores', cluster: true, app: true },
  cpuRequested: { unit: 'millicores', cluster: true, app: true },
  memoryUsed: { unit: 'mebibytes', cluster: true, app: true },
  memoryRequested: { unit: 'mebibytes', cluster: true, app: true },
  load: { unit: 'rate', app: true, backend: true },
  served: { unit: 'rate', app: true, backend: true },
  servedPercent: { unit: 'percent', app: true, backend: true },
  latencyMs: { unit: 'milliseconds', app: true, backend: true },
  backlog: { unit: 'count', app: true },
  replicas: { unit: 'count', app: true },
  readyPods: { unit: 'count', app: true },
  oomKills: { unit: 'count', app: true },
  evictions: { unit: 'count', app: true },
  hpaMetric: { unit: 'metric', app: true },
  hpaTarget: { unit: 'metric', app: true },
  vpaCpuTarget: { unit: 'millicores', app: true },
  vpaCpuUncapped: { unit: 'millicores', app: true },
  vpaCpuLower: { unit: 'millicores', app: true },
  vpaCpuUpper: { unit: 'millicores', app: true },
  vpaMemoryTarget: { unit: 'mebibytes', app: true },
  vpaMemoryUncapped: { unit: 'mebibytes', app: true },
  vpaMemoryLower: { unit: 'mebibytes', app: true },
  vpaMemoryUpper: { unit: 'mebibytes', app: true },
} as const;

type Measure = keyof typeof SERIES;
type Owner = 'cluster' | 'pool' | 'app' | 'backend';

export type SeriesOf<O extends Owner> = { [M in Measure]: O extends keyof (typeof SERIES)[M] ? M : never }[Measure];
export type SeriesUnit = (typeof SERIES)[Measure]['unit'];

export const seriesNamesOf = (owner: Owner): string[] =>
  Object.entries(SERIES).flatMap(([measure, entry]) => (owner in entry ? measure : []));

/** Undefined for a name that is no series. */
export const unitOfSeries = (name: string): SeriesUnit | undefined =>
  Object.entries(SERIES).find(([measure]) => measure === splitResultName(name).measure)?.[1].unit;

/** The summary has these for each app, and for the cluster. */
export const APP_FIGURES = [
  /** An app's are attempts. The cluster's are outside requests, each counted once however often it is tried. */
  'requestsOffered',
  /** Those of them that failed. */
  'requestsFailed',
  /** A request that queues and is then answered counts as served. Null if no request was made. */
  'servedPercent',
  /** 95% of requests arrived while their app's p95 was at most this. */
  'latencyP95Ms',
  /** The highest p95. */
  'worstLatencyMs',
  /** For how long a p95 was above the goal, which for `scalescope run` is 300 ms. */
  'secondsOverLatencyGoal',
  /** At the end. */
  'pendingPods',
  /** Time without a node, added up over pods. */
  'pendingPodSeconds',
  /** The longest that one pod had no node, or that a queue worker's message waited. */
  'longestWaitSeconds',
  /** Of your workloads, deleted ones included. */
  'oomKills',
  /** Of your workloads, deleted ones included. */
  'evictions',
] as const;

export const CLUSTER_FIGURES = [
  ...APP_FIGURES,
  /** Only of the cluster: dollars at list prices, booting nodes included. */
  'cost',
  /** Only of the cluster: what the nodes cost at the end. */
  'costPerHour',
  /** Only of the cluster: the Ready nodes at the end. */
  'nodes',
] as const;

/** `readyPods/shop/web` is `readyPods` of `shop/web`. The cluster's owner is empty. */
export function splitResultName(name: string): { measure: string; owner: string } {
  const [measure = '', owner = ''] = name.split(/\/(.+)/s);
  return { measure, owner };
}
