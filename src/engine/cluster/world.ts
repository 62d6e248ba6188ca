import type { PodRates } from '../../gke/prices';
import type { Rules } from '../../gke/rules';
import type { Manifest } from '../../kube/kinds';
import type { WorkloadManifest } from '../../kube/manifests';
import type { PodTemplate } from '../../kube/objects/pod';
import type { Resources } from '../../kube/requests';
import type { Labels } from '../../kube/selectors';
import type { Taint } from '../../kube/taints';
import type { FaultKind } from '../../scenario/actions';
import type { AppSpec, BackendSpec } from '../../scenario/app-spec';
import type { PoolSpec, SettingsWithDefaults } from '../../scenario/cluster-spec';
import type { StartTime } from '../../scenario/start-time';
import type { CaState } from '../ca-gke/controller';
import type { NodeLifecycleState } from '../cloud/node-lifecycle';
import type { Upgrade, UpgradeRole } from '../cloud/upgrade-state';
import type { RolloutStatus } from '../controllers/argo-rollout';
import type { CreationRetry } from '../controllers/creation-retry';
import type { CronState } from '../controllers/cron-job';
import type { JobState } from '../controllers/job';
import type { Progress } from '../controllers/progress';
import type { History } from '../history/history';
import type { HpaState } from '../hpa/controller';
import type { Termination } from '../kubelet/evidence';
import type { SchedulerState } from '../scheduler/controller';
import type { CallGraph } from '../traffic/call-graph';
import type { Rise } from '../traffic/capacity-delay';
import type { Traffic } from '../traffic/state';
import type { MemoryPeak } from '../vpa/aggregate';
import type { VpaState } from '../vpa/controller';
import type { Bill } from './billing';
import type { WorldEvidence } from './evidence';
import type { Meter } from './meters';
import type { PlaceablePod, PlacementNode, PodShape } from './placement';
import type { Storage } from './storage';
import type { TimerQueue } from './timers';

// The whole state of a run. It is plain data (objects, arrays, Maps and Sets that may refer to each other), so
// a deep copy is a checkpoint. Maps and Sets iterate in insertion order, which keeps runs repeatable.

/** Why a pod went, or is going. */
export type PodEnd =
  | 'completed'
  | 'crashed'
  | 'deleted'
  | 'evicted'
  | 'preempted'
  | 'tainted'
  | 'nodePressure'
  | 'nodeShutdown'
  | 'nodeGone';

export interface Pod extends PlaceablePod {
  readonly workload: Workload;
  readonly revision: Revision;
  node: Node | null;
  /** A DaemonSet's pod can go to this node only. */
  readonly pinnedNode: Node | null;
  /** Pending until its containers first start. Finished pods are removed. */
  phase: 'Pending' | 'Running';
  /** When its containers last started; null while they are not running. */
  runningSince: number | null;
  ready: boolean;
  readyChangedAt: number;
  /** An initial pod that has not restarted: past start-up and the HPA's initialization period, whatever its age. */
  warm: boolean;
  /** Still using its start-up CPU. */
  warmingUp: boolean;
  restarts: number;
  crashesInARow: number;
  /** How its serving container last ended. */
  lastTermination: Termination | null;
  /** Set by the scheduler after a failed attempt; only such pods reach the CA. */
  unschedulableSince: number | null;
  /** Its own meter while it differs from its siblings; otherwise shared with all settled pods of its shape. */
  meter: Meter;
  /** For the VPA, one for each container. Replaced, never edited in place, so that alike pods can share them. */
  memoryPeaks: readonly MemoryPeak[];
  /** Set before it is deleted or removed, for its Job to classify. Null means a plain deletion. */
  endedBy: PodEnd | null;
  /** Incremented to cancel the pod's outstanding timers. */
  epoch: number;
}

/** The pods made from one template: a ReplicaSet, a StatefulSet's or DaemonSet's revision, or one run of a Job. */
export interface Revision {
  /** The name of its pods' direct owner. */
  readonly name: string;
  readonly hash: string;
  readonly createdAt: number;
  readonly template: PodTemplate;
  replicas: number;
  /** Its pods that are not terminating. */
  livePods: number;
  readyPods: number;
  /** One for each way in which admission or a resize has set the template's resources. */
  readonly shapes: Map<string, PodShape>;
  job: JobState | null;
  /** While the API server refuses its pods. */
  retry: CreationRetry | null;
}

/** One pod template that a workload has had, as `kubectl rollout history` lists it. */
export interface TemplateVersion {
  /** A template that is used again gets a new number. */
  readonly revision: number;
  readonly hash: string;
  readonly template: PodTemplate;
  readonly restartedAt: number | null;
}

export interface Workload {
  /** `web`, or `shop/web`. */
  readonly app: string;
  /** The number of its app's image. */
  readonly image: number;
  manifest: WorkloadManifest;
  /** Created by GKE, not by the scenario. */
  readonly system: boolean;
  /** The live `spec.replicas`, which the HPA and `apply` both write. */
  replicas: number;
  /** Oldest first. */
  revisions: Revision[];
  /** The latest revisions that have no pods left. A rollback reuses one, keeping its age. */
  retired: Pick<Revision, 'hash' | 'createdAt'>[];
  /** Its latest templates, the current one last. Replaced, never edited in place. */
  versions: readonly TemplateVersion[];
  /** Terminating pods included, oldest first. */
  readonly pods: Set<Pod>;
  /** Ready and not terminating. */
  readyPods: number;
  /** When it last lost a Ready pod while it had all that it wanted. */
  fellShortAt: number;
  podsCreated: number;
  /** The `replicas` that its revisions were last sized for. */
  sizedFor: number;
  /** The state of its latest rollout. Null for the kinds that have no progress deadline. */
  progress: Progress | null;
  /** Argo Rollouts only. */
  argo: RolloutStatus | null;
  /** The time of the last rolling restart. */
  restartedAt: number | null;
  /** Identifies the pod template and the last restart. */
  templateHash: string;
  /** StatefulSets only: the template that all its pods last had while Ready, which is `status.currentRevision`. */
  stableHash: string | null;
  /** Why its latest pod could not be created, for as long as that pod is still wanted. */
  creationRefused: Extract<WorldEvidence, { kind: 'world.creation-refused' }> | null;
  /** The last time that its manifest overwrote an autoscaler's replica count. */
  overwrite: { time: number; evidence: Extract<WorldEvidence, { kind: 'world.replicas-overwritten' }> } | null;
  cron: CronState | null;
  /** It is in the world's `workQueue`. */
  isQueued: boolean;
  /** When its controller has asked to be run again. */
  wakeAt: number | null;
  /** Running totals. */
  oomKills: number;
  evictions: number;
  failedJobs: number;
  probeKills: number;
  /** A rise in load that capacity has not caught up with yet. */
  rise: Rise | null;
  readonly traffic: Traffic;
}

/** `booting` and `failed` (the cloud could not create it) are instances that have not registered with Kubernetes. */
export type NodeState = 'booting' | 'failed' | 'ready' | 'notReady';

export interface Node extends PlacementNode<Pod> {
  readonly pool: Pool;
  readonly zone: string;
  readonly groupId: string;
  /** The pool's hardware when the node was created. */
  readonly hardware: Pick<Pool['spec'], 'machineType' | 'spot' | 'gpu' | 'diskSizeGb' | 'localSsdCount'>;
  readonly capacity: Resources;
  pricePerHour: number;
  /** Set if Autopilot bills its pods instead of the machine. */
  podRates: PodRates | null;
  annotations: Labels;
  state: NodeState;
  stateChangedAt: number;
  /** When it was requested. */
  readonly createdAt: number;
  /** When it registered, or is expected to. */
  readyAt: number;
  /** What was set on this node alone; `labels` and `taints` add the pool's and the node's conditions. */
  ownLabels: Labels;
  ownTaints: readonly Taint[];
  /** Labels from its pool that were removed from this node. */
  liftedLabels: readonly string[];
  liftedTaints: readonly Taint[];
  /** Its fixed position among the pool's nodes in its zone. Freed positions are reused. */
  readonly slot: number;
  /** The images that it has pulled, as numbers, which are fast to search and copy. */
  readonly images: number[];
  /** Null unless it has the condition MemoryPressure. */
  memoryPressureUntil: number | null;
  memoryPressureChangedAt: number | null;
  /** The cause of its failure or removal, other than the CA. */
  trouble: 'drain' | 'resize' | 'reclaim' | 'down' | null;
  /** It is unreachable, and the rate limit has allowed its NoExecute taint. */
  evicting: boolean;
  /** Its part in an upgrade of its pool. */
  upgrade: UpgradeRole | null;
  /** Its pool has changed to other machines since it was made. */
  outdated: boolean;
  /** The cloud has no machine for it, although it may not have said so yet. */
  isDenied: boolean;
  /** When Spot will take it, and the rate that this was drawn for. */
  preemption: { at: number; rate: number } | null;
}

export interface Pool {
  readonly name: string;
  spec: PoolSpec & { machineType: string; zones: string[] };
  readonly autoProvisioned: boolean;
  /** When the pool exists and its nodes can begin to boot. */
  readonly readyAt: number;
  /** Unregistered ones included, oldest first. */
  readonly nodes: Set<Node>;
  nodesCreated: number;
  upgrade: Upgrade | null;
}

export interface Fault {
  readonly kind: FaultKind;
  readonly pool?: string;
  readonly zone?: string;
  readonly machineFamily?: string;
  readonly spot?: boolean;
  readonly quota?: boolean;
  readonly until: number | null;
}

export interface World {
  time: number;
  /** True while the state at 0:00 is being built, when nodes and pods start instantly. */
  layingOut: boolean;
  readonly seed: number;
  readonly start: StartTime;
  /** Both are frozen, so that checkpoints share them. */
  settings: Readonly<SettingsWithDefaults>;
  rules: Readonly<Rules>;
  /** By `manifestKey`. A manifest is replaced, never edited in place. */
  readonly manifests: Map<string, Manifest>;
  /** When each of them was first applied. */
  readonly createdAt: Map<string, number>;
  /** By app; an entry may precede its workload. */
  readonly appSpecs: Map<string, AppSpec>;
  readonly backends: Map<string, BackendSpec>;
  readonly callGraph: CallGraph;
  /** By app: the images of its first workload, and its initial behaviour. */
  readonly firstRuns: Map<string, { images: string; spec: AppSpec }>;
  /** By app. An image outlasts its workload. */
  readonly images: Map<string, number>;
  readonly workloads: Map<string, Workload>;
  readonly pools: Map<string, Pool>;
  /** Unregistered ones included. */
  readonly nodes: Map<string, Node>;
  /** The nodes that Kubernetes knows, in order of arrival. Replaced, never edited in place. */
  registeredNodes: readonly Node[];
  /** By qualified name. */
  readonly pods: Map<string, Pod>;
  /** Pods without a node, oldest first. */
  readonly pendingPods: Set<Pod>;
  readonly storage: Storage;
  faults: readonly Fault[];
  readonly timers: TimerQueue;
  /** Workloads whose controller needs to run. */
  readonly workQueue: Workload[];
  /** DaemonSets and kube-dns have not yet seen the latest change to the nodes. */
  nodesChanged: boolean;
  /** Incremented when a manifest, app, pool setting, fault or cluster setting changes. */
  configRevision: number;
  /** Incremented when any pod or node is added, removed, moved or relabelled, or changes readiness. */
  clusterRevision: number;
  /** How many of those changes cannot matter to where pods go. See `placementRevision`. */
  idleChanges: number;
  /** Incremented when a node is added, removed or changed, but not for its pods or the CA's taints. */
  nodeRevision: number;
  /** The revisions that the pod autoscalers and the scheduler last saw. */
  readonly seenRevisions: { config: number; cluster: number; placement: number };
  /** The index of the first action of the timeline that has not been applied. */
  nextAction: number;
  readonly bill: Bill;
  /** Outside requests offered to, and failed by, all apps so far; deleted ones included. */
  readonly requests: { offered: number; failed: number };
  /** The running totals of workloads that have been deleted. */
  readonly departed: { oomKills: number; evictions: number };
  /** The last scrape of pod metrics. */
  scrapedAt: number;
  readonly nodeLifecycle: NodeLifecycleState;
  readonly scheduler: SchedulerState;
  readonly hpa: HpaState;
  readonly vpa: VpaState;
  readonly ca: CaState;
  history: History;
}
