import type { Resources } from '../../kube/requests';
import { digestOf } from './digest';
import { consolidationOf } from './options';
import { gpusIn, isDaemon, isExpendable, isLongTerminating, isMirror } from './pod-traits';
import { isGpuNode } from './readiness';
import type { Scan } from './scan';
import type { ViewedNode } from './search';

/** Requests over allocatable, for the resource that decides. */
export interface Utilization {
  resource: 'cpu' | 'memory' | 'gpu';
  requested: number;
  allocatable: number;
  ratio: number;
  threshold: number;
  /** The node is empty enough to be considered for removal. */
  underutilized: boolean;
}

const AMOUNTS: Record<Utilization['resource'], (resources: Resources) => number> = {
  cpu: ({ cpuMilli }) => cpuMilli,
  memory: ({ memoryBytes }) => memoryBytes,
  gpu: gpusIn,
};

type Context = Pick<Scan, 'options' | 'clock'>;

function measure({ options, clock }: Context, node: ViewedNode, resource: Utilization['resource']): Utilization {
  const amount = AMOUNTS[resource];
  const { caIgnoreDaemonSets, caIgnoreMirrorPods } = options;
  let requested = amount(node.requested);
  let allocatable = amount(node.allocatable);
  for (const pod of caIgnoreDaemonSets || caIgnoreMirrorPods ? node.pods : digestOf(node).terminating) {
    const { shape } = pod;
    const ignored = (caIgnoreDaemonSets && isDaemon(shape)) || (caIgnoreMirrorPods && isMirror(shape));
    if (ignored) allocatable -= amount(shape.requests);
    if (ignored || (isLongTerminating(pod, clock) && !isExpendable(shape, options)))
      requested -= amount(shape.requests);
  }
  const { caGpuUtilizationThreshold, caUtilizationThreshold } = consolidationOf(options, node.source.labels);
  const threshold = resource === 'gpu' ? caGpuUtilizationThreshold : caUtilizationThreshold;
  const ratio = allocatable > 0 ? requested / allocatable : 0;
  const underutilized = options.caRemovesAtThreshold ? ratio <= threshold : ratio < threshold;
  return { resource, requested, allocatable, ratio, threshold, underutilized };
}

function measureDeciding(scan: Context, node: ViewedNode): Utilization {
  if (isGpuNode(node)) return measure(scan, node, 'gpu');
  const cpu = measure(scan, node, 'cpu');
  const memory = measure(scan, node, 'memory');
  return cpu.ratio > memory.ratio ? cpu : memory;
}

/** The larger of CPU and memory, or on a GPU node the GPUs alone. Usage plays no part. */
export function utilizationOf(scan: Context, node: ViewedNode): Utilization {
  const { options } = scan;
  const digest = digestOf(node);
  // Otherwise it also depends on the time, or on what this scan has placed there.
  const lasts = digest.terminating.length === 0 && node.pods === node.source.pods;
  if (!lasts) return measureDeciding(scan, node);
  if (digest.options === options && digest.utilization) return digest.utilization;
  digest.options = options;
  return (digest.utilization = measureDeciding(scan, node));
}
