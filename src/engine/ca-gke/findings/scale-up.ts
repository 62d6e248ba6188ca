import { groupBy } from '../../../kube/group-by';
import { matchesNodeAffinity } from '../../../kube/node-affinity';
import { backoffEnd } from '../../ca/backoff';
import type { Increase } from '../../ca/balance';
import { costOf, podCountOf, type Ranking } from '../../ca/expanders';
import type { NodeGroup } from '../../ca/host';
import type { LimitUse } from '../../ca/limits';
import { isAutoscalerOn } from '../../ca/pool-groups';
import type { FailedScaleUp } from '../../ca/provisioning';
import { refusalMessages, type Refusal, type ScaleUpPlan, type Unhelped } from '../../ca/scale-up';
import type { PodShape } from '../../cluster/placement';
import type { World } from '../../cluster/world';
import { lacksClass, mayCreateFor } from '../../nap/candidates';
import type { NewPool } from '../../nap/evidence';
import { findNapRefusal, napMessageOf } from '../../nap/refusal';
import { checkVolumeBinding } from '../../volumes/filters';
import type { Expendable, NodeFix, OptionRow, PoolRefusal, ScaledUp, ScaleUpFailed } from '../evidence';
import { countByApp, describePending, finding, limitUsesOf, outageOf, sizesOf, type CaFinding } from './common';
import { awaitedNodes } from './awaited-nodes';
import { describeChoice, findClassRefusal } from './classes';
import { findGpuPool } from './gpu-pool';
import { findGpuFix, findNapFix, findNodeFix } from './node-fixes';

const OPTIONS_SHOWN = 6;

const specOf = (world: World, group: NodeGroup): NonNullable<NodeGroup['blueprint']>['spec'] | undefined =>
  group.blueprint?.spec ?? world.pools.get(group.pool)?.spec;

/** Best first. Zones of a pool that came out the same share a row. */
function rankedRows(world: World, { options }: ScaleUpPlan, { best, scores }: Ranking): OptionRow[] {
  const expander = world.rules.caExpander;
  const scoreOf = (option: typeof best): OptionRow['score'] => scores.get(expander)?.get(option) ?? { value: null };
  const sorted = options.toSorted(
    (a, b) => Number(b === best) - Number(a === best) || costOf(expander, scoreOf(a)) - costOf(expander, scoreOf(b)),
  );
  const rows = groupBy(sorted, (option) => `${option.group.pool} ${option.nodeCount} ${podCountOf(option)}`);
  return [...rows.values()].map((alike) => {
    const [option] = alike;
    const spec = specOf(world, option.group);
    return {
      pool: option.group.pool,
      zones: alike.map(({ group }) => group.zone).sort(),
      machineType: spec?.machineType ?? '',
      spot: spec?.spot ?? false,
      exists: !option.group.blueprint,
      nodes: option.nodeCount,
      pods: podCountOf(option),
      score: scoreOf(option),
      chosen: option === best,
    };
  });
}

function describeNewPool(world: World, { blueprint, pool }: NodeGroup): NewPool | null {
  if (!blueprint) return null;
  const { spot = false, gpu = null, labels = {}, taints = [] } = blueprint.spec;
  return { spot, gpu, labels, taints, existsAt: world.pools.get(pool)?.readyAt ?? world.time };
}

const triggerMessage = (increases: readonly Increase[]): string =>
  `pod triggered scale-up: [${increases.map(({ group, from, to }) => `{${group.id} ${from}->${to} (max: ${group.maxSize})}`).join(' ')}]`;

function maximumReached({ maxSize, total }: NodeGroup, { increases }: ScaleUpPlan): number | null {
  if (!total) return increases.every(({ to }) => to >= maxSize) ? maxSize : null;
  return increases.reduce((size, { from, to }) => size + to - from, total.size) >= total.maxSize ? total.maxSize : null;
}

/** Call once the increases have been made. */
export function scaleUpFinding(
  world: World,
  plan: ScaleUpPlan,
  ranking: Ranking,
  replaces?: string,
): CaFinding<ScaledUp> {
  const computeClass = describeChoice(world, plan);
  const { group, helped, nodeCount } = ranking.best;
  const rows = rankedRows(world, plan, ranking);
  const newest = [...(world.pools.get(group.pool)?.nodes ?? [])].at(-1);
  return finding(world, { kind: 'pool', name: group.pool }, group.blueprint ? 'CreatedNodeGroup' : 'TriggeredScaleUp', {
    kind: 'ca.scaleUp',
    pool: group.pool,
    machineType: specOf(world, group)?.machineType ?? '',
    increases: plan.increases.map(({ group: { zone }, from, to }) => ({ zone, from, to })),
    helped: countByApp(helped.flatMap(({ pods }) => pods)),
    expendableBelow: world.rules.caExpendableBelowPriority,
    nodesWanted: nodeCount,
    cutBy: plan.cutBy,
    reachedMax: maximumReached(group, plan),
    readyAt: newest?.readyAt ?? world.time,
    expander: world.rules.caExpander,
    // The best existing pool is always shown, to explain why it lost.
    options: rows.filter((row, index) => index < OPTIONS_SHOWN || row === rows.find(({ exists }) => exists)),
    optionCount: rows.length,
    newPool: describeNewPool(world, group),
    ...(computeClass && { computeClass }),
    ...(replaces !== undefined && { replaces }),
    message: triggerMessage(plan.increases),
  });
}

export const realRefusals = ({ refusals }: Unhelped): Refusal[] => refusals.filter(({ group }) => !group.blueprint);

/** How far a pool is from helping. A pool that the pods select by label ranks as closer. */
function remoteness(shape: PodShape, { skip, misfit, template }: Refusal, fix: NodeFix | null): number {
  const fixed = skip?.code === 'fixed' ? 1 : 0;
  if (!misfit) return fixed;
  if (!matchesNodeAffinity(shape.spec, { name: '', labels: template.labels })) return 8 + fixed;
  if (shape.volumes && checkVolumeBinding(shape.volumes, { name: '', labels: template.labels })) return 7 + fixed;
  if (misfit.code !== 'taint') return 2 + fixed;
  return (fix ? 4 : 6) + fixed;
}

function describeRefusals(world: World, unhelped: Unhelped, uses: readonly LimitUse[]): PoolRefusal[] {
  const sorted = realRefusals(unhelped)
    .map((refusal) => {
      const { group, misfit, template } = refusal;
      const fix = !misfit || misfit.code === 'taint' ? findNodeFix(world, unhelped, template, uses) : null;
      return { ...refusal, fix, outage: outageOf(world, group), rank: remoteness(unhelped.shape, refusal, fix) };
    })
    .sort((a, b) => a.rank - b.rank);
  const alikeIn = groupBy(sorted, ({ group, skip, misfit, outage, rank }) =>
    [group.pool, skip?.code, misfit?.code, outage, rank].join(),
  );
  return [...alikeIn.values()].map((alike) => {
    const [{ group, skip, misfit, template, fix, outage }] = alike;
    return {
      ...sizesOf(world, group.pool),
      zones: alike.map((refusal) => refusal.group.zone),
      skip,
      misfit,
      fix,
      outage,
      copiedFrom: template.copiedFrom,
    };
  });
}

export function notTriggeredMessage(unhelped: Unhelped): string {
  const reasons = [...groupBy(realRefusals(unhelped).flatMap(refusalMessages), (message) => message).values()];
  return `pod didn't trigger scale-up: ${reasons.map((same) => `${same.length} ${same[0]}`).join(', ')}`.trimEnd();
}

function noScaleUpReason(first: PoolRefusal | undefined): string {
  if (!first || first.skip?.code === 'fixed') return 'NotTriggerScaleUp';
  return first.skip ? 'no.scale.up.mig.skipped' : 'no.scale.up.mig.failing.predicate';
}

/** The findings for existing pools and for auto-provisioning, the one closer to helping first. */
export function refusalFindings(world: World, unhelped: Unhelped): CaFinding[] {
  const { shape, pods } = unhelped;
  const ofClass = findClassRefusal(world, unhelped);
  const autoProvisioning = ofClass !== null || mayCreateFor(world, shape);
  const subject = { kind: 'workload', name: shape.app } as const;
  // Booting nodes that the autoscaler does not manage may take some of them.
  const awaited: ReadonlyMap<object, unknown> = awaitedNodes(world);
  const pending = describePending(world, shape, pods.filter((pod) => !awaited.has(pod)).length || pods.length);
  const uses = limitUsesOf(world);
  const refusals = describeRefusals(world, unhelped, uses);
  const [first] = refusals;
  const message = isAutoscalerOn(world) ? notTriggeredMessage(unhelped) : null;
  const needsNewPool = !autoProvisioning && first?.misfit?.code === 'resources';
  const own = finding(world, subject, noScaleUpReason(first), {
    kind: 'ca.noScaleUp',
    pending,
    refusals,
    autoProvisioning,
    napFix: needsNewPool ? findNapFix(world, unhelped, uses) : null,
    gpuPool: needsNewPool ? findGpuPool(world, unhelped, uses) : null,
    message,
  });
  const refusal = ofClass ?? (autoProvisioning || lacksClass(world, shape) ? findNapRefusal(world, unhelped) : null);
  if (!refusal) return [own];
  const fix =
    refusal.code === 'noGpuLimit'
      ? findGpuFix(world, unhelped, uses, refusal.suggested)
      : findNapFix(world, unhelped, uses);
  const nap = finding(world, subject, napMessageOf(refusal).messageId, {
    kind: 'nap.refused',
    pending,
    refusal,
    fix,
  });
  return first && !first.misfit && first.autoscaling && !ofClass ? [own, nap] : [nap, own];
}

export function expendableFinding(world: World, shape: PodShape, count: number): CaFinding<Expendable> {
  return finding(world, { kind: 'workload', name: shape.app }, 'Expendable', {
    kind: 'ca.expendable',
    pending: describePending(world, shape, count),
    priority: shape.priority,
    priorityClass: shape.spec.priorityClassName ?? null,
    restarts: shape.owner?.kind === 'ReplicaSet' || shape.owner?.kind === 'StatefulSet',
    cutoff: world.rules.caExpendableBelowPriority,
  });
}

const FAILURE_REASONS = {
  stockout: 'out.of.resources',
  quota: 'quota.exceeded',
  timeout: 'waiting.for.instances.timeout',
};

export function failureFinding(
  world: World,
  { group, backoff, waitedSeconds }: FailedScaleUp,
): CaFinding<ScaleUpFailed> {
  const cause = outageOf(world, group) === 'loseZone' ? 'zoneLost' : backoff.cause;
  const reason = FAILURE_REASONS[backoff.cause];
  return finding(world, { kind: 'pool', name: group.pool }, `scale.up.error.${reason}`, {
    kind: 'ca.scaleUpFailed',
    pool: group.pool,
    zone: group.zone,
    cause,
    waitedSeconds,
    backoffSeconds: backoff.seconds,
    until: backoffEnd(backoff),
    wider: backoff.cause !== 'timeout' && group.provisionedAs !== undefined,
    ...(backoff.cause !== 'timeout' && group.computeClass?.suspendable && { suspends: group.computeClass.name }),
  });
}
