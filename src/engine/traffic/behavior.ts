import { MINUTE, toSeconds } from '../../kube/duration';
import { toMilli, toUnits } from '../../kube/quantity';
import { toFraction } from '../../kube/schema/fields';
import type { AppSpec, MetricSource } from '../../scenario/app-spec';
import { DEFAULT_JOB_RUNTIME } from '../../scenario/default-app';

export interface Usage {
  cpuMilli: number;
  memoryBytes: number;
}

/** An `apps` entry in plain numbers. It describes the serving container, apart from `others`. */
export interface Behavior {
  /** The serving container's name, where the pods have several. */
  readonly container: string | null;
  readonly noise: number;
  /** Millicores for each request per second, which equals milliseconds of CPU per request. */
  readonly cpuMilliPerRps: number;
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
  readonly metrics: ReadonlyMap<string, MetricSource>;
  readonly metricPerRps: ReadonlyMap<string, number>;
  readonly others: ReadonlyMap<string, Usage>;
}

const DEFAULT_SHUTDOWN = '5s';

export function resolveBehavior(spec: AppSpec, now: number, previous?: Behavior): Behavior {
  const leakBytesPerSecond = toUnits(spec.leak ?? 0) / MINUTE;
  return {
    container: spec.container ?? null,
    noise: toFraction(spec.noise ?? 0),
    cpuMilliPerRps: Math.round(toSeconds(spec.cpuPerRequest ?? 0) * 1e6) / 1000,
    idleCpuMilli: toMilli(spec.idleCpu ?? 0),
    startupCpuMilli: toMilli(spec.startupCpu ?? 0),
    memoryBytes: toUnits(spec.memory ?? 0),
    memoryBytesPerRps: toUnits(spec.memoryPerRequest ?? 0),
    leakBytesPerSecond,
    leakingSince: previous?.leakBytesPerSecond === leakBytesPerSecond ? previous.leakingSince : now,
    startupSeconds: toSeconds(spec.startup ?? 0),
    warmupSeconds: toSeconds(spec.warmup ?? spec.startup ?? 0),
    shutdownSeconds: toSeconds(spec.shutdown ?? DEFAULT_SHUTDOWN),
    runtimeSeconds: Math.max(1, toSeconds(spec.runtime ?? DEFAULT_JOB_RUNTIME)),
    queue: spec.queue ?? false,
    partitions: spec.partitions ?? null,
    metrics: new Map(Object.entries(spec.metrics ?? {})),
    metricPerRps: new Map(Object.entries(spec.metricPerRps ?? {})),
    others: new Map(
      Object.entries(spec.containers ?? {}).map(([name, { idleCpu = 0, memory = 0 }]) => [
        name,
        { cpuMilli: toMilli(idleCpu), memoryBytes: toUnits(memory) },
      ]),
    ),
  };
}
