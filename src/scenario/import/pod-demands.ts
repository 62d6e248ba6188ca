import { canonicalLabel } from '../../gke/node-labels';
import { defaultTolerationsOf, type NodeShape } from '../../gke/node-shape';
import { resolveRules } from '../../gke/rules';
import { perNodeSystemPods } from '../../gke/system-pods';
import { groupBy } from '../../kube/group-by';
import type { Manifest } from '../../kube/kinds';
import { withContainerDefaults } from '../../kube/limit-range';
import { replicaRanges } from '../../kube/live-replicas';
import {
  isScalable,
  isWorkload,
  namespaceOf,
  podTemplateOf,
  qualifiedName,
  type WorkloadManifest,
} from '../../kube/manifests';
import { findUntoleratedTaint, matchesNodeAffinity, requiredNodeTerms } from '../../kube/node-affinity';
import type { PodSpec } from '../../kube/objects/pod';
import { podRequests, type Resources } from '../../kube/requests';
import type { LabelRequirement, Labels } from '../../kube/selectors';
import { EPHEMERAL_STORAGE, GPU_RESOURCE } from '../../kube/well-known';
import { DEFAULT_CLUSTER } from '../cluster-spec';

// What manifests ask of nodes, for estimating the pools that an import does not give.

export const RULES = resolveRules(DEFAULT_CLUSTER.rules);

/** The pods of one workload at the start, as the API server admits them. */
export interface Demand {
  app: string;
  namespace: string;
  labels: Labels;
  spec: PodSpec;
  requests: Resources;
  count: number;
}

export interface Demands {
  pods: Demand[];
  /** GKE's own included. */
  daemons: Demand[];
}

export function demandsOf(manifests: Manifest[]): Demands {
  const ranges = replicaRanges(manifests);
  const limitRanges = groupBy(
    manifests.filter((manifest) => manifest.kind === 'LimitRange'),
    namespaceOf,
  );
  function countOf(workload: WorkloadManifest): number {
    if (isScalable(workload)) {
      const { replicas = 1 } = workload.spec;
      return replicas && Math.max(replicas, ranges.get(qualifiedName(workload.metadata))?.min ?? 0);
    }
    if (workload.kind === 'Job') return Math.min(workload.spec.parallelism ?? 1, workload.spec.completions ?? Infinity);
    return workload.kind === 'CronJob' ? 0 : 1;
  }
  function demandOf(workload: WorkloadManifest): Demand {
    const { metadata, spec: written } = podTemplateOf(workload);
    const namespace = namespaceOf(workload);
    const items = limitRanges.get(namespace)?.flatMap((range) => range.spec.limits) ?? [];
    const tolerations = [...(written.tolerations ?? []), ...defaultTolerationsOf(written)];
    const spec = withContainerDefaults({ ...written, tolerations }, items);
    return {
      app: qualifiedName(workload.metadata),
      namespace,
      labels: metadata?.labels ?? {},
      spec,
      requests: podRequests(spec),
      count: countOf(workload),
    };
  }
  const all = [...perNodeSystemPods(RULES.systemPodSet), ...manifests.filter(isWorkload)];
  // An imported copy of one of GKE's workloads takes its place.
  const workloads = [...new Map(all.map((each) => [qualifiedName(each.metadata), each])).values()];
  return {
    pods: workloads.filter(({ kind }) => kind !== 'DaemonSet').map(demandOf),
    daemons: workloads.filter(({ kind }) => kind === 'DaemonSet').map(demandOf),
  };
}

/** Whether it has none of the rules that tie a pod to some nodes or to other pods, as most have not. */
export const goesAnywhere = ({ nodeSelector, affinity, topologySpreadConstraints }: PodSpec): boolean =>
  !nodeSelector && !affinity && !topologySpreadConstraints;

/** The alternatives that the node selector and the required affinity leave, each a list of what a node must meet. */
export function nodeRequirements(spec: PodSpec): LabelRequirement[][] {
  const selected = Object.entries(spec.nodeSelector ?? {}).map(([key, value]): LabelRequirement => ({
    key,
    operator: 'In',
    values: [value],
  }));
  return (requiredNodeTerms(spec) ?? [{}]).map(({ matchExpressions = [] }) =>
    [...selected, ...matchExpressions].map((each) => ({ ...each, key: canonicalLabel(each.key) })),
  );
}

export const selectedValues = (spec: PodSpec, label: string): string[] =>
  nodeRequirements(spec)
    .flat()
    .flatMap(({ key, operator, values = [] }) => (key === label && operator === 'In' ? values : []));

export const gpusOf = ({ other }: Resources): number => other[GPU_RESOURCE] ?? 0;

export const storageOf = ({ other }: Resources): number => other[EPHEMERAL_STORAGE] ?? 0;

export const mayRunOn = ({ spec, requests }: Demand, { labels, taints, allocatable }: NodeShape): boolean =>
  gpusOf(requests) <= gpusOf(allocatable) &&
  matchesNodeAffinity(spec, { name: '', labels }) &&
  !findUntoleratedTaint(spec, taints);

/** What a node has left beside its DaemonSets' pods. */
export interface Room {
  cpuMilli: number;
  memoryBytes: number;
  storageBytes: number;
  gpus: number;
  pods: number;
}

export function roomOn(shape: NodeShape, daemons: Demand[]): Room {
  const { cpuMilli, memoryBytes } = shape.allocatable;
  const room = {
    cpuMilli,
    memoryBytes,
    storageBytes: storageOf(shape.allocatable),
    gpus: gpusOf(shape.allocatable),
    pods: shape.maxPods,
  };
  for (const { requests } of daemons.filter((daemon) => mayRunOn(daemon, shape))) {
    room.cpuMilli -= requests.cpuMilli;
    room.memoryBytes -= requests.memoryBytes;
    room.storageBytes -= storageOf(requests);
    room.pods--;
  }
  return room;
}

/** How much of a node one pod takes, in each resource. */
export const sharesOf = (requests: Resources, room: Room): number[] =>
  [
    requests.cpuMilli / room.cpuMilli,
    requests.memoryBytes / room.memoryBytes,
    storageOf(requests) / room.storageBytes,
    gpusOf(requests) / room.gpus,
    1 / room.pods,
  ].map((share) => (share < 0 ? Infinity : share || 0));

/** Pods do not pack without gaps. */
const USABLE_SHARE = 0.85;

/** By their requests alone. More nodes are no help to a pod that fits on none. */
export function nodesFor(pods: Demand[], room: Room): number {
  const totals: number[] = [];
  for (const { requests, count } of pods) {
    const shares = sharesOf(requests, room);
    if (Math.max(...shares) > 1) continue;
    for (const [index, share] of shares.entries()) {
      // Of the pods that a node has room for, each takes an equal part.
      const part = Math.min(share / USABLE_SHARE, 1 / Math.floor(1 / share));
      totals[index] = (totals[index] ?? 0) + count * part;
    }
  }
  return Math.ceil(Math.max(0, ...totals) - 1e-9) + 0;
}
