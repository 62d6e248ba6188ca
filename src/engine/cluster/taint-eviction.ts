import { formatTaint, tolerates, type Taint } from '../../kube/taints';
import { TAINT } from '../../kube/well-known';
import { recordDecision, recordEvent } from '../history/history';
import { deletePod, exists, podEvent } from './pods';
import { setTimer } from './timers';
import type { Node, Pod, World } from './world';

/** How long the pod may stay under a NoExecute taint. */
export function toleratedSeconds(world: World, pod: Pod, taint: Taint): number {
  const toleration = pod.shape.spec.tolerations?.find((candidate) => tolerates(candidate, taint));
  if (toleration) return Math.max(0, toleration.tolerationSeconds ?? Infinity);
  // The API server gives every pod a toleration for these two.
  return taint.key === TAINT.unreachable || taint.key === TAINT.notReady ? world.rules.defaultTolerationSeconds : 0;
}

/** Call when a pod becomes subject to these taints, by default all of its node's. */
export function scheduleTaintEviction(world: World, pod: Pod, node: Node, taints = node.taints): void {
  for (const taint of taints) {
    if (taint.effect !== 'NoExecute') continue;
    const seconds = toleratedSeconds(world, pod, taint);
    if (seconds < Infinity) setTimer(world.timers, world.time + seconds, { kind: 'tolerationEnds', pod, taint });
  }
}

/** This is a deletion, not an eviction request, so no disruption budget holds it back. */
export function endToleration(world: World, pod: Pod, taint: Taint): void {
  const { node, workload } = pod;
  // Compared by identity: a taint that was removed and added again starts a new timer.
  if (!node?.taints.includes(taint) || pod.deletedAt !== null || !exists(world, pod)) return;
  const message = `Marking for deletion Pod ${pod.shape.namespace}/${pod.name}`;
  recordEvent(world, podEvent(pod, 'Normal', 'TaintManagerEviction', message));
  workload.evictions++;
  pod.endedBy = 'tainted';
  deletePod(world, pod);
  if (workload.system) return;
  recordDecision(
    world,
    {
      controller: 'Kubelet',
      subject: { kind: 'workload', name: workload.app },
      reason: 'TaintManagerEviction',
      acted: true,
      evidence: { kind: 'world.taint-eviction', app: workload.app, pool: node.pool.name, taint },
    },
    `taint ${node.pool.name} ${formatTaint(taint)}`,
  );
}
