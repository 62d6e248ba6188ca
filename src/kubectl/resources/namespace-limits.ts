import { quotaEntries } from '../../engine/api/quota';
import { toTimestamp } from '../../engine/base/clock';
import { manifestsOfKind } from '../../engine/cluster/config';
import type { World } from '../../engine/cluster/world';
import { containerDefaults } from '../../kube/limit-range';
import { namespaceOf, type LimitRange, type ResourceQuota } from '../../kube/manifests';
import type { LimitRangeItem } from '../../kube/objects/policies';
import { toMilli } from '../../kube/quantity';
import { compareText, underlined } from '../printers';
import { formatTotal } from './pod-totals';
import { AGE, defineResource, identifyManifest, namesOfKind } from './resource';
import { formatLike, storedList, withoutEmpty } from './stored';

function storedLimit(item: LimitRangeItem): LimitRangeItem {
  const { type, min, max } = item;
  const { limits, requests } =
    type === 'Container' ? containerDefaults(item) : { limits: item.default, requests: item.defaultRequest };
  const lists = {
    min: storedList(min),
    max: storedList(max),
    default: storedList(limits),
    defaultRequest: storedList(requests),
  };
  return { type, ...withoutEmpty(lists) };
}

export function describeLimits(...ranges: LimitRange[]): string[] {
  const rows = ranges
    .flatMap(({ spec }) => spec.limits)
    .map(storedLimit)
    .flatMap(({ type, min, max, defaultRequest, default: limit }) =>
      Object.keys({ ...min, ...max, ...defaultRequest, ...limit })
        .sort()
        .map((name) => [type, name, ...[min, max, defaultRequest, limit].map((list) => list?.[name] ?? '-'), '-']),
    );
  return underlined(
    ['Type', 'Resource', 'Min', 'Max', 'Default Request', 'Default Limit', 'Max Limit/Request Ratio'],
    rows,
  );
}

export const limitRanges = defineResource<LimitRange>({
  ...namesOfKind('LimitRange'),
  eventless: true,
  sources: (world) => manifestsOfKind(world, 'LimitRange'),
  identify: identifyManifest,
  body: ({ spec }) => ({ spec: { limits: spec.limits.map(storedLimit) } }),
  columns: [['CREATED AT', (range, world) => toTimestamp(world, identifyManifest(range, world).createdAt)]],
  details: (range) => describeLimits(range),
});

/** Only pods and their resources are counted. */
function usedOf(quota: ResourceQuota, world: World): Record<string, string> {
  const namespace = namespaceOf(quota);
  const pods = [...world.pods.values()].filter(({ shape }) => shape.namespace === namespace);
  const entries = quotaEntries(world, namespace).filter((entry) => entry.quota === quota.metadata.name);
  return Object.fromEntries(
    entries.map(({ key, side, resource }) => [
      key,
      resource === 'pods' ? String(pods.length) : formatTotal(pods, side, resource),
    ]),
  );
}

export function quotaRows(quota: ResourceQuota, world: World): [name: string, used: string, hard: string][] {
  const used = usedOf(quota, world);
  return Object.entries(storedList(quota.spec.hard))
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, hard]) => [name, Object.hasOwn(used, name) ? String(used[name]) : '0', hard]);
}

const quotaCell =
  (ofLimits: boolean) =>
  (quota: ResourceQuota, world: World): string =>
    quotaRows(quota, world)
      .filter(([name]) => name.startsWith('limits.') === ofLimits)
      .map(([name, used, hard]) => `${name}: ${used}/${hard}`)
      .join(', ');

export const quotas = defineResource<ResourceQuota>({
  ...namesOfKind('ResourceQuota'),
  eventless: true,
  sources: (world) => manifestsOfKind(world, 'ResourceQuota'),
  identify: identifyManifest,
  body: (quota, world) => {
    const hard = storedList(quota.spec.hard);
    return { spec: withoutEmpty({ hard }), status: withoutEmpty({ hard, used: usedOf(quota, world) }) };
  },
  columns: [['REQUEST', quotaCell(false)], ['LIMIT', quotaCell(true)], AGE],
  details: (quota, world) =>
    underlined(
      ['Resource', 'Used', 'Hard'],
      quotaRows(quota, world).map(([name, used, hard]) => [name, formatLike(toMilli(used), hard), hard]),
    ),
});
