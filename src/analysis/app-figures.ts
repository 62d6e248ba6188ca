import { sumBy } from 'es-toolkit';
import type { Workload, World } from '../engine/cluster/world';
import { servedShare } from '../engine/summary';
import type { Amounts } from '../engine/views/views';
import { assumedParts, type UsagePart } from '../scenario/assumed-usage';
import type { APP_FIGURES } from '../scenario/result-names';
import { failedSoFar } from './lost-requests';
import { isPlaceholder, type Watcher } from './watch';

/** The summary figures of one app. Nodes are shared, so node count and cost exist only for the cluster. */
export interface AppFigures extends Record<Exclude<(typeof APP_FIGURES)[number], 'servedPercent'>, number> {
  /** Null if it got no request. */
  servedPercent: number | null;
  /** Averages over the run, summed over the app's scheduled pods. */
  cpuMilli: { used: number; requested: number };
  memoryBytes: { used: number; requested: number };
  /** The values that were assumed for the app, at the end of the run. */
  assumed: UsagePart[];
}

export type ServiceFigures = Pick<
  AppFigures,
  'latencyP95Ms' | 'worstLatencyMs' | 'secondsOverLatencyGoal' | 'pendingPodSeconds' | 'longestWaitSeconds'
> & { apps: Record<string, AppFigures> };

const PERCENTILE = 0.95;

/** The lowest value at or under which `share` of the whole weight lies; 0 if there is no weight. */
export function weightedQuantile(weights: ReadonlyMap<number, number>, share: number): number {
  const sorted = [...weights].toSorted(([first], [second]) => first - second);
  let missing = share * sumBy(sorted, ([, weight]) => weight);
  return sorted.find(([, weight]) => (missing -= weight) <= 0)?.[0] ?? 0;
}

/**
 * An app's state between two busy seconds. Mutated in place, because it is updated for every app at every observation.
 */
interface State {
  offered: number;
  /** -1 without requests, and for a queue worker, whose delay is a wait. */
  latencyMs: number;
  queueWaitSeconds: number;
  pendingPods: number;
  pendingSince: number;
  used: Amounts;
  requested: Amounts;
}

interface Tally {
  /** Every workload that has had the app's name, the current one last. */
  workloads: Workload[];
  state: State;
  offered: number;
  requestsByLatency: Map<number, number>;
  worstLatencyMs: number;
  secondsOverLatencyGoal: number;
  pendingPodSeconds: number;
  longestWaitSeconds: number;
  used: Amounts;
  requested: Amounts;
}

const nothing = (): Amounts => ({ cpuMilli: 0, memoryBytes: 0 });

function add(total: Amounts, { cpuMilli, memoryBytes }: Amounts, times: number): void {
  total.cpuMilli += cpuMilli * times;
  total.memoryBytes += memoryBytes * times;
}

const startTally = (): Tally => ({
  workloads: [],
  state: {
    offered: 0,
    latencyMs: -1,
    queueWaitSeconds: 0,
    pendingPods: 0,
    pendingSince: Infinity,
    used: nothing(),
    requested: nothing(),
  },
  offered: 0,
  requestsByLatency: new Map(),
  worstLatencyMs: 0,
  secondsOverLatencyGoal: 0,
  pendingPodSeconds: 0,
  longestWaitSeconds: 0,
  used: nothing(),
  requested: nothing(),
});

function lookAt({ traffic }: Workload, state: State): void {
  const { offered, latencyMs, behavior, used, cohorts } = traffic;
  state.offered = offered;
  state.latencyMs = behavior.queue || offered === 0 ? -1 : Math.round(latencyMs);
  state.queueWaitSeconds = behavior.queue ? Math.round(latencyMs / 1000) : 0;
  state.pendingPods = 0;
  state.pendingSince = Infinity;
  state.used.cpuMilli = used.cpuMilli;
  state.used.memoryBytes = used.memoryBytes;
  state.requested.cpuMilli = state.requested.memoryBytes = 0;
  for (const { shape, pods } of cohorts.values()) add(state.requested, shape.requests, pods);
}

function addStretch(tally: Tally, seconds: number, now: number, latencyGoalMs: number): void {
  const { offered, latencyMs, queueWaitSeconds, pendingPods, pendingSince, used, requested } = tally.state;
  tally.offered += offered * seconds;
  if (latencyMs >= 0)
    tally.requestsByLatency.set(latencyMs, (tally.requestsByLatency.get(latencyMs) ?? 0) + offered * seconds);
  tally.worstLatencyMs = Math.max(tally.worstLatencyMs, latencyMs);
  if (latencyMs > latencyGoalMs) tally.secondsOverLatencyGoal += seconds;
  tally.pendingPodSeconds += pendingPods * seconds;
  tally.longestWaitSeconds = Math.max(tally.longestWaitSeconds, queueWaitSeconds, now - pendingSince);
  add(tally.used, used, seconds);
  add(tally.requested, requested, seconds);
}

function figuresOf(world: World, app: string, tally: Tally, seconds: number): AppFigures {
  const { workloads, offered, used, requested } = tally;
  const present = world.workloads.get(app);
  const failed = sumBy(workloads, (each) => (each === present ? failedSoFar(world, each) : each.traffic.failed));
  const average = (resource: keyof Amounts): AppFigures['cpuMilli'] => ({
    used: used[resource] / seconds,
    requested: requested[resource] / seconds,
  });
  return {
    requestsOffered: Math.round(offered),
    requestsFailed: Math.round(failed),
    servedPercent: servedShare(offered, failed),
    latencyP95Ms: weightedQuantile(tally.requestsByLatency, PERCENTILE),
    worstLatencyMs: tally.worstLatencyMs,
    secondsOverLatencyGoal: tally.secondsOverLatencyGoal,
    pendingPods: [...(present?.pods ?? [])].filter((pod) => world.pendingPods.has(pod)).length,
    pendingPodSeconds: tally.pendingPodSeconds,
    longestWaitSeconds: tally.longestWaitSeconds,
    oomKills: sumBy(workloads, ({ oomKills }) => oomKills),
    evictions: sumBy(workloads, ({ evictions }) => evictions),
    cpuMilli: average('cpuMilli'),
    memoryBytes: average('memoryBytes'),
    // GKE has DaemonSets for every kind of node, and those without pods affect no figure.
    assumed:
      present?.manifest.kind === 'DaemonSet' && present.pods.size === 0 ? [] : assumedParts(world.appSpecs.get(app)),
  };
}

/** Tracks serving and waiting per app. GKE's own pods count towards the cluster's waiting, but not as apps. */
export function trackService(world: World, latencyGoalMs: number): Watcher<ServiceFigures> {
  const startedAt = world.time;
  const [tallies, system] = [new Map<string, Tally>(), startTally()];
  let running: Tally[] = [];
  let lookedAt = world.time;
  let secondsOverLatencyGoal = 0;

  const observe = (): void => {
    const seconds = world.time - lookedAt;
    if (seconds > 0) for (const tally of running) addStretch(tally, seconds, world.time, latencyGoalMs);
    if (running.some(({ state }) => state.latencyMs > latencyGoalMs)) secondsOverLatencyGoal += seconds;
    lookedAt = world.time;
    running = [system];
    system.state.pendingPods = 0;
    system.state.pendingSince = Infinity;
    for (const workload of world.workloads.values()) {
      if (workload.system) continue;
      let tally = tallies.get(workload.app);
      if (!tally) tallies.set(workload.app, (tally = startTally()));
      if (tally.workloads.at(-1) !== workload) tally.workloads.push(workload);
      lookAt(workload, tally.state);
      running.push(tally);
    }
    for (const pod of world.pendingPods) {
      const { state } = tallies.get(pod.workload.app) ?? system;
      add(state.requested, pod.shape.requests, -1);
      if (isPlaceholder(pod)) continue;
      state.pendingPods++;
      state.pendingSince = Math.min(state.pendingSince, pod.createdAt);
    }
  };

  const read = (): ServiceFigures => {
    observe();
    const all = [system, ...tallies.values()];
    const requestsByLatency = new Map<number, number>();
    for (const tally of all) {
      for (const [latencyMs, requests] of tally.requestsByLatency)
        requestsByLatency.set(latencyMs, (requestsByLatency.get(latencyMs) ?? 0) + requests);
    }
    const seconds = Math.max(1, world.time - startedAt);
    return {
      latencyP95Ms: weightedQuantile(requestsByLatency, PERCENTILE),
      worstLatencyMs: Math.max(...all.map(({ worstLatencyMs }) => worstLatencyMs)),
      secondsOverLatencyGoal,
      pendingPodSeconds: sumBy(all, ({ pendingPodSeconds }) => pendingPodSeconds),
      longestWaitSeconds: Math.max(...all.map(({ longestWaitSeconds }) => longestWaitSeconds)),
      apps: Object.fromEntries([...tallies].map(([app, tally]) => [app, figuresOf(world, app, tally, seconds)])),
    };
  };
  observe();
  return { observe, read };
}
