import type { PodSpec } from '../../kube/objects/pod';
import { podRequests, qosClass } from '../../kube/requests';
import type { Node, Pod } from '../cluster/world';

/**
 * The result of a resize at the API server and then the kubelet. `deferred` means that it fits the node, but not now.
 */
export function answerResize(
  pod: Pod,
  node: Node,
  spec: PodSpec,
): 'accepted' | 'deferred' | 'infeasible' | 'qos-change' {
  if (qosClass(spec) !== qosClass(pod.shape.spec)) return 'qos-change';
  const wanted = podRequests(spec);
  const amounts = ['cpuMilli', 'memoryBytes'] as const;
  if (amounts.some((amount) => wanted[amount] > node.allocatable[amount])) return 'infeasible';
  const growth = (amount: (typeof amounts)[number]): number => wanted[amount] - pod.shape.requests[amount];
  const lacksRoom = amounts.some(
    (amount) => growth(amount) > 0 && node.requested[amount] + growth(amount) > node.allocatable[amount],
  );
  return lacksRoom ? 'deferred' : 'accepted';
}
