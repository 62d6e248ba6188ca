import { prioritiesOf, tiersOf } from '../../../gke/class-priorities';
import type { ComputeClass } from '../../../kube/manifests';
import type { NodeGroup } from '../../ca/host';
import { MIGRATION_TIMEOUT_SECONDS } from '../../ca/migration';
import type { Refusal, ScaleUpPlan, Unhelped } from '../../ca/scale-up';
import { classOfPod, createsPools, findClass } from '../../cluster/compute-classes';
import type { PodShape } from '../../cluster/placement';
import { podKey } from '../../cluster/pods';
import type { Node, World } from '../../cluster/world';
import { fitsWithoutClass } from '../../nap/candidates';
import { priorityRequirements } from '../../nap/class-requirements';
import type { ClassChoice, ClassRefusal, ClassStanding, PassCause, PassedPriority } from '../../nap/evidence';
import { finding, type CaFinding } from './common';

const MOST_LISTED = 12;

/** Null for a group of no class. */
export function describeStanding(world: World, { computeClass: rank }: NodeGroup): ClassStanding | null {
  const spec = rank && findClass(world, rank.name)?.spec;
  if (!rank || !spec) return null;
  const priorities = prioritiesOf(spec);
  const rule = rank.rule === null ? undefined : priorities[rank.rule];
  return {
    name: rank.name,
    priority: rank.rule !== null && rule ? { index: rank.rule, rule } : null,
    priorities: priorities.length,
    grows: rank.tier < Infinity,
    isFirst: rank.tier === 0,
    migrates: rank.migrates,
  };
}

const BY_NEARNESS = ['backoff', 'limit', 'maxSize', 'unhealthy', 'fixed'];

/** From the group of that priority that came closest. */
function causeFrom(refusals: readonly Refusal[]): PassCause | null {
  const skips = refusals.flatMap(({ skip, misfit }) => (skip && !misfit ? skip : []));
  const [skip] = skips.sort((a, b) => BY_NEARNESS.indexOf(a.code) - BY_NEARNESS.indexOf(b.code));
  if (skip) return { code: 'skip', skip };
  const bySize = refusals.toSorted((a, b) => a.group.pricePerHour - b.group.pricePerHour);
  const misfit = (bySize.findLast((each) => each.misfit?.code !== 'nodeAffinity') ?? bySize.at(-1))?.misfit;
  return misfit ? { code: 'misfit', misfit } : null;
}

/** Why each priority before that tier gave the pod no node, in the order in which they are tried. */
function describePassed(
  world: World,
  computeClass: ComputeClass,
  { shape, refusals }: { shape: PodShape; refusals: readonly Refusal[] },
  tier: number,
): PassedPriority[] {
  const { spec, metadata } = computeClass;
  const tiers = tiersOf(spec);
  return [...prioritiesOf(spec).entries()]
    .filter(([index]) => (tiers[index] ?? 0) < tier)
    .sort(([a], [b]) => (tiers[a] ?? 0) - (tiers[b] ?? 0))
    .slice(0, MOST_LISTED)
    .map(([index, rule]) => {
      const own = refusals.filter(
        ({ group }) => group.computeClass?.name === metadata.name && group.computeClass.rule === index,
      );
      const wanted = createsPools(world, computeClass) ? priorityRequirements(world, rule, shape) : [];
      const lack: PassCause = Array.isArray(wanted) ? { code: 'noPool' } : { code: 'invalid', invalid: wanted };
      return { index, rule, cause: causeFrom(own) ?? lack };
    });
}

export function describeChoice(world: World, { ranking, passedOver }: ScaleUpPlan): ClassChoice | undefined {
  const { group, helped: [first] = [] } = ranking?.best ?? {};
  const standing = group && describeStanding(world, group);
  const computeClass = standing && findClass(world, standing.name);
  if (!standing || !computeClass || !first) return undefined;
  const tried = { shape: first.shape, refusals: passedOver };
  return { ...standing, passed: describePassed(world, computeClass, tried, group.computeClass?.tier ?? 0) };
}

/** Null for pods of no class. */
export function findClassRefusal(world: World, unhelped: Unhelped): ClassRefusal | null {
  const computeClass = classOfPod(world, unhelped.shape.spec);
  if (!computeClass) return null;
  const passed = describePassed(world, computeClass, unhelped, Infinity);
  return {
    code: 'classPriorities',
    name: computeClass.metadata.name,
    passed,
    createsPools: createsPools(world, computeClass),
    anyway: computeClass.spec.whenUnsatisfiable === 'ScaleUpAnyway',
    anywayHelps:
      !passed.some(({ cause }) => cause.code === 'skip' && cause.skip.code === 'limit') &&
      fitsWithoutClass(world, unhelped.shape),
    zone: unhelped.refusals.find(({ group }) => group.blueprint)?.group.zone ?? null,
  };
}

/** Why a node of a later priority is being replaced, or is not yet. */
export function migrationFinding(world: World, node: Node, group: NodeGroup): CaFinding | null {
  const migration = world.ca.memory.migrations.get(node);
  if (!migration || !group.computeClass) return null;
  const isOpen = 'since' in migration;
  return finding(world, { kind: 'node', name: node.name }, 'HighPriorityMigration', {
    kind: 'ca.migration',
    node: node.name,
    computeClass: group.computeClass.name,
    state: isOpen ? 'replacing' : 'waiting',
    blockedBy: !isOpen && migration.blockedBy ? podKey(migration.blockedBy) : null,
    until: isOpen ? migration.since + MIGRATION_TIMEOUT_SECONDS : migration.retryAt,
  });
}
