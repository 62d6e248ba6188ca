import type { World } from '../engine/cluster/world';
import { startRun } from '../engine/simulation';
import { summarize, type Summary } from '../engine/summary';
import { measureTotals } from '../engine/views/totals';
import type { Scenario } from '../scenario/scenario';
import { isPlaceholder, overStretches, runWatched, type Watcher } from './watch';

/** Averages over the run, for the whole cluster. What is paid for includes booting nodes and GKE's reservations. */
interface Usage {
  used: number;
  requested: number;
  paidFor: number;
}

export interface Figures extends Summary {
  /** 95% of requests arrived while their app's p95 latency was at most this. Queue workers are left out. */
  latencyP95Ms: number;
  worstLatencyMs: number;
  /** For how long any app's p95 latency was above the goal. */
  secondsOverLatencyGoal: number;
  /** Added up over pods, placeholders aside. */
  pendingPodSeconds: number;
  /** The longest that a pod was Pending, or a queue worker's message waited. */
  longestWaitSeconds: number;
  cpuMilli: Usage;
  memoryBytes: Usage;
}

const PERCENTILE = 0.95;
const RESOURCES = ['cpuMilli', 'memoryBytes'] as const;

/** The lowest value at or under which `share` of the whole weight lies; 0 if there is no weight. */
export function weightedQuantile(weights: ReadonlyMap<number, number>, share: number): number {
  const sorted = [...weights].toSorted(([first], [second]) => first - second);
  let missing = share * sorted.reduce((sum, [, weight]) => sum + weight, 0);
  return sorted.find(([, weight]) => (missing -= weight) <= 0)?.[0] ?? 0;
}

interface Service {
  rates: { offered: number; latencyMs: number }[];
  queueWaitSeconds: number;
}

function lookAtService(world: World): Service {
  const service: Service = { rates: [], queueWaitSeconds: 0 };
  for (const { traffic } of world.workloads.values()) {
    const { offered, latencyMs, behavior } = traffic;
    if (behavior.queue) service.queueWaitSeconds = Math.max(service.queueWaitSeconds, latencyMs / 1000);
    else if (offered > 0) service.rates.push({ offered, latencyMs: Math.round(latencyMs) });
  }
  return service;
}

function lookAtPending(world: World): { pods: number; since: number } {
  const pending = { pods: 0, since: Infinity };
  for (const pod of world.pendingPods) {
    if (isPlaceholder(pod)) continue;
    pending.pods++;
    pending.since = Math.min(pending.since, pod.createdAt);
  }
  return pending;
}

export function trackFigures(world: World, latencyGoalMs: number): Watcher<Figures> {
  const startedAt = world.time;
  const requestsByLatency = new Map<number, number>();
  const totals = {
    worstLatencyMs: 0,
    secondsOverLatencyGoal: 0,
    pendingPodSeconds: 0,
    longestWaitSeconds: 0,
  };
  const sums = { cpuMilli: { used: 0, requested: 0, paidFor: 0 }, memoryBytes: { used: 0, requested: 0, paidFor: 0 } };

  const observe = overStretches(
    world,
    () => ({ cluster: measureTotals(world), service: lookAtService(world), pending: lookAtPending(world) }),
    ({ cluster, service, pending }, seconds) => {
      let slowestMs = 0;
      for (const { offered, latencyMs } of service.rates) {
        requestsByLatency.set(latencyMs, (requestsByLatency.get(latencyMs) ?? 0) + offered * seconds);
        slowestMs = Math.max(slowestMs, latencyMs);
      }
      totals.worstLatencyMs = Math.max(totals.worstLatencyMs, slowestMs);
      if (slowestMs > latencyGoalMs) totals.secondsOverLatencyGoal += seconds;
      totals.pendingPodSeconds += pending.pods * seconds;
      const waitSeconds = Math.max(Math.round(service.queueWaitSeconds), world.time - pending.since);
      totals.longestWaitSeconds = Math.max(totals.longestWaitSeconds, waitSeconds);
      for (const resource of RESOURCES) {
        sums[resource].used += cluster.used[resource] * seconds;
        sums[resource].requested += cluster.requested[resource] * seconds;
        sums[resource].paidFor += cluster.capacity[resource] * seconds;
      }
    },
  );

  const average = ({ used, requested, paidFor }: Usage): Usage => {
    const seconds = Math.max(1, world.time - startedAt);
    return { used: used / seconds, requested: requested / seconds, paidFor: paidFor / seconds };
  };
  const read = (): Figures => {
    observe();
    return {
      ...summarize(world),
      ...totals,
      latencyP95Ms: weightedQuantile(requestsByLatency, PERCENTILE),
      cpuMilli: average(sums.cpuMilli),
      memoryBytes: average(sums.memoryBytes),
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
