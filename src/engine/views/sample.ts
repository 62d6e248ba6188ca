import { splitResultName } from '../../scenario/result-names';
import type { Workload, World } from '../cluster/world';
import { NO_SERIES, type SeriesTable, type SeriesWriter } from '../history/series';
import { appendSample, FIRST_INTERVAL_SECONDS, nextSampleAt, noteExtremes, toSeriesTable } from '../history/series-log';
import { viewBackends } from './flows';
import { sampleApp, sampleBackend, sampleCluster, samplePool } from './sample-rows';
import { countPendingByWorkload } from './totals';

function sampleApps(world: World, write: SeriesWriter, isWanted: (workload: Workload) => boolean): void {
  const pending = world.pendingPods.size > 0 ? countPendingByWorkload(world) : undefined;
  for (const workload of world.workloads.values()) {
    if (!workload.system && isWanted(workload))
      write(workload.app, sampleApp(world, workload, pending?.get(workload) ?? 0));
  }
}

function sampleBackends(world: World, write: SeriesWriter): void {
  if (world.backends.size > 0) for (const backend of viewBackends(world)) write(backend.name, sampleBackend(backend));
}

export function sampleWorld(world: World, write: SeriesWriter): void {
  write('', sampleCluster(world));
  for (const pool of world.pools.values()) write(pool.name, samplePool(world, pool));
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
    write('', sampleCluster(world));
    sampleApps(world, write, ({ traffic }) => traffic.updatedAt > time - FIRST_INTERVAL_SECONDS);
    sampleBackends(world, write);
  });
}

const orNull = (value: number): number | null => (Number.isNaN(value) ? null : value);

/** One of `presentValues`, without the cost of the others. Undefined if there is no such series now. */
export function presentValue(world: World, name: string): number | null | undefined {
  const { measure, owner } = splitResultName(name);
  let found = NO_SERIES;
  const write: SeriesWriter = (each, { names, values }) => {
    if (each === owner) found = values[names.indexOf(measure)] ?? NO_SERIES;
  };
  const pool = world.pools.get(owner);
  if (owner === '') write(owner, sampleCluster(world));
  else if (pool && measure === 'nodes') write(owner, samplePool(world, pool));
  else if (world.backends.has(owner)) sampleBackends(world, write);
  else sampleApps(world, write, ({ app }) => app === owner);
  return found === NO_SERIES ? undefined : orNull(found);
}

/** From 0:00 to the present second, both included. */
export function seriesOf(world: World): SeriesTable {
  return toSeriesTable(world.history.series, world.time, (write) => sampleWorld(world, write));
}

/** The last point of `seriesOf`, without the cost of the others. */
export function presentValues(world: World): Map<string, number | null> {
  const present = new Map<string, number | null>();
  sampleWorld(world, (owner, { names, values }) => {
    for (const [index, series] of names.entries()) {
      const value = values[index] ?? NO_SERIES;
      if (value !== NO_SERIES) present.set(owner === '' ? series : `${series}/${owner}`, orNull(value));
    }
  });
  return present;
}
