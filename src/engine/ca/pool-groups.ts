import { memoryCapacityKi } from '../../gke/allocatable';
import { bootDiskPrice, rankingPrice } from '../../gke/autoscaler-prices';
import { standingOf } from '../../gke/class-priorities';
import { defaultLocationPolicy } from '../../scenario/cluster-spec';
import { nodeLimitsOf } from '../../scenario/pool-size';
import { Cache } from '../base/caching';
import { machineNamed } from '../../gke/machines';
import { gpuOf, nodeShape } from '../../gke/node-shape';
import { MI } from '../../kube/quantity';
import type { Labels } from '../../kube/selectors';
import { noObjects } from '../base/v8-shapes';
import { isExtra } from '../cloud/upgrade-state';
import { classOfPool, mayCreatePools } from '../cluster/compute-classes';
import { groupIdOf } from '../cluster/nodes';
import { perRevision } from '../cluster/per-revision';
import type { Node, Pool, World } from '../cluster/world';
import type { ClassRank, NodeGroup, Template } from './host';
import type { Stock } from './shortages';
import { isPassingTaint } from './templates';

type Spec = Pool['spec'];

export interface PoolGroup extends NodeGroup {
  readonly instances: readonly Node[];
}

function stockOf(spec: Spec, zone: string): Stock {
  const machine = machineNamed(spec.machineType);
  const memoryGiB = Math.round(memoryCapacityKi(machine) / MI);
  const { family, vcpu } = machine;
  return { zone, family, vcpu, memoryGiB, gpu: gpuOf(spec) ?? null, spot: spec.spot ?? false };
}

/** What auto-provisioning decides about a pool's nodes. */
export const identityOf = ({ machineType, spot = false, gpu, labels = {}, taints = [], ...more }: Spec): string =>
  JSON.stringify([machineType, spot, gpu, labels, taints, more.diskSizeGb, more.maxPodsPerNode]);

function locationPolicyOf(
  { rules }: World,
  { autoscaling, spot }: Pool['spec'],
): NonNullable<NodeGroup['locationPolicy']> {
  const policy = autoscaling?.locationPolicy ?? rules.caLocationPolicy;
  return policy !== 'default' ? policy : defaultLocationPolicy(spot);
}

export function rankInClass(world: World, spec: Pool['spec']): ClassRank | undefined {
  const computeClass = classOfPool(world, spec);
  if (!computeClass) return undefined;
  const { priorities = [], whenUnsatisfiable, activeMigration } = computeClass.spec;
  const { rule, tier } = standingOf(computeClass.spec, {
    ...spec,
    maxPodsPerNode: spec.maxPodsPerNode ?? world.rules.maxPodsPerNode,
    locationPolicy: locationPolicyOf(world, spec),
  });
  const hasLater = rule !== null && (rule < priorities.length - 1 || whenUnsatisfiable === 'ScaleUpAnyway');
  return {
    name: computeClass.metadata.name,
    rule,
    tier,
    suspendable: hasLater && !priorities[rule]?.nodepools,
    migrates: priorities.length > 0 && activeMigration?.optimizeRulePriority === true,
  };
}

export function describeGroup(
  world: World,
  { spec, autoProvisioned }: Pick<Pool, 'spec' | 'autoProvisioned'>,
  zone: string,
  instances: readonly Node[],
  blueprint?: NodeGroup['blueprint'],
): PoolGroup {
  const { name, machineType, spot, gpu, labels, taints, autoscaling, preemptible, defaultTaints, maxPodsPerNode } =
    spec;
  const { minNodes, maxNodes, total } = nodeLimitsOf(autoscaling ?? {});
  return {
    id: groupIdOf(name, zone),
    pool: name,
    zone,
    autoscaled: autoscaling !== undefined,
    blueprint,
    minSize: minNodes,
    maxSize: maxNodes,
    total: total && { minSize: minNodes, maxSize: maxNodes, size: instances.length },
    instances,
    version: JSON.stringify([
      machineType,
      spot,
      gpu,
      labels,
      taints,
      world.rules.systemPodSet,
      preemptible,
      defaultTaints,
      maxPodsPerNode,
      spec.diskSizeGb,
      spec.localSsdCount,
    ]),
    locationPolicy: locationPolicyOf(world, spec),
    pricePerHour: rankingPrice(spec),
    priority: spec.priority ?? null,
    computeClass: rankInClass(world, spec),
    diskPricePerHour: bootDiskPrice(spec),
    stock: stockOf(spec, zone),
    provisionedAs: autoProvisioned ? identityOf(spec) + zone : undefined,
  };
}

/** Fields are listed because a spread would give the object another V8 shape. */
function withInstances(group: PoolGroup, instances: readonly Node[], poolSize: number): PoolGroup {
  const { id, pool, zone, autoscaled, blueprint, minSize, maxSize, total } = group;
  const { version, locationPolicy, pricePerHour, priority, computeClass, diskPricePerHour, stock, provisionedAs } =
    group;
  const elsewhere = poolSize - instances.length;
  return {
    id,
    pool,
    zone,
    autoscaled,
    blueprint,
    minSize: total ? Math.max(0, total.minSize - elsewhere) : minSize,
    maxSize: total ? Math.max(0, total.maxSize - elsewhere) : maxSize,
    total: total && { ...total, size: poolSize },
    instances,
    version,
    locationPolicy,
    pricePerHour,
    priority,
    computeClass,
    diskPricePerHour,
    stock,
    provisionedAs,
  };
}

/** Excludes machines that a resize is removing, and an upgrade's extra ones. */
export function isMember({ trouble, upgrade, state }: Node): boolean {
  if (upgrade && (isExtra({ upgrade }) || state === 'failed')) return false;
  return trouble !== 'resize';
}

function isEmpty(labels: Labels): boolean {
  for (const _ in labels) return false;
  return true;
}

const isAlteredByHand = ({ ownLabels, ownTaints, liftedLabels, liftedTaints }: Node): boolean =>
  !isEmpty(ownLabels) ||
  liftedLabels.length + liftedTaints.length > 0 ||
  ownTaints.some(({ key }) => !isPassingTaint(key));

/** Upstream copies any node as the template. We take the first suitable one, so manually altered nodes go last. */
function membersByZone(pool: Pool): Map<string, Node[]> {
  const members = new Map<string, Node[]>(pool.spec.zones.map((zone) => [zone, noObjects()]));
  const altered: Node[] = [];
  for (const node of pool.nodes)
    if (isMember(node)) (isAlteredByHand(node) ? altered : members.get(node.zone))?.push(node);
  for (const node of altered) members.get(node.zone)?.push(node);
  return members;
}

interface Listing {
  configRevision: number;
  nodeRevision: number;
  groups: PoolGroup[];
}

const listings = new Cache<World, Listing>();

/** One for each pool and zone. */
export function groupsOf(world: World): readonly PoolGroup[] {
  const { configRevision, nodeRevision } = world;
  const last = listings.get(world);
  const sameConfig = last !== undefined && last.configRevision === configRevision;
  if (sameConfig && last.nodeRevision === nodeRevision) return last.groups;
  const groups = noObjects<PoolGroup>();
  for (const pool of world.pools.values()) {
    const members = membersByZone(pool);
    let size = 0;
    for (const instances of members.values()) size += instances.length;
    for (const [zone, instances] of members) {
      const before = sameConfig ? last.groups[groups.length] : undefined;
      groups.push(withInstances(before ?? describeGroup(world, pool, zone, instances), instances, size));
    }
  }
  listings.set(world, { configRevision, nodeRevision, groups });
  return groups;
}

export function cloudTemplateOf({ rules }: World, spec: Spec, zone: string): Template {
  const { labels, taints, capacity, allocatable, maxPods } = nodeShape(spec, zone, rules);
  return { labels, taints, capacity, allocatable, maxPods, shapes: [], copiedFrom: null };
}

/** Auto-provisioning, or a class that creates pools, turns the cluster autoscaler on, even if no pool autoscales. */
export const isAutoscalerOn = perRevision(
  'configRevision',
  (world): boolean =>
    mayCreatePools(world) || [...world.pools.values()].some(({ spec }) => spec.autoscaling && spec.zones.length > 0),
);
