import type { Container, PodSpec, ResourceRequirements } from './objects/pod';
import { formatBytes, formatMilli, toMilli, toUnits, type Quantity } from './quantity';

export interface Resources {
  cpuMilli: number;
  memoryBytes: number;
  /** Everything else by its Kubernetes name, such as `nvidia.com/gpu`, in whole units. Replaced, never edited in place. */
  other: Readonly<Record<string, number>>;
}

const NOTHING_ELSE: Resources['other'] = Object.freeze({});

export const noResources = (): Resources => ({ cpuMilli: 0, memoryBytes: 0, other: NOTHING_ELSE });

export const copyResources = ({ cpuMilli, memoryBytes, other }: Resources): Resources => ({
  cpuMilli,
  memoryBytes,
  other,
});

/** Millicores for CPU and whole units for everything else. */
export function toAmount(resource: string, quantity: Quantity): number {
  return resource === 'cpu' ? toMilli(quantity) : toUnits(quantity);
}

/** The opposite of `toAmount`, as Kubernetes prints it. */
export function formatAmount(resource: string, amount: number): string {
  if (resource === 'cpu') return formatMilli(amount);
  return resource === 'memory' || resource === 'ephemeral-storage' ? formatBytes(amount) : String(amount);
}

/** A limit with no request becomes the request, as the API server does for a pod. */
export function requestOf(resources: ResourceRequirements | undefined, resource: string): number | undefined {
  const quantity = resources?.requests?.[resource] ?? resources?.limits?.[resource];
  return quantity === undefined ? undefined : toAmount(resource, quantity);
}

export function limitOf(resources: ResourceRequirements | undefined, resource: string): number | undefined {
  const quantity = resources?.limits?.[resource];
  return quantity === undefined ? undefined : toAmount(resource, quantity);
}

export type Side = 'requests' | 'limits';

export const amountOf = ({ resources }: Container, side: Side, resource: string): number | undefined =>
  (side === 'limits' ? limitOf : requestOf)(resources, resource);

export const podAmount = (spec: PodSpec, side: Side, resource: string): number =>
  peakOverContainers(spec, (container) => amountOf(container, side, resource) ?? 0);

export const allContainers = ({ containers, initContainers = [] }: PodSpec): Container[] => [
  ...containers,
  ...initContainers,
];

export const isSidecar = (container: Container): boolean => container.restartPolicy === 'Always';

/** The containers that run for the pod's whole life: the ordinary ones, then the sidecars. */
export function runningContainers({ containers, initContainers }: PodSpec): readonly Container[] {
  return initContainers ? [...containers, ...initContainers.filter(isSidecar)] : containers;
}

/** The larger of what runs together and of each init container beside the sidecars started before it. */
export function peakOverContainers(spec: PodSpec, measure: (container: Container) => number): number {
  let sidecars = 0;
  let initPeak = 0;
  for (const container of spec.initContainers ?? []) {
    if (isSidecar(container)) sidecars += measure(container);
    else initPeak = Math.max(initPeak, sidecars + measure(container));
  }
  return Math.max(
    initPeak,
    spec.containers.reduce((sum, container) => sum + measure(container), sidecars),
  );
}

/** What the scheduler reserves for the pod. A pod-level limit is used if nothing is requested. */
export function podRequests(spec: PodSpec): Resources {
  const total = (resource: string): number => {
    const podLevel = spec.resources?.requests?.[resource];
    if (podLevel !== undefined) return toAmount(resource, podLevel);
    const containers = peakOverContainers(spec, (container) => requestOf(container.resources, resource) ?? 0);
    return containers || (limitOf(spec.resources, resource) ?? 0);
  };
  const other: Record<string, number> = {};
  for (const { resources } of allContainers(spec)) {
    for (const list of [resources?.requests, resources?.limits]) {
      for (const resource in list) if (resource !== 'cpu' && resource !== 'memory') other[resource] = total(resource);
    }
  }
  return { cpuMilli: total('cpu'), memoryBytes: total('memory'), other };
}

/** Adds `amount` to `total` in place, `times` over; a negative `times` takes it away. */
export function addResources(total: Resources, amount: Resources, times = 1): void {
  // A -0 here would make V8 store every node's CPU as a boxed number.
  total.cpuMilli += amount.cpuMilli * times || 0;
  total.memoryBytes += amount.memoryBytes * times;
  for (const resource in amount.other) {
    const sum = (total.other[resource] ?? 0) + (amount.other[resource] ?? 0) * times;
    total.other = { ...total.other, [resource]: sum };
  }
}

export function qosClass(spec: PodSpec): 'Guaranteed' | 'Burstable' | 'BestEffort' {
  const amounts = allContainers(spec).flatMap(({ resources }) =>
    ['cpu', 'memory'].map((name) => ({
      request: requestOf(resources, name) ?? 0,
      limit: limitOf(resources, name) ?? 0,
    })),
  );
  if (amounts.every(({ request, limit }) => request + limit === 0)) return 'BestEffort';
  return amounts.every(({ request, limit }) => limit > 0 && request === limit) ? 'Guaranteed' : 'Burstable';
}
