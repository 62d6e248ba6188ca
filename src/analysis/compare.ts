import type { World } from '../engine/cluster/world';
import type { SeriesTable } from '../engine/history/series';
import { startRun } from '../engine/simulation';
import { viewConfig } from '../engine/views/cluster-view';
import { seriesOf } from '../engine/views/sample';
import type { ConfigView } from '../engine/views/views';
import { withLiveReplicas } from '../kube/live-replicas';
import { appsScaledBy, type Action } from '../scenario/actions';
import type { Scenario } from '../scenario/scenario';
import { actionsMissingFrom, diffConfigs, type FieldDifference } from './config-diff';
import { findDivergence, trackActs, type ActsOfRun, type Divergence } from './divergence';
import { trackFigures, type Figures } from './figures';
import { withSettingsFromStart } from './from-start';
import { trafficActionsOf, withTrafficOf } from './same-traffic';
import { runWatched, watchProgress, type OnProgress } from './watch';

export type Side = 'baseline' | 'current';
export type Pair<Value> = Record<Side, Value>;

export interface ComparisonOptions {
  seconds: number;
  latencyGoalMs: number;
  /** The run whose traffic both runs use. By default, the one with more load changes. */
  traffic: Side | 'own' | 'auto';
  /** Whether settings that the user changed during a run apply from before 0:00. */
  fromStart: boolean;
}

interface SideResult {
  /** The scenario as it was run. */
  scenario: Scenario;
  figures: Figures;
  series: SeriesTable;
  /** At the end of the run, without the pools that auto-provisioning made. */
  config: ConfigView;
  /** The actions that the other run does not have. */
  ownActions: Action[];
}

export interface Comparison extends Pair<SideResult> {
  /** Null if the two had the same traffic to begin with. */
  traffic: Side | 'own' | null;
  /** Whether `fromStart` makes a difference. */
  hasLateSettings: boolean;
  differences: FieldDifference[];
  divergence: Divergence | null;
}

function configOf(world: World, { timeline }: Scenario): ConfigView {
  const scaled = appsScaledBy(timeline, world.time);
  const config = viewConfig(world);
  return {
    ...config,
    pools: config.pools.filter(({ name }) => !world.pools.get(name)?.autoProvisioned),
    manifests: withLiveReplicas(config.manifests, (app) =>
      scaled.has(app) ? world.workloads.get(app)?.replicas : undefined,
    ),
  };
}

function runSide(
  scenario: Scenario,
  other: Scenario,
  latencyGoalMs: number,
  onProgress: OnProgress,
): [SideResult, ActsOfRun] {
  const world = startRun(scenario);
  const [figures, acts] = [trackFigures(world, latencyGoalMs), trackActs(world)];
  runWatched(world, scenario, [figures, acts, watchProgress(world, scenario, onProgress)]);
  const ownActions = actionsMissingFrom(other.timeline, scenario.timeline).filter(({ at }) => at <= scenario.duration);
  return [
    { scenario, figures: figures.read(), series: seriesOf(world), config: configOf(world, scenario), ownActions },
    { scenario, acts: acts.read() },
  ];
}

function chooseTraffic(
  { baseline, current }: Pair<Scenario>,
  requested: ComparisonOptions['traffic'],
): Comparison['traffic'] {
  if (withTrafficOf(current, baseline) === current) return null;
  if (requested !== 'auto') return requested;
  return trafficActionsOf(baseline).length > trafficActionsOf(current).length ? 'baseline' : 'current';
}

export function compareRuns(given: Pair<Scenario>, options: ComparisonOptions, onProgress?: OnProgress): Comparison {
  const early = { baseline: withSettingsFromStart(given.baseline), current: withSettingsFromStart(given.current) };
  const pair = options.fromStart ? early : given;
  const traffic = chooseTraffic(pair, options.traffic);
  const prepare = (side: Side): Scenario => ({
    ...(traffic === null || traffic === 'own' ? pair[side] : withTrafficOf(pair[side], pair[traffic])),
    duration: options.seconds,
  });
  const [before, after] = [prepare('baseline'), prepare('current')];
  const [baseline, baselineActs] = runSide(before, after, options.latencyGoalMs, (share) => onProgress?.(share / 2));
  const [current, currentActs] = runSide(after, before, options.latencyGoalMs, (share) =>
    onProgress?.((1 + share) / 2),
  );
  return {
    baseline,
    current,
    traffic,
    hasLateSettings: early.baseline !== given.baseline || early.current !== given.current,
    differences: diffConfigs(baseline.config, current.config),
    divergence: findDivergence(baselineActs, currentActs),
  };
}
