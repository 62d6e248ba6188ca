import { MINUTE, toSeconds } from '../../kube/duration';
import { toMilli, toUnits } from '../../kube/quantity';
import { toFraction } from '../../kube/schema/fields';
import { isSame } from '../../kube/schema/plain-data';
import type { AppSpec, Load, MetricSource } from '../../scenario/app-spec';
import { cpuPerRequestOf } from '../../scenario/cpu-per-request';
import { DEFAULT_JOB_RUNTIME } from '../../scenario/default-app';
import type { Clock } from '../base/clock';
import { planLoad, type LoadPlan } from './load';

export interface Usage {
  cpuMilli: number;
  memoryBytes: number;
}

export interface CallBehavior {
  readonly to: string;
  readonly perRequest: number;
  readonly retries: number;
  readonly timeoutSeconds: number;
  readonly optional: boolean;
  readonly connections: number;
}

/** A metric with values of its own. */
interface OwnMetric {
  readonly values: Load;
  readonly plan: LoadPlan;
}

/** An `apps` entry in plain numbers. It describes the serving container, apart from `others`. */
export interface Behavior {
  /** The serving container's name, where the pods have several. */
  readonly container: string | null;
  readonly noise: number;
  /** Millicores for each request per second, which equals milliseconds of CPU per request. */
  readonly cpuMilliPerRps: number;
  readonly waitSeconds: number;
  readonly concurrency: number;
  readonly maxCpuMilli: number;
  readonly connectionSeconds: number;
  readonly retries: number;
  readonly calls: readonly CallBehavior[];
  /** It needs a place in the call graph even if nothing calls it. */
  readonly isService: boolean;
  readonly idleCpuMilli: number;
  readonly startupCpuMilli: number;
  readonly memoryBytes: number;
  readonly memoryBytesPerRps: number;
  readonly leakBytesPerSecond: number;
  /** A leak that is switched on during a run starts from nothing. */
  readonly leakingSince: number;
  readonly startupSeconds: number;
  readonly warmupSeconds: number;
  readonly shutdownSeconds: number;
  readonly runtimeSeconds: number;
  readonly queue: boolean;
  readonly partitions: number | null;
  readonly metrics: ReadonlyMap<string, MetricSource | OwnMetric>;
  readonly metricPerRps: ReadonlyMap<string, number>;
  readonly others: ReadonlyMap<string, Usage>;
}

const DEFAULT_SHUTDOWN = '5s';

/** Values are timed from when they were set, so a metric that is unchanged keeps its plan. */
function resolveMetrics({ metrics = {} }: AppSpec, clock: Clock, previous?: Behavior): Behavior['metrics'] {
  return new Map(
    Object.entries(metrics).map(([name, values]): [string, MetricSource | OwnMetric] => {
      if (typeof values === 'string') return [name, values];
      const before = previous?.metrics.get(name);
      const isKept = typeof before === 'object' && isSame(before.values, values);
      return [name, isKept ? before : { values, plan: planLoad(values, clock) }];
    }),
  );
}

const resolveCalls = ({ calls = [] }: AppSpec): CallBehavior[] =>
  calls.map(({ to, perRequest = 1, retries = 0, timeout, optional = false, connections = 0 }) => {
    const timeoutSeconds = timeout === undefined ? Infinity : toSeconds(timeout);
    return { to, perRequest, retries, timeoutSeconds, optional, connections };
  });

export function resolveBehavior(spec: AppSpec, clock: Clock, previous?: Behavior): Behavior {
  const { concurrency = Infinity, retries = 0, metrics = {} } = spec;
  const [waitSeconds, connectionSeconds] = [toSeconds(spec.waitPerRequest ?? 0), toSeconds(spec.connectionAge ?? 0)];
  const calls = resolveCalls(spec);
  const leakBytesPerSecond = toUnits(spec.leak ?? 0) / MINUTE;
  return Object.freeze({
    container: spec.container ?? null,
    noise: toFraction(spec.noise ?? 0),
    cpuMilliPerRps: Math.round(toSeconds(cpuPerRequestOf(spec)) * 1e6) / 1000,
    waitSeconds,
    concurrency,
    maxCpuMilli: spec.maxCpu === undefined ? Infinity : toMilli(spec.maxCpu),
    connectionSeconds,
    retries,
    calls,
    isService:
      waitSeconds + connectionSeconds + retries + calls.length > 0 ||
      concurrency < Infinity ||
      Object.values(metrics).includes('inFlight'),
    idleCpuMilli: toMilli(spec.idleCpu ?? 0),
    startupCpuMilli: toMilli(spec.startupCpu ?? 0),
    memoryBytes: toUnits(spec.memory ?? 0),
    memoryBytesPerRps: toUnits(spec.memoryPerRequest ?? 0),
    leakBytesPerSecond,
    leakingSince: previous?.leakBytesPerSecond === leakBytesPerSecond ? previous.leakingSince : clock.time,
    startupSeconds: toSeconds(spec.startup ?? 0),
    warmupSeconds: toSeconds(spec.warmup ?? spec.startup ?? 0),
    shutdownSeconds: toSeconds(spec.shutdown ?? DEFAULT_SHUTDOWN),
    runtimeSeconds: Math.max(1, toSeconds(spec.runtime ?? DEFAULT_JOB_RUNTIME)),
    queue: spec.queue ?? false,
    partitions: spec.partitions ?? null,
    metrics: resolveMetrics(spec, clock, previous),
    metricPerRps: new Map(Object.entries(spec.metricPerRps ?? {})),
    others: new Map(
      Object.entries(spec.containers ?? {}).map(([name, { idleCpu = 0, memory = 0 }]) => [
        name,
        { cpuMilli: toMilli(idleCpu), memoryBytes: toUnits(memory) },
      ]),
    ),
  });
}
