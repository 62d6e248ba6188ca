import { sum } from 'es-toolkit';
import { toSeconds } from '../../kube/duration';
import { podTemplateOf, type WorkloadManifest } from '../../kube/manifests';
import type { Container } from '../../kube/objects/pod';
import { MI } from '../../kube/quantity';
import { limitOf, requestOf, runningContainers } from '../../kube/requests';
import type { AppSpec } from '../app-spec';
import { DEFAULT_CPU_PER_REQUEST } from '../default-app';
import { groupBy } from '../../kube/group-by';
import { ASSUMED_REQUESTS, servingContainer } from '../serving-container';
import type { UsageRow } from './top-table';

/** Millicores and bytes. */
export type Usage = Record<'cpu' | 'memory', number>;

export const RESOURCES = ['cpu', 'memory'] as const;

/** The mean pod usage from one workload's rows. */
export interface PodUsage {
  pods: number;
  total: Usage;
  /** Empty without `--containers`. */
  containers: ReadonlyMap<string, Usage>;
}

const podsIn = (rows: UsageRow[]): number => new Set(rows.map(({ pod }) => pod)).size;

const perPod = (rows: UsageRow[], pods: number): Usage => ({
  cpu: sum(rows.map(({ cpuMilli }) => cpuMilli)) / pods,
  memory: sum(rows.map(({ memoryBytes }) => memoryBytes)) / pods,
});

/** A table pasted twice, or with and without `--containers`, counts each pod once. */
export function podUsageOf(allRows: UsageRow[]): PodUsage {
  const latest = new Map(allRows.map((row) => [`${row.pod} ${row.container}`, row]));
  const rows = [...latest.values()].filter(({ container }) => container !== 'POD');
  const detailed = rows.filter(({ container }) => container);
  const counted = detailed.length > 0 ? detailed : rows;
  const pods = Math.max(1, podsIn(counted));
  const byName = groupBy(detailed, ({ container = '' }) => container);
  return {
    pods: podsIn(allRows),
    total: perPod(counted, pods),
    containers: new Map([...byName].map(([name, own]) => [name, perPod(own, pods)])),
  };
}

/** Shares `amount` by weight. What would take a container past its limit goes to the others. */
function shareOut(amount: number, parts: { weight: number; limit: number }[]): number[] {
  const shares = new Map<object, number>();
  let [left, weights] = [amount, sum(parts.map(({ weight }) => weight))];
  for (const part of parts.toSorted((a, b) => a.limit / a.weight - b.limit / b.weight || 0)) {
    const share = Math.min(part.limit, (left * part.weight) / weights);
    shares.set(part, share);
    left -= share;
    weights -= part.weight;
  }
  return parts.map((part) => shares.get(part) ?? 0);
}

function splitByRequests(
  total: Usage,
  containers: readonly Container[],
  serving: string | undefined,
): Map<string, Usage> {
  const [cpu = [], memory = []] = RESOURCES.map((resource) =>
    shareOut(
      total[resource],
      containers.map(({ name, resources }) => ({
        weight: requestOf(resources, resource) || ASSUMED_REQUESTS[resource] / (name === serving ? 1 : 1000),
        limit: limitOf(resources, resource) || Infinity,
      })),
    ),
  );
  return new Map(containers.map(({ name }, index) => [name, { cpu: cpu[index] ?? 0, memory: memory[index] ?? 0 }]));
}

/** A throttled container is measured within this share of its limit, on either side. */
export const CPU_LIMIT_MARGIN = 0.02;

/** A load that needs the whole limit would queue up and fail, which the measurement does not show. */
function belowCpuLimit(cpu: number, container: Container | undefined): number {
  const limit = limitOf(container?.resources, 'cpu') || Infinity;
  return cpu > (1 + CPU_LIMIT_MARGIN) * limit ? cpu : Math.min(cpu, (1 - CPU_LIMIT_MARGIN) * limit);
}

const NOTHING: Usage = { cpu: 0, memory: 0 };

// Memory is rounded down, so that rounding never takes it past a limit.
const steady = ({ cpu, memory }: Usage): { idleCpu: string; memory: string } => ({
  idleCpu: `${Math.round(cpu)}m`,
  memory: `${Math.floor(memory / MI + 1e-6)}Mi`,
});

/** `spec` with each container's measured usage as a constant, and the exact CPU of the serving one. */
export function withUsage(
  workload: WorkloadManifest,
  usage: PodUsage,
  spec: AppSpec,
): { spec: AppSpec; cpuMilli: number } {
  const pod = podTemplateOf(workload).spec;
  const containers = runningContainers(pod);
  const cpuUsed = new Map([...usage.containers].map(([name, { cpu }]) => [name, cpu]));
  const serving = servingContainer(workload, spec, cpuUsed)?.name;
  const usages = usage.containers.size > 0 ? usage.containers : splitByRequests(usage.total, containers, serving);
  const own = usages.get(serving ?? '') ?? NOTHING;
  const others = containers.filter(({ name }) => name !== serving);
  return {
    cpuMilli: belowCpuLimit(
      own.cpu,
      containers.find(({ name }) => name === serving),
    ),
    spec: {
      ...spec,
      ...(pod.containers.length > 1 && { container: serving }),
      ...steady(own),
      ...(spec.memoryPerRequest !== undefined && { memoryPerRequest: 0 }),
      ...(others.length > 0 && {
        containers: Object.fromEntries(others.map(({ name }) => [name, steady(usages.get(name) ?? NOTHING)])),
      }),
    },
  };
}

/** Rounded down to the microsecond, so that the measured load never needs more than the measured CPU. */
export const costOf = (cpuMilli: number, rate: number): string =>
  `${Math.max(1, Math.floor((1000 * cpuMilli) / rate + 1e-6)) / 1000}ms`;

/**
 * Attributes `cpuMilli`, over all pods, to requests, so that CPU is proportional to load. If `rate` is known it sets
 * the cost per request; otherwise the default cost sets the load.
 */
export function withCpuAsLoad(spec: AppSpec, cpuMilli: number, rate: number | null): AppSpec {
  // Usage without load is idle usage, and gives no cost per request.
  if (rate === 0) return { cpuPerRequest: DEFAULT_CPU_PER_REQUEST, ...spec };
  if (rate !== null) return { ...spec, idleCpu: 0, cpuPerRequest: costOf(cpuMilli, rate), load: spec.load ?? rate };
  const load = Number((cpuMilli / (1000 * toSeconds(DEFAULT_CPU_PER_REQUEST))).toFixed(2));
  return { ...spec, idleCpu: 0, cpuPerRequest: DEFAULT_CPU_PER_REQUEST, load };
}
