import { caching } from '../base/caching';
import { autoscalerReasons, type Misfit } from '../scheduler/misfit';
import { activeBackoff, backoffEnd, type FailureCause } from './backoff';
import { areSimilar, headroomOf, shareOut, splitIncrease, summedHeadroom, type Increase } from './balance';
import { estimate, type Estimate } from './estimate';
import { rank, type Ranking } from './expanders';
import type { ClassRank, NodeGroup, Template } from './host';
import { amountOf, capByLimits, findBreaches, measureMaximums, type Breach, type LimitUse } from './limits';
import { noteActivity } from './memory';
import type { PodClass } from './pending';
import { isGroupHealthy, isUsable } from './readiness';
import type { Scan } from './scan';
import { nodeMaker, templateOf } from './templates';

/** Why a group cannot grow, whatever the pod. */
export type Skip =
  | { code: 'fixed' }
  /** It matches no priority of its ComputeClass. */
  | { code: 'unmatched' }
  | { code: 'unhealthy' }
  | { code: 'backoff'; cause: FailureCause; until: number }
  | { code: 'maxSize'; maxSize: number }
  | { code: 'limit'; breaches: Breach[] };

export interface ScaleUpOption extends Estimate {
  group: NodeGroup;
  template: Template;
  similar: NodeGroup[];
}

/** At least one of `skip` and `misfit` is set. */
export interface Refusal {
  group: NodeGroup;
  template: Template;
  skip: Skip | null;
  misfit: Misfit | null;
}

export interface Unhelped extends PodClass {
  refusals: Refusal[];
}

export interface ScaleUpPlan {
  options: ScaleUpOption[];
  ranking: Ranking | null;
  increases: Increase[];
  /** The cluster limits that cut the winner's count. */
  cutBy: Breach[];
  /** The classes that fit no group that can grow. */
  unhelped: Unhelped[];
  /** The groups of the winner's ComputeClass that come before it, with what kept the first pod that it helps off them. */
  passedOver: Refusal[];
}

/** A group that can grow, with the classes that fit a new node of it. */
interface GrowableGroup {
  group: NodeGroup;
  template: Template;
  fitting: Set<PodClass>;
}

/** Upstream's message. Null for a group that the autoscaler does not manage. */
function skipMessage(skip: Skip): string | null {
  switch (skip.code) {
    case 'fixed':
    case 'unmatched':
      return null;
    case 'unhealthy':
      return 'not ready for scale-up';
    case 'backoff':
      return 'in backoff after failed scale-up';
    case 'maxSize':
      return 'max node group size reached';
    case 'limit': {
      const resources = skip.breaches.map(({ resource }) => resource).sort();
      return `max cluster ${resources.join(', ')} limit reached`;
    }
  }
}

export function refusalMessages({ skip, misfit }: Pick<Refusal, 'skip' | 'misfit'>): string[] {
  if (!skip) return misfit ? autoscalerReasons(misfit) : [];
  const message = skipMessage(skip);
  return message === null ? [] : [message];
}

function findSkip(scan: Scan, group: NodeGroup, uses: readonly LimitUse[]): Skip | null {
  if (!group.autoscaled) return { code: 'fixed' };
  if (group.computeClass?.tier === Infinity) return { code: 'unmatched' };
  if (!isGroupHealthy(scan, group)) return { code: 'unhealthy' };
  const backoff = activeBackoff(scan, group);
  if (backoff) return { code: 'backoff', cause: backoff.cause, until: backoffEnd(backoff) };
  if (headroomOf(group) === 0) return { code: 'maxSize', maxSize: (group.total ?? group).maxSize };
  const breaches = findBreaches(uses, templateOf(scan, group));
  return breaches.length > 0 ? { code: 'limit', breaches } : null;
}

/** For each class, what keeps it off a new node. */
function tryOnNewNode({ snapshot }: Scan, classes: readonly PodClass[], template: Template): (Misfit | null)[] {
  snapshot.fork();
  const node = snapshot.addNode(nodeMaker(template)('new node'));
  const misfits = classes.map(({ shape }) => snapshot.check(shape, node));
  snapshot.revert();
  return misfits;
}

function similarTo(own: GrowableGroup, growable: readonly GrowableGroup[]): NodeGroup[] {
  if (!own.group.locationPolicy) return [];
  const takesTheSame = ({ fitting }: GrowableGroup): boolean =>
    [...own.fitting].every((podClass) => fitting.has(podClass));
  const isAlike = ({ group, template }: GrowableGroup): boolean =>
    group.pool === own.group.pool || areSimilar(own.template, template);
  return growable.filter((other) => other !== own && isAlike(other) && takesTheSame(other)).map(({ group }) => group);
}

/** A pool that does not exist yet packs the same in every zone, unless the pods have inter-pod constraints. */
function packsAlike({ snapshot }: Scan, a: GrowableGroup, b: GrowableGroup): boolean {
  return (
    a.group.blueprint !== undefined &&
    a.group.blueprint === b.group.blueprint &&
    a.template.shapes.length === b.template.shapes.length &&
    a.fitting.size === b.fitting.size &&
    [...a.fitting].every((podClass) => b.fitting.has(podClass) && !snapshot.constrains(podClass.shape))
  );
}

/** An estimate and its inputs. */
interface Packing {
  candidate: GrowableGroup;
  maxNodes: number;
  cursor: number;
  packed: Estimate;
}

/** Whether packing would give the same result as the last one, as for the zones of one pool. */
function repeats(
  { snapshot, memory }: Scan,
  { candidate: last, cursor }: Packing,
  { template, fitting }: GrowableGroup,
): boolean {
  const { allocatable, maxPods, shapes } = last.template;
  return (
    memory.cursor === cursor &&
    template.allocatable.cpuMilli === allocatable.cpuMilli &&
    template.allocatable.memoryBytes === allocatable.memoryBytes &&
    template.maxPods === maxPods &&
    template.shapes.length === shapes.length &&
    template.shapes.every((shape, index) => shape === shapes[index] && !shape.repels) &&
    fitting.size === last.fitting.size &&
    caching.enabled &&
    [...fitting].every((each) => last.fitting.has(each) && each.shape.isPlain && !snapshot.constrains(each.shape))
  );
}

function listOptions(scan: Scan, growable: readonly GrowableGroup[], nodeRoom: number): ScaleUpOption[] {
  let last: Packing | undefined;
  return growable.flatMap((candidate) => {
    const { group, template, fitting } = candidate;
    const similar = similarTo(candidate, growable);
    const maxNodes = Math.min(scan.options.caMaxNodesPerScaleUp, summedHeadroom([group, ...similar]), nodeRoom);
    if (last?.maxNodes !== maxNodes || !packsAlike(scan, last.candidate, candidate)) {
      const { cursor } = scan.memory;
      const packed =
        last?.maxNodes === maxNodes && repeats(scan, last, candidate)
          ? last.packed
          : estimate(scan, [...fitting], template, maxNodes);
      last = { candidate, maxNodes, cursor, packed };
    }
    const { nodeCount, helped } = last.packed;
    return nodeCount > 0 ? [{ group, template, similar, nodeCount, helped }] : [];
  });
}

/** How many more nodes the cluster may have. */
export function nodeRoomOf({ options, nodes }: Scan, upcoming: number): number {
  return options.caMaxNodesTotal > 0 ? options.caMaxNodesTotal - nodes.filter(isUsable).length - upcoming : Infinity;
}

const comesBefore = ({ computeClass }: NodeGroup, rank: ClassRank): boolean =>
  computeClass?.name === rank.name && computeClass.tier < rank.tier;

/** Of each ComputeClass, only the first tier that can take a pod competes. */
function inFirstTiers(growable: readonly GrowableGroup[]): GrowableGroup[] {
  const first = new Map<string, number>();
  for (const { computeClass: rank } of growable.map(({ group }) => group))
    if (rank) first.set(rank.name, Math.min(rank.tier, first.get(rank.name) ?? Infinity));
  return growable.filter(({ group: { computeClass: rank } }) => !rank || rank.tier === first.get(rank.name));
}

/** With `before`, only the earlier tiers of that ComputeClass are tried. */
export function planScaleUp(
  scan: Scan,
  classes: readonly PodClass[],
  upcoming: number,
  before?: ClassRank,
): ScaleUpPlan {
  const uses = measureMaximums(scan);
  const groups = [...scan.groups, ...scan.host.candidateGroups(classes.map(({ shape }) => shape))];
  const trials = (before ? groups.filter((group) => comesBefore(group, before)) : groups).map((group) => {
    const template = templateOf(scan, group);
    return { group, template, skip: findSkip(scan, group, uses), misfits: tryOnNewNode(scan, classes, template) };
  });
  const growable = trials
    .filter(({ skip, misfits }) => !skip && misfits.includes(null))
    .map(({ group, template, misfits }) => ({
      group,
      template,
      fitting: new Set(classes.filter((_, index) => !misfits[index])),
    }));
  const refusalsOf = (index: number): Refusal[] =>
    trials.map(({ group, template, skip, misfits }) => ({ group, template, skip, misfit: misfits[index] ?? null }));
  const unhelped = classes.flatMap((podClass, index): Unhelped[] =>
    growable.some(({ fitting }) => fitting.has(podClass)) ? [] : [{ ...podClass, refusals: refusalsOf(index) }],
  );
  const options = listOptions(scan, inFirstTiers(growable), nodeRoomOf(scan, upcoming));
  const ranking = rank(scan, options);
  if (!ranking) return { options, ranking, increases: [], cutBy: [], unhelped, passedOver: [] };
  // The limits apply only now, so an option can win with more nodes than it will get.
  const { group, template, similar, nodeCount, helped } = ranking.best;
  const increases = splitIncrease(scan.host, group, similar, capByLimits(uses, template, nodeCount));
  const { computeClass: won } = group;
  const passedOver = won
    ? refusalsOf(classes.findIndex(({ shape }) => shape === helped[0]?.shape)).filter((each) =>
        comesBefore(each.group, won),
      )
    : [];
  return { options, ranking, increases, cutBy: findBreaches(uses, template, nodeCount), unhelped, passedOver };
}

/** The nodes that each group lacks. What a pool lacks of its total minimum is shared among its zones. */
function shortfallsOf(groups: readonly NodeGroup[]): Map<NodeGroup, number> {
  const below = groups.filter(({ instances, minSize }) => instances.length < minSize);
  return new Map(
    below.map((group) => {
      const missing = group.minSize - group.instances.length;
      const zones = group.total ? below.filter(({ pool }) => pool === group.pool) : [group];
      const share = shareOut(zones, missing).find((increase) => increase.group === group);
      return [group, share ? share.to - share.from : 0];
    }),
  );
}

/** Raises the groups that are below their minimum, as far as the cluster's limits allow. */
export function planMinimumSizes(scan: Scan, upcoming: number): Increase[] {
  let uses = measureMaximums(scan);
  let nodeRoom = nodeRoomOf(scan, upcoming);
  const shortfalls = shortfallsOf(scan.groups);
  return scan.groups.flatMap((group) => {
    const from = group.instances.length;
    const missing = shortfalls.get(group) ?? 0;
    if (missing <= 0 || findSkip(scan, group, uses)) return [];
    const template = templateOf(scan, group);
    const count = Math.min(nodeRoom, capByLimits(uses, template, missing));
    if (count <= 0) return [];
    uses = uses.map((use) => ({ ...use, used: use.used + count * amountOf(use.resource, template) }));
    nodeRoom -= count;
    return [{ group, from, to: from + count }];
  });
}

export function applyIncreases(scan: Scan, increases: readonly Increase[]): void {
  const { host, memory, clock } = scan;
  for (const { group, from, to } of increases) {
    host.increase(group, to - from);
    const increase = (memory.requests.get(group.id)?.increase ?? 0) + to - from;
    memory.requests.set(group.id, { increase, latestAt: clock.now });
    noteActivity(memory, group.id, 'add', clock.now);
    scan.changed = true;
  }
}
