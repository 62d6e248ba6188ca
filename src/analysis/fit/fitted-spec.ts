import { mapValues, omit, sumBy } from 'es-toolkit';
import { formatDuration } from '../../kube/duration';
import type { Scalable } from '../../kube/manifests';
import { MI, toMilli, toUnits } from '../../kube/quantity';
import type { AppSpec } from '../../scenario/app-spec';
import { assumedParts } from '../../scenario/assumed-usage';
import { withUsage } from '../../scenario/cluster-import/usage';
import type { CpuFit, Estimate, MemoryFit } from './fit-usage';
import type { AppLoad } from './loads';
import { withCostOfCpu, withCostOfLoad, withLoadOfCpu, withMetricsOfLoad, type CpuAlone } from './stand-ins';

const FIELDS = {
  idleCpu: { read: toMilli, write: (milli: number): string => `${Math.round(milli)}m` },
  memory: {
    read: (text: string | number): number => toUnits(text) / MI,
    write: (mebibytes: number): string => `${Math.floor(mebibytes)}Mi`,
  },
};

const milliseconds = (value: number): string => `${Math.max(0.001, Number(value.toFixed(3)))}ms`;

/** A measurement is of whole pods. The other containers keep their stated usage if it fits, or else share by requests. */
function withPodUsage(
  spec: AppSpec,
  workload: Scalable,
  field: keyof typeof FIELDS,
  { value, low, high }: Estimate,
): AppSpec {
  const { read, write } = FIELDS[field];
  const sumOf = (containers: AppSpec['containers'] = {}): number =>
    sumBy(Object.values(containers), (each) => read(each[field] ?? 0));
  const total = { cpu: field === 'idleCpu' ? value : 0, memory: field === 'memory' ? value * MI : 0 };
  const shared = withUsage(workload, { pods: 1, total, containers: new Map() }, spec).spec;
  const stated = sumOf(spec.containers);
  const containers =
    (stated > 0 && stated <= value) || !shared.containers
      ? spec.containers
      : mapValues(shared.containers, (each, name) => ({ ...spec.containers?.[name], [field]: each[field] }));
  const own = (amount: number): string => write(Math.max(0, amount - sumOf(containers)));
  return {
    ...spec,
    ...(shared.container && { container: shared.container }),
    ...(containers && { containers }),
    [field]: own(value),
    fitted: { ...spec.fitted, [field]: [own(low), own(high)] },
  };
}

export interface Findings {
  load: AppLoad | undefined;
  cpu: CpuFit;
  memory: MemoryFit | null;
  /** The measured CPU of an app whose load is not known. */
  cpuAlone: CpuAlone;
}

/** What else in the scenario depends on the app's load. */
export interface Ties {
  isCalled: boolean;
  /** It is autoscaled on something other than CPU and memory. */
  hasCustomMetric: boolean;
}

function withStandIns(spec: AppSpec, workload: Scalable, { load, cpu, cpuAlone }: Findings, ties: Ties): AppSpec {
  const parts = assumedParts(spec);
  if (!load) {
    if (cpuAlone.length === 0 || ties.isCalled || !parts.includes('cpu') || !parts.includes('load')) return spec;
    return ties.hasCustomMetric || spec.calls?.length
      ? withCostOfCpu(spec, workload, cpuAlone)
      : withLoadOfCpu(spec, cpuAlone);
  }
  const present = cpu.plot.filter(({ use }) => use !== 'earlier');
  const scaled = parts.includes('load') ? withMetricsOfLoad(spec, workload, present) : spec;
  // A stated cost is that of the version before the change.
  const isOpen = parts.includes('cpu') || cpu.changedAt !== null || cpu.doubt === 'changed';
  return isOpen && !cpu.perRequest && present.some((sample) => sample.load > 0)
    ? withCostOfLoad(scaled, present)
    : scaled;
}

/** The app's entry with what was measured and fitted. Those fields no longer count as assumed. */
export function fittedSpec(before: AppSpec, workload: Scalable, findings: Findings, ties: Ties): AppSpec {
  const { load, cpu, memory } = findings;
  let spec = withStandIns(before, workload, findings, ties);
  let assumed = spec.assumed ?? {};
  if (load) {
    // A recording has its own noise.
    spec = { ...omit(spec, ['noise']), load: load.own === 0 ? 0 : { points: load.own } };
    assumed = omit(assumed, ['load']);
  }
  if (cpu.perRequest && cpu.idle) {
    const { value, low, high } = cpu.perRequest;
    spec = withPodUsage(spec, workload, 'idleCpu', cpu.idle);
    spec = {
      ...spec,
      cpuPerRequest: milliseconds(value),
      fitted: {
        ...omit(spec.fitted ?? {}, ['since']),
        cpuPerRequest: [milliseconds(low), milliseconds(high)],
        ...(cpu.changedAt !== null && { since: formatDuration(cpu.changedAt) }),
      },
    };
    assumed = omit(assumed, ['cpuPerRequest', 'idleCpu']);
  }
  if (memory) {
    spec = omit(withPodUsage(spec, workload, 'memory', memory.base), ['memoryPerRequest']);
    if (memory.perRequest > 0) spec.memoryPerRequest = Math.round(memory.perRequest * MI);
    assumed = omit(assumed, ['memory']);
  }
  return { ...omit(spec, ['assumed']), ...(Object.keys(assumed).length > 0 && { assumed }) };
}
