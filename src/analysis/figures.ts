import type { World } from '../engine/cluster/world';
import { startRun } from '../engine/simulation';
import { summarize, type Summary } from '../engine/summary';
import { measureTotals } from '../engine/views/totals';
import type { Mode } from '../gke/autopilot-classes';
import type { Scenario } from '../scenario/scenario';
import { trackService, type AppFigures } from './app-figures';
import { overStretches, runWatched, type Watcher } from './watch';

/** Averages over the run, for the whole cluster. What is paid for includes booting nodes and GKE's reservations. */
interface Usage {
  used: number;
  requested: number;
  paidFor: number;
}

export interface Figures extends Summary {
  /** 95% of requests arrived while their app's p95 latency was at most this. Queue workers count only with `queue`. */
  latencyP95Ms: number;
  worstLatencyMs: number;
  /** All of the load went to queue workers. */
  queue?: true;
  /** For how long any app's p95 latency was above the goal. */
  secondsOverLatencyGoal: number;
  /** Summed over pods, without placeholders. */
  pendingPodSeconds: number;
  /** The longest that a pod was Pending, or a queue worker's message waited. */
  longestWaitSeconds: number;
  cpuMilli: Usage;
  memoryBytes: Usage;
  /** Whose prices the cost is in, and the families for which those of us-central1 stand in. */
  prices: { mode: Mode; region: string; unpriced: readonly string[] };
  /** By name, deleted ones included. */
  apps: Record<string, AppFigures>;
}

const RESOURCES = ['cpuMilli', 'memoryBytes'] as const;

export function trackFigures(world: World, latencyGoalMs: number): Watcher<Figures> {
  const startedAt = world.time;
  const service = trackService(world, latencyGoalMs);
  const sums = { cpuMilli: { used: 0, requested: 0, paidFor: 0 }, memoryBytes: { used: 0, requested: 0, paidFor: 0 } };
  const observeCluster = overStretches(
    world,
    () => measureTotals(world),
    (cluster, seconds) => {
      for (const resource of RESOURCES) {
        sums[resource].used += cluster.used[resource] * seconds;
        sums[resource].requested += cluster.requested[resource] * seconds;
        sums[resource].paidFor += cluster.paidFor[resource] * seconds;
      }
    },
  );
  const observe = (): void => {
    service.observe();
    observeCluster();
  };

  const average = ({ used, requested, paidFor }: Usage): Usage => {
    const seconds = Math.max(1, world.time - startedAt);
    return { used: used / seconds, requested: requested / seconds, paidFor: paidFor / seconds };
  };
  const read = (): Figures => {
    observeCluster();
    const { apps, ...totals } = service.read();
    return {
      ...summarize(world),
      ...totals,
      cpuMilli: average(sums.cpuMilli),
      memoryBytes: average(sums.memoryBytes),
      prices: { mode: world.settings.mode ?? 'standard', region: world.bill.region, unpriced: world.bill.unpriced },
      apps,
    };
  };
  return { observe, read };
}

/** A run's figures do not depend on its history, so little of it is kept. */
export const SHORT_HISTORY = 200;

export function measureRun(scenario: Scenario, latencyGoalMs: number): Figures {
  const world = startRun(scenario, SHORT_HISTORY);
  const figures = trackFigures(world, latencyGoalMs);
  runWatched(world, scenario, [figures]);
  return figures.read();
}
