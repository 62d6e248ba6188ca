import type { VpaMode, VpaResource } from '../../kube/objects/autoscalers';

// What each autoscaler is doing at one moment: its reading, its state and the timer that is running.

export type TimerKind =
  /** The HPA's next sync. */
  | 'sync'
  /** The stabilization window of the recommendation that holds the count. */
  | 'window'
  /** The VPA's next pass. */
  | 'pass'
  | 'scan'
  | 'boot'
  | 'unneeded'
  | 'poolCreation';

export interface Timer {
  kind: TimerKind;
  since: number;
  until: number;
}

export interface HpaGauge {
  /**
   * `adding` and `removing` last until the pods have followed. `unknown` means that it cannot compute a count.
   * `sampling` means that the reading is outside the tolerance, and pods without a usable sample keep the count.
   */
  state: 'starting' | 'steady' | 'adding' | 'removing' | 'holding' | 'sampling' | 'atMax' | 'unknown' | 'off';
  /** The position of the deciding metric in `HpaView.metrics`. */
  metric: number;
  /** As shares of the target. */
  tolerance: { up: number; down: number };
  /** How many pods' samples that metric used. Null for a metric that is not read from pods. */
  podsRead: number | null;
  /** The count that the metrics asked for at the last sync, before any window or limit. */
  recommendation: number | null;
  /** Its latest change of the count, while `adding` or `removing`. `first` is the count before a series of increases. */
  change: { time: number; first: number; from: number; to: number } | null;
  timer: Timer | null;
}

/** For the serving container, in millicores or bytes. */
export interface VpaReading {
  resource: VpaResource;
  /** The average over its pods. */
  request: number;
  target: number;
  lowerBound: number;
  /** Null while there are too few samples for one. */
  upperBound: number | null;
}

export interface VpaGauge {
  /** `advising`: its mode changes no running pod. `waiting`: a pod is off target, but its turn has not come. */
  state: 'learning' | 'advising' | 'steady' | 'waiting' | 'blocked' | 'updating';
  mode: VpaMode;
  /** Of the resources that it controls, the one whose request is furthest from its target. */
  reading: VpaReading | null;
  /** What its latest pass did, while `updating`. */
  change: { time: number; pods: number; inPlace: boolean } | null;
  timer: Timer;
}

/** An MPA has both gauges. */
export interface AppGauges {
  hpa: HpaGauge | null;
  vpa: VpaGauge | null;
  crashingPods: number;
}

export interface CaGauge {
  /** `scanning`: Pending pods await its next scan. `refused`: no node that it may add would help them. */
  state: 'off' | 'steady' | 'scanning' | 'adding' | 'refused' | 'unhealthy' | 'waiting' | 'removing';
  /** Over all pools. A pool of fixed size counts with that size. */
  readyNodes: number;
  maxNodes: number;
  /** The nodes that it is adding, waiting to remove or removing, depending on `state`. */
  nodes: number;
  /** The first of those nodes to arrive or go. */
  node: { name: string; pool: string } | null;
  /** That node's requests and the threshold, as shares of its allocatable, while `waiting`. */
  utilization: { ratio: number; threshold: number } | null;
  /** The parameter that sets that threshold, unless the node's class may set its own. */
  parameter?: 'caUtilizationThreshold' | 'caGpuUtilizationThreshold' | 'caOptimizedThreshold';
  timer: Timer | null;
}

export interface NapGauge {
  state: 'off' | 'steady' | 'creating' | 'refused';
  /** How many pools it has made and not yet deleted. */
  pools: number;
  /** The first pool that it is creating. */
  pool: string | null;
  timer: Timer | null;
}

export interface Gauges {
  apps: Map<string, AppGauges>;
  ca: CaGauge;
  nap: NapGauge;
}
