import { maxBy, sumBy } from 'es-toolkit';
import type { Workload, World } from '../engine/cluster/world';
import { servedShare } from '../engine/summary';
import { findOtherBottleneck, type Bottleneck } from '../engine/traffic/bottleneck';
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
  /** A queue worker's latency includes the time in its backlog, and no latency goal applies to it. */
  queue?: true;
  /** Present if most of its failed or slow requests had a bottleneck that more of its pods cannot ease. */
  blockedBy?: Bottleneck;
}

export type ServiceFigures = Pick<
  AppFigures,
  'latencyP95Ms' | 'worstLatencyMs' | 'secondsOverLatencyGoal' | 'pendingPodSeconds' | 'longestWaitSeconds' | 'queue'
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
  /** The part of it that is calls and retries. */
  inside: number;
  /** -1 without requests. */
  latencyMs: number;
  isQueue: boolean;
  /** The requests per second that fail or miss the latency goal, and their bottleneck if it is not the pods. */
  troubled: number;
  blockedBy: Bottleneck | null;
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
  insideByLatency: Map<number, number>;
  troubled: number;
  blocked: Map<string, { by: Bottleneck; requests: number }>;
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
    inside: 0,
    latencyMs: -1,
    isQueue: false,
    troubled: 0,
    blockedBy: null,
    queueWaitSeconds: 0,
    pendingPods: 0,
    pendingSince: Infinity,
    used: nothing(),
    requested: nothing(),
  },
  offered: 0,
  requestsByLatency: new Map(),
  insideByLatency: new Map(),
  troubled: 0,
  blocked: new Map(),
  worstLatencyMs: 0,
  secondsOverLatencyGoal: 0,
  pendingPodSeconds: 0,
  longestWaitSeconds: 0,
  used: nothing(),
  requested: nothing(),
});

const isSlow = ({ latencyMs, isQueue }: State, latencyGoalMs: number): boolean => !isQueue && latencyMs > latencyGoalMs;

const addTo = (weights: Map<number, number>, key: number, weight: number): void =>
  void weights.set(key, (weights.get(key) ?? 0) + weight);

function lookAt(workload: Workload, state: State, latencyGoalMs: number): void {
  const { offered, outside, served, latencyMs, behavior, used, cohorts } = workload.traffic;
  state.offered = offered;
  state.inside = offered - outside;
  state.latencyMs = offered === 0 ? -1 : Math.round(latencyMs);
  state.isQueue = behavior.queue;
  state.troubled = isSlow(state, latencyGoalMs) ? offered : Math.max(0, offered - served);
  const found = state.troubled > 0 ? findOtherBottleneck(workload, 0) : null;
  state.blockedBy = found?.morePodsHelp === false ? found : null;
  state.queueWaitSeconds = behavior.queue ? Math.round(latencyMs / 1000) : 0;
  state.pendingPods = 0;
  state.pendingSince = Infinity;
  state.used.cpuMilli = used.cpuMilli;
  state.used.memoryBytes = used.memoryBytes;
  state.requested.cpuMilli = state.requested.memoryBytes = 0;
  for (const { shape, pods } of cohorts) add(state.requested, shape.requests, pods);
}

function addStretch(tally: Tally, seconds: number, now: number, latencyGoalMs: number): void {
  const { offered, latencyMs, queueWaitSeconds, pendingPods, pendingSince, used, requested } = tally.state;
  tally.offered += offered * seconds;
  const { inside, troubled, blockedBy } = tally.state;
  if (latencyMs >= 0) addTo(tally.requestsByLatency, latencyMs, offered * seconds);
  if (inside > 0) addTo(tally.insideByLatency, latencyMs, inside * seconds);
  tally.troubled += troubled * seconds;
  if (blockedBy) {
    const key = `${blockedBy.limit} ${blockedBy.name}`;
    tally.blocked.set(key, { by: blockedBy, requests: (tally.blocked.get(key)?.requests ?? 0) + troubled * seconds });
  }
  tally.worstLatencyMs = Math.max(tally.worstLatencyMs, latencyMs);
  if (isSlow(tally.state, latencyGoalMs)) tally.secondsOverLatencyGoal += seconds;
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
  const blocked = [...tally.blocked.values()];
  const isBlocked = sumBy(blocked, ({ requests }) => requests) > tally.troubled / 2;
  return {
    ...(tally.state.isQueue && { queue: true }),
    ...(isBlocked && { blockedBy: maxBy(blocked, ({ requests }) => requests)?.by }),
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
    if (running.some(({ state }) => isSlow(state, latencyGoalMs))) secondsOverLatencyGoal += seconds;
    lookedAt = world.time;
    running = [system];
    system.state.pendingPods = 0;
    system.state.pendingSince = Infinity;
    for (const workload of world.workloads.values()) {
      if (workload.system) continue;
      let tally = tallies.get(workload.app);
      if (!tally) tallies.set(workload.app, (tally = startTally()));
      if (tally.workloads.at(-1) !== workload) tally.workloads.push(workload);
      lookAt(workload, tally.state, latencyGoalMs);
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
    // The cluster's latency is that of its outside requests, or that of its messages if it has only those.
    const isQueue =
      all.every(({ state, offered }) => state.isQueue || offered === 0) && all.some(({ offered }) => offered > 0);
    const counted = all.filter(({ state }) => state.isQueue === isQueue);
    for (const tally of counted) {
      for (const [latencyMs, requests] of tally.requestsByLatency)
        addTo(requestsByLatency, latencyMs, requests - (tally.insideByLatency.get(latencyMs) ?? 0));
    }
    const seconds = Math.max(1, world.time - startedAt);
    return {
      latencyP95Ms: weightedQuantile(requestsByLatency, PERCENTILE),
      ...(isQueue && { queue: true }),
      worstLatencyMs: Math.max(...counted.map(({ worstLatencyMs }) => worstLatencyMs)),
      secondsOverLatencyGoal,
      pendingPodSeconds: sumBy(all, ({ pendingPodSeconds }) => pendingPodSeconds),
      longestWaitSeconds: Math.max(...all.map(({ longestWaitSeconds }) => longestWaitSeconds)),
      apps: Object.fromEntries([...tallies].map(([app, tally]) => [app, figuresOf(world, app, tally, seconds)])),
    };
  };
  observe();
  return { observe, read };
}
