import { omit, sumBy } from 'es-toolkit';
import { MINUTE, toSeconds } from '../../kube/duration';
import {
  isReplicaScaler,
  isScalable,
  podTemplateOf,
  qualifiedName,
  targetAppOf,
  withReplicas,
  type Scalable,
} from '../../kube/manifests';
import { MI, toMilli } from '../../kube/quantity';
import { limitOf, runningContainers } from '../../kube/requests';
import { ownField } from '../../kube/schema/plain-data';
import type { AppSpec } from '../../scenario/app-spec';
import { CPU_LIMIT_MARGIN } from '../../scenario/cluster-import/usage';
import { defaultAppSpec } from '../../scenario/default-app';
import { lastSecondOf } from '../../scenario/expectation';
import { metricsByApp } from '../../scenario/import/scaler-metrics';
import type { AppMeasurements, Points } from '../../scenario/measured/metrics';
import type { Measurements } from '../../scenario/measured/read-measurements';
import type { Scenario } from '../../scenario/scenario';
import { servingContainer } from '../../scenario/serving-container';
import type { OnProgress } from '../watch';
import { judge, replay, type Backtest, type Replayed } from './backtest';
import { fitCpu, fitMemory, type CpuFit, type Doubt, type Estimate, type MemoryFit, type PodFacts } from './fit-usage';
import { fittedSpec, type Findings, type Ties } from './fitted-spec';
import { loadsOf, type AppLoad } from './loads';
import { pairSamples } from './samples';
import { bridged, countReader, stepOf } from './series';

export interface AppFit extends Pick<CpuFit, 'perRequest' | 'idle' | 'doubt' | 'changedAt' | 'counts' | 'plot'> {
  app: string;
  /** The fitted line's height without load, which a plot needs even if `idle` is not known. */
  intercept: number;
  memory: MemoryFit | null;
  calls: Pick<AppLoad, 'calledShare' | 'isExceeded'> | null;
  /** Null without a fit, or if the fit needed all of the data. */
  backtest: Backtest | null;
  measured: AppMeasurements;
  replayed: Replayed;
}

export interface Fit {
  /** Replays the measured load on the fitted apps. */
  scenario: Scenario;
  apps: AppFit[];
  /** The workloads that no file names. */
  unmeasured: string[];
}

interface Subject {
  app: string;
  workload: Scalable;
  spec: AppSpec;
  measured: AppMeasurements;
  load: AppLoad | undefined;
  /** Measured, or else the manifest's count. */
  pods: Points;
  arePodsKnown: boolean;
}

/** A new pod's burst is still in a rate that is taken over a few minutes. */
const LEAST_WARMUP_SECONDS = 3 * MINUTE;
/** Prometheus' default look-back, and a pod's time to stop. */
const LINGERING_SECONDS = 6 * MINUTE;

function factsOf({ workload, spec, pods }: Subject): PodFacts {
  const serving = servingContainer(workload, spec);
  const containers = runningContainers(podTemplateOf(workload).spec);
  const others = containers.filter(({ name }) => name !== serving?.name);
  const own = Math.min(
    limitOf(serving?.resources, 'cpu') || Infinity,
    spec.maxCpu === undefined ? Infinity : toMilli(spec.maxCpu),
  );
  const warmup = Math.max(LEAST_WARMUP_SECONDS, toSeconds(spec.warmup ?? spec.startup ?? 0) + MINUTE);
  const rises = pods.flatMap(([time, count], index): Points =>
    count > (pods[index - 1]?.[1] ?? count) ? [[time, time]] : [],
  );
  const lastRiseAt = countReader(rises);
  return {
    cpuLimit: own + sumBy(others, ({ name }) => toMilli(spec.containers?.[name]?.idleCpu ?? 0)),
    memoryLimit: sumBy(containers, ({ resources }) => limitOf(resources, 'memory') || Infinity) / MI,
    isStarting: (time) => time - (lastRiseAt(time) ?? -Infinity) < warmup,
  };
}

function fitApp(subject: Subject): Findings {
  const { measured, load, pods, arePodsKnown } = subject;
  const podsAt = countReader(pods);
  const samples = load && measured.cpu ? pairSamples(load.offered, measured.cpu, podsAt) : [];
  const facts = factsOf(subject);
  // Without the count, pods at their limit cannot be told from more pods.
  const cpu = fitCpu(samples, {
    ...facts,
    ...(!arePodsKnown && pods.length === 1 && { cpuLimit: Infinity }),
  });
  const missing: Doubt | null = !measured.cpu ? 'no-cpu' : !load ? 'no-load' : null;
  const memorySamples = (arePodsKnown ? (measured.memory ?? []) : []).flatMap(([time, used]) => {
    const count = podsAt(time);
    // The memory of a pod that was removed is reported for some minutes more.
    const lingers = count !== null && (podsAt(time - LINGERING_SECONDS) ?? 0) > count;
    return count && !lingers ? { time, used, pods: count, load: bridged(load?.offered ?? [], time) } : [];
  });
  const cpuAlone = (load ? [] : (measured.cpu ?? [])).map(([time, used]) => {
    const count = podsAt(time) ?? 0;
    const most = arePodsKnown && count > 0 ? (1 - CPU_LIMIT_MARGIN) * facts.cpuLimit * count : Infinity;
    return { time, used: Math.min(used, most), pods: count };
  });
  return {
    load,
    cpu: { ...cpu, doubt: missing ?? cpu.doubt },
    memory: fitMemory(memorySamples, facts),
    cpuAlone,
  };
}

/** Under the names and in the units of the run's series, which are for one pod. */
function measuredSeries({ app, measured, load, pods, arePodsKnown }: Subject): [string, Points][] {
  const podsAt = countReader(pods);
  const perPod = (points: Points = []): Points =>
    (arePodsKnown ? points : []).flatMap(([time, value]): Points => {
      const count = podsAt(time);
      return count ? [[time, Math.round((10 * value) / count) / 10]] : [];
    });
  const changes = (measured.replicas ?? []).filter(
    ([, count], index, all) => count !== all[index - 1]?.[1] || index === all.length - 1,
  );
  const series = {
    replicas: changes,
    cpuUsed: perPod(measured.cpu),
    memoryUsed: perPod(measured.memory),
    load: load?.calledShare ? (measured.load ?? []) : [],
  };
  return Object.entries(series).flatMap(([name, points]): [string, Points][] =>
    points.length > 0 ? [[`${name}/${app}`, points]] : [],
  );
}

function replayScenario(base: Scenario, { seconds, startTime }: Measurements, fits: Map<Subject, Findings>): Scenario {
  const subjects = [...fits.keys()];
  const replayed = new Set(subjects.flatMap(({ app, load }) => (load ? app : [])));
  const firstCounts = new Map<unknown, number | undefined>(
    subjects.map(({ workload, measured }) => [workload, measured.replicas?.[0]?.[1]]),
  );
  const called = new Set(Object.values(base.apps).flatMap(({ calls = [] }) => calls.map(({ to }) => to)));
  const metrics = metricsByApp(base.manifests);
  const tiesOf = (app: string): Ties => ({
    isCalled: called.has(app),
    hasCustomMetric: (metrics.get(app) ?? []).some(({ type }) => type !== 'Resource' && type !== 'ContainerResource'),
  });
  const specs = [...fits].map(
    ([{ app, spec, workload }, findings]) => [app, fittedSpec(spec, workload, findings, tiesOf(app))] as const,
  );
  return {
    ...omit(base, ['lesson', 'challenge']),
    ...(startTime && { startTime }),
    duration: base.expect.reduce((last, each) => Math.max(last, lastSecondOf(each)), Math.max(1, seconds)),
    apps: { ...base.apps, ...Object.fromEntries(specs) },
    manifests: base.manifests.map((manifest) => {
      const count = firstCounts.get(manifest);
      return count !== undefined && isScalable(manifest) ? withReplicas(manifest, Math.round(count)) : manifest;
    }),
    timeline: base.timeline.filter((action) => !('load' in action && replayed.has(action.load.app))),
    measured: Object.fromEntries(subjects.flatMap(measuredSeries)),
  };
}

function subjectsOf(scenario: Scenario, measurements: Measurements): Subject[] {
  const loads = loadsOf(scenario, measurements);
  const scaled = new Set(scenario.manifests.filter(isReplicaScaler).map(targetAppOf));
  return scenario.manifests.filter(isScalable).flatMap((workload): Subject | [] => {
    const app = qualifiedName(workload.metadata);
    const measured = measurements.apps.get(app);
    if (!measured) return [];
    const spec = ownField(scenario.apps, app) ?? defaultAppSpec(workload);
    const pods = measured.replicas ?? [[0, Math.max(1, workload.spec.replicas ?? 1)]];
    return {
      app,
      workload,
      spec,
      measured,
      load: loads.get(app),
      pods,
      arePodsKnown: Boolean(measured.replicas) || !scaled.has(app),
    };
  });
}

const covering = (estimate: Estimate, other: Estimate): Estimate => ({
  value: estimate.value,
  low: Math.min(estimate.low, other.low),
  high: Math.max(estimate.high, other.high),
});

/** For an autoscaled app without measured replicas, the counts of a first replay stand in. */
function refit(subject: Subject, first: Findings, pods: Points): [Subject, Findings] {
  const isSteady =
    pods.length > 0 &&
    pods.every(([time, count]) => time < 10 * Math.max(MINUTE, stepOf(pods)) || count === pods.at(-1)?.[1]);
  const counted = isSteady
    ? { ...subject, pods: [[0, pods.at(-1)?.[1] ?? 1]] satisfies Points, arePodsKnown: true }
    : { ...subject, pods };
  const second = fitApp(counted);
  if (isSteady || second.cpu.doubt === 'throttled') return [counted, second];
  const [best, other] =
    second.cpu.perRequest && (!first.cpu.perRequest || second.cpu.scatter < first.cpu.scatter)
      ? [second, first]
      : [first, second];
  const { perRequest } = best.cpu;
  const widened = perRequest && covering(perRequest, other.cpu.perRequest ?? perRequest);
  return [counted, { ...best, cpu: { ...best.cpu, perRequest: widened } }];
}

export function fitScenario(base: Scenario, measurements: Measurements, onProgress?: OnProgress): Fit {
  let fits = new Map(subjectsOf(base, measurements).map((subject) => [subject, fitApp(subject)]));
  const runs = [...fits.keys()].every(({ arePodsKnown }) => arePodsKnown) ? 1 : 2;
  const run = (scenario: Scenario, number: number): Map<string, Replayed> =>
    replay(scenario, measurements.apps, (share) => onProgress?.((number - 1 + share) / runs));
  if (runs === 2) {
    const first = run(replayScenario(base, measurements, fits), 1);
    fits = new Map(
      [...fits].map(([subject, findings]) =>
        subject.arePodsKnown || !subject.load
          ? [subject, findings]
          : refit(subject, findings, first.get(subject.app)?.replicas ?? []),
      ),
    );
  }
  const scenario = replayScenario(base, measurements, fits);
  const replays = run(scenario, runs);
  const apps = [...fits].map(([{ app, measured, arePodsKnown }, { load, cpu, memory }]): AppFit => {
    const replayed = replays.get(app) ?? { replicas: [], cpu: [] };
    const { perRequest, idle, doubt, changedAt, counts, plot, heldOut } = cpu;
    return {
      app,
      perRequest,
      idle: arePodsKnown ? idle : null,
      intercept: idle?.value ?? 0,
      doubt: doubt ?? (arePodsKnown ? null : 'pods-unknown'),
      changedAt,
      counts,
      plot,
      memory,
      calls: load ? { calledShare: load.calledShare, isExceeded: load.isExceeded } : null,
      backtest: perRequest && heldOut ? judge(measured, replayed, heldOut, changedAt ?? 0) : null,
      measured,
      replayed,
    };
  });
  const names = base.manifests.filter(isScalable).map(({ metadata }) => qualifiedName(metadata));
  return { scenario, apps, unmeasured: names.filter((app) => !measurements.apps.has(app)) };
}
