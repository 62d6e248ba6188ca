import { MI } from '../../kube/quantity';
import type { Workload, World } from '../cluster/world';
import type { AppSampler, ClusterSeries, SeriesTable } from '../history/series';
import { toSeriesTable, type SeriesWriter } from '../history/series-log';
import { sampleHpa } from '../hpa/report';
import { projectQueue } from '../traffic/serving';
import { sampleVpa } from '../vpa/report';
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

export function sampleWorld(world: World, write: SeriesWriter): void {
  sampleCluster(world, write(''));
  for (const pool of world.pools.values()) {
    let ready = 0;
    for (const node of pool.nodes) if (node.state === 'ready') ready++;
    write(pool.name)('nodes', ready);
  }
  const pending = countPendingByWorkload(world);
  for (const workload of world.workloads.values()) {
    if (!workload.system) sampleApp(world, workload, pending.get(workload) ?? 0, write(workload.app));
  }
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
