import type { Clock } from '../base/clock';
import type { AppSpec } from '../../scenario/app-spec';
import { randomStream, type RandomStream } from '../base/random';
import { expectValues, FRACTION, noObjects } from '../base/v8-shapes';
import { assignContainers, type Cohort } from '../cluster/meters';
import type { Pod } from '../cluster/world';
import { resolveBehavior, type Behavior, type Usage } from './behavior';
import type { Service } from './call-graph';
import { planLoad, type LoadPlan } from './load';

/** Of a whole app. Load and served are per second, and latency is in milliseconds. `time` is when they held. */
export type Figures = Record<'load' | 'served' | 'queued' | 'backlog' | 'latency' | 'inFlight' | 'time', number>;

export interface Traffic {
  behavior: Behavior;
  plan: LoadPlan;
  readonly noise: RandomStream;
  /** One for each shape that has pods, oldest first. */
  readonly cohorts: Cohort[];
  /** The pods with a meter of their own. */
  readonly individuals: Set<Pod>;
  /** The rates below hold from this second. */
  updatedAt: number;
  /** Something other than time has changed since then. */
  stale: boolean;
  /** The rates change by themselves as time passes. */
  drifting: boolean;
  /** A saturated node is throttling one of the pods. */
  throttled: boolean;
  /** Some meter shows more memory than its limit. */
  overLimit: boolean;
  /** Its place in the call graph, if it has one. */
  service: Service | null;
  /** Its own load, calls to it, and retries. */
  offered: number;
  /** Its own load with each request counted once, and the part that is served in the end. */
  outside: number;
  outsideServed: number;
  /** What its `concurrency` lets one pod serve. */
  maxPodRps: number;
  /** When the pods' shares of the load were set, for how many pods, and when they are even. */
  readonly sticky: { at: number; pods: number; evenAt: number };
  /** Each ReplicaSet's share of the load, while a router divides it. Null if all Ready pods share it evenly. */
  routes: Readonly<Record<string, number>> | null;
  served: number;
  /** Requests waiting; for a queue worker, the backlog. */
  queued: number;
  /** Requests that had failed by `updatedAt`. */
  failed: number;
  latencyMs: number;
  /** In the queue of its busiest pod, where a probe waits too. */
  longestWaitSeconds: number;
  /** Containers that a liveness probe has killed for it, so far. */
  overloadKills: number;
  /** Over all pods and containers. */
  readonly used: Usage;
  /** The highest ratio of a pod's usage to its request, which bounds the demand on any node. */
  readonly burst: { cpu: number; memory: number };
  /** As the external metrics API last sampled them. */
  published: Figures;
  /** The share of its Ready pods that have a partition to read. */
  workingShare: number;
}

const BUSY_TRAFFIC: Partial<Traffic> = {
  offered: FRACTION,
  outside: FRACTION,
  outsideServed: FRACTION,
  served: FRACTION,
  queued: FRACTION,
  failed: FRACTION,
  latencyMs: FRACTION,
  longestWaitSeconds: FRACTION,
  workingShare: FRACTION,
};

export function createTraffic(app: string, spec: AppSpec, seed: number, clock: Clock): Traffic {
  const now = clock.time;
  const traffic: Traffic = {
    behavior: resolveBehavior(spec, clock),
    plan: planLoad(spec.load ?? 0, clock),
    noise: randomStream(seed, `noise/${app}`),
    cohorts: noObjects(),
    individuals: new Set(),
    updatedAt: now,
    stale: true,
    drifting: false,
    throttled: false,
    overLimit: false,
    service: null,
    offered: 0,
    outside: 0,
    outsideServed: 0,
    maxPodRps: Infinity,
    sticky: { at: now, pods: 0, evenAt: 0 },
    routes: null,
    served: 0,
    queued: 0,
    failed: 0,
    latencyMs: 0,
    longestWaitSeconds: 0,
    overloadKills: 0,
    used: { cpuMilli: 0, memoryBytes: 0 },
    burst: { cpu: 0, memory: 0 },
    published: { load: 0, served: 0, queued: 0, backlog: 0, latency: 0, inFlight: 0, time: now },
    workingShare: 1,
  };
  expectValues(traffic.used, { cpuMilli: FRACTION, memoryBytes: FRACTION });
  expectValues(traffic.burst, { cpu: FRACTION, memory: FRACTION });
  expectValues(traffic.published, { load: FRACTION, served: FRACTION, latency: FRACTION });
  return expectValues(traffic, BUSY_TRAFFIC);
}

export function changeBehavior(traffic: Traffic, spec: AppSpec, clock: Clock): void {
  traffic.behavior = resolveBehavior(spec, clock, traffic.behavior);
  for (const cohort of traffic.cohorts) assignContainers(cohort, traffic.behavior);
  traffic.stale = true;
}
