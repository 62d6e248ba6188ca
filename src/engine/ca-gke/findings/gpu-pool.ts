import { minBy } from 'es-toolkit';
import { MACHINES } from '../../../gke/machines';
import { gpuOf, nodeShape } from '../../../gke/node-shape';
import type { LimitUse } from '../../ca/limits';
import { gpusIn } from '../../ca/pod-traits';
import { cloudTemplateOf } from '../../ca/pool-groups';
import type { Unhelped } from '../../ca/scale-up';
import { withDaemonSets } from '../../ca/templates';
import type { PodShape } from '../../cluster/placement';
import type { World } from '../../cluster/world';
import { daemonShapes } from '../../controllers/daemon-set';
import type { NoScaleUp } from '../evidence';
import { findNodeFix } from './node-fixes';

/** Of a machine's CPU and memory, the share that is surely left beside its DaemonSets. */
const FREE_SHARE = 0.85;
const LEAST_MAXIMUM = 4;

type GpuPool = NonNullable<NoScaleUp['gpuPool']>['pool'];

/** A pool of the cheapest machines that hold the pod, if it needs GPUs and no pool has any. */
function suggestPool({ pools, rules, settings }: World, { requests }: PodShape, pods: number): GpuPool | undefined {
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

/** That pool, if the pods would run on it, with what else must change. */
export function findGpuPool(world: World, pending: Unhelped, uses: readonly LimitUse[]): NoScaleUp['gpuPool'] {
  const pool = suggestPool(world, pending.shape, pending.pods.length);
  if (!pool) return null;
  for (const zone of world.settings.zones) {
    const template = withDaemonSets(cloudTemplateOf(world, { ...pool, zones: [zone] }, zone), daemonShapes(world));
    const fix = findNodeFix(world, pending, template, uses);
    if (fix) return { pool, fix };
  }
  return null;
}
