import { partition } from 'es-toolkit';
import { toSeconds } from '../../kube/duration';
import type { BackendSpec } from '../../scenario/app-spec';
import { walkCalls } from '../../scenario/call-rules';
import { expectValues, FRACTION, noObjects } from '../base/v8-shapes';
import type { Meter } from '../cluster/meters';
import type { Workload, World } from '../cluster/world';
import type { CallBehavior } from './behavior';
import { fixedTime, type Spread } from './durations';

// The apps whose requests are more than CPU time, the backends, and the calls between them. Other apps are left out,
// and cost nothing here.

export interface Backend {
  readonly maxRps: number;
  readonly maxConnections: number;
  readonly latencySeconds: number;
}

/** Rates are per second. */
export interface Call {
  readonly from: Service;
  readonly to: Service;
  readonly behavior: CallBehavior;
  /** The share of the caller's pods that got their connections. */
  connected: number;
  /** For a connected pod: the chance that one attempt fails, and that it does so by its timeout. */
  failure: number;
  timedOut: number;
  /** The chance that a request's calls all succeed, and the mean seconds that it spends in them. */
  success: number;
  seconds: number;
  /** Of the time that two requests in a row spend in it. */
  covariance: number;
  firstAttempts: number;
  /** Retries included. */
  rate: number;
  /** The part of `rate` that had no connection. */
  refused: number;
}

/** The part of a service's load that alike pods answer, and the time from arrival to answer. */
export interface Answer extends Spread {
  share: number;
}

/** An app, a backend, or with neither a name that is called but does not exist. Rates are per second. */
export interface Service {
  readonly name: string;
  readonly workload: Workload | null;
  readonly backend: Backend | null;
  readonly calls: Call[];
  readonly callers: Call[];
  /** The meters of its Ready pods: those that run, and the share of the load that goes to the others. */
  meters: Meter[];
  lostShare: number;
  /** The most requests that its callers can have open at once. */
  mostOpen: number;
  /** Its load if every request were served at once, and how often the outside request behind one of those reaches it. */
  plainLoad: number;
  visits: number;
  /** Held by a backend's callers. */
  connections: number;

  /** The app's own load, without and with its clients' retries. */
  outside: number;
  outsideAttempts: number;
  /** Everything that reaches it. */
  load: number;
  /** The load, and for a queue worker a part of its backlog. */
  toServe: number;
  worked: number;
  /** What its pods would work on if they had the CPU. */
  admitted: number;

  /** How long a request holds one of a pod's `concurrency` places. */
  work: Spread;
  /** The same for a request that makes every call that only some make. */
  longWork: Spread;
  /** The chance that a request's required calls succeed. */
  callsSucceed: number;
  capacity: number;
  /** That of a backend's queue. An app has it in its meters. */
  efficiency: number;
  answers: Answer[];
  /** Of the times of two calls in a row, which tend to wait in the same queues. */
  covariance: number;
  /** The shares of its load that give up waiting, and that fail for any cause. */
  dropped: number;
  failure: number;

  /** The load over the capacity that its queues reflect. It carries over, so an overload can sustain itself. */
  utilization: number;
  /** For the search in `equilibrium.ts`: the last step's direction, its share of the gap, and the longest safe step. */
  direction: number;
  stepShare: number;
  longestStep: number;
  /** The load that `answers` is for, and the pass that set it. */
  answeredLoad: number;
  changedInPass: number;
}

export interface CallGraph {
  /** An app or backend has been added, changed or removed. */
  isStale: boolean;
  services: Map<string, Service>;
  /** Services that calls connect, each callee before its callers. */
  groups: Service[][];
  /** The `clusterRevision` at which connections were last handed out. */
  connectedAt: number;
}

export const createCallGraph = (): CallGraph => ({ isStale: true, services: new Map(), groups: [], connectedAt: -1 });

const resolveBackend = ({ maxRps = Infinity, maxConnections = Infinity, latency = 0 }: BackendSpec): Backend => ({
  maxRps,
  maxConnections,
  latencySeconds: toSeconds(latency),
});

/** Shows V8 that its numbers will be fractions, apart from the named ones. */
function withFractions<T extends object>(object: T, ...whole: string[]): T {
  const numbers = Object.entries(object).filter(([key, value]) => typeof value === 'number' && !whole.includes(key));
  return expectValues(object, Object.fromEntries(numbers.map(([key]) => [key, FRACTION])) as Partial<T>);
}

function createService(world: World, name: string): Service {
  const backend = world.backends.get(name);
  const before = world.callGraph.services.get(name);
  const workload = backend ? null : (world.workloads.get(name) ?? null);
  const service: Service = {
    name,
    workload,
    backend: backend ? resolveBackend(backend) : null,
    calls: noObjects(),
    callers: noObjects(),
    meters: noObjects(),
    lostShare: 0,
    mostOpen: Infinity,
    plainLoad: 0,
    visits: 1,
    connections: 0,
    outside: 0,
    outsideAttempts: 0,
    load: 0,
    toServe: 0,
    worked: 0,
    admitted: 0,
    work: fixedTime(0),
    longWork: fixedTime(0),
    callsSucceed: 1,
    capacity: Infinity,
    efficiency: 1,
    answers: noObjects(),
    covariance: 0,
    dropped: 0,
    failure: before?.failure ?? 0,
    utilization: before?.utilization ?? 0,
    direction: 0,
    stepShare: 1,
    longestStep: before?.longestStep ?? 0,
    answeredLoad: 0,
    changedInPass: 0,
  };
  return withFractions(service, 'direction', 'changedInPass');
}

function connect(world: World, from: Service, to: Service, behavior: CallBehavior): void {
  const before = world.callGraph.services.get(from.name)?.calls.find((call) => call.to.name === to.name);
  const call: Call = {
    from,
    to,
    behavior,
    connected: 1,
    failure: before?.failure ?? 0,
    timedOut: 0,
    success: 1,
    seconds: 0,
    covariance: 0,
    firstAttempts: 0,
    rate: 0,
    refused: 0,
  };
  from.calls.push(withFractions(call));
  to.callers.push(call);
}

function groupsOf(services: Iterable<Service>): Service[][] {
  const groupOf = new Map<Service, Service[]>();
  const groups: Service[][] = [];
  for (const service of services) {
    if (!groupOf.has(service)) {
      const group: Service[] = [];
      groups.push(group);
      const reached = new Set([service]);
      for (const member of reached) {
        groupOf.set(member, group);
        for (const { from, to } of [...member.calls, ...member.callers]) reached.add(from).add(to);
      }
    }
    groupOf.get(service)?.push(service);
  }
  return groups;
}

/** Call `accumulate` first for the apps that were in it. */
export function rebuildCallGraph(world: World): void {
  const apps = [...world.workloads.values()].filter(({ traffic }) => traffic.behavior.isService);
  const calls = new Map(apps.map(({ app }) => [app, world.appSpecs.get(app) ?? {}]));
  const { order } = walkCalls(calls, [...calls.keys(), ...world.backends.keys()]);
  const services = new Map(order.map((name) => [name, createService(world, name)]));
  for (const service of services.values()) {
    for (const behavior of service.workload?.traffic.behavior.calls ?? []) {
      const to = services.get(behavior.to);
      if (to) connect(world, service, to, behavior);
    }
  }
  // A backend that nothing calls has nothing to compute, and its queue is gone.
  const isUsed = ({ workload, callers }: Service): boolean => workload !== null || callers.length > 0;
  const [used, idle] = partition([...services.values()], isUsed);
  for (const service of idle) service.utilization = service.longestStep = service.failure = 0;
  Object.assign(world.callGraph, { isStale: false, services, groups: groupsOf(used), connectedAt: -1 });
}
