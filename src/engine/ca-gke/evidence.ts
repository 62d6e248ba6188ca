import type { Expander } from '../../gke/parameters/node-autoscalers';
import type { BudgetSpec } from '../../kube/objects/policies';
import type { LabelSelector } from '../../kube/selectors';
import type { Taint, Toleration } from '../../kube/taints';
import type { PoolSpec } from '../../scenario/cluster-spec';
import type { NodeLimits } from '../../scenario/pool-size';
import type { BudgetStatus } from '../api/budget-status';
import type { FailureCause } from '../ca/backoff';
import type { Cooldown } from '../ca/cooldown';
import type { BlockReason } from '../ca/drain-rules';
import type { Score } from '../ca/expanders';
import type { Breach, LimitUse } from '../ca/limits';
import type { Skip } from '../ca/scale-up';
import type { Utilization } from '../ca/utilization';
import type { ClassChoice, ClassStanding, NapRefused, NewPool, PoolDeleted } from '../nap/evidence';
import type { Misfit } from '../scheduler/misfit';
import type { TemplateTarget } from '../scheduler/template-target';

/** Identical pods that have no node. */
export interface PendingPods {
  workload: TemplateTarget;
  count: number;
  /** The pods were created from an earlier template. */
  outdated: boolean;
  /** As written in the manifest. */
  tolerations: Toleration[];
}

export interface PoolSizes {
  pool: string;
  /** Null for a pool of fixed size. */
  autoscaling: NodeLimits | null;
  /** The nodes in its largest zone, or in all zones under total limits. */
  nodes: number;
}

export interface OptionRow {
  pool: string;
  zones: string[];
  machineType: string;
  spot: boolean;
  exists: boolean;
  nodes: number;
  pods: number;
  score: Score;
  chosen: boolean;
}

export interface ScaledUp {
  kind: 'ca.scaleUp';
  pool: string;
  machineType: string;
  increases: { zone: string; from: number; to: number }[];
  helped: { app: string; pods: number; priority: number }[];
  expendableBelow: number;
  /** The count before the cluster's limits were applied. */
  nodesWanted: number;
  cutBy: Breach[];
  /** Set if the pool is now at its maximum in every zone that grew. */
  reachedMax: number | null;
  readyAt: number;
  expander: Expander;
  /** The best few, best first. */
  options: OptionRow[];
  optionCount: number;
  newPool: NewPool | null;
  computeClass?: ClassChoice;
  /** The node of a later priority whose pods are to move here. */
  replaces?: string;
  message: string;
}

export type Outage = 'loseZone' | 'stockout';

/** What must change for Pending pods to get new nodes of one kind, apart from the pool's size. */
export interface NodeFix {
  /** The taints that the pods do not tolerate. */
  taints: Taint[];
  /** Roughly how many nodes the pods need, including other Pending pods that would use them. */
  nodes: number;
  /** `nodes` plus the nodes that other pods would get elsewhere once a limit is raised. */
  nodesWithinLimits: number;
  /** The cluster's limits that leave no room for that many. */
  breaches: Breach[];
}

/** Why one pool was rejected, for the zones with the same reason. */
export interface PoolRefusal extends PoolSizes {
  zones: string[];
  skip: Skip | null;
  misfit: Misfit | null;
  /** Null if no toleration and no limit would make a new node take the pods. */
  fix: NodeFix | null;
  /** Why the cloud has no machine for it now. */
  outage: Outage | null;
  /** The node that was used as the template. */
  copiedFrom: string | null;
}

export interface NoScaleUp {
  kind: 'ca.noScaleUp';
  pending: PendingPods;
  /** Pools that the pods would fit come first. */
  refusals: PoolRefusal[];
  autoProvisioning: boolean;
  /** Set if auto-provisioning is off, every pool's machines are too small, and it could create larger ones. */
  napFix: NodeFix | null;
  /** Set if auto-provisioning is off, and the pods need GPUs that no pool has. */
  gpuPool: { pool: PoolSpec & { machineType: string }; fix: NodeFix } | null;
  /** Null if the autoscaler is off. */
  message: string | null;
}

/** The state of a Pending pod that the autoscaler has not rejected. */
export type PodOutlook =
  | { code: 'nodesComing'; nodes: number; pool: string; readyAt: number }
  | { code: 'nodeStarting'; node: string; until: number }
  | { code: 'fitsNode'; node: string }
  | { code: 'maxNodesTotal'; limit: number }
  | { code: 'gathering' | 'tooYoung' | 'nextScan'; until: number };

export interface PodWaiting {
  kind: 'ca.podWaiting';
  app: string;
  outlook: PodOutlook;
}

export interface Expendable {
  kind: 'ca.expendable';
  pending: PendingPods;
  priority: number;
  priorityClass: string | null;
  /** Its controller recreates pods on a rolling restart. */
  restarts: boolean;
  cutoff: number;
}

export interface ScaleUpFailed {
  kind: 'ca.scaleUpFailed';
  pool: string;
  zone: string;
  cause: FailureCause | 'zoneLost';
  waitedSeconds: number;
  backoffSeconds: number;
  until: number;
  /** Machines of the same family that are at least as large are held back too. */
  wider: boolean;
  /** The ComputeClass that leaves out the group's priority in that zone. */
  suspends?: string;
}

export interface BudgetFacts extends BudgetStatus {
  name: string;
  spec: BudgetSpec;
}

export interface BlockingPod {
  code: 'pod';
  reason: BlockReason;
  pod: string;
  workload: TemplateTarget;
  namespace: string;
  selector: LabelSelector;
  budget: BudgetFacts | null;
  volumes: string[];
  /** For a kube-system pod: how long it blocks, and until when. Null if it blocks indefinitely. */
  protection: { seconds: number; until: number } | null;
}

export type StayCause =
  | BlockingPod
  | { code: 'noPlace'; pod: string; destinations: number; examples: { node: string; misfit: Misfit }[] }
  | { code: 'awaitedPod'; pod: string; workload: TemplateTarget; finishes: boolean }
  /** `owner` is a buffer or class, such as `CapacityBuffer/spare`. */
  | { code: 'placeholder'; owner: string }
  | { code: 'tooFull'; onlySystemPods: boolean }
  | { code: 'minSize'; minNodes: number; nodes: number; zone: string | null }
  | { code: 'clusterMinimum'; breaches: Breach[] }
  | { code: 'poolCooldown'; cooldown: Cooldown }
  | { code: 'fixedSize' | 'annotated' | 'lastNode' | 'notExamined' };

/** A fresh check of a node whose removal a pod blocked. */
export interface SecondLook {
  /** That pod's workload no longer blocks it. */
  lifted: boolean;
  /** The next obstacle to removing the node. */
  next: StayCause | null;
}

export interface NodeStays extends PoolSizes {
  kind: 'ca.nodeStays';
  node: string;
  cause: StayCause;
  utilization: Utilization;
  /** A removal that failed in simulation is not tried again before this. */
  recheckAt: number | null;
  /** Set only on inspection. */
  secondLook?: SecondLook;
  /** Set only on inspection: the app on the node with the most unused request per pod, of the deciding resource. */
  slack?: { app: string; requested: number; used: number };
}

export interface NodesUnneeded {
  kind: 'ca.unneeded';
  node: string;
  /** How many more of its pool became unneeded in the same scan. */
  others: number;
  utilization: Utilization;
  podsToMove: number;
  /** An on-completion pod, which must finish first. */
  awaitedPod?: string;
  ready: boolean;
  since: number;
  waitSeconds: number;
  cooldown: Cooldown | null;
  /** Set if the nodes ahead of it will bring its zone of the pool down to the minimum, so that it stays. */
  keptBy?: { pool: string; minNodes: number; total?: true };
  /** The first scan at which it may go. */
  dueAt: number;
  maxDeletions: number;
  maxDrains: number;
}

export interface ScaledDown {
  kind: 'ca.scaleDown';
  pool: string;
  node: string;
  /** How many more empty nodes of its pool go with it. */
  others: number;
  utilization: Utilization;
  unneededSeconds: number;
  moving: { app: string; pods: number }[];
  maxGraceSeconds: number;
  /** The ComputeClass that prefers other nodes, if that is why it goes. */
  migrates?: string;
  /** What it is waiting for. */
  stage: { name: 'tainted' | 'evicting' | 'stopping'; pods: string[]; until: number };
}

export interface DrainFailed {
  kind: 'ca.drainFailed';
  node: string;
  code: 'blocked' | 'notEmpty' | 'refused' | 'stillRunning';
  pod: string;
  budget: BudgetFacts | null;
  retrySeconds: number;
}

export interface PoolState extends PoolSizes {
  kind: 'ca.pool';
  autoProvisioned: boolean;
  computeClass?: ClassStanding;
  zones: { zone: string; nodes: number; booting: number; unneeded: number; backoffUntil: number | null }[];
}

export interface ClusterState {
  kind: 'ca.cluster';
  autoscaledPools: number;
  autoProvisioning: boolean;
  expander: Expander;
  threshold: number;
  unneededSeconds: number;
  limits: LimitUse[];
  /** By buffer or class, such as `CapacityBuffer/spare`. */
  placeholders?: { owner: string; wanted: number; placed: number }[];
  cooldown: Cooldown | null;
}

/** A node of a later priority, in a ComputeClass that moves pods back. */
export interface MigrationState {
  kind: 'ca.migration';
  node: string;
  computeClass: string;
  state: 'replacing' | 'waiting';
  blockedBy: string | null;
  /** When the autoscaler gives up, or tries again. */
  until: number;
}

export type CaEvidence =
  | MigrationState
  | ScaledUp
  | NoScaleUp
  | PodWaiting
  | Expendable
  | ScaleUpFailed
  | NodeStays
  | NodesUnneeded
  | ScaledDown
  | DrainFailed
  | PoolState
  | ClusterState
  | NapRefused
  | PoolDeleted
  | { kind: 'ca.raisedToMinimum'; pool: string; zone: string; from: number; to: number }
  | { kind: 'ca.unhealthy'; unready: number; total: number };
