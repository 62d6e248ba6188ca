import { INITIAL_UPTIME_SECONDS } from '../../engine/base/clock';
import { manifestsOfKind } from '../../engine/cluster/config';
import type { World } from '../../engine/cluster/world';
import { namespaceOf } from '../../kube/manifests';
import { DEFAULT_NAMESPACE, SYSTEM_NAMESPACE } from '../../kube/well-known';
import { field, indent } from '../printers';
import { describeLimits, describeScopes, quotaRows } from './namespace-limits';
import { AGE, defineResource, identifyManifest } from './resource';

const ALWAYS_THERE = [DEFAULT_NAMESPACE, 'kube-node-lease', 'kube-public', SYSTEM_NAMESPACE];

/** Namespaces are not simulated as objects. Each is listed while it holds one, and is as old as the oldest. */
function namespacesOf(world: World): Map<string, number> {
  const births = new Map(ALWAYS_THERE.map((name) => [name, -INITIAL_UPTIME_SECONDS]));
  const manifests = [...world.manifests.values(), ...[...world.workloads.values()].map(({ manifest }) => manifest)];
  const objects = [...manifests.map((manifest) => identifyManifest(manifest, world)), ...world.storage.claims.values()];
  for (const { namespace, createdAt } of objects) {
    if (namespace !== undefined) births.set(namespace, Math.min(createdAt, births.get(namespace) ?? Infinity));
  }
  return births;
}

function describeBounds(name: string, world: World): string[] {
  const quotas = manifestsOfKind(world, 'ResourceQuota').filter((quota) => namespaceOf(quota) === name);
  const ranges = manifestsOfKind(world, 'LimitRange').filter((range) => namespaceOf(range) === name);
  const quotaLines = quotas.flatMap((quota) => [
    ...field('Name', quota.metadata.name),
    ...describeScopes(quota, '*'),
    'Resource\tUsed\tHard',
    '--------\t---\t---',
    ...quotaRows(quota, world).map((row) => row.join('\t')),
  ]);
  const limitLines = describeLimits(...ranges).map((line) => ` ${line}`);
  return [
    '',
    ...(quotas.length > 0 ? ['Resource Quotas', ...indent(quotaLines)] : ['No resource quota.']),
    '',
    ...(ranges.length > 0 ? ['Resource Limits', ...limitLines] : ['No LimitRange resource.']),
  ];
}

export const namespaces = defineResource<[name: string, createdAt: number]>({
  kind: 'Namespace',
  apiVersion: 'v1',
  plural: 'namespaces',
  short: 'ns',
  namespaced: false,
  eventless: true,
  sources: namespacesOf,
  identify: ([name, createdAt]) => ({ name, createdAt, labels: { 'kubernetes.io/metadata.name': name } }),
  body: () => ({ spec: { finalizers: ['kubernetes'] }, status: { phase: 'Active' } }),
  columns: [['STATUS', () => 'Active'], AGE],
  details: ([name], world, { metadata }) => [...metadata, ...field('Status', 'Active'), ...describeBounds(name, world)],
});
