import type { NodeSelectorTerm } from '../../kube/objects/placement';
import type { Container, PodSpec } from '../../kube/objects/pod';
import { addResources, podRequests, runningContainers, type Resources } from '../../kube/requests';
import type { Labels, LabelSelector } from '../../kube/selectors';
import type { Taint } from '../../kube/taints';

// Pods and nodes as the scheduler, CA and NAP see them. The simulated world extends these types, and
// recorded cases build them directly.

export interface PodOwner {
  /** `ReplicaSet`, `StatefulSet`, `DaemonSet`, `Job`, or `Node` for a static (mirror) pod. */
  readonly kind: string;
  readonly name: string;
  /** Set for the owners whose pods the scheduler spreads by default. */
  readonly selector?: LabelSelector;
}

/** What a pod's claims require of a node. Its own claims are unnamed, so pods with disks in one zone are alike. */
export interface VolumeNeeds {
  /** A claim that keeps it off every node. */
  blocker: { claim: string; state: 'missing' | 'deleted' | 'unbound' } | null;
  /** A ReadWriteOncePod claim that another pod has. */
  taken: { claim: string; pod: string; node: string } | null;
  /** For each volume, the nodes that can use it. */
  bound: NodeSelectorTerm[][];
  /** For each claim that waits for its first pod, the nodes for which a volume can be found or made. */
  unbound: NodeSelectorTerm[][];
  ownDisks: number;
  /** The claims of disks that other pods may use too, and that a node counts once. */
  namedDisks: string[];
}

/** What identical pods have in common. It is immutable, so anything derived from it can be cached. */
export interface PodShape {
  /** The workload, as scenarios name it. */
  readonly app: string;
  readonly namespace: string;
  readonly labels: Labels;
  readonly annotations: Labels;
  readonly owner: PodOwner | null;
  readonly spec: PodSpec;
  readonly volumes: VolumeNeeds | null;
  readonly requests: Resources;
  readonly priority: number;
  /** It asks for CPU and memory only, and has no node selector, node affinity, host port or disk. */
  readonly isPlain: boolean;
  /** It has its own pod affinity or topology spread rules. */
  readonly watchesOthers: boolean;
  /** Its anti-affinity also constrains other pods. */
  readonly repels: boolean;
}

const hasHostPort = ({ ports }: Container): boolean => ports?.some(({ hostPort }) => hostPort) ?? false;

export function createPodShape(
  fields: Omit<PodShape, 'volumes' | 'requests' | 'priority' | 'isPlain' | 'watchesOthers' | 'repels'> &
    Partial<Pick<PodShape, 'volumes'>>,
): PodShape {
  const { app, namespace, labels, annotations, owner, spec, volumes = null } = fields;
  const { nodeSelector, affinity, topologySpreadConstraints, priority = 0 } = spec;
  const requests = podRequests(spec);
  const isPlain =
    volumes === null &&
    Object.keys({ ...requests.other, ...nodeSelector, ...affinity?.nodeAffinity }).length === 0 &&
    !runningContainers(spec).some(hasHostPort);
  const watchesOthers = (topologySpreadConstraints ?? affinity?.podAffinity ?? affinity?.podAntiAffinity) !== undefined;
  const repels = affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution !== undefined;
  // Frozen, so that checkpoints share it.
  return Object.freeze({
    app,
    namespace,
    labels,
    annotations,
    owner,
    spec,
    volumes,
    requests,
    priority,
    isPlain,
    watchesOthers,
    repels,
  });
}

export interface PlaceablePod {
  readonly name: string;
  shape: PodShape;
  readonly createdAt: number;
  /** When it was bound to a node. */
  startedAt: number | null;
  /** When its deletion began; null unless it is terminating. */
  deletedAt: number | null;
  /** The node on which it preempted others and is waiting for them to leave. */
  nominatedNode: string | null;
}

export interface PlacementNode<P extends PlaceablePod = PlaceablePod> {
  readonly name: string;
  /** Labels and taints are replaced, never edited in place. */
  labels: Labels;
  taints: readonly Taint[];
  unschedulable: boolean;
  readonly allocatable: Resources;
  readonly maxPods: number;
  readonly pods: P[];
  /** The running total over `pods`. */
  readonly requested: Resources;
  /** Incremented on every change to the node or its pods, other than their status, so that work on an unchanged node can be skipped. */
  revision: number;
}

export function addRequests(total: Resources, { requests, isPlain }: PodShape, sign: 1 | -1): void {
  if (!isPlain) return addResources(total, requests, sign);
  total.cpuMilli += requests.cpuMilli * sign;
  total.memoryBytes += requests.memoryBytes * sign;
}

export function placePod<P extends PlaceablePod>(node: PlacementNode<P>, pod: P): void {
  node.pods.push(pod);
  addRequests(node.requested, pod.shape, 1);
  node.revision++;
}

export function unplacePod<P extends PlaceablePod>(node: PlacementNode<P>, pod: P): void {
  node.pods.splice(node.pods.indexOf(pod), 1);
  addRequests(node.requested, pod.shape, -1);
  node.revision++;
}

/** The part of a PodDisruptionBudget that eviction needs. */
export interface Budget {
  readonly name: string;
  readonly namespace: string;
  readonly selector: LabelSelector | undefined;
  readonly disruptionsAllowed: number;
}

/** A cluster's budgets at one moment. */
export interface Budgets {
  readonly isEmpty: boolean;
  /** Those that select such a pod. A budget is the same object in every answer. */
  covering(shape: PodShape): readonly Budget[];
}
