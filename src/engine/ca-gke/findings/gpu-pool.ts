import { minBy } from 'es-toolkit';
import { MACHINES } from '../../../gke/machines';
import { gpuOf, nodeShape } from '../../../gke/node-shape';
import type { PoolSpec } from '../../../scenario/cluster-spec';
import { gpusIn } from '../../ca/pod-traits';
import type { PodShape } from '../../cluster/placement';
import type { World } from '../../cluster/world';

/** Of a machine's CPU and memory, the share that is surely left beside its DaemonSets. */
const FREE_SHARE = 0.85;
const LEAST_MAXIMUM = 4;

/** A pool of the cheapest machines that hold the pod, if it needs GPUs and no pool has any. */
export function suggestGpuPool(
  { pools, rules, settings }: World,
  { requests }: PodShape,
  pods: number,
): PoolSpec | undefined {
  const gpus = gpusIn(requests);
  if (gpus === 0 || [...pools.values()].some(({ spec }) => gpuOf(spec))) return undefined;
  let name = 'gpu';
  for (let number = 2; pools.has(name); number++) name = `gpu-${number}`;
  const fitting = MACHINES.filter(({ name: machineType, gpu }) => {
    if (!gpu || gpu.count < gpus) return false;
    const { cpuMilli, memoryBytes } = nodeShape({ name, machineType }, settings.zones[0] ?? '', rules).allocatable;
    return requests.cpuMilli <= FREE_SHARE * cpuMilli && requests.memoryBytes <= FREE_SHARE * memoryBytes;
  });
  const machine = minBy(fitting, ({ onDemand }) => onDemand);
  const autoscaling = { totalMinNodes: 0, totalMaxNodes: Math.max(LEAST_MAXIMUM, pods) };
  return machine && { name, machineType: machine.name, autoscaling };
}
