import { mapValues, meanBy, omit, pick, sumBy } from 'es-toolkit';
import { formatDuration, toSeconds } from '../../kube/duration';
import type { Scalable } from '../../kube/manifests';
import { MI, toMilli, toUnits } from '../../kube/quantity';
import type { AppSpec } from '../../scenario/app-spec';
import { assumedParts } from '../../scenario/assumed-usage';
import { costOf, withUsage } from '../../scenario/cluster-import/usage';
import { DEFAULT_CPU_PER_REQUEST } from '../../scenario/default-app';
import { rounded } from '../../scenario/traffic-csv/points';
import type { CpuFit, Estimate, MemoryFit } from './fit-usage';
import type { AppLoad } from './loads';
import type { Sample } from './regression';
import { withoutSpikes } from './series';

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
  cpuAlone: Omit<Sample, 'load'>[];
}

/** Still a guess, but one that uses the measured CPU: by a load that follows it, or else by the cost of the assumed load. */
function withCpuAlone(spec: AppSpec, samples: Findings['cpuAlone']): AppSpec {
  const others = sumBy(Object.values(spec.containers ?? {}), ({ idleCpu = 0 }) => toMilli(idleCpu));
  const own = withoutSpikes(samples.map(({ used, pods }) => Math.max(0, used - others * pods)));
  const { load } = spec;
  // Other apps and metrics were scaled to the assumed load.
  if (spec.calls?.length || spec.metrics || spec.queue) {
    if (typeof load !== 'number' || load === 0) return spec;
    const guess = {
      idleCpu: 0,
      cpuPerRequest: costOf(
        meanBy(own, (each) => each),
        load,
      ),
    };
    return { ...spec, ...guess, assumed: { ...spec.assumed, ...guess } };
  }
  const guess = { idleCpu: 0, cpuPerRequest: DEFAULT_CPU_PER_REQUEST };
  const costMilli = 1000 * toSeconds(DEFAULT_CPU_PER_REQUEST);
  const points = samples.map(({ time }, index): [number, number] => [time, rounded((own[index] ?? 0) / costMilli)]);
  return {
    ...omit(spec, ['noise']),
    ...guess,
    load: { points },
    assumed: { ...omit(spec.assumed ?? {}, ['load']), ...guess },
  };
}

/** The app's entry with what was measured and fitted. Those fields no longer count as assumed. */
export function fittedSpec(before: AppSpec, workload: Scalable, findings: Findings, isCalled: boolean): AppSpec {
  const { load, cpu, memory, cpuAlone } = findings;
  const parts = assumedParts(before);
  const isGuess = parts.includes('cpu') && parts.includes('load') && !isCalled;
  let spec = isGuess && cpuAlone.length > 0 ? withCpuAlone(before, cpuAlone) : before;
  let assumed = spec.assumed ?? {};
  const present = cpu.plot.filter(({ use }) => use !== 'earlier');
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
  } else if (
    (parts.includes('cpu') || cpu.changedAt !== null || cpu.doubt === 'changed') &&
    present.some((sample) => sample.load > 0)
  ) {
    // The default cost was chosen for another load, and a stated one for another version. This one is still a guess, but uses the CPU that was measured.
    const guess = {
      idleCpu: 0,
      cpuPerRequest: costOf(
        sumBy(present, (each) => each.cpu),
        sumBy(present, (each) => each.load),
      ),
    };
    [spec, assumed] = [
      { ...spec, ...guess, ...(spec.fitted && { fitted: pick(spec.fitted, ['memory']) }) },
      { ...assumed, ...guess },
    ];
  }
  if (memory) {
    spec = omit(withPodUsage(spec, workload, 'memory', memory.base), ['memoryPerRequest']);
    if (memory.perRequest > 0) spec.memoryPerRequest = Math.round(memory.perRequest * MI);
    assumed = omit(assumed, ['memory']);
  }
  return { ...omit(spec, ['assumed']), ...(Object.keys(assumed).length > 0 && { assumed }) };
}
