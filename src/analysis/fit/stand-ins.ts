import { mapValues, mean, median, omit, pick, sumBy } from 'es-toolkit';
import { toSeconds } from '../../kube/duration';
import type { Scalable } from '../../kube/manifests';
import { toMilli } from '../../kube/quantity';
import { limitOf, requestOf } from '../../kube/requests';
import type { AppSpec } from '../../scenario/app-spec';
import { costOf } from '../../scenario/cluster-import/usage';
import { DEFAULT_CPU_PER_REQUEST } from '../../scenario/default-app';
import type { Points } from '../../scenario/measured/metrics';
import { servingContainer } from '../../scenario/serving-container';
import { rounded } from '../../scenario/traffic-csv/points';
import type { CpuFit } from './fit-usage';
import type { Sample } from './regression';
import { withoutSpikes } from './series';

// What cannot be fitted stays a guess, but becomes one that agrees with the measurements.

export type CpuAlone = Omit<Sample, 'load'>[];

/** A queue worker that is any busier never catches up. */
const BUSIEST_WORKER = 0.9;

function withCost(spec: AppSpec, cpuPerRequest: string): AppSpec {
  const guess = { idleCpu: 0, cpuPerRequest };
  const fitted = spec.fitted && pick(spec.fitted, ['memory']);
  return { ...spec, ...guess, ...(fitted && { fitted }), assumed: { ...spec.assumed, ...guess } };
}

/** The default cost was chosen for another load. With this one, the measured load takes the measured CPU. */
export const withCostOfLoad = (spec: AppSpec, plot: CpuFit['plot']): AppSpec =>
  withCost(
    spec,
    costOf(
      sumBy(plot, ({ cpu }) => cpu),
      sumBy(plot, ({ load }) => load),
    ),
  );

function servingCpu({ containers = {} }: AppSpec, samples: CpuAlone): number[] {
  const others = sumBy(Object.values(containers), ({ idleCpu = 0 }) => toMilli(idleCpu));
  return withoutSpikes(samples.map(({ used, pods }) => Math.max(0, used - others * pods)));
}

/** For an app whose load is not known: a load that takes the measured CPU at every moment. */
export function withLoadOfCpu(spec: AppSpec, samples: CpuAlone): AppSpec {
  const [cpu, costMilli] = [servingCpu(spec, samples), 1000 * toSeconds(DEFAULT_CPU_PER_REQUEST)];
  const points: Points = samples.map(({ time }, index) => [time, rounded((cpu[index] ?? 0) / costMilli)]);
  const assumed = omit(spec.assumed ?? {}, ['load']);
  return withCost({ ...omit(spec, ['noise']), load: { points }, assumed }, DEFAULT_CPU_PER_REQUEST);
}

/** For an app whose assumed load must stay, as calls or metrics were scaled to it: a pod takes its mean measured CPU. */
export function withCostOfCpu(spec: AppSpec, workload: Scalable, samples: CpuAlone): AppSpec {
  const [pods, resources] = [sumBy(samples, (each) => each.pods), servingContainer(workload, spec)?.resources];
  if (typeof spec.load !== 'number' || spec.load === 0 || pods === 0) return spec;
  const most = spec.queue
    ? BUSIEST_WORKER * (limitOf(resources, 'cpu') || requestOf(resources, 'cpu') || Infinity)
    : Infinity;
  const perPod = Math.min(most, (mean(servingCpu(spec, samples)) * samples.length) / pods);
  return withCost(spec, costOf(perPod * (workload.spec.replicas ?? 1), spec.load));
}

/** An import scales an unknown metric to the assumed load on a pod. This scales it to the measured load on a pod. */
export function withMetricsOfLoad(spec: AppSpec, workload: Scalable, plot: CpuFit['plot']): AppSpec {
  const seen = plot.filter(({ use }) => use !== 'heldOut').map(({ load }) => load);
  const factor = Number(spec.load) / (workload.spec.replicas ?? 1) / median(seen);
  if (!spec.metricPerRps || !(factor > 0 && factor < Infinity)) return spec;
  return { ...spec, metricPerRps: mapValues(spec.metricPerRps, (each) => Number((each * factor).toPrecision(4))) };
}
