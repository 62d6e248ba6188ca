import type { ResourceList } from './pod-spec';
import type { Quantity } from './quantity';
import type { LabelSelector } from './selectors';

export interface TargetRef {
  apiVersion?: string;
  kind: string;
  name: string;
}

export interface MetricTarget {
  type: 'Utilization' | 'Value' | 'AverageValue';
  averageUtilization?: number;
  averageValue?: Quantity;
  value?: Quantity;
}

export interface MetricIdentifier {
  name: string;
  selector?: LabelSelector;
}

export type MetricSpec =
  | { type: 'Resource'; resource: { name: string; target: MetricTarget } }
  | { type: 'ContainerResource'; containerResource: { name: string; container: string; target: MetricTarget } }
  | { type: 'Pods'; pods: { metric: MetricIdentifier; target: MetricTarget } }
  | { type: 'Object'; object: { metric: MetricIdentifier; describedObject: TargetRef; target: MetricTarget } }
  | { type: 'External'; external: { metric: MetricIdentifier; target: MetricTarget } };

export interface ScalingPolicy {
  type: 'Pods' | 'Percent';
  value: number;
  periodSeconds: number;
}

export interface ScalingRules {
  stabilizationWindowSeconds?: number;
  selectPolicy?: 'Max' | 'Min' | 'Disabled';
  policies?: ScalingPolicy[];
}

export interface HpaBehavior {
  scaleUp?: ScalingRules;
  scaleDown?: ScalingRules;
}

export interface HpaSpec {
  scaleTargetRef: TargetRef;
  minReplicas?: number;
  maxReplicas: number;
  metrics?: MetricSpec[];
  behavior?: HpaBehavior;
}

export const VPA_MODES = ['Off', 'Initial', 'Recreate', 'Auto', 'InPlaceOrRecreate'] as const;
export type VpaMode = (typeof VPA_MODES)[number];
export type VpaResource = 'cpu' | 'memory';

export interface VpaContainerPolicy {
  containerName: string;
  mode?: 'Auto' | 'Off';
  minAllowed?: ResourceList;
  maxAllowed?: ResourceList;
  controlledResources?: VpaResource[];
  controlledValues?: 'RequestsAndLimits' | 'RequestsOnly';
}

export interface VpaSpec {
  targetRef: TargetRef;
  updatePolicy?: {
    updateMode?: VpaMode;
    minReplicas?: number;
    evictionRequirements?: {
      resources: VpaResource[];
      changeRequirement: 'TargetHigherThanRequests' | 'TargetLowerThanRequests';
    }[];
  };
  resourcePolicy?: { containerPolicies?: VpaContainerPolicy[] };
}

export interface RequestBounds {
  minAllowed?: ResourceList;
  maxAllowed?: ResourceList;
}

export interface MpaSpec {
  scaleTargetRef: TargetRef;
  goals: { metrics: MetricSpec[] };
  constraints?: {
    global?: { minReplicas?: number; maxReplicas?: number };
    containerControlledResources?: 'memory'[];
    container?: { name: string; requests?: RequestBounds }[];
  };
  policy?: { updateMode?: 'Auto' };
}

export interface ScaledObjectTrigger {
  type: string;
  name?: string;
  metricType?: MetricTarget['type'];
  /** Only thresholds and schedules are kept: the rest may hold addresses and credentials. */
  metadata?: Partial<Record<string, Quantity>>;
}

/** The keys under which KEDA's scalers take their target, in the order they are looked for. */
export const TRIGGER_TARGET_KEYS = [
  'value',
  'threshold',
  'targetValue',
  'queueLength',
  'lagThreshold',
  'listLength',
  'messageCount',
  'subscriptionSize',
  'targetQueryValue',
  'queryValue',
  'targetMetricValue',
  'unprocessedEventThreshold',
  'pendingEntriesCount',
  'desiredReplicas',
] as const;

/** Where a scaler takes the value above which it is active: `activationQueueLength` for `queueLength`. */
export const activationKeyOf = (key: string): string => `activation${key.charAt(0).toUpperCase()}${key.slice(1)}`;

export interface ScaledObjectSpec {
  scaleTargetRef: { apiVersion?: string; kind?: string; name: string };
  minReplicaCount?: number;
  maxReplicaCount?: number;
  idleReplicaCount?: number;
  pollingInterval?: number;
  cooldownPeriod?: number;
  initialCooldownPeriod?: number;
  advanced?: { horizontalPodAutoscalerConfig?: { name?: string; behavior?: HpaBehavior } };
  triggers: ScaledObjectTrigger[];
}

export const readsResource = ({ type }: Pick<MetricSpec, 'type'>): boolean =>
  type === 'Resource' || type === 'ContainerResource';
