import { toSeconds } from '../../kube/duration';
import { isScalable, podTemplateOf, qualifiedName, type WorkloadManifest } from '../../kube/manifests';
import { MI } from '../../kube/quantity';
import { requestOf, runningContainers } from '../../kube/requests';
import type { AppSpec, Load } from '../app-spec';
import { DEFAULT_CPU_PER_REQUEST } from '../default-app';
import type { Remark } from '../import/notes';
import type { UsageRow } from './top-table';

interface Usage {
  cpuMilli: number;
  memoryBytes: number;
}

const mean = (values: number[]): number => values.reduce((a, b) => a + b, 0) / Math.max(1, values.length);

function usualRate(load: Load | undefined): number {
  if (typeof load !== 'object') return load ?? 0;
  if ('points' in load) return mean(load.points.map(([, rate]) => rate));
  const { min, max } = 'wave' in load ? load.wave : load.daily;
  return (min + max) / 2;
}

/** The mean usage of each container in the manifest, the first one first. */
function usageByContainer(workload: WorkloadManifest, rows: UsageRow[]): [string, Usage][] {
  const { spec } = podTemplateOf(workload);
  const containers = [...new Set([...spec.containers, ...runningContainers(spec)])];
  const pods = new Set(rows.map(({ pod }) => pod)).size;
  const perPod = (some: UsageRow[], key: keyof Usage): number =>
    (mean(some.map((row) => row[key])) * some.length) / pods;
  // Usage that names no container, or an injected one, is shared as the requests are.
  const loose = rows.filter(({ container }) => !containers.some(({ name }) => name === container));
  const amountOf = (index: number, key: keyof Usage, resource: 'cpu' | 'memory'): number => {
    const requests = containers.map(({ resources }) => requestOf(resources, resource) ?? 0);
    const total = requests.reduce((a, b) => a + b, 0);
    const share = total > 0 ? (requests[index] ?? 0) / total : Number(index === 0);
    return (
      perPod(
        rows.filter(({ container }) => container === containers[index]?.name),
        key,
      ) +
      share * perPod(loose, key)
    );
  };
  return containers.map(({ name }, index) => [
    name,
    { cpuMilli: amountOf(index, 'cpuMilli', 'cpu'), memoryBytes: amountOf(index, 'memoryBytes', 'memory') },
  ]);
}

const steady = ({ cpuMilli, memoryBytes }: Usage): { idleCpu: string; memory: string } => ({
  idleCpu: `${Math.round(cpuMilli)}m`,
  memory: `${Math.round(memoryBytes / MI)}Mi`,
});

/** A table pasted twice, or with and without `--containers`, counts each pod once. */
function distinct(rows: UsageRow[]): UsageRow[] {
  const detailed = new Set(rows.filter(({ container }) => container).map(({ pod }) => pod));
  const wanted = rows.filter(({ pod, container }) => container !== 'POD' && (container || !detailed.has(pod)));
  return [...new Map(wanted.map((row) => [`${row.pod} ${row.container}`, row])).values()];
}

export interface Measured {
  spec: AppSpec;
  /** Set if more pods were running than the manifest asks for, as under an HPA. */
  replicas?: number;
  remarks: Remark[];
}

/**
 * `spec` with the measured usage. All the CPU of a server's first container is put down to requests, so five times the
 * load needs five times the CPU. A known load decides what a request costs; otherwise the usual cost decides the load.
 */
export function measureApp(
  workload: WorkloadManifest,
  allRows: UsageRow[],
  spec: AppSpec,
  isLoadKnown: boolean,
): Measured {
  const app = qualifiedName(workload.metadata);
  const rows = distinct(allRows);
  const pods = new Set(rows.map(({ pod }) => pod)).size;
  const usages = usageByContainer(workload, rows);
  const [[, main] = ['', { cpuMilli: 0, memoryBytes: 0 }], ...others] = usages;
  const total = (key: keyof Usage): number => usages.reduce((sum, [, usage]) => sum + usage[key], 0);
  const remarks: Remark[] = [
    { code: 'usage-measured', values: { app, pods, cpuMilli: total('cpuMilli'), memoryBytes: total('memoryBytes') } },
  ];
  if (others.length > 0 && rows.some(({ container }) => !container))
    remarks.push({ code: 'usage-split', values: { app } });
  const measured: AppSpec = {
    ...spec,
    ...steady(main),
    ...(spec.memoryPerRequest !== undefined && { memoryPerRequest: 0 }),
    ...(others.length > 0 && { containers: Object.fromEntries(others.map(([name, usage]) => [name, steady(usage)])) }),
  };
  if (!isScalable(workload)) return { spec: measured, remarks };

  const { replicas: asked = 1 } = workload.spec;
  const cpuMilli = main.cpuMilli * Math.max(asked, pods);
  const knownRate = isLoadKnown ? usualRate(spec.load) : 0;
  const load = knownRate || Number((cpuMilli / (1000 * toSeconds(DEFAULT_CPU_PER_REQUEST))).toFixed(2));
  const cpuPerRequest = knownRate
    ? `${Math.max(0.001, Number((cpuMilli / load).toFixed(3)))}ms`
    : DEFAULT_CPU_PER_REQUEST;
  remarks.push({ code: 'usage-as-load', values: { app, load, cpuPerRequest, isLoadKnown: knownRate > 0 } });
  if (pods > asked) remarks.push({ code: 'usage-replicas', values: { app, from: asked, to: pods } });
  return {
    spec: { ...measured, idleCpu: 0, cpuPerRequest, ...(!knownRate && { load }) },
    replicas: pods > asked ? pods : undefined,
    remarks,
  };
}
