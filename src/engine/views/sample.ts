import { MI } from '../../kube/quantity';
import { splitResultName } from '../../scenario/result-names';
import type { Pool, Workload, World } from '../cluster/world';
import type { AppSampler, ClusterSeries, SeriesTable } from '../history/series';
import {
  appendSample,
  FIRST_INTERVAL_SECONDS,
  nextSampleAt,
  noteExtremes,
  toSeriesTable,
  type SeriesWriter,
} from '../history/series-log';
import { sampleHpa } from '../hpa/report';
import { projectQueue } from '../traffic/serving';
import { sampleVpa } from '../vpa/report';
import { viewBackends } from './flows';
import { countPendingByWorkload, measurePerPod, measureTotals, servedPercent } from './totals';

function sampleCluster(world: World, put: (series: ClusterSeries, value: number) => void): void {
  const totals = measureTotals(world);
  put('nodes', totals.readyNodes);
  put('targetNodes', world.nodes.size);
  put('pendingPods', totals.pendingPods);
  put('costPerHour', totals.costPerHour);
  put('cost', totals.cost);
  put('cpuUsed', totals.used.cpuMilli);
  put('cpuRequested', totals.requested.cpuMilli);
  put('cpuAllocatable', totals.allocatable.cpuMilli);
  put('memoryUsed', totals.used.memoryBytes / MI);
  put('memoryRequested', totals.requested.memoryBytes / MI);
  put('memoryAllocatable', totals.allocatable.memoryBytes / MI);
}

function sampleApp(world: World, workload: Workload, pendingPods: number, put: AppSampler): void {
  const { traffic } = workload;
  const { requested, used } = measurePerPod(workload);
  put('load', traffic.offered);
  put('served', traffic.served);
  put('servedPercent', servedPercent(traffic.offered, traffic.served));
  put('latencyMs', traffic.latencyMs);
  if (traffic.behavior.queue) put('backlog', projectQueue(world, traffic).queued);
  put('replicas', workload.replicas);
  put('readyPods', workload.readyPods);
  put('pendingPods', pendingPods);
  put('oomKills', workload.oomKills);
  put('evictions', workload.evictions);
  put('cpuUsed', used.cpuMilli);
  put('cpuRequested', requested.cpuMilli);
  put('memoryUsed', used.memoryBytes / MI);
  put('memoryRequested', requested.memoryBytes / MI);
  sampleHpa(world, workload, put);
  sampleVpa(world, workload, put);
}

function samplePool({ nodes }: Pool, put: (series: 'nodes', value: number) => void): void {
  let ready = 0;
  for (const node of nodes) if (node.state === 'ready') ready++;
  put('nodes', ready);
}

function sampleApps(world: World, write: SeriesWriter, isWanted: (workload: Workload) => boolean): void {
  let pending: Map<Workload, number> | undefined;
  for (const workload of world.workloads.values()) {
    if (workload.system || !isWanted(workload)) continue;
    pending ??= countPendingByWorkload(world);
    sampleApp(world, workload, pending.get(workload) ?? 0, write(workload.app));
  }
}

function sampleBackends(world: World, write: (name: string) => AppSampler): void {
  if (world.backends.size === 0) return;
  for (const { name, load, served, latencyMs } of viewBackends(world)) {
    const put = write(name);
    put('load', load);
    put('served', served);
    put('servedPercent', servedPercent(load, served));
    put('latencyMs', latencyMs);
  }
}

export function sampleWorld(world: World, write: SeriesWriter): void {
  sampleCluster(world, write(''));
  for (const pool of world.pools.values()) samplePool(pool, write(pool.name));
  sampleApps(world, write, () => true);
  sampleBackends(world, write);
}

/** Call when the clock leaves a second. Between the points of a thinned log, it samples only what may have changed. */
export function recordSeries(world: World): void {
  const { time, history, rules } = world;
  if (time >= nextSampleAt(history.series)) return appendSample(history.series, (write) => sampleWorld(world, write));
  if (time % FIRST_INTERVAL_SECONDS !== 0) return;
  noteExtremes(history.series, (write) => {
    // Pools and autoscaler readings change slowly, so they are sampled once per scrape.
    if (time % rules.metricScrapeSeconds < FIRST_INTERVAL_SECONDS) return sampleWorld(world, write);
    sampleCluster(world, write(''));
    sampleApps(world, write, ({ traffic }) => traffic.updatedAt > time - FIRST_INTERVAL_SECONDS);
    sampleBackends(world, write);
  });
}

/** One of `presentValues`, without the cost of the others. Undefined if there is no such series now. */
export function presentValue(world: World, name: string): number | null | undefined {
  const { measure, owner } = splitResultName(name);
  let found: number | null | undefined;
  const put = (series: string, value: number | null): void => {
    if (series === measure) found = value;
  };
  const pool = world.pools.get(owner);
  if (owner === '') sampleCluster(world, put);
  else if (pool && measure === 'nodes') samplePool(pool, put);
  else if (world.backends.has(owner)) sampleBackends(world, (backend) => (backend === owner ? put : () => {}));
  else
    sampleApps(
      world,
      () => put,
      ({ app }) => app === owner,
    );
  return found;
}

/** From 0:00 to the present second, both included. */
export function seriesOf(world: World): SeriesTable {
  return toSeriesTable(world.history.series, world.time, (write) => sampleWorld(world, write));
}

/** The last point of `seriesOf`, without the cost of the others. */
export function presentValues(world: World): Map<string, number | null> {
  const values = new Map<string, number | null>();
  sampleWorld(
    world,
    (owner) => (series, value) => void values.set(owner === '' ? series : `${series}/${owner}`, value),
  );
  return values;
}
