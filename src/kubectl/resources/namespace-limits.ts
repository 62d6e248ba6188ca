import { counts, entriesOf } from '../../engine/api/quota';
import { toTimestamp } from '../../engine/base/clock';
import { manifestsOfKind } from '../../engine/cluster/config';
import type { World } from '../../engine/cluster/world';
import { containerDefaults } from '../../kube/limit-range';
import type { LimitRange, ResourceQuota } from '../../kube/manifests';
import type { LimitRangeItem, QuotaScope } from '../../kube/objects/policies';
import { toMilli } from '../../kube/quantity';
import { compareText, field, underlined } from '../printers';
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
    maxLimitRequestRatio: storedList(item.maxLimitRequestRatio),
  };
  return { type, ...withoutEmpty(lists) };
}

export function describeLimits(...ranges: LimitRange[]): string[] {
  const rows = ranges
    .flatMap(({ spec }) => spec.limits)
    .map(storedLimit)
    .flatMap(({ type, min, max, defaultRequest, default: limit, maxLimitRequestRatio: ratio }) =>
      Object.keys({ ...min, ...max, ...defaultRequest, ...limit, ...ratio })
        .sort()
        .map((name) => [type, name, ...[min, max, defaultRequest, limit, ratio].map((list) => list?.[name] ?? '-')]),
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
  const pods = [...world.pods.values()].filter(({ shape }) => counts(quota, shape));
  return Object.fromEntries(
    entriesOf(quota).map(({ key, side, resource }) => [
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

const SCOPE_HELP: Partial<Record<QuotaScope, string>> = {
  Terminating:
    'have an active deadline. These pods have a limited lifespan on a node before being actively terminated by the system',
  NotTerminating:
    'do not have an active deadline. These pods usually include long running pods whose container command is not expected to terminate',
  BestEffort: 'do not have resource requirements set. These pods have a best effort quality of service',
  NotBestEffort:
    'have at least one resource requirement set. These pods have a burstable or guaranteed quality of service',
};

export function describeScopes({ spec }: ResourceQuota, bullet: string): string[] {
  const scopes = spec.scopes?.toSorted() ?? [];
  const help = scopes
    .flatMap((scope) => SCOPE_HELP[scope] ?? [])
    .map((text) => `${bullet} Matches all pods that ${text}.`);
  return scopes.length > 0 ? [...field('Scopes', scopes.join(', ')), ...help] : [];
}

export const quotas = defineResource<ResourceQuota>({
  ...namesOfKind('ResourceQuota'),
  eventless: true,
  sources: (world) => manifestsOfKind(world, 'ResourceQuota'),
  identify: identifyManifest,
  body: (quota, world) => {
    const hard = storedList(quota.spec.hard);
    return { spec: withoutEmpty({ ...quota.spec, hard }), status: withoutEmpty({ hard, used: usedOf(quota, world) }) };
  },
  columns: [['REQUEST', quotaCell(false)], ['LIMIT', quotaCell(true)], AGE],
  details: (quota, world) => [
    ...describeScopes(quota, ' *'),
    ...underlined(
      ['Resource', 'Used', 'Hard'],
      quotaRows(quota, world).map(([name, used, hard]) => [name, formatLike(toMilli(used), hard), hard]),
    ),
  ],
});
