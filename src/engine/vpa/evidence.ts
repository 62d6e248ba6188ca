import type { RuleSet } from '../../gke/rules';
import type { MetricSpec, VpaContainerPolicy, VpaMode, VpaResource } from '../../kube/objects/autoscalers';
import type { Amounts } from './amounts';
import type { Cap } from './ceiling';
import type { NoRecommendationReason } from './entries';
import type { Breach } from './priority';
import type { ContainerRecommendation, EstimateName } from './recommender';
import type { Contentment, UpdateCause } from './updater';

/** The autoscaler in question, with what a remedy needs to address it. */
export interface VpaIdentity {
  app: string;
  /** The manifest behind it; `name` is qualified. */
  source: { kind: 'VerticalPodAutoscaler' | 'MultidimPodAutoscaler'; name: string };
  mode: VpaMode;
}

/** What blocked an update. */
export type Obstacle =
  | { code: 'disruption-budget'; budget: string }
  | { code: 'awaiting-room' | 'resize-deferred'; until: number };

/** Why a pod was evicted although its VPA resizes in place. */
export type Fallback = 'unavailable' | 'qos-change' | 'infeasible' | 'deferred-too-long';

export type UpdateStatus =
  | Obstacle
  | { code: 'evicted'; fallback: Fallback | null }
  | { code: 'resized' | 'due' | 'close-enough' | 'requirements-unmet' }
  | { code: 'too-young'; until: number }
  | { code: 'tolerance'; tolerance: number; configured: number }
  | { code: 'too-few-replicas'; live: number };

/** Why one pod was, or was not, updated. */
export interface PodReview {
  /** Qualified outside the default namespace. */
  pod: string;
  finding: UpdateCause | Contentment;
  outcome: UpdateStatus;
  breach: Breach | null;
  resourceDiff: number;
  containers: { name: string; requests: Amounts; target: Amounts }[];
}

export interface UsageChart {
  container: string;
  resource: VpaResource;
  /** Adjacent buckets, in millicores or bytes. */
  bars: { upTo: number; share: number }[];
  marks: { estimate: EstimateName; percentile: number; bar: number }[];
}

/** What the recommendation would do to an HPA on utilization. Amounts are per pod. */
export interface HpaEffect {
  resource: VpaResource;
  request: number;
  used: number;
  percent: number;
  targetPercent: number;
}

export interface RecommendationEvidence {
  kind: 'vpa.recommendation';
  vpa: VpaIdentity;
  recommendation: readonly ContainerRecommendation[];
  caps: readonly Cap[];
  /** By container: the targets that Autopilot has raised. */
  floors?: Record<string, Amounts>;
  /** The inspected pod, or else the most informative one. Null if the updater reviews none. */
  review: PodReview | null;
  /** `given` is set if the VPA's own spec says so, rather than the rule set. */
  minReplicas: { value: number; given: boolean; byDefault: number; ruleSet: RuleSet };
  margin: number;
  threshold: number;
  evictionAgeSeconds: number;
  hpaEffects: HpaEffect[];
  /** An HPA divides by a request that it controls, or would control in another mode. */
  contested: boolean;
  replicas: number;
  /** Only on inspection, or the feed would keep thousands of histograms. */
  charts: UsageChart[];
}

export interface ConflictEvidence {
  kind: 'vpa.conflict';
  vpa: VpaIdentity;
  resources: VpaResource[];
  /** Its container policies without the contested resources; null if nothing would be left. */
  peacefulPolicies: VpaContainerPolicy[] | null;
  /** Null unless it is a plain HPA. `absoluteMetrics` hold today's percentages as amounts per pod. */
  hpa: { name: string; absoluteMetrics: MetricSpec[] } | null;
}

export type VpaEvidence =
  | RecommendationEvidence
  | ConflictEvidence
  | { kind: 'vpa.silent'; vpa: VpaIdentity; cause: NoRecommendationReason; targetKind: string };
