import type { Adjustment, Rejection } from '../../gke/autopilot-requests';
import type { Kind } from '../../kube/kinds';
import type { Taint } from '../../kube/taints';
import type { Change, Changes, FaultKind } from '../../scenario/actions';
import type { UpdateHold } from '../../kube/update-hold';
import type { WorkloadTarget } from '../../scenario/pod-patch';
import type { Problem } from '../../scenario/validate';
import type { EvictionRefusal } from '../api/eviction';
import type { EvictionPace } from '../cloud/node-lifecycle';
import type { UpgradeEvidence } from '../cloud/upgrade-state';
import type { JobEvidence, JobHealth } from '../controllers/job-evidence';
import type { ReplicaCounts } from '../controllers/progress';
import type { KubeletEvidence } from '../kubelet/evidence';
import type { Bottleneck } from '../traffic/bottleneck';

export type CapacityPhase = 'metrics' | 'hpa' | 'podCreation' | 'ca' | 'poolCreation' | 'nodeBoot' | 'podStart';

/** Why an action did nothing. */
export type Refusal =
  | { cause: 'absent'; kind: string; name: string }
  | { cause: 'invalid'; problems: Problem[] }
  | { cause: 'nameTaken'; name: string; byKind: string }
  | { cause: 'unsupported'; kind: string; name: string }
  | { cause: 'upgrading'; pool: string };

/** The first reason why the API server would not create a pod. `detail` is its own message, which names them all. */
export type CreationRefusal = { resource: string; detail: string } & (
  | { cause: 'quota' | 'quotaNeedsValue'; quota: string }
  | { cause: 'limitRange' | 'limitRangeNeedsValue'; limitRange: string; bound: 'min' | 'max' }
  | { cause: 'limitRatio'; limitRange: string; ratio: number }
  | { cause: 'defaultLimit'; container: string }
  /** `resource` is the label that the pod selects beside its class. */
  | { cause: 'computeClass' }
  | ({ cause: 'autopilot' } & Rejection)
);

export type NodeChange =
  | 'ready'
  | 'failed'
  | 'overQuota'
  | 'zoneLost'
  | 'down'
  | 'unreachable'
  | 'repaired'
  | 'reclaimed'
  | 'cordoned'
  | 'drained'
  | 'retired';

export type PodState =
  | { state: 'pulling' | 'lost' | 'restarting' }
  | { state: 'starting'; startupSeconds: number; readySeconds: number; since: number }
  | { state: 'terminating'; preStopSeconds: number; graceSeconds: number }
  | { state: 'stuck'; keepsName: boolean }
  | { state: 'crashing'; restarts: number; limitBytes: number | null }
  | {
      state: 'ready';
      cpuMilli: number;
      wantedCpuMilli: number;
      cpuLimitMilli: number | null;
      memoryBytes: number;
      requestMilli: number;
      requestBytes: number;
      heldBy: 'limit' | 'node' | null;
    };

export interface AppHealth {
  app: string;
  replicas: number;
  readyPods: number;
  offered: number;
  served: number;
  backlog: number | null;
  /** What keeps the pods from serving more, if anything does. */
  bottleneck: 'noPods' | 'cpuLimit' | 'nodeCpu' | 'lostNode' | 'workerSpeed' | null;
  /** Set if the limit is one of calls, caps or connections. It then takes the place of `bottleneck`. */
  limited?: Bottleneck & {
    /** The app calls `name` itself. */
    isCaller: boolean;
    /** The `connectionAge` of `name`. */
    connectionSeconds: number;
    /** What would end a retry storm. */
    withoutRetries: Changes['app'][];
  };
  autoscaled: boolean;
  job: JobHealth | null;
}

export type WorldEvidence =
  | { kind: 'world.action'; change: Change }
  | { kind: 'world.action-refused'; change: Change; refusal: Refusal }
  | {
      kind: 'world.replicas-overwritten';
      app: string;
      workloadKind: Kind;
      from: number;
      to: number;
      hpaMinReplicas: number;
    }
  | ({
      kind: 'world.rollout-stalled';
      app: string;
      replicas: number;
      advancedAt: number;
      deadlineSeconds: number;
      /** An Argo Rollout that goes back to its stable version. */
      aborts: boolean;
      message: string;
    } & ReplicaCounts)
  | {
      kind: 'world.rollout-step';
      app: string;
      strategy: 'basic' | 'routed' | 'blueGreen';
      /** From 0. It equals `steps` while the new version is brought to full size. */
      step: number;
      steps: number;
      /** The pods that this step wants. */
      canary: number;
      stable: number;
      routedPercent: number;
      waitsFor: 'pods' | 'pause' | 'promotion' | 'scaleDown';
      until: number | null;
    }
  | { kind: 'world.rollout-held'; workload: WorkloadTarget; hold: UpdateHold; oldPods: number }
  | { kind: 'world.callee-deleted'; app: string; callers: string[] }
  | { kind: 'world.start-on-ignored'; app: string; place: string }
  | { kind: 'world.rollout'; app: string; stage: 'started' | 'finished'; replicas: number }
  | JobEvidence
  | {
      kind: 'world.creation-refused';
      app: string;
      refusal: CreationRefusal;
      message: string;
      /** Set only on inspection. `wouldPass` is true if the limit has changed since. */
      retry?: { at: number; wouldPass: boolean; canRestart: boolean };
    }
  | {
      kind: 'world.oom-kill';
      app: string;
      pod: string;
      container: string;
      limitBytes: number;
      /** The limit was the sum of the requests on its Autopilot node. */
      isShared?: true;
      /** Null if the pod has ended. */
      backoffSeconds: number | null;
    }
  | { kind: 'world.memory-eviction'; pod: string; node: string; usedBytes: number; requestBytes: number }
  | KubeletEvidence
  | UpgradeEvidence
  | {
      kind: 'world.autopilot';
      app: string;
      computeClass: string;
      spot: boolean;
      isThrottled: boolean;
      /** Of its template. */
      adjustments: Adjustment[];
      /** Null for a class that is billed by the node. */
      billed: { ratio: readonly [number, number]; perVcpu: number; perGiB: number; perHour: number } | null;
      cpuMilli: number;
      memoryBytes: number;
    }
  | { kind: 'world.taint-eviction'; app: string; pool: string; taint: Taint }
  | ({ kind: 'world.drain-blocked'; node: string; pod: string } & EvictionRefusal)
  | { kind: 'world.node'; node: string; pool: string; change: NodeChange; seconds: number }
  | {
      kind: 'world.eviction-waits';
      node: string;
      zone: string;
      pace: EvictionPace;
      /** In its zone. */
      nodes: number;
      unready: number;
      /** Null while no node is tainted. */
      turn: { intervalSeconds: number; at: number } | null;
      toleratedSeconds: number;
    }
  | { kind: 'world.node-booting'; node: string; pool: string; readyAt: number }
  | { kind: 'world.fault-ended'; fault: FaultKind }
  | { kind: 'world.capacity-arrived'; app: string; pods: number; phases: { phase: CapacityPhase; seconds: number }[] }
  | ({ kind: 'world.pod'; pod: string; node: string } & PodState)
  | ({ kind: 'world.app' } & AppHealth);
