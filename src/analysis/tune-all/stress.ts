import { countBy, mapValues, maxBy, omit } from 'es-toolkit';
import type { World } from '../../engine/cluster/world';
import { startRun } from '../../engine/simulation';
import { servedShare } from '../../engine/summary';
import { MINUTE } from '../../kube/duration';
import { isScalable, qualifiedName, withReplicas } from '../../kube/manifests';
import type { Action } from '../../scenario/actions';
import type { AppSpec } from '../../scenario/app-spec';
import { spreadOver } from '../../scenario/pool-size';
import type { Scenario } from '../../scenario/scenario';
import { SHORT_HISTORY, trackFigures } from '../figures';
import { DEFAULT_GOAL } from '../goal';
import { runWatched } from '../watch';
import { mapPools, zonesOf } from './edits';
import { isWorseThan, worseApps } from './worse-apps';
import type { WholeRun } from './whole-run';

export const STRESS_TESTS = ['fit', 'spike', 'zone', 'reclaim'] as const;
export type StressTest = (typeof STRESS_TESTS)[number];

export interface StressResult {
  /** Of the app that served the least. */
  servedPercent: number;
  failedApps: string[];
  /** The share that each of those served. */
  servedByApp: Record<string, number>;
}

/** Null for a test that does not apply: there is no fitted range, load or Spot node. */
export type Stress = Record<StressTest, StressResult | null>;

const SETTLE_SECONDS = 5 * MINUTE;
const TEST_SECONDS = 15 * MINUTE;
const SPIKE_FACTOR = 1.5;
const LEAST_SERVED: Record<StressTest, number> = { fit: 99.9, spike: 99, zone: 99, reclaim: 99 };

/** Every app at its own peak, with the pods and nodes that it had for that. */
function atPeak({ scenario, records, peakLoads, pools }: WholeRun): Scenario {
  const sized = mapPools(scenario, (pool) => {
    const nodes = maxBy(pools.get(pool.name) ?? [], ({ cpuMilli }) => cpuMilli)?.nodes;
    if (!pool.autoscaling || nodes === undefined) return pool;
    return { ...omit(pool, ['initialNodes']), nodes: spreadOver(nodes, zonesOf(scenario, pool)), fitPodsAtStart: true };
  });
  return {
    ...sized,
    timeline: [],
    apps: mapValues(scenario.apps, (spec, app) => ({
      ...omit(spec, ['startOn', 'noise']),
      load: peakLoads.get(app) ?? 0,
    })),
    manifests: scenario.manifests.map((manifest) => {
      const record = records.get(qualifiedName(manifest.metadata));
      const isDescribed = record && Object.hasOwn(scenario.apps, record.app);
      return isScalable(manifest) && isDescribed ? withReplicas(manifest, record.peakReplicas) : manifest;
    }),
  };
}

/** A higher cost per request goes with a lower idle CPU. Memory is high at both ends. */
const atEndOfFit = (spec: AppSpec, end: 0 | 1): AppSpec => ({
  ...spec,
  cpuPerRequest: spec.fitted?.cpuPerRequest?.[end] ?? spec.cpuPerRequest,
  idleCpu: spec.fitted?.idleCpu?.[1 - end] ?? spec.idleCpu,
  memory: spec.fitted?.memory?.[1] ?? spec.memory,
});

const resultOf = (servedPercent: number, failed: [app: string, served: number][]): StressResult => ({
  servedPercent,
  failedApps: [...new Set(failed.map(([app]) => app))],
  // The lowest share of an app comes last, and so is kept.
  servedByApp: Object.fromEntries(failed.toSorted(([, a], [, b]) => b - a)),
});

const failuresIn = ({ failedApps, servedByApp }: StressResult): [string, number][] =>
  failedApps.map((app) => [app, servedByApp[app] ?? 0]);

/** `trouble` chooses the actions once the cluster has settled, or null if the test does not apply. */
function runTest(
  scenario: Scenario,
  test: StressTest,
  trouble: (world: World) => Action[] | null,
): StressResult | null {
  const world = startRun(scenario, SHORT_HISTORY);
  const figures = trackFigures(world, DEFAULT_GOAL.latencyP95Ms);
  runWatched(world, { timeline: [], duration: SETTLE_SECONDS }, [figures]);
  const [settled, timeline] = [figures.read().apps, trouble(world)];
  if (!timeline) return null;
  runWatched(world, { timeline, duration: SETTLE_SECONDS + TEST_SECONDS }, [figures]);
  const apps = Object.entries(figures.read().apps).map(([app, end]) => {
    const since = (figure: 'requestsOffered' | 'requestsFailed' | 'oomKills'): number =>
      end[figure] - (settled[app]?.[figure] ?? 0);
    const served = servedShare(since('requestsOffered'), since('requestsFailed')) ?? 100;
    // A queue worker loses nothing, and an app without load has nothing to lose, so they are judged by their wait.
    const waits = (end.queue || end.servedPercent === null) && end.longestWaitSeconds > DEFAULT_GOAL.longestWaitSeconds;
    return { app, served, fails: served < LEAST_SERVED[test] || since('oomKills') > 0 || waits };
  });
  return resultOf(
    Math.min(100, ...apps.map(({ served }) => served)),
    apps.filter(({ fails }) => fails).map(({ app, served }) => [app, served]),
  );
}

function acrossFit(peak: Scenario): StressResult | null {
  if (!Object.values(peak.apps).some(({ fitted }) => fitted)) return null;
  const ends = ([0, 1] as const).flatMap(
    (end) => runTest({ ...peak, apps: mapValues(peak.apps, (spec) => atEndOfFit(spec, end)) }, 'fit', () => []) ?? [],
  );
  return resultOf(Math.min(...ends.map(({ servedPercent }) => servedPercent)), ends.flatMap(failuresIn));
}

const orNull = (actions: Action[]): Action[] | null => (actions.length > 0 ? actions : null);

/** Today may have no Spot nodes to compare with, so an app that does as badly without the reclaim does not count. */
function underReclaim(peak: Scenario, at: number): StressResult | null {
  const result = runTest(peak, 'reclaim', ({ nodes }) =>
    orNull(
      [...nodes.values()].filter(({ pool }) => pool.spec.spot).map(({ name }) => ({ at, reclaim: { node: name } })),
    ),
  );
  if (!result?.failedApps.length) return result;
  const calm = runTest(peak, 'reclaim', () => []);
  const failed = failuresIn(result).filter(([app, served]) => isWorseThan(calm, app, served));
  return resultOf(Math.min(100, ...failed.map(([, served]) => served)), failed);
}

export function stressTest(run: WholeRun): Stress {
  const [peak, at] = [atPeak(run), SETTLE_SECONDS + 1];
  const spike = [...run.peakLoads].map(([app, load]) => ({ at, load: { app, to: load * SPIKE_FACTOR, over: '1m' } }));
  return {
    fit: acrossFit(peak),
    spike: runTest(peak, 'spike', () => orNull(spike)),
    zone: runTest(peak, 'zone', ({ nodes }) => {
      const sizes = Object.entries(countBy([...nodes.values()], ({ zone }) => zone));
      const zone = maxBy(sizes, ([, size]) => size)?.[0];
      return zone === undefined ? null : [{ at, loseZone: { zone } }];
    }),
    reclaim: underReclaim(peak, at),
  };
}

export const newFailures = (before: Stress, after: Stress, tests: readonly StressTest[] = STRESS_TESTS): string[] =>
  tests.flatMap((test) => worseApps(before[test], after[test]));
