import type { Rules } from '../../gke/rules';
import { createWorld } from '../../engine/initial-state';
import { startRun } from '../../engine/simulation';
import { viewConfig } from '../../engine/views/cluster-view';
import type { ConfigView } from '../../engine/views/views';
import { isScalable, qualifiedName } from '../../kube/manifests';
import type { Scenario } from '../../scenario/scenario';
import { trackApps } from '../app-records';
import { measureRun, SHORT_HISTORY, type Figures } from '../figures';
import { withSettingsFromStart } from '../from-start';
import { trackLostRequests } from '../lost-requests';
import { runWatched, watchProgress, type OnProgress } from '../watch';
import { applyChoice, poolsOf, type Study } from './candidate';
import type { Choice } from './knobs';
import { listOffers, type Offer } from './offers';
import { isScalerOf } from './scaler';
import { buildCandidate } from './settled-start';

// The parts of tuning that need the engine. In the page they run in workers.

export interface TunableApp {
  app: string;
  /** The pool that the workload's pods start in. */
  pool: string | null;
  offers: Offer[];
}

export interface Survey {
  /** With the user's settings in force from the start. */
  scenario: Scenario;
  /** Sorted by need of tuning, greatest first. */
  apps: TunableApp[];
}

/** Runs the unchanged scenario to choose the values to try. */
export function surveyScenario(given: Scenario, onProgress?: OnProgress): Survey {
  const scenario = withSettingsFromStart(given);
  const world = startRun(scenario, SHORT_HISTORY);
  const workloads = scenario.manifests.filter(isScalable);
  const homes = new Map(
    [...world.workloads].map(([app, { pods }]) => [app, [...pods].find(({ node }) => node)?.node?.pool.name]),
  );
  const [apps, losses] = [trackApps(world), trackLostRequests(world)];
  runWatched(world, scenario, [apps, losses, watchProgress(world, scenario, onProgress)]);
  const [records, lost] = [new Map(apps.read().map((record) => [record.app, record])), losses.read()];

  const ranked = workloads.map((workload) => {
    const app = qualifiedName(workload.metadata);
    const pools = poolsOf(scenario);
    const home = homes.get(app) ?? [...(world.workloads.get(app)?.pods ?? [])][0]?.node?.pool.name;
    const pool = pools.find(({ name }) => name === home) ?? pools[0];
    const record = records.get(app);
    return {
      tunable: { app, pool: pool?.name ?? null, offers: listOffers({ scenario, workload, pool, record }) },
      failed: lost.reduce((sum, loss) => sum + (loss.app === app ? loss.requests : 0), 0),
      scaled: Number(scenario.manifests.some((manifest) => isScalerOf(manifest, app))),
      loaded: Number(record?.hadLoad ?? false),
      replicas: record?.peakReplicas ?? 0,
    };
  });
  ranked.sort((a, b) => b.failed - a.failed || b.loaded - a.loaded || b.scaled - a.scaled || b.replicas - a.replicas);
  return { scenario, apps: ranked.map(({ tunable }) => tunable) };
}

/** One run of one candidate. */
export interface Trial {
  choice: Choice;
  seed?: number;
  parameters?: Partial<Rules>;
}

/** Null if the candidate's settings conflict. */
export function runTrial(study: Study, { choice, seed, parameters }: Trial, latencyGoalMs: number): Figures | null {
  const scenario = buildCandidate(study, choice);
  if (!scenario) return null;
  const cluster = { ...scenario.cluster, parameters: { ...scenario.cluster.parameters, ...parameters } };
  return measureRun({ ...scenario, cluster, seed: seed ?? scenario.seed }, latencyGoalMs);
}

export interface OpenedCandidate {
  /** The scenario as it was run. */
  scenario: Scenario;
  /** For export: the candidate's settings, without the extra initial nodes and replicas used to evaluate them. */
  config: ConfigView;
}

export function openCandidate(study: Study, choice: Choice): OpenedCandidate | null {
  const [scenario, settings] = [buildCandidate(study, choice), applyChoice(study, choice)];
  if (!scenario || !settings) return null;
  return { scenario, config: viewConfig(createWorld(settings, 1)) };
}
