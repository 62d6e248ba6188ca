import type { PodSpec } from '../../kube/objects/pod';
import { allContainers, amountOf, formatAmount } from '../../kube/requests';
import { chargeFor, quotaEntries, usedOf, type QuotaEntry } from '../api/quota';
import type { CreationRefusal } from '../cluster/evidence';
import type { PodShape } from '../cluster/placement';
import type { World } from '../cluster/world';

/** Reports the quota entries for which a container sets no value. */
function checkValuesSet(entries: QuotaEntry[], spec: PodSpec): CreationRefusal | null {
  const unset = entries
    .filter(({ resource }) => resource === 'cpu' || resource === 'memory')
    .map(({ quota, key, side, resource }) => {
      const lacking = allContainers(spec).filter((container) => amountOf(container, side, resource) === undefined);
      return { quota: quota.metadata.name, key, containers: lacking.map(({ name }) => name).toSorted() };
    })
    .filter(({ containers }) => containers.length > 0);
  if (!unset[0]) return null;
  const { quota, key } = unset[0];
  const list = unset.filter((each) => each.quota === quota).map((each) => `${each.key} for: ${each.containers.join()}`);
  const detail = `failed quota: ${quota}: must specify ${list.join('; ')}`;
  return { cause: 'quotaNeedsValue', quota, resource: key, detail };
}

function checkRoom(world: World, entries: QuotaEntry[], { spec }: PodShape): CreationRefusal | null {
  const exceeded = entries.flatMap((entry) => {
    const wanted = chargeFor(spec, entry);
    const used = usedOf(world, entry);
    return wanted > 0 && used + wanted > entry.hard ? { wanted, used, ...entry, quota: entry.quota.metadata.name } : [];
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
  const entries = quotaEntries(world, shape);
  if (entries.length === 0) return null;
  entries.sort((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : 0));
  return checkValuesSet(entries, shape.spec) ?? checkRoom(world, entries, shape);
}
