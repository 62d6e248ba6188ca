import { namespaceOf, type ResourceQuota } from '../../kube/manifests';
import type { PodSpec } from '../../kube/objects/pod';
import { isInScope } from '../../kube/quota-scopes';
import { podAmount, toAmount, type Side } from '../../kube/requests';
import { manifestsOfKind } from '../cluster/config';
import type { PodShape } from '../cluster/placement';
import type { Workload, World } from '../cluster/world';

const QUOTA_KEY = /^(?:(?:(requests|limits)\.)?(cpu|memory|ephemeral-storage)|(requests)\.(nvidia\.com\/gpu)|pods)$/;

export interface QuotaEntry {
  quota: ResourceQuota;
  key: string;
  side: Side;
  /** `cpu` in millicores, `memory` in bytes, or `pods`. */
  resource: string;
  hard: number;
}

/** Those that count pods or their resources. */
export function entriesOf(quota: ResourceQuota): QuotaEntry[] {
  return Object.entries(quota.spec.hard ?? {}).flatMap(([key, quantity]): QuotaEntry[] => {
    const match = QUOTA_KEY.exec(key);
    if (!match) return [];
    const side = match[1] === 'limits' ? 'limits' : 'requests';
    const resource = match[2] ?? match[4] ?? 'pods';
    return [{ quota, key, side, resource, hard: toAmount(resource, quantity) }];
  });
}

type Counted = Pick<PodShape, 'namespace' | 'spec'>;

export const counts = (quota: ResourceQuota, { namespace, spec }: Counted): boolean =>
  namespace === namespaceOf(quota) && isInScope(quota.spec, spec);

/** The entries that such a pod is charged to. */
export const quotaEntries = (world: World, pod: Counted): QuotaEntry[] =>
  manifestsOfKind(world, 'ResourceQuota', pod.namespace)
    .filter((quota) => counts(quota, pod))
    .flatMap(entriesOf);

export const chargeFor = (spec: PodSpec, { side, resource }: QuotaEntry): number =>
  resource === 'pods' ? 1 : podAmount(spec, side, resource);

export function usedOf(world: World, entry: QuotaEntry, without?: Workload): number {
  let used = 0;
  for (const workload of world.workloads.values()) {
    if (workload === without) continue;
    for (const { shape, pods } of workload.traffic.cohorts)
      if (counts(entry.quota, shape)) used += pods * chargeFor(shape.spec, entry);
  }
  return used;
}
