import { MI } from '../../kube/quantity';
import type { SeriesOf } from '../../scenario/result-names';
import { costPerHour, costSoFar } from '../cluster/billing';
import type { Pool, Workload, World } from '../cluster/world';
import { createRow, NO_SERIES, type AppSeries, type Row } from '../history/series';
import { chartedMetric } from '../hpa/report';
import { projectQueue } from '../traffic/serving';
import { forServingContainer } from '../vpa/report';
import {
  countNodes,
  countPendingByWorkload,
  measureRequested,
  measureUsed,
  requestedPerPod,
  servedPercent,
  usedPerPod,
} from './totals';
import type { BackendView, HpaMetricView } from './views';

// The present value of each series. A row's order is that of the table's columns.

const CLUSTER = createRow<SeriesOf<'cluster'>>([
  'nodes',
  'targetNodes',
  'pendingPods',
  'costPerHour',
  'cost',
  'cpuUsed',
  'cpuRequested',
  'cpuAllocatable',
  'memoryUsed',
  'memoryRequested',
  'memoryAllocatable',
]);

export function sampleCluster(world: World): Row {
  const { at, values } = CLUSTER;
  const { readyNodes, allocatable } = countNodes(world);
  const requested = measureRequested(world);
  const used = measureUsed(world);
  values[at.nodes] = readyNodes;
  values[at.targetNodes] = world.nodes.size;
  values[at.pendingPods] = world.pendingPods.size;
  values[at.costPerHour] = costPerHour(world);
  values[at.cost] = costSoFar(world);
  values[at.cpuUsed] = used.cpuMilli;
  values[at.cpuRequested] = requested.cpuMilli;
  values[at.cpuAllocatable] = allocatable.cpuMilli;
  values[at.memoryUsed] = used.memoryBytes / MI;
  values[at.memoryRequested] = requested.memoryBytes / MI;
  values[at.memoryAllocatable] = allocatable.memoryBytes / MI;
  return CLUSTER;
}

const STEADY_CLUSTER = createRow(['cpuUsed', 'memoryUsed']);

/** Only the series that can turn while no pod or node changes. */
export function sampleSteadyCluster(world: World): Row {
  const { at, values } = STEADY_CLUSTER;
  const used = measureUsed(world);
  values[at.cpuUsed] = used.cpuMilli;
  values[at.memoryUsed] = used.memoryBytes / MI;
  return STEADY_CLUSTER;
}

const POOL = createRow<SeriesOf<'pool'>>(['nodes']);

export function samplePool(world: World, pool: Pool): Row {
  POOL.values[POOL.at.nodes] = countNodes(world).readyByPool.get(pool) ?? 0;
  return POOL;
}

const BACKEND = createRow<SeriesOf<'backend'>>(['load', 'served', 'servedPercent', 'latencyMs']);

export function sampleBackend({ load, served, latencyMs }: BackendView): Row {
  const { at, values } = BACKEND;
  values[at.load] = load;
  values[at.served] = served;
  values[at.servedPercent] = servedPercent(load, served);
  values[at.latencyMs] = latencyMs;
  return BACKEND;
}

const APP = createRow<AppSeries>([
  'load',
  'served',
  'servedPercent',
  'latencyMs',
  'backlog',
  'replicas',
  'readyPods',
  'pendingPods',
  'oomKills',
  'evictions',
  'cpuUsed',
  'cpuRequested',
  'memoryUsed',
  'memoryRequested',
  'hpaMetric',
  'hpaTarget',
  'vpaCpuTarget',
  'vpaCpuUncapped',
  'vpaCpuLower',
  'vpaCpuUpper',
  'vpaMemoryTarget',
  'vpaMemoryUncapped',
  'vpaMemoryLower',
  'vpaMemoryUpper',
]);

const STEADY_APP = createRow([
  'load',
  'served',
  'servedPercent',
  'latencyMs',
  'backlog',
  'replicas',
  'cpuUsed',
  'memoryUsed',
  'hpaMetric',
  'hpaTarget',
]);
type SteadyRow = Omit<typeof STEADY_APP, 'names'>;

function sampleHpa({ at, values }: SteadyRow, metric: HpaMetricView | undefined): void {
  const divisor = metric?.unit === 'bytes' ? MI : 1;
  values[at.hpaMetric] = metric ? (metric.current ?? NaN) / divisor : NO_SERIES;
  values[at.hpaTarget] = metric ? metric.target / divisor : NO_SERIES;
}

function sampleVpa(world: World, workload: Workload): void {
  const { at, values } = APP;
  const entry = world.vpa.byApp.get(workload.app);
  const found = entry && forServingContainer(entry, workload);
  const missing = entry ? NaN : NO_SERIES;
  // With a single sample the upper bound is effectively infinite.
  const upperBound = found?.confidence ? found.upperBound : undefined;
  values[at.vpaCpuTarget] = found?.target.cpu ?? missing;
  values[at.vpaCpuUncapped] = found?.uncappedTarget.cpu ?? missing;
  values[at.vpaCpuLower] = found?.lowerBound.cpu ?? missing;
  values[at.vpaCpuUpper] = upperBound?.cpu ?? missing;
  values[at.vpaMemoryTarget] = (found?.target.memory ?? missing) / MI;
  values[at.vpaMemoryUncapped] = (found?.uncappedTarget.memory ?? missing) / MI;
  values[at.vpaMemoryLower] = (found?.lowerBound.memory ?? missing) / MI;
  values[at.vpaMemoryUpper] = (upperBound?.memory ?? missing) / MI;
}

function sampleTraffic({ at, values }: SteadyRow, world: World, workload: Workload): void {
  const { traffic } = workload;
  const used = usedPerPod(workload);
  values[at.load] = traffic.offered;
  values[at.served] = traffic.served;
  values[at.servedPercent] = servedPercent(traffic.offered, traffic.served);
  values[at.latencyMs] = traffic.latencyMs;
  values[at.backlog] = traffic.behavior.queue ? projectQueue(world, traffic).queued : NO_SERIES;
  values[at.replicas] = workload.replicas;
  values[at.cpuUsed] = used.cpuMilli;
  values[at.memoryUsed] = used.memoryBytes / MI;
}

export function sampleApp(world: World, workload: Workload): Row {
  const { at, values } = APP;
  const requested = requestedPerPod(workload);
  sampleTraffic(APP, world, workload);
  values[at.readyPods] = workload.readyPods;
  values[at.pendingPods] = world.pendingPods.size > 0 ? (countPendingByWorkload(world).get(workload) ?? 0) : 0;
  values[at.oomKills] = workload.oomKills;
  values[at.evictions] = workload.evictions;
  values[at.cpuRequested] = requested.cpuMilli;
  values[at.memoryRequested] = requested.memoryBytes / MI;
  sampleHpa(APP, chartedMetric(world, workload));
  sampleVpa(world, workload);
  return APP;
}

/** Only the series that can change while its pods and its VPA's recommendation do not. */
export function sampleSteadyApp(world: World, workload: Workload, withHpa: boolean): Row {
  sampleTraffic(STEADY_APP, world, workload);
  sampleHpa(STEADY_APP, withHpa ? chartedMetric(world, workload) : undefined);
  return STEADY_APP;
}
