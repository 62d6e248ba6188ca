import type { NodeSelectorTerm, TopologySpreadConstraint } from '../../kube/objects/placement';
import type { Container } from '../../kube/objects/pod';
import type { Labels } from '../../kube/selectors';
import type { Taint, Toleration } from '../../kube/taints';
import type { Refusal } from './diagnosis';
import type { DiskPlaces } from './disk-places';
import type { Misfit } from './misfit';
import type { FitStrategy, ScorePlugin } from './scores';
import type { TemplateTarget } from './template-target';

/** A change that has been tried on a snapshot and lets the pod onto `node`. */
export type Fix = { node: string } & (
  | { kind: 'tolerate'; taints: Taint[]; tolerations: Toleration[] }
  | { kind: 'lowerRequest'; resource: 'cpu' | 'memory'; from: number; to: number; container: Container }
  | { kind: 'softenSpread'; constraints: TopologySpreadConstraint[] }
  | { kind: 'uncordon' }
);

export interface Unschedulable {
  kind: 'scheduler.unschedulable';
  workload: TemplateTarget;
  /** One of the `pods` identical ones that are waiting. */
  pod: string;
  pods: number;
  nodeCount: number;
  refusals: Refusal[];
  nodeSelector: Labels;
  nodeTerms: NodeSelectorTerm[];
  priority: number;
  /** Why no other pod is preempted; `irrelevant` if no node's reason is one that preemption could remove. */
  preemption: 'irrelevant' | 'never' | 'noLowerPods' | 'notEnough';
  fixes: Fix[];
  /** The pod was made from an earlier template. */
  outdated: boolean;
  /** Set if no node has the labels that the pod asks for, but this pool's nodes would. */
  poolWithLabels: string | null;
  /** Set if its claims tie it to some zones or nodes. */
  disks?: DiskPlaces;
  /** Only in the answer to "why?": the pool of a booting node that will take the pod. */
  awaitedPool?: string;
  message: string;
}

export interface Preempting {
  kind: 'scheduler.preempting';
  pod: string;
  priority: number;
  node: string;
  victims: { pod: string; priority: number }[];
  budgetBreaks: number;
  message: string;
}

export interface AwaitingVictims {
  kind: 'scheduler.awaiting-victims';
  pod: string;
  priority: number;
  node: string;
  victims: { pod: string; priority: number }[];
}

/** How the nodes compare at this moment, with the pod taken off its own. */
export interface Placed {
  kind: 'scheduler.placed';
  pod: string;
  node: string;
  /** A DaemonSet's pod has no other choice. */
  pinned: boolean;
  nodeCount: number;
  feasible: number;
  strategy: FitStrategy;
  /** The best few nodes and the pod's own, best first, with the plugins whose scores differ between nodes. */
  plugins: ScorePlugin[];
  rows: { node: string; scores: number[]; total: number }[];
  /** Set if the pod would not pass the filters on its node now. */
  misfit: Misfit | null;
  refusals: Refusal[];
}

/** A hard zone spread that is met only because some zones have no node. */
export interface ZonesUnseen {
  kind: 'scheduler.zones-unseen';
  workload: TemplateTarget;
  seen: { zone: string; pods: number }[];
  unseen: string[];
  maxSkew: number;
  /** The pod's constraints with `minDomains` set to the number of all these zones. */
  constraints: TopologySpreadConstraint[];
}

export type SchedulerEvidence = Unschedulable | Preempting | AwaitingVictims | Placed | ZonesUnseen;
