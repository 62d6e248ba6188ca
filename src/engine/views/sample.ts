import { splitResultName } from '../../scenario/result-names';
import { Cache } from '../base/caching';
import { perRevision } from '../cluster/per-revision';
import type { World } from '../cluster/world';
import { NO_SERIES, type SeriesTable, type SeriesWriter } from '../history/series';
import { appendSample, FIRST_INTERVAL_SECONDS, nextSampleAt, noteExtremes, toSeriesTable } from '../history/series-log';
import { viewBackends } from './flows';
import {
  sampleApp,
  sampleBackend,
  sampleCluster,
  samplePool,
  sampleSteadyApp,
  sampleSteadyCluster,
} from './sample-rows';

const appsOf = perRevision('configRevision', ({ workloads }) =>
  [...workloads.values()].filter(({ system }) => !system),
);

function sampleBackends(world: World, write: SeriesWriter): void {
  if (world.backends.size > 0) for (const backend of viewBackends(world)) write(backend.name, sampleBackend(backend));
}

export function sampleWorld(world: World, write: SeriesWriter): void {
  write('', sampleCluster(world));
  for (const pool of world.pools.values()) write(pool.name, samplePool(world, pool));
  for (const workload of appsOf(world)) write(workload.app, sampleApp(world, workload));
  sampleBackends(world, write);
}

/** The state at the last sample of every app. A value that has not changed since cannot be a new extreme. */
const lastSampled = new Cache<World, { clusterRevision: number; vpaDueAt: number; hpaDueAt: number }>();

function noteSampled(world: World): void {
  const { clusterRevision, vpa, hpa } = world;
  lastSampled.set(world, { clusterRevision, vpaDueAt: vpa.dueAt, hpaDueAt: hpa.dueAt });
}

/** Between the points of a thinned log, it samples only what may have changed. */
function sampleChanges(world: World, write: SeriesWriter): void {
  const { time } = world;
  // Pools and autoscaler readings change slowly, so they are sampled once per scrape.
  const isWhole = time % world.rules.metricScrapeSeconds < FIRST_INTERVAL_SECONDS;
  const last = lastSampled.get(world);
  const isSteady = last?.clusterRevision === world.clusterRevision && last.vpaDueAt === world.vpa.dueAt;
  const hasSynced = last?.hpaDueAt !== world.hpa.dueAt;
  write('', isSteady ? sampleSteadyCluster(world) : sampleCluster(world));
  if (isWhole && !isSteady) for (const pool of world.pools.values()) write(pool.name, samplePool(world, pool));
  for (const workload of appsOf(world)) {
    if (!isWhole && workload.traffic.updatedAt <= time - FIRST_INTERVAL_SECONDS) continue;
    const row =
      isSteady && workload.pods.size > 0 ? sampleSteadyApp(world, workload, hasSynced) : sampleApp(world, workload);
    write(workload.app, row);
  }
  sampleBackends(world, write);
  if (!isWhole) return;
  if (isSteady) last.hpaDueAt = world.hpa.dueAt;
  else noteSampled(world);
}

/** Call when the clock leaves a second. */
export function recordSeries(world: World): void {
  const { series } = world.history;
  if (world.time >= nextSampleAt(series)) {
    appendSample(series, (write) => sampleWorld(world, write));
    noteSampled(world);
  } else if (world.time % FIRST_INTERVAL_SECONDS === 0) noteExtremes(series, (write) => sampleChanges(world, write));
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
  const workload = world.workloads.get(owner);
  if (owner === '') write(owner, sampleCluster(world));
  else if (pool && measure === 'nodes') write(owner, samplePool(world, pool));
  else if (world.backends.has(owner)) sampleBackends(world, write);
  else if (workload && !workload.system) write(owner, sampleApp(world, workload));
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
