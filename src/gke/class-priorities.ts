import type { ComputeClassSpec, Priority } from '../kube/objects/compute-class';
import type { Labels } from '../kube/selectors';
import { formatTaint, type Taint } from '../kube/taints';
import { podFamilyOf } from './autopilot-classes';
import { DEFAULT_DISK_SIZE_GB } from './ephemeral-storage';
import { machineNamed } from './machines';
import { bootDiskOf } from './node-labels';
import { gpuOf, type NodeConfig } from './node-shape';

/** A pool, as far as a ComputeClass looks at it. */
export interface PoolTraits extends NodeConfig {
  zones: readonly string[];
  locationPolicy: string;
}

/** Where a pool stands in its class. */
export interface Standing {
  /** The index of the first priority that it matches. Null if it matches none. */
  rule: number | null;
  /** Lower tiers are tried first. It is Infinity for a pool that the class never grows. */
  tier: number;
}

/** With `priorityDefaults` filled in. */
export const prioritiesOf = ({ priorities = [], priorityDefaults }: ComputeClassSpec): Priority[] =>
  priorities.map((rule) =>
    rule.location || rule.nodepools || !priorityDefaults?.location
      ? rule
      : { ...rule, location: priorityDefaults.location },
  );

export const createsOwnPools = ({ autopilot, nodePoolAutoCreation }: ComputeClassSpec): boolean =>
  autopilot?.enabled === true || nodePoolAutoCreation?.enabled === true;

/** By priority. Priorities with the same score share a tier. */
export function tiersOf({ priorities = [] }: ComputeClassSpec): number[] {
  const scores = priorities.map(({ priorityScore }, index) => priorityScore ?? -index);
  const descending = [...new Set(scores)].sort((a, b) => b - a);
  return scores.map((score) => descending.indexOf(score));
}

function hasMarks(
  pool: PoolTraits,
  { nodeLabels = {}, taints = [] }: { nodeLabels?: Labels; taints?: Taint[] },
): boolean {
  const own = new Set(pool.taints?.map(formatTaint));
  return (
    Object.entries(nodeLabels).every(([key, value]) => pool.labels?.[key] === value) &&
    taints.every((taint) => own.has(formatTaint(taint)))
  );
}

/** A field that the priority leaves out matches anything, so one without `spot` matches Spot pools too. */
function matches(rule: Priority, pool: PoolTraits): boolean {
  if (rule.nodepools) return rule.nodepools.includes(pool.name);
  const { family, arch, vcpu, memoryGiB } = machineNamed(pool.machineType);
  const gpu = gpuOf(pool);
  const stated: [wanted: unknown, actual: unknown][] = [
    [rule.machineFamily, family],
    [rule.podFamily, podFamilyOf(pool.labels, arch === 'arm64')],
    [rule.machineType, pool.machineType],
    [rule.spot, pool.spot ?? false],
    [rule.gpu?.type, gpu?.type],
    [rule.gpu?.count, gpu?.count],
    [rule.maxPodsPerNode, pool.maxPodsPerNode],
    [rule.storage?.bootDiskType, bootDiskOf(pool)],
    [rule.storage?.bootDiskSize, pool.diskSizeGb ?? DEFAULT_DISK_SIZE_GB],
    [rule.location?.zones && [...new Set(rule.location.zones)].sort().join(), pool.zones.toSorted().join()],
    [rule.location?.locationPolicy, pool.locationPolicy],
  ];
  return (
    stated.every(([wanted, actual]) => wanted === undefined || wanted === actual) &&
    vcpu >= (rule.minCores ?? 0) &&
    memoryGiB >= (rule.minMemoryGb ?? 0) &&
    hasMarks(pool, rule)
  );
}

export function standingOf(spec: ComputeClassSpec, pool: PoolTraits): Standing {
  if (!hasMarks(pool, spec.nodePoolConfig ?? {})) return { rule: null, tier: Infinity };
  const tiers = tiersOf(spec);
  let best: Standing = { rule: null, tier: spec.whenUnsatisfiable === 'ScaleUpAnyway' ? tiers.length : Infinity };
  for (const [rule, priority] of prioritiesOf(spec).entries()) {
    const tier = tiers[rule] ?? Infinity;
    if (tier < best.tier && matches(priority, pool)) best = { rule, tier };
  }
  return best;
}
