import { DEFAULT_DISK_SIZE_GB, DISK_SIZE_RANGE_GB } from '../ephemeral-storage';
import { HOUR, MINUTE } from '../../kube/duration';
import { choice, count, mebibytes, onOff, ratio, seconds } from './parameter';

const EXPANDERS = ['gke-price', 'price', 'least-waste', 'most-pods', 'least-nodes', 'priority', 'random'] as const;
export type Expander = (typeof EXPANDERS)[number];

// "Recorded" here means on open-source cluster autoscaler 1.30.7. Google does not publish the flags that GKE runs with.

const SCALE_UP = {
  caScanSeconds: seconds('recorded', 10, { min: 1, max: 600 }),
  caExpander: choice('documented', EXPANDERS, 'gke-price', { in2021: 'price' }),
  caLocationPolicy: choice('documented', ['default', 'BALANCED', 'ANY'], 'default', { in2021: 'BALANCED' }),
  caNewPodDelaySeconds: seconds('recorded', 0),
  caExpendableBelowPriority: count('recorded', -10, { min: -1_000_000_000, max: 1_000_000_000 }),
  caMaxNodesTotal: count('documented', 15_000, { in2021: 5000 }),
  caMaxNodesPerScaleUp: count('recorded', 1000, { min: 1 }),
  caEnforceMinSize: onOff('recorded', false),
  caForceDaemonSets: onOff('recorded', false),
  caProvisionTimeoutSeconds: seconds('recorded', 15 * MINUTE, { min: 1 }),
  caBackoffSeconds: seconds('recorded', 5 * MINUTE),
  caMaxBackoffSeconds: seconds('documented', 30 * MINUTE),
  caBackoffResetSeconds: seconds('documented', 3 * HOUR),
  caOkUnreadyNodes: count('recorded', 3),
  caMaxUnreadyShare: ratio('recorded', 0.45),
};

const SCALE_DOWN = {
  caUtilizationThreshold: ratio('recorded', 0.5),
  caGpuUtilizationThreshold: ratio('recorded', 0.5),
  caRemovesAtThreshold: onOff('documented', true, { in2021: false }),
  caUnneededSeconds: seconds('recorded', 10 * MINUTE),
  caOptimizedThreshold: ratio('assumed', 0.85),
  caOptimizedUnneededSeconds: seconds('assumed', MINUTE),
  caUnreadySeconds: seconds('recorded', 20 * MINUTE),
  caDelayAfterAddSeconds: seconds('recorded', 10 * MINUTE),
  caDelayAfterDeleteSeconds: seconds('recorded', 0),
  caDelayPerGroup: onOff('recorded', false),
  caRecheckSeconds: seconds('recorded', 5 * MINUTE),
  caIgnoreDaemonSets: onOff('recorded', false),
  caIgnoreMirrorPods: onOff('recorded', false),
  caMinCores: count('recorded', 0),
  caMinMemoryMiB: mebibytes('recorded', 0, { max: 1_000_000_000 }),
};

const DRAIN = {
  caMaxDeletions: count('recorded', 10, { min: 1 }),
  caMaxDrains: count('recorded', 1, { min: 1 }),
  caDelayAfterTaintSeconds: seconds('recorded', 5),
  caMaxGraceSeconds: seconds('documented', HOUR, { in2021: 10 * MINUTE }),
  caCriticalPodsLast: onOff('documented', true, { in2021: false }),
  caMaxEvictionSeconds: seconds('recorded', 2 * MINUTE),
  caSystemPodsBlock: choice('documented', ['always', 'while-young', 'never'], 'while-young', { in2021: 'always' }),
  caSystemPodBlockSeconds: seconds('documented', HOUR),
  caAwaitsCompletion: onOff('assumed', true, { in2021: false }),
  caLocalStorageBlocks: onOff('documented', false, { in2021: true }),
  caCustomControllersBlock: onOff('recorded', true),
  caMinReplicas: count('documented', 0),
};

export const CA_PARAMETERS = { ...SCALE_UP, ...SCALE_DOWN, ...DRAIN };

export const NAP_PARAMETERS = {
  napFamily: choice('documented', ['e2', 'n1'], 'e2', { in2021: 'n1' }),
  napMaxDefaultVcpu: count('documented', 96, { min: 1, in2021: 64 }),
  napFallbackFamily: choice('assumed', ['none', 'n1', 'n2', 'n2d'], 'none', { in2021: 'n1' }),
  napCustomTypes: onOff('documented', true, { in2021: false }),
  napMaxNodesPerZone: count('documented', 1000, { min: 1 }),
  napDiskSizeGb: count('documented', DEFAULT_DISK_SIZE_GB, DISK_SIZE_RANGE_GB),
  napMaxGroups: count('assumed', 999, { min: 1 }),
  napNewPoolPenalty: onOff('documented', true),
  napConcurrentPools: onOff('documented', true, { in2021: false }),
};
