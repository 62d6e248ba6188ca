import { manifestKey, podTemplateOf } from '../../../kube/manifests';
import { findIn } from '../../base/find-in';
import { nodeLimitsOf } from '../../../scenario/pool-size';
import { reportOn } from '../../api/budgets';
import type { NodeGroup } from '../../ca/host';
import { totalOf, type LimitUse } from '../../ca/limits';
import { groupsOf } from '../../ca/pool-groups';
import { findFault } from '../../cluster/config';
import type { PlaceablePod, PodShape } from '../../cluster/placement';
import type { World } from '../../cluster/world';
import type { Finding, Subject } from '../../history/decision';
import { isOutdated, templateTargetOf, type TemplateTarget } from '../../scheduler/template-target';
import type { BudgetFacts, CaEvidence, Outage, PendingPods, PoolSizes } from '../evidence';
import { optionsOf } from '../options';

export type CaFinding<E extends CaEvidence = CaEvidence> = Finding<E>;

const ACTS: ReadonlySet<CaEvidence['kind']> = new Set([
  'ca.scaleUp',
  'ca.raisedToMinimum',
  'ca.scaleDown',
  'nap.poolDeleted',
]);

export function finding<E extends CaEvidence>(
  world: World,
  subject: Subject,
  reason: string,
  evidence: E,
): CaFinding<E> {
  const isNap = evidence.kind.startsWith('nap.') || ('newPool' in evidence && evidence.newPool !== null);
  return {
    time: world.time,
    controller: isNap ? 'NAP' : 'CA',
    subject,
    reason,
    acted: ACTS.has(evidence.kind),
    evidence,
  };
}

export const CLUSTER: Subject = { kind: 'cluster', name: '' };

export function targetOf(world: World, { app }: PodShape): TemplateTarget {
  const workload = world.workloads.get(app);
  return workload
    ? templateTargetOf(workload)
    : { kind: 'Deployment', app, stuckPods: [], needsSurge: false, awaitsRun: false };
}

export function describePending(world: World, shape: PodShape, count: number): PendingPods {
  const workload = world.workloads.get(shape.app);
  const { tolerations = [] } = workload ? podTemplateOf(workload.manifest).spec : shape.spec;
  const pod = findIn(workload?.pods ?? [], (each) => each.shape === shape);
  return { workload: targetOf(world, shape), count, outdated: pod !== undefined && isOutdated(pod), tolerations };
}

/** The cluster's limits, against all the nodes that exist or have been asked for. */
export function limitUsesOf(world: World): LimitUse[] {
  const limits = optionsOf(world).limits.filter(({ max }) => max < Infinity);
  const nodes = limits.length > 0 ? [...world.nodes.values()] : [];
  return limits.map(({ resource, max }) => ({ resource, used: totalOf(resource, nodes), limit: max }));
}

/** Specs are frozen and replaced on change, so they can be compared by identity. */
export function specsOf({ settings, pools }: World): object[] {
  const specs: object[] = [settings];
  for (const { spec } of pools.values()) specs.push(spec);
  return specs;
}

export function outageOf(world: World, { pool, zone, blueprint }: NodeGroup): Outage | null {
  const place = { pool, zone, machine: blueprint?.spec ?? world.pools.get(pool)?.spec };
  return (['loseZone', 'stockout'] as const).find((kind) => findFault(world, kind, place)) ?? null;
}

export function sizesOf(world: World, pool: string): PoolSizes {
  const autoscaling = world.pools.get(pool)?.spec.autoscaling;
  const sizes = groupsOf(world).map((group) => (group.pool === pool ? group.instances.length : 0));
  const limits = autoscaling ? nodeLimitsOf(autoscaling) : null;
  return { pool, autoscaling: limits, nodes: limits?.total ? sizes.reduce((a, b) => a + b, 0) : Math.max(0, ...sizes) };
}

export function describeBudget(
  world: World,
  name: string | null | undefined,
  { namespace }: PodShape,
): BudgetFacts | null {
  const budget = name ? world.manifests.get(manifestKey('PodDisruptionBudget', { name, namespace })) : undefined;
  if (budget?.kind !== 'PodDisruptionBudget') return null;
  const { spec, expectedPods, currentHealthy, desiredHealthy, disruptionsAllowed } = reportOn(world, budget);
  return { name: budget.metadata.name, spec, expectedPods, currentHealthy, desiredHealthy, disruptionsAllowed };
}

export function countByApp(pods: readonly PlaceablePod[]): { app: string; pods: number; priority: number }[] {
  const counts = new Map<string, { app: string; pods: number; priority: number }>();
  for (const {
    shape: { app, priority },
  } of pods) {
    const entry = counts.get(app) ?? { app, pods: 0, priority };
    entry.pods++;
    counts.set(app, entry);
  }
  return [...counts.values()];
}

/** A cache key that changes when the time, cluster or configuration does. */
export const momentOf = (world: World): string => `${world.time} ${world.clusterRevision} ${world.configRevision}`;
