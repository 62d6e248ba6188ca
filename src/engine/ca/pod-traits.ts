import { DEFAULT_GRACE_SECONDS } from '../../kube/objects/pod';
import { requestOf, type Resources } from '../../kube/requests';
import { GPU_RESOURCE } from '../../kube/well-known';
import type { PlaceablePod, PodShape } from '../cluster/placement';
import { perShape } from '../scheduler/per-shape';
import type { Deadlines } from './deadlines';
import type { CaOptions } from './options';

const LONG_TERMINATION_SECONDS = 30;

export const isMirror = (shape: PodShape): boolean => shape.owner?.kind === 'Node';
export const isDaemon = (shape: PodShape): boolean => shape.owner?.kind === 'DaemonSet';

export const PLACEHOLDER_OWNER = 'Placeholder';

/** It exists only in the autoscaler's simulation, to hold room for a capacity buffer or a class's minimum. */
export const isPlaceholder = (shape: PodShape): boolean => shape.owner?.kind === PLACEHOLDER_OWNER;

/** Whether the pod is created and removed with its node. */
export const isNodeBound = (shape: PodShape): boolean => isDaemon(shape) || isMirror(shape);

export const isExpendable = (shape: PodShape, options: CaOptions): boolean =>
  shape.priority < options.caExpendableBelowPriority;

export const gpusIn = (resources: Resources): number => resources.other[GPU_RESOURCE] ?? 0;

export function isLongTerminating({ deletedAt, shape }: PlaceablePod, clock: Deadlines): boolean {
  if (deletedAt === null) return false;
  const grace = shape.spec.terminationGracePeriodSeconds ?? DEFAULT_GRACE_SECONDS;
  return clock.passed(deletedAt + grace + LONG_TERMINATION_SECONDS);
}

/** Ordering and scoring add up the ordinary containers only, though the fit itself counts init containers too. */
export const containerRequests = perShape(({ spec }): Resources => {
  const sum = (resource: string): number =>
    spec.containers.reduce((total, { resources }) => total + (requestOf(resources, resource) ?? 0), 0);
  return {
    cpuMilli: sum('cpu'),
    memoryBytes: sum('memory'),
    other: { [GPU_RESOURCE]: sum(GPU_RESOURCE) },
  };
});
