import type { Pod } from '../../engine/cluster/world';
import type { Quantity } from '../../kube/quantity';
import { allContainers, limitOf, podAmount, type Side } from '../../kube/requests';
import { formatLike } from './stored';

// The requests and limits of several pods, added up.

function amountOf({ shape: { spec, requests } }: Pod, side: Side, resource: string): number {
  if (side === 'limits') return limitOf(spec.resources, resource) ?? podAmount(spec, side, resource);
  if (resource === 'cpu') return requests.cpuMilli;
  return resource === 'memory' ? requests.memoryBytes : (requests.other[resource] ?? 0);
}

/** Millicores for CPU and whole units for everything else. */
export const totalOf = (pods: readonly Pod[], side: Side, resource: string): number =>
  pods.reduce((total, pod) => total + amountOf(pod, side, resource), 0);

function firstTerm(pods: readonly Pod[], side: Side, resource: string): Quantity | undefined {
  const spec = pods.find((pod) => amountOf(pod, side, resource) > 0)?.shape.spec;
  return (spec ? [spec, ...allContainers(spec)] : [])
    .map(({ resources }) => resources?.[side]?.[resource] ?? resources?.limits?.[resource])
    .find((quantity) => quantity !== undefined);
}

/** Kubernetes formats a sum like its first term: `36M` or `36Mi`. */
export function formatTotal(pods: readonly Pod[], side: Side, resource: string): string {
  const milli = BigInt(Math.round(totalOf(pods, side, resource))) * (resource === 'cpu' ? 1n : 1000n);
  return formatLike(milli, firstTerm(pods, side, resource));
}
