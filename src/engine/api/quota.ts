import type { PodSpec } from '../../kube/objects/pod';
import { podAmount, toAmount, type Side } from '../../kube/requests';
import { manifestsOfKind } from '../cluster/config';
import type { World } from '../cluster/world';

const QUOTA_KEY = /^(?:(?:(requests|limits)\.)?(cpu|memory|ephemeral-storage)|(requests)\.(nvidia\.com\/gpu)|pods)$/;

export interface QuotaEntry {
  quota: string;
  key: string;
  side: Side;
  /** `cpu` in millicores, `memory` in bytes, or `pods`. */
  resource: string;
  hard: number;
}

/** Those that count pods or their resources. */
export function quotaEntries(world: World, namespace: string): QuotaEntry[] {
  return manifestsOfKind(world, 'ResourceQuota', namespace).flatMap(({ metadata, spec }) =>
    Object.entries(spec.hard ?? {}).flatMap(([key, quantity]): QuotaEntry[] => {
      const match = QUOTA_KEY.exec(key);
      if (!match) return [];
      const side = match[1] === 'limits' ? 'limits' : 'requests';
      const resource = match[2] ?? match[4] ?? 'pods';
      return [{ quota: metadata.name, key, side, resource, hard: toAmount(resource, quantity) }];
    }),
  );
}

export const chargeFor = (spec: PodSpec, side: Side, resource: string): number =>
  resource === 'pods' ? 1 : podAmount(spec, side, resource);

export function usedIn(world: World, namespace: string, side: Side, resource: string): number {
  let used = 0;
  for (const { traffic } of world.workloads.values()) {
    for (const { shape, pods } of traffic.cohorts) {
      if (shape.namespace === namespace) used += pods * chargeFor(shape.spec, side, resource);
    }
  }
  return used;
}
