import type { Manifest } from '../../kube/kinds';
import type { WorkloadManifest } from '../../kube/manifests';
import type { Labels } from '../../kube/selectors';
import type { Taint } from '../../kube/taints';
import type { AppSpec, BackendSpec } from '../../scenario/app-spec';
import type { PoolSpec, SettingsWithDefaults } from '../../scenario/cluster-spec';
import type { ClassRank } from '../ca/host';
import type { Fault, Node } from '../cluster/world';
import type { Bottleneck } from '../traffic/bottleneck';
import type { Gauges } from './gauges';

// One moment of a run, as the screen draws it.

export interface Amounts {
  cpuMilli: number;
  memoryBytes: number;
}

export type PodStatus = 'pending' | 'starting' | 'ready' | 'crashing' | 'lost' | 'terminating';

export interface PodView {
  /** Qualified outside the default namespace. */
  name: string;
  app: string;
  system: boolean;
  status: PodStatus;
  requested: Amounts;
  used: Amounts;
  restarts: number;
}

export type NodeStatus =
  | 'booting'
  | 'failed'
  | 'ready'
  | 'unneeded'
  | 'draining'
  | 'reclaimed'
  | 'cordoned'
  | 'notReady'
  | 'upgrading';

export interface NodeView {
  name: string;
  pool: string;
  zone: string;
  /** The node's hardware, which differs from its pool's during a change of machine type. */
  hardware: Node['hardware'];
  status: NodeStatus;
  /** When a booting node will be ready, an unneeded or cordoned one may go, or an upgrading one's wait ends. */
  dueAt: number | null;
  /** When it began to boot, or last became ready or not ready. */
  since: number;
  /** Its fixed position among the pool's nodes in its zone. Freed positions are reused. */
  slot: number;
  allocatable: Amounts;
  requested: Amounts;
  used: Amounts;
  gpus: number;
  /** The machine's price in the region, or on Autopilot that of its pods. */
  costPerHour: number;
  /** Ephemeral storage, in bytes. */
  storage: { allocatable: number; requested: number };
  memoryPressureUntil: number | null;
  podCount: number;
  /** Null when the nodes in the view hold too many to draw. */
  pods: PodView[] | null;
  /** What the pods of each app request here. The system's pods have no entry. */
  requestedByApp: (Amounts & { app: string })[];
  /** Labels set on this node only. */
  ownLabels: Labels;
  ownTaints: readonly Taint[];
  /** Labels from its pool that were removed from this node. */
  liftedLabels: readonly string[];
  liftedTaints: readonly Taint[];
  unschedulable: boolean;
  annotations: Labels;
}

/** The zonal disks that one app has in one zone. */
export interface ZoneDisks {
  zone: string;
  /** Null for disks that no pod uses. */
  app: string | null;
  count: number;
  /** The name of the first disk's claim. */
  claim: string;
}

export interface PoolView {
  name: string;
  autoProvisioned: boolean;
  /** When a pool that is being created will exist. */
  dueAt: number | null;
  readyNodes: number;
  /** Booting ones included. */
  targetNodes: number;
  bootingNodes: number;
  gpusPerNode: number;
  /** The machine types of its nodes that differ from the pool's current one. */
  formerMachineTypes: string[];
  /** Excludes nodes that a resize or a change of machine type is removing. */
  nodesByZone: Map<string, number>;
  /** The old nodes that have been replaced, while an upgrade is under way. */
  upgrade: { done: number; total: number } | null;
  /** The class that its nodes belong to. On Autopilot every pool has one. */
  computeClass: string | null;
  /** Its place in a ComputeClass of the scenario. */
  standing: ClassRank | null;
  costPerHour: number;
}

export interface HpaMetricView {
  /** `cpu`, `memory`, or the custom metric's name. */
  name: string;
  unit: 'percent' | 'millicores' | 'bytes' | 'plain';
  /** Null when it reads `<unknown>`. */
  current: number | null;
  target: number;
}

export interface HpaView {
  minReplicas: number;
  maxReplicas: number;
  metrics: HpaMetricView[];
  /** Why KEDA has no HPA running. */
  stopped?: 'paused' | 'missingTarget' | 'unknownFormula';
}

export interface VpaView {
  /** For the serving container; null until there is a recommendation, or for a resource it does not control. */
  target: { cpuMilli: number | null; memoryBytes: number | null };
}

/** How many Pending pods will fit on booting nodes, and how many such nodes there are. */
interface Awaited {
  pods: number;
  nodes: number;
}

export interface WorkloadView {
  app: string;
  kind: WorkloadManifest['kind'];
  replicas: number;
  readyPods: number;
  pendingPods: number;
  awaited: Awaited;
  rollingOut: boolean;
  /** Its settings keep the rollout from going on. */
  updateHeld: boolean;
  /** Its rollout has missed its progress deadline. */
  stalled: boolean;
  /** Pod creation is refused by a ResourceQuota or LimitRange. Such pods are not Pending. */
  podsRefused: boolean;
  /** For a Job, or a CronJob's latest run. `reason` is that of its outcome, once it has one. */
  job: { succeeded: number; failed: number; reason: string | null; hasFailed: boolean } | null;
  /** Per second. */
  offered: number;
  served: number;
  /** Queue workers only. */
  backlog: number | null;
  latencyMs: number;
  /** Its `waitPerRequest`, which every request takes whatever the load. */
  waitMs: number;
  bottleneck: Bottleneck | null;
  /** Averages per pod. */
  requested: Amounts;
  used: Amounts;
  /** The pools that hold its pods. */
  pools: string[];
  autoscalers: ('HPA' | 'VPA' | 'MPA')[];
  /** An MPA has both. */
  hpa: HpaView | null;
  vpa: VpaView | null;
  /** An HPA and a VPA both act on these resources. */
  contested: ('cpu' | 'memory')[];
}

/** An app's own load, or one entry of its `calls`. Rates are per second. */
export interface FlowView {
  /** Null for clients outside the cluster. */
  from: string | null;
  /** An app or a backend, or the name of an app that has been deleted. */
  to: string;
  /** Attempts, of which `retries` repeat an earlier one and `failed` fail. */
  rate: number;
  retries: number;
  failed: number;
  /** The 95th percentile of an attempt. */
  latencyMs: number;
  optional: boolean;
}

export interface BackendView {
  name: string;
  /** Per second. The load includes the calls of pods that have no connection. */
  load: number;
  served: number;
  /** Null without `maxRps`. */
  busyPercent: number | null;
  connections: number;
  maxConnections: number | null;
  latencyMs: number;
}

export interface Totals {
  servedPercent: number;
  latencyMs: number;
  pendingPods: number;
  readyNodes: number;
  bootingNodes: number;
  /** Machine sizes over all pools, which is what cluster limits count. */
  capacity: Amounts;
  /** The same, but only the requests where Autopilot bills pods. */
  paidFor: Amounts;
  allocatable: Amounts;
  requested: Amounts;
  used: Amounts;
  costPerHour: number;
  cost: number;
}

export interface ClusterView {
  time: number;
  totals: Totals;
  /** The scenario's workloads. System pods appear only on their nodes. */
  workloads: WorkloadView[];
  flows: FlowView[];
  backends: BackendView[];
  pools: PoolView[];
  /** In a large cluster, only the nodes in the scope. */
  nodes: NodeView[];
  disks: ZoneDisks[];
  /** The first few pending pods; `totals` has the count. */
  pendingPods: PodView[];
  awaited: Awaited;
  /** The Pending pod that most needs explaining. */
  podToExplain: string | null;
  /** That pod's app. The CA's and NAP's gauges speak of it. */
  appToExplain: string | null;
  gauges: Gauges;
}

/** What is configured at this moment, with all earlier actions applied. Forms edit this. */
export interface ConfigView {
  settings: SettingsWithDefaults;
  pools: (PoolSpec & { machineType: string; zones: string[] })[];
  /** By pool, the apps whose node selector or node affinity picks it. */
  affinities: Record<string, string[]>;
  manifests: Manifest[];
  /** One for each workload, defaults included. */
  apps: Record<string, AppSpec>;
  backends: Record<string, BackendSpec>;
  faults: readonly Fault[];
}
