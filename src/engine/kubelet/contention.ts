import { isAlive, singleOut } from '../cluster/meters';
import { usableOn } from '../cluster/nodes';
import type { Node, Pod, World } from '../cluster/world';
import { accumulate } from '../traffic/serving';

// The kernel gives a container without a CPU request the smallest share there is.
const MIN_WEIGHT_MILLI = 2;

const wantedBy = (pod: Pod): number =>
  isAlive(pod) ? pod.meter.wantedCpuMilli + pod.meter.cohort.othersTotal.cpuMilli : 0;

const weightOf = (pod: Pod): number => Math.max(MIN_WEIGHT_MILLI, pod.shape.requests.cpuMilli);

/** If the pods want more CPU than the node has, divides it by their requests. Unused shares go to the other pods. */
export function divideCpu(world: World, node: Node): void {
  let wanted = 0;
  for (const pod of node.pods) wanted += wantedBy(pod);
  let remaining = usableOn(node).cpuMilli;
  if (wanted <= remaining) return;

  let weight = node.pods.reduce((sum, pod) => sum + weightOf(pod), 0);
  const modestFirst = node.pods.toSorted((a, b) => wantedBy(a) / weightOf(a) - wantedBy(b) / weightOf(b));
  for (const pod of modestFirst) {
    const share = (remaining * weightOf(pod)) / weight;
    if (wantedBy(pod) > share) {
      accumulate(world, pod.workload.traffic);
      singleOut(pod, world.time).grantedCpuMilli = Math.max(0, share - pod.meter.cohort.othersTotal.cpuMilli);
      pod.workload.traffic.throttled = true;
    }
    remaining -= Math.min(share, wantedBy(pod));
    weight -= weightOf(pod);
  }
}
