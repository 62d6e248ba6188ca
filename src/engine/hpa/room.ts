import { totalLimitsOf } from '../../scenario/pool-size';
import { mayCreatePools } from '../cluster/compute-classes';
import type { Node, Pod, Pool, Workload, World } from '../cluster/world';

/** Whether the pools that the workload runs in could hold all its pods, were each to request this much. */
export function hasRoomFor(
  world: World,
  workload: Workload,
  key: 'cpuMilli' | 'memoryBytes',
  request: number,
): boolean {
  const places = (node: Node, stays: (pod: Pod) => boolean): number => {
    const taken = node.pods.reduce((sum, pod) => sum + (stays(pod) ? pod.shape.requests[key] : 0), 0);
    return Math.max(0, Math.floor((node.allocatable[key] - taken) / request));
  };
  const nodeOfPool = new Map<Pool, Node>();
  for (const { node } of workload.pods) if (node) nodeOfPool.set(node.pool, node);
  let lacking = workload.replicas;
  for (const [{ spec, nodes }, model] of nodeOfPool) {
    const perNewNode = places(model, (pod) => pod.pinnedNode !== null);
    if (perNewNode > 0 && mayCreatePools(world)) return true;
    const most = spec.autoscaling ? totalLimitsOf(spec.autoscaling, spec.zones.length).maxNodes : 0;
    lacking -= perNewNode * Math.max(0, most - nodes.size);
    for (const node of nodes) {
      if (lacking <= 0) return true;
      if (!node.unschedulable) lacking -= places(node, (pod) => pod.workload !== workload);
    }
  }
  return lacking <= 0;
}
