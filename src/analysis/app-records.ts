import { Cache } from '../engine/base/caching';
import type { Workload, World } from '../engine/cluster/world';
import { findOtherBottleneck } from '../engine/traffic/bottleneck';
import { measurePerPod } from '../engine/views/totals';
import type { Amounts } from '../engine/views/views';
import { podTemplateOf } from '../kube/manifests';
import { requestOf, runningContainers } from '../kube/requests';
import type { AppSpec } from '../scenario/app-spec';
import { isUsageGiven } from '../scenario/assumed-usage';
import { servingContainer } from '../scenario/serving-container';
import { isPlaceholder, overStretches, type Watcher } from './watch';

/** A running total, and the second at which it first rose. */
interface Tally {
  amount: number;
  time: number;
}

/** The peak usage of the app's average Ready pod, and its time. Assumed usage is left out. */
interface Peak {
  used: number;
  time: number;
  /** The least that a pod requested at any time. */
  requested: number;
  /** The requests of other containers whose usage was not given. */
  unaccounted: number;
}

/** What is recorded about one app during a run. */
export interface AppRecord {
  app: string;
  oomKills: Tally;
  evictions: Tally;
  failedJobs: Tally;
  probeKills: Tally;
  overloadKills: Tally;
  pendingPodSeconds: Tally;
  peaks: Record<keyof Amounts, Peak>;
  peakReplicas: number;
  /** While more pods might have helped. */
  reachedMaxReplicas: boolean;
  hadLoad: boolean;
}

function startRecord(app: string): AppRecord {
  const tally = (): Tally => ({ amount: 0, time: 0 });
  const peak = (): Peak => ({ used: 0, time: 0, requested: Infinity, unaccounted: 0 });
  return {
    app,
    oomKills: tally(),
    evictions: tally(),
    failedJobs: tally(),
    probeKills: tally(),
    overloadKills: tally(),
    pendingPodSeconds: tally(),
    peaks: { cpuMilli: peak(), memoryBytes: peak() },
    peakReplicas: 0,
    reachedMaxReplicas: false,
    hadLoad: false,
  };
}

function raise(tally: Tally, amount: number, time: number): void {
  if (tally.amount === 0) tally.time = time;
  tally.amount = amount;
}

const RESOURCE_NAMES = { cpuMilli: 'cpu', memoryBytes: 'memory' } as const;

function unaccountedFor({ manifest }: Workload, spec: AppSpec | undefined, resource: 'cpu' | 'memory'): number {
  const serving = servingContainer(manifest, spec);
  return runningContainers(podTemplateOf(manifest).spec)
    .filter(({ name }) => name !== serving?.name)
    .filter(({ name }) => spec?.containers?.[name]?.[resource === 'cpu' ? 'idleCpu' : 'memory'] === undefined)
    .reduce((sum, { resources }) => sum + (requestOf(resources, resource) ?? 0), 0);
}

const givenResources = new Cache<AppSpec, (keyof Amounts)[]>();

/** Those whose usage is not assumed. */
function givenResourcesOf(spec: AppSpec): (keyof Amounts)[] {
  let given = givenResources.get(spec);
  if (given) return given;
  given = (['cpuMilli', 'memoryBytes'] as const).filter((resource) => isUsageGiven(spec, RESOURCE_NAMES[resource]));
  givenResources.set(spec, given);
  return given;
}

function note(world: World, workload: Workload, record: AppRecord): void {
  const { time } = world;
  raise(record.oomKills, workload.oomKills, time);
  raise(record.evictions, workload.evictions, time);
  raise(record.failedJobs, workload.failedJobs, time);
  raise(record.probeKills, workload.probeKills, time);
  raise(record.overloadKills, workload.traffic.overloadKills, time);
  record.peakReplicas = Math.max(record.peakReplicas, workload.replicas);
  record.reachedMaxReplicas ||=
    workload.replicas >= (world.hpa.byApp.get(workload.app)?.[0]?.config.maxReplicas ?? Infinity) &&
    (findOtherBottleneck(workload)?.morePodsHelp ?? true);
  record.hadLoad ||= workload.traffic.offered > 0;
  const spec = world.appSpecs.get(workload.app);
  const given = spec ? givenResourcesOf(spec) : [];
  if (workload.readyPods === 0 || given.length === 0) return;
  const { used, requested } = measurePerPod(workload);
  for (const resource of given) {
    const peak = record.peaks[resource];
    if (used[resource] > peak.used || peak.requested === Infinity)
      peak.unaccounted = unaccountedFor(workload, spec, RESOURCE_NAMES[resource]);
    peak.requested = Math.min(peak.requested, requested[resource]);
    if (used[resource] > peak.used) Object.assign(peak, { used: used[resource], time });
  }
}

/** GKE's own workloads and placeholders have no record. */
export function trackApps(world: World): Watcher<AppRecord[]> {
  const records = new Map<Workload, AppRecord>();
  const look = (): Workload[] => {
    for (const workload of world.workloads.values()) {
      const [pod] = workload.pods;
      // A Job that has failed has no pods left.
      if (workload.system || (pod ? isPlaceholder(pod) : workload.failedJobs === 0)) continue;
      const record = records.get(workload) ?? startRecord(workload.app);
      records.set(workload, record);
      note(world, workload, record);
    }
    return Array.from(world.pendingPods, ({ workload }) => workload);
  };
  const observe = overStretches(world, look, (ownersOfPending, seconds, from) => {
    for (const workload of ownersOfPending) {
      const tally = records.get(workload)?.pendingPodSeconds;
      if (tally) raise(tally, tally.amount + seconds, from);
    }
  });
  const read = (): AppRecord[] => {
    observe();
    return [...records.values()];
  };
  return { observe, read };
}
