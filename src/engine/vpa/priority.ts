import type { VpaResource } from '../../kube/objects/autoscalers';
import { VPA_RESOURCES } from './amounts';
import type { EvictionRequirements } from './config';
import type { FittedContainer } from './fitting';

/** A request that lies outside the recommended range. */
export interface Breach {
  container: string;
  resource: VpaResource;
  request: number | null;
  /** The bound that it passes; null if the request is missing. */
  bound: number | null;
}

/** How far a pod's requests are from its recommendation. */
export interface Priority {
  scaleUp: boolean;
  /** The first breach found. */
  breach: Breach | null;
  /** The sum over resources of |request − target| / request. */
  resourceDiff: number;
}

function findBreach({ size, lowerBound, upperBound }: FittedContainer, resource: VpaResource): Breach | null {
  const request = size.requests[resource];
  if (request === undefined) return { container: size.name, resource, request: null, bound: null };
  const lower = lowerBound[resource] ?? request;
  const upper = upperBound[resource] ?? request;
  if (request >= lower && request <= upper) return null;
  return { container: size.name, resource, request, bound: request < lower ? lower : upper };
}

export function priorityOf(containers: readonly FittedContainer[]): Priority {
  const priority: Priority = { scaleUp: false, breach: null, resourceDiff: 0 };
  for (const resource of VPA_RESOURCES) {
    let requested = 0;
    let wanted: number | null = null;
    for (const container of containers) {
      const target = container.target[resource];
      if (target === undefined) continue;
      const request = container.size.requests[resource];
      requested += request ?? 0;
      wanted = (wanted ?? 0) + target;
      priority.scaleUp ||= request === undefined || request < target;
      priority.breach ??= findBreach(container, resource);
    }
    if (wanted === null) continue;
    const thousandths = resource === 'cpu' ? 1 : 1000;
    const base = Math.max(1, requested * thousandths);
    priority.resourceDiff += Math.abs(base - wanted * thousandths) / base;
  }
  return priority;
}

export function meetsRequirements(containers: readonly FittedContainer[], requirements: EvictionRequirements): boolean {
  if (requirements.length === 0) return true;
  return containers.some(({ size: { requests }, target }) => {
    if (!requests.cpu || !requests.memory) return true;
    return requirements.every(({ resources, changeRequirement }) =>
      resources.some((resource) => {
        const change = (target[resource] ?? 0) - (requests[resource] ?? 0);
        return changeRequirement === 'TargetHigherThanRequests' ? change > 0 : change < 0;
      }),
    );
  });
}
