import type { Utilization } from '../../ca/utilization';
import { usageOf } from '../../cluster/meters';
import type { Node } from '../../cluster/world';
import type { NodeStays } from '../evidence';

/** A pod that uses more than this share of its request is not over-requesting. */
const MOST_USED_SHARE = 0.5;

export function findSlack({ pods }: Node, { resource }: Utilization): NodeStays['slack'] {
  if (resource === 'gpu') return undefined;
  const amount = resource === 'cpu' ? 'cpuMilli' : 'memoryBytes';
  return pods
    .filter(({ workload, ready }) => ready && !workload.system)
    .map((pod) => ({ app: pod.workload.app, requested: pod.shape.requests[amount], used: usageOf(pod)[amount] }))
    .filter(({ requested, used }) => used < MOST_USED_SHARE * requested)
    .toSorted((first, second) => second.requested - second.used - (first.requested - first.used))[0];
}
