import { ownsReplicaSets } from '../../kube/manifests';
import type { PodSpec } from '../../kube/objects/pod';
import { Cache } from '../base/caching';
import { servingContainerOf } from '../cluster/meters';
import { podKey } from '../cluster/pods';
import type { Pod, Revision, Workload, World } from '../cluster/world';
import { updatesRunningPods } from './config';
import type { VpaEntry } from './entries';
import type { Owner } from './eviction-budget';
import type { UpdateStatus, PodReview } from './evidence';
import { isAtRest, restraintOn, reviewPods, type UpdaterPod, type Verdict } from './updater';

// Converts simulated pods for the updater, and its verdicts into evidence.

interface WatchedPod extends UpdaterPod {
  source: Pod;
}

export type PodVerdict = Verdict<WatchedPod>;

const NO_KILLS: UpdaterPod['oomKills'] = [];

const defaultedSpecs = new Cache<PodSpec, PodSpec>();

/** As the API server stores a pod: a limit with no request is the request too. */
function withDefaultRequests(spec: PodSpec): PodSpec {
  let defaulted = defaultedSpecs.get(spec);
  if (!defaulted) {
    const containers = spec.containers.map(({ resources, ...container }) => ({
      ...container,
      ...(resources && { resources: { ...resources, requests: { ...resources.limits, ...resources.requests } } }),
    }));
    defaultedSpecs.set(spec, (defaulted = { ...spec, containers }));
  }
  return defaulted;
}

/** A ReplicaSet counts its own pods. The revisions of a StatefulSet or DaemonSet have one owner between them. */
function ownersOf({ manifest, replicas, readyPods, revisions }: Workload): Map<Revision, Owner> {
  if (manifest.kind === 'Pod') return new Map();
  const shared = { kind: manifest.kind, replicas: manifest.kind === 'DaemonSet' ? readyPods : replicas };
  const ownerOf = (revision: Revision): Owner => {
    if (ownsReplicaSets(manifest)) return { kind: 'ReplicaSet', replicas: revision.replicas };
    return manifest.kind === 'Job' || manifest.kind === 'CronJob' ? { kind: 'Job', replicas: null } : shared;
  };
  return new Map(revisions.map((revision) => [revision, ownerOf(revision)]));
}

function watch(pod: Pod, owner: Owner | null): WatchedPod {
  const { shape, phase, node, deletedAt, startedAt, lastTermination } = pod;
  const lastOomKill = lastTermination?.cause === 'oom' && lastTermination;
  const container = servingContainerOf(pod.meter.cohort)?.name ?? '';
  return {
    source: pod,
    spec: withDefaultRequests(shape.spec),
    owner,
    phase,
    scheduled: node !== null,
    terminating: deletedAt !== null,
    startedAt,
    observedContainers: null,
    oomKills: lastOomKill ? [{ container, ranSeconds: lastOomKill.finishedAt - lastOomKill.startedAt }] : NO_KILLS,
  };
}

export function reviewWorkload(world: World, entry: VpaEntry, workload: Workload): PodVerdict[] {
  if (!updatesRunningPods(entry.config)) return [];
  const owners = ownersOf(workload);
  const pods: WatchedPod[] = [];
  for (const pod of workload.pods) pods.push(watch(pod, owners.get(pod.revision) ?? null));
  return reviewPods(pods, entry, world.time, world.rules);
}

export function isWorkloadAtRest(world: World, entry: VpaEntry, workload: Workload): boolean {
  const specs = workload.traffic.cohorts.map(({ shape }) => withDefaultRequests(shape.spec));
  let hadOomKill = false;
  if (workload.oomKills > 0) for (const pod of workload.pods) hadOomKill ||= pod.lastTermination?.cause === 'oom';
  return isAtRest(specs, hadOomKill, entry, world.rules);
}

/** The status of a pod that has not been updated. */
function standingOf(world: World, entry: VpaEntry, verdict: PodVerdict): UpdateStatus {
  const { finding, pod, budget } = verdict;
  if (finding === 'close-enough' || finding === 'requirements-unmet') return { code: finding };
  if (finding === 'too-young')
    return { code: finding, until: (pod.startedAt ?? 0) + world.rules.vpaEvictionAgeSeconds };
  const obstacle = entry.obstacles.get(pod.source);
  if (obstacle) return obstacle;
  const code = restraintOn(verdict);
  if (code === 'too-few-replicas') return { code, live: budget.live };
  return code ? { code, tolerance: budget.tolerance, configured: budget.configured } : { code: 'due' };
}

/** The precedence of each outcome when choosing one to represent the workload. */
const WEIGHTS: Record<UpdateStatus['code'], number> = {
  'close-enough': 0,
  'too-young': 1,
  'requirements-unmet': 2,
  tolerance: 3,
  due: 4,
  'too-few-replicas': 5,
  'resize-deferred': 6,
  'awaiting-room': 7,
  'disruption-budget': 8,
  resized: 9,
  evicted: 9,
};

export function toReview({ pod, finding, priority, fitted }: PodVerdict, outcome: UpdateStatus): PodReview {
  return {
    pod: podKey(pod.source),
    finding,
    outcome,
    breach: priority.breach,
    resourceDiff: priority.resourceDiff,
    containers: fitted.map(({ size, target }) => ({ name: size.name, requests: size.requests, target })),
  };
}

export function mostSignificant(world: World, entry: VpaEntry, verdicts: readonly PodVerdict[]): PodReview | null {
  let best: { verdict: PodVerdict; outcome: UpdateStatus } | null = null;
  for (const verdict of verdicts) {
    const outcome = standingOf(world, entry, verdict);
    if (!best || WEIGHTS[outcome.code] > WEIGHTS[best.outcome.code]) best = { verdict, outcome };
  }
  return best && toReview(best.verdict, best.outcome);
}
