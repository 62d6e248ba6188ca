import type { VpaResource } from '../../kube/objects/autoscalers';
import type { Bottleneck } from '../traffic/bottleneck';
import type { Container } from '../../kube/objects/pod';
import type { TemplateTarget } from '../scheduler/template-target';
import type { Tolerance } from './config';
import type { Poll } from './keda';
import type { ServedMetric } from './keda-metrics';
import type { Overlap } from './selection';
import type { Sync } from './sync';

/** The autoscaler in question, with what a remedy needs to address it. */
export interface HpaIdentity {
  app: string;
  name: string;
  /** The manifest behind it; `name` is qualified. */
  source: { kind: 'HorizontalPodAutoscaler' | 'MultidimPodAutoscaler' | 'ScaledObject'; name: string };
  targetKind: string;
  minReplicas: number;
  maxReplicas: number;
}

/** Another writer changed the count that the HPA had set. */
export interface Overwrite {
  noticedAt: number;
  from: number;
  to: number;
}

/** Where the deciding metric would have to go for the count to change, in the unit of its target. */
export interface Thresholds {
  bandLow: number;
  bandHigh: number;
  /** At or under this it proposes one pod fewer; null at the minimum. */
  fewerAt: number | null;
}

/** A metric that would stay over its target with any number of pods. */
export interface FlatMetric {
  /** Its position among the sync's readings. */
  reading: number;
  /** The least that it can read, in the unit of its target. */
  floor: number;
  /** The request that would bring it under its target, in millicores or bytes and as a patch. */
  larger: { resource: 'cpu' | 'memory'; amount: number; container: Container } | null;
}

export interface Advice {
  workload: TemplateTarget;
  flat: FlatMetric | null;
  /** The count that would satisfy the other metrics that are over their targets; 0 if there are none. */
  replicasNeeded: number;
  /** Present if more pods would serve no more. */
  blockedBy?: Bottleneck;
  /** A new template is on its way, so the metrics are about to change. */
  rollingOut: boolean;
  /** More replicas would not run. */
  lacksRoom: boolean;
  /** In the template as it is now. */
  withoutRequest: { resource: string; container: string; sidecar: boolean }[];
}

export interface SyncEvidence {
  kind: 'hpa.sync';
  hpa: HpaIdentity;
  sync: Sync;
  /** As a real cluster would log it. */
  message: string;
  /** On the side where the deciding metric is. */
  tolerance: number;
  /** Present if its `behavior` sets a tolerance. `droppedBy` is the version that does not know the field. */
  ownTolerance?: Tolerance | { droppedBy: string };
  thresholds: Thresholds | null;
  overwrite: Overwrite | null;
  memoryFollowsLoad: boolean;
  warmupSeconds: number;
  /** A VPA changes these requests too. */
  contested: VpaResource[];
  advice: Advice | null;
  /** What KEDA gave its HPA, and the directions that its annotations have paused. */
  keda?: { served: ServedMetric[]; pausesScaleIn: boolean; pausesScaleOut: boolean };
  /** The target's selector also matches pods of other workloads, and the HPA has counted them. */
  overlap?: { selector: string; others: Overlap[] };
}

export type HpaEvidence =
  | SyncEvidence
  | { kind: 'hpa.waiting'; hpa: HpaIdentity; firstSyncAt: number }
  | { kind: 'hpa.keda'; hpa: HpaIdentity; poll: Poll };
