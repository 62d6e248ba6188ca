import type { PodSpec } from '../../kube/pod-spec';
import { allContainers, amountOf, formatAmount, podAmount, toAmount, type Side } from '../../kube/requests';
import { manifestsOfKind } from '../cluster/config';
import type { CreationRefusal } from '../cluster/evidence';
import type { PodShape } from '../cluster/placement';
import type { World } from '../cluster/world';

const QUOTA_KEY = /^(?:(?:(requests|limits)\.)?(cpu|memory)|(requests)\.(nvidia\.com\/gpu)|pods)$/;

interface QuotaEntry {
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

const chargeFor = (spec: PodSpec, side: Side, resource: string): number =>
  resource === 'pods' ? 1 : podAmount(spec, side, resource);

function usedIn(world: World, namespace: string, side: Side, resource: string): number {
  let used = 0;
  for (const { traffic } of world.workloads.values()) {
    for (const { shape, pods } of traffic.cohorts.values()) {
      if (shape.namespace === namespace) used += pods * chargeFor(shape.spec, side, resource);
    }
  }
  return used;
}

/** The entries that count something which a container does not set. */
function checkValuesSet(entries: QuotaEntry[], spec: PodSpec): CreationRefusal | null {
  const unset = entries
    .filter(({ resource }) => resource === 'cpu' || resource === 'memory')
    .map(({ quota, key, side, resource }) => {
      const lacking = allContainers(spec).filter((container) => amountOf(container, side, resource) === undefined);
      return { quota, key, containers: lacking.map(({ name }) => name).toSorted() };
    })
    .filter(({ containers }) => containers.length > 0);
  if (!unset[0]) return null;
  const { quota, key } = unset[0];
  const list = unset.filter((each) => each.quota === quota).map((each) => `${each.key} for: ${each.containers.join()}`);
  const detail = `failed quota: ${quota}: must specify ${list.join('; ')}`;
  return { cause: 'quotaNeedsValue', quota, resource: key, detail };
}

function checkRoom(world: World, entries: QuotaEntry[], { spec, namespace }: PodShape): CreationRefusal | null {
  const exceeded = entries.flatMap((entry) => {
    const wanted = chargeFor(spec, entry.side, entry.resource);
    const used = usedIn(world, namespace, entry.side, entry.resource);
    return wanted > 0 && used + wanted > entry.hard ? { wanted, used, ...entry } : [];
  });
  if (!exceeded[0]) return null;
  const { quota, key } = exceeded[0];
  const list = (figure: 'wanted' | 'used' | 'hard'): string =>
    exceeded
      .filter((each) => each.quota === quota)
      .map((each) => `${each.key}=${formatAmount(each.resource, each[figure])}`)
      .join();
  const detail = `exceeded quota: ${quota}, requested: ${list('wanted')}, used: ${list('used')}, limited: ${list('hard')}`;
  return { cause: 'quota', quota, resource: key, detail };
}

export function checkQuotas(world: World, shape: PodShape): CreationRefusal | null {
  const entries = quotaEntries(world, shape.namespace);
  if (entries.length === 0) return null;
  entries.sort((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : 0));
  return checkValuesSet(entries, shape.spec) ?? checkRoom(world, entries, shape);
}
