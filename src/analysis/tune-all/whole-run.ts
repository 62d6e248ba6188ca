import { sumBy } from 'es-toolkit';
import type { World } from '../../engine/cluster/world';
import { startRun } from '../../engine/simulation';
import type { Amounts } from '../../engine/views/views';
import { MINUTE } from '../../kube/duration';
import type { Scenario } from '../../scenario/scenario';
import { trackApps, type AppRecord } from '../app-records';
import { checkExpectations, type ExpectationResult } from '../expectations';
import { SHORT_HISTORY, trackFigures, type Figures } from '../figures';
import { DEFAULT_GOAL } from '../goal';
import { MONTH_SECONDS } from '../run-length';

const SAMPLE_SECONDS = MINUTE;

/** A pool at one moment. The requests leave out DaemonSets, whose number follows that of the nodes. */
export interface PoolSample extends Amounts {
  nodes: number;
}

/** What a run of the whole scenario measured. */
export interface WholeRun {
  scenario: Scenario;
  monthlyCost: number;
  figures: Figures;
  expectations: ExpectationResult[];
  records: Map<string, AppRecord>;
  /** Each app's highest load from outside the cluster. */
  peakLoads: Map<string, number>;
  pools: Map<string, PoolSample[]>;
}

function samplePools(world: World, pools: WholeRun['pools']): void {
  for (const [name, pool] of world.pools) {
    const pods = [...pool.nodes]
      .flatMap((node) => node.pods)
      .filter(({ workload }) => workload.manifest.kind !== 'DaemonSet');
    const samples = pools.get(name) ?? [];
    pools.set(name, samples);
    samples.push({
      nodes: pool.nodes.size,
      cpuMilli: sumBy(pods, ({ shape }) => shape.requests.cpuMilli),
      memoryBytes: sumBy(pods, ({ shape }) => shape.requests.memoryBytes),
    });
  }
}

export function runWhole(scenario: Scenario): WholeRun {
  const world = startRun(scenario, SHORT_HISTORY);
  const [figures, apps] = [trackFigures(world, DEFAULT_GOAL.latencyP95Ms), trackApps(world)];
  const [peakLoads, pools] = [new Map<string, number>(), new Map<string, PoolSample[]>()];
  let sampleAt = 0;
  const observe = (): void => {
    for (const { app, traffic } of world.workloads.values())
      if (traffic.outside > (peakLoads.get(app) ?? 0)) peakLoads.set(app, traffic.outside);
    if (world.time < sampleAt) return;
    sampleAt = world.time + SAMPLE_SECONDS;
    samplePools(world, pools);
  };
  const expectations = checkExpectations(world, scenario, {
    figures,
    watchers: [apps, { observe }],
    isCutShort: false,
  });
  const summary = figures.read();
  return {
    scenario,
    monthlyCost: (summary.cost * MONTH_SECONDS) / Math.max(1, scenario.duration),
    figures: summary,
    expectations,
    records: new Map(apps.read().map((record) => [record.app, record])),
    peakLoads,
    pools,
  };
}
