import type { VpaResource } from '../../kube/objects/autoscalers';
import type { PodSpec, ResourceList } from '../../kube/objects/pod';
import { formatBytes, formatMilli } from '../../kube/quantity';
import { toAmount } from '../../kube/requests';
import { Cache } from '../base/caching';

export const VPA_RESOURCES = ['cpu', 'memory'] as const;

/** Whole millicores and whole bytes. */
export type Amounts = Partial<Record<VpaResource, number>>;

export interface ContainerSize {
  readonly name: string;
  readonly requests: Amounts;
  readonly limits: Amounts;
}

/** Leaves out a resource that has no amount. */
export function amountsOf(cpu: number | undefined, memory: number | undefined): Amounts {
  if (cpu === undefined) return memory === undefined ? {} : { memory };
  return memory === undefined ? { cpu } : { cpu, memory };
}

export const mapAmounts = (amountOf: (resource: VpaResource) => number | undefined): Amounts =>
  amountsOf(amountOf('cpu'), amountOf('memory'));

export function parseAmounts(list: ResourceList | undefined): Amounts {
  return mapAmounts((resource) => {
    const quantity = list?.[resource];
    return quantity === undefined ? undefined : toAmount(resource, quantity);
  });
}

export function formatAmounts({ cpu, memory }: Amounts): ResourceList {
  return {
    ...(cpu !== undefined && { cpu: formatMilli(cpu) }),
    ...(memory !== undefined && { memory: formatBytes(memory) }),
  };
}

/** Raises to the minimum, then lowers to the maximum. A missing or zero bound is ignored. */
export function clampAmount(amount: number, min: number | undefined, max: number | undefined): number {
  const raised = Math.max(amount, min ?? 0);
  return max ? Math.min(raised, max) : raised;
}

const sizesBySpec = new Cache<PodSpec, readonly ContainerSize[]>();

/** The VPA leaves init containers and sidecars alone. */
export function sizesOf(spec: PodSpec): readonly ContainerSize[] {
  let sizes = sizesBySpec.get(spec);
  if (!sizes) {
    sizes = spec.containers.map(({ name, resources }) => ({
      name,
      requests: parseAmounts(resources?.requests),
      limits: parseAmounts(resources?.limits),
    }));
    sizesBySpec.set(spec, sizes);
  }
  return sizes;
}
