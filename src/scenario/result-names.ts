// What a run reports, by the names that expectations use.

export const CLUSTER_SERIES = [
  'nodes',
  'targetNodes',
  'pendingPods',
  'costPerHour',
  'cost',
  'cpuUsed',
  'cpuRequested',
  'cpuAllocatable',
  'memoryUsed',
  'memoryRequested',
  'memoryAllocatable',
] as const;

/** Each is followed by `/APP`. CPU is in millicores and memory in MiB, per pod; VPA figures are the first container's. */
export const APP_SERIES = [
  'load',
  'served',
  'servedPercent',
  'latencyMs',
  'backlog',
  'replicas',
  'readyPods',
  'pendingPods',
  'oomKills',
  'evictions',
  'cpuUsed',
  'cpuRequested',
  'memoryUsed',
  'memoryRequested',
  'hpaMetric',
  'hpaTarget',
  'vpaCpuTarget',
  'vpaCpuUncapped',
  'vpaCpuLower',
  'vpaCpuUpper',
  'vpaMemoryTarget',
  'vpaMemoryUncapped',
  'vpaMemoryLower',
  'vpaMemoryUpper',
] as const;

/** The summary has these for each app, and for the cluster. */
export const APP_FIGURES = [
  'requestsOffered',
  'requestsFailed',
  'servedPercent',
  'latencyP95Ms',
  'worstLatencyMs',
  'secondsOverLatencyGoal',
  'pendingPods',
  'pendingPodSeconds',
  'longestWaitSeconds',
  'oomKills',
  'evictions',
] as const;

export const CLUSTER_FIGURES = [...APP_FIGURES, 'cost', 'costPerHour', 'nodes'] as const;

/** `readyPods/shop/web` is `readyPods` of `shop/web`. The cluster's owner is empty. */
export function splitResultName(name: string): { measure: string; owner: string } {
  const [measure = '', owner = ''] = name.split(/\/(.+)/s);
  return { measure, owner };
}
