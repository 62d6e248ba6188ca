import type { VpaResource } from '../../kube/objects/autoscalers';
import { clampAmount, mapAmounts, VPA_RESOURCES, type Amounts, type ContainerSize } from './amounts';
import { policyFor, type LimitBounds, type LimitRanges, type VpaConfig } from './config';
import { ESTIMATES, type ContainerEstimates, type EstimateName } from './recommender';

// A recommendation as it applies to one pod, given the pod's limits and the namespace's LimitRanges.

/** The VPA data that admission and the updater use. */
export interface Advice {
  config: VpaConfig;
  recommendation: readonly ContainerEstimates[];
  limitRanges: LimitRanges;
  /** By container: what Autopilot raises the target to, whatever the policy allows. */
  floors?: Map<string, Amounts>;
}

export interface FittedContainer extends Record<EstimateName, Amounts> {
  readonly size: ContainerSize;
}

/** `amount × to / from` in exact integers: the product can pass 2^53. */
function rescale(amount: number, to: number, from: number, rounding: 'down' | 'up' = 'down'): number {
  const divisor = BigInt(from);
  return Number((BigInt(amount) * BigInt(to) + (rounding === 'up' ? divisor - 1n : 0n)) / divisor);
}

/** The limit that keeps its ratio to a new request. */
export function limitFor(
  { requests, limits }: ContainerSize,
  resource: VpaResource,
  newRequest: number | undefined,
  bounds: LimitBounds | null,
): number | undefined {
  const limit = limits[resource] || bounds?.defaultLimit[resource];
  const request = requests[resource];
  if (!limit || !newRequest) return undefined;
  return request ? rescale(limit, newRequest, request) : newRequest;
}

/** Scales one estimate of all containers together, in place, so that their sums stay inside the Pod LimitRange. */
function fitToPod(containers: FittedContainer[], name: EstimateName, resource: VpaResource, bounds: LimitBounds): void {
  let requests = 0;
  let limits = 0;
  for (const container of containers) {
    requests += container[name][resource] ?? 0;
    limits += limitFor(container.size, resource, container[name][resource], null) ?? 0;
  }
  if (limits === 0) return;
  const min = bounds.min[resource] ?? 0;
  const wantedLimits = clampAmount(limits, min, bounds.max[resource]);
  for (const { [name]: amounts } of containers) {
    const amount = amounts[resource];
    if (amount === undefined) continue;
    amounts[resource] =
      requests < min
        ? rescale(amount, min, requests, resource === 'cpu' ? 'up' : 'down')
        : rescale(amount, wantedLimits, limits);
  }
}

/** Keeps both the request and its proportional limit inside the Container LimitRange. */
function fitToContainer(amount: number, size: ContainerSize, resource: VpaResource, bounds: LimitBounds): number {
  const limit = size.limits[resource] || bounds.defaultLimit[resource];
  const request = size.requests[resource];
  const requestAtLimit = (bound = 0): number => (!limit ? 0 : request ? rescale(request, bound, limit) : bound);
  const min = bounds.min[resource] ?? 0;
  return clampAmount(amount, Math.max(min, requestAtLimit(min)), requestAtLimit(bounds.max[resource]));
}

function fitContainer(container: FittedContainer, { config, limitRanges, floors }: Advice): FittedContainer {
  const { size } = container;
  const { minAllowed, maxAllowed, requestsOnly } = policyFor(config, size.name);
  const fit = (amounts: Amounts): Amounts =>
    mapAmounts((resource) => {
      let amount = amounts[resource];
      if (amount === undefined) return undefined;
      if (limitRanges.container) amount = fitToContainer(amount, size, resource, limitRanges.container);
      amount = clampAmount(amount, minAllowed[resource], maxAllowed[resource]);
      if (requestsOnly) amount = Math.min(amount, size.limits[resource] ?? amount);
      return Math.max(amount, floors?.get(size.name)?.[resource] ?? 0);
    });
  const { lowerBound, target, upperBound } = container;
  return { size, lowerBound: fit(lowerBound), target: fit(target), upperBound: fit(upperBound) };
}

/** The containers that have a recommendation; under a Pod LimitRange the others take part with their requests. */
export function fitRecommendation(sizes: readonly ContainerSize[], advice: Advice): FittedContainer[] {
  const podBounds = advice.limitRanges.pod;
  const containers: FittedContainer[] = [];
  for (const size of sizes) {
    const found = advice.recommendation.find(({ containerName }) => containerName === size.name);
    if (!found && !podBounds) continue;
    const { lowerBound, target, upperBound } = found ?? { lowerBound: {}, target: size.requests, upperBound: {} };
    // Only a Pod LimitRange edits them.
    containers.push(
      podBounds
        ? { size, lowerBound: { ...lowerBound }, target: { ...target }, upperBound: { ...upperBound } }
        : { size, lowerBound, target, upperBound },
    );
  }
  if (podBounds) {
    for (const name of ESTIMATES) for (const resource of VPA_RESOURCES) fitToPod(containers, name, resource, podBounds);
  }
  return containers.map((container) => fitContainer(container, advice));
}
