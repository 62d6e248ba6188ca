import type { Standing } from '../../gke/class-priorities';
import type { Resources } from '../../kube/requests';
import type { Labels } from '../../kube/selectors';
import type { Taint } from '../../kube/taints';
import type { LOCATION_POLICIES } from '../../scenario/cluster-spec';
import type { Budgets, PlaceablePod, PlacementNode, PodShape } from '../cluster/placement';
import type { NodeState, Pool } from '../cluster/world';
import type { CaOptions } from './options';
import type { Stock } from './shortages';

/** A cloud instance, which is a Kubernetes node once it has registered. */
export interface CaNode extends PlacementNode {
  readonly capacity: Resources;
  readonly annotations: Labels;
  readonly state: NodeState;
  readonly stateChangedAt: number;
  /** When it registered, or is expected to. */
  readonly readyAt: number;
  /** Set while an upgrade protects it from scale-down, and from the pods that scale-down moves. */
  readonly upgrade?: string | null;
  /** A new node of its group would be another machine. */
  readonly outdated?: boolean;
}

/** The description of a group's new node. */
export interface Template {
  labels: Labels;
  taints: readonly Taint[];
  capacity: Resources;
  allocatable: Resources;
  maxPods: number;
  /** Its DaemonSet and mirror pods. */
  shapes: readonly PodShape[];
  /** The live node that it was copied from, if any. */
  copiedFrom: string | null;
}

/** Where a group stands in its ComputeClass. */
export interface ClassRank extends Standing {
  name: string;
  /** A stockout leaves out its priority for a while. That is not done to the last one, or to a list of pools. */
  suspendable: boolean;
  /** The class moves pods back to earlier tiers. */
  migrates: boolean;
}

/** Identical machines that the cloud resizes together. On GKE, one pool in one zone. */
export interface NodeGroup {
  readonly id: string;
  readonly pool: string;
  readonly zone: string;
  /** False for a pool of fixed size, which only counts towards the cluster's limits. */
  readonly autoscaled: boolean;
  /** Only for a pool that does not exist yet: its spec, and the key of the pod requirements that it meets. */
  readonly blueprint?: { spec: Pool['spec']; requirements: string };
  /** Under total limits, what remains after the pool's other zones. */
  readonly minSize: number;
  readonly maxSize: number;
  /** Only if its pool's limits count over all zones. */
  readonly total?: { minSize: number; maxSize: number; size: number };
  /** Unregistered ones included, so their number is the target size. */
  readonly instances: readonly CaNode[];
  /** Changes with the nodes' configuration, which invalidates a cached template. */
  readonly version: string;
  /** How its new nodes are shared out among similar groups. Null if they are not. */
  readonly locationPolicy: (typeof LOCATION_POLICIES)[number] | null;
  /** The price per node that the price expanders use. */
  readonly pricePerHour: number;
  /** For the priority expander. */
  readonly priority: number | null;
  readonly computeClass?: ClassRank;
  /** What `gke-price` adds for the boot disk. */
  readonly diskPricePerHour?: number;
  /** What a new node takes from the cloud's stock. */
  readonly stock?: Stock;
  /** Only if auto-provisioning made it, or would: the same for every pool made alike, so that a backoff outlasts the pool. */
  readonly provisionedAs?: string;
}

/** The autoscaler's interface to a cluster. */
export interface CaHost {
  readonly time: number;
  readonly options: CaOptions;
  /** Changes whenever anything listed below does. */
  revision(): number;
  /** The registered nodes. */
  nodes(): readonly CaNode[];
  groups(): readonly NodeGroup[];
  /** For one of `nodes()`. */
  groupIdOf(node: CaNode): string | null;
  /** Groups that could be created for such pods. */
  candidateGroups(shapes: readonly PodShape[]): readonly NodeGroup[];
  /** The cloud's description of a new node, with the mirror pods but without DaemonSets. */
  cloudTemplate(group: NodeGroup): Template;
  daemonSets(): readonly PodShape[];
  unschedulablePods(): readonly PlaceablePod[];
  budgets(): Budgets;
  /** The replicas of the pod's owner, or null if the owner is missing. */
  ownerReplicas(pod: PlaceablePod): number | null;
  /** What Compute Engine knows when it places the nodes of a pool whose location policy is ANY. */
  hasStock?(group: NodeGroup): boolean;
  /** A whole number below `count`, to break a tie. */
  draw(count: number): number;
  /** Creates the group first if it is a candidate. */
  increase(group: NodeGroup, count: number): void;
  setTaint(node: CaNode, taint: Taint, present: boolean): void;
  /** False if a budget refuses it. */
  evict(pod: PlaceablePod, maxGraceSeconds: number): boolean;
  deleteInstance(node: CaNode): void;
  /** Whether the group's instances failed for the project's quota, rather than for the cloud's stock. */
  lacksQuota?(group: NodeGroup): boolean;
}
