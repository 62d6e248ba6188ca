import { maxBy, minBy } from 'es-toolkit';
import { isAlive } from '../cluster/meters';
import type { Workload } from '../cluster/world';
import { cpuCapacity } from './answers';
import type { Call, Service } from './call-graph';
import { isRetryStorm } from './retry-storm';

/** `slow` is a callee that has room but takes long, `timeout` one that takes too long, and `missing` one that is gone. */
export type Limit =
  | 'noPods'
  | 'lostNode'
  | 'cpu'
  | 'nodeCpu'
  | 'maxCpu'
  | 'concurrency'
  | 'sticky'
  | 'maxRps'
  | 'maxConnections'
  | 'slow'
  | 'timeout'
  | 'missing';

/** What keeps an app from serving all of its load, or makes it wait. */
export interface Bottleneck {
  limit: Limit;
  /** Whose limit it is: the app's own, or that of an app or backend that it calls, directly or not. */
  where: 'self' | 'app' | 'backend';
  name: string;
  /** Whether more pods of the app that was asked about would serve more. */
  morePodsHelp: boolean;
  /** `name` could serve its load if nothing were retried. */
  retryStorm: boolean;
}

/** Smaller losses are the odd slow request. */
const NOTABLE_LOSS = 0.001;
const PLAIN_LIMITS: Limit[] = ['noPods', 'lostNode', 'cpu', 'nodeCpu'];
const FULL = 0.95;

const isFull = ({ load, capacity, workload }: Service): boolean =>
  load > 0 && load >= FULL * capacity && !workload?.traffic.behavior.queue;

/** Whether an even load would remove most of what it loses. */
const isMostlyUneven = ({ load, capacity, worked }: Service): boolean => load - capacity < (load - worked) / 2;

function ownLimit({ traffic, readyPods }: Workload): Limit {
  const { service, behavior, sticky, cohorts } = traffic;
  if (readyPods === 0) return 'noPods';
  for (const pod of traffic.individuals) if (pod.ready && pod.deletedAt === null && !isAlive(pod)) return 'lostNode';
  if (service && sticky.evenAt > sticky.at && isMostlyUneven(service)) return 'sticky';
  const byPlaces = service
    ? (behavior.concurrency / service.work.mean) * (behavior.queue ? traffic.workingShare : 1)
    : 0;
  if (service?.meters.every((meter) => byPlaces <= cpuCapacity(meter, traffic))) return 'concurrency';
  if (traffic.throttled) return 'nodeCpu';
  const isCapped = cohorts.every(({ cpuLimitMilli }) => behavior.maxCpuMilli <= cpuLimitMilli);
  return isCapped && behavior.maxCpuMilli < Infinity ? 'maxCpu' : 'cpu';
}

function ownBottleneck(workload: Workload): Bottleneck {
  const { service } = workload.traffic;
  const limit = ownLimit(workload);
  const retryStorm = service !== null && isRetryStorm(service);
  return { limit, where: 'self', name: workload.app, morePodsHelp: limit !== 'sticky', retryStorm };
}

interface Search {
  known: Map<Service, Bottleneck | null>;
  /** The share of requests that may fail without counting. */
  tolerated: number;
}

const at = (service: Service, limit: Limit, morePodsHelp = false): Bottleneck => ({
  limit,
  where: service.backend ? 'backend' : 'app',
  name: service.name,
  morePodsHelp,
  retryStorm: isRetryStorm(service),
});

/** The limit at or behind the call's target, if it has reached one. */
function behind({ to, connected }: Call, search: Search): Bottleneck | null {
  if (connected < 1) return at(to, 'maxConnections');
  if (to.backend) return isFull(to) ? at(to, 'maxRps') : null;
  if (!to.workload) return at(to, 'missing');
  if (to.workload.traffic.behavior.queue) return null;
  const { known } = search;
  if (!known.has(to)) known.set(to, findIn(to, to.workload, isFull(to), search));
  const found = known.get(to);
  return found ? { ...found, where: found.where === 'self' ? 'app' : found.where, morePodsHelp: false } : null;
}

/** The most pods that get the connections for their required calls, and the backend that has no more. */
export function connectionLimit({ calls, workload }: Service): { pods: number; bottleneck: Bottleneck } | null {
  const limits = calls.flatMap(({ to, behavior: { connections, optional }, connected }) => {
    const most = to.backend?.maxConnections ?? Infinity;
    if (optional || connections === 0 || most === Infinity) return [];
    const pods = Math.round((workload?.readyPods ?? 0) * connected) + Math.floor((most - to.connections) / connections);
    return { pods, bottleneck: at(to, 'maxConnections') };
  });
  return minBy(limits, ({ pods }) => pods) ?? null;
}

/** The end of the chain of calls that take most of the time. */
function slowestBehind({ to }: Call): Service {
  const next = to.calls.find(({ seconds }) => seconds > to.work.mean / 2);
  return next ? slowestBehind(next) : to;
}

function findIn(service: Service, workload: Workload, isBusy: boolean, search: Search): Bottleneck | null {
  const { load, worked, callsSucceed, work } = service;
  const calls = service.calls.filter(({ rate }) => rate > 0);
  const ownLoss = load > 0 ? 1 - worked / load : 0;
  const isShort = isBusy || ownLoss > search.tolerated;
  const required = calls.filter(({ behavior }) => !behavior.optional);
  const failing = maxBy(required, ({ success }) => 1 - success);
  if (failing && 1 - callsSucceed > search.tolerated) {
    const found = behind(failing, search) ?? at(slowestBehind(failing), 'timeout');
    const isHardLimit = found.limit !== 'timeout' && found.limit !== 'lostNode';
    if (isHardLimit || 1 - callsSucceed >= ownLoss) return found;
  }
  const connections = isShort ? connectionLimit(service) : null;
  if (connections && connections.pods <= workload.readyPods) return connections.bottleneck;
  const isOutOfPlaces = isShort && ownLimit(workload) === 'concurrency';
  const slowest = maxBy(calls, ({ seconds }) => seconds);
  const isMostlyWaiting = slowest !== undefined && slowest.seconds > work.mean / 2;
  // A required callee that is full takes no more, whatever else is short.
  for (const call of isShort ? required : []) {
    const found = isFull(call.to) && behind(call, search);
    if (found) return found;
  }
  if (isMostlyWaiting && (isOutOfPlaces || !isShort)) {
    const found = behind(slowest, search);
    // More pods can wait for an optional call side by side.
    if (found) return { ...found, morePodsHelp: isOutOfPlaces && slowest.behavior.optional };
    if (isOutOfPlaces) return at(slowestBehind(slowest), 'slow', true);
  }
  return isShort ? ownBottleneck(workload) : null;
}

export function findBottleneck(workload: Workload, tolerated = NOTABLE_LOSS): Bottleneck | null {
  const { service, served, offered } = workload.traffic;
  if (service) return findIn(service, workload, false, { known: new Map(), tolerated });
  return served < offered ? ownBottleneck(workload) : null;
}

/** The same, unless it is a plain shortage of pods or CPU, which other findings explain. */
export function findOtherBottleneck(workload: Workload, tolerated?: number): Bottleneck | null {
  const { service, behavior } = workload.traffic;
  const found = service || behavior.maxCpuMilli < Infinity ? findBottleneck(workload, tolerated) : null;
  const isPlain = found?.where === 'self' && !found.retryStorm && PLAIN_LIMITS.includes(found.limit);
  return isPlain ? null : found;
}
