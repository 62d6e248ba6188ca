import { formatTaint } from '../../kube/taints';
import { LABEL } from '../../kube/well-known';
import { caching } from '../base/caching';
import type { PodShape } from '../cluster/placement';
import { claimReason, isFinal, schedulerReasons, type Misfit } from './misfit';
import { namedNodes, plainShortage } from './node-filters';
import { mayPreempt, NO_VICTIMS, NOT_HELPFUL, preemptionReasons } from './preemption';
import type { SchedulingContext } from './ranking';
import type { SnapshotNode } from './snapshot';

/** Nodes that reject a pod for the same reason. */
export interface Refusal {
  /** The filter result of the closest node, which is the first of `examples`. */
  misfit: Misfit;
  nodes: number;
  examples: string[];
}

export interface Diagnosis {
  /** The largest group first. */
  refusals: Refusal[];
  /** The text of the FailedScheduling event. */
  message: string;
}

const EXAMPLES = 3;
const NO_NODES = 'no nodes available to schedule pods';
const CONFLICT = 'pod affinity terms conflict';
const NEVER_PREEMPTS = 'not eligible due to preemptionPolicy=Never.';

function groupKey(misfit: Misfit): string {
  if (misfit.code === 'taint') return `taint ${formatTaint(misfit.taint)}`;
  if (misfit.code === 'resources')
    return `${isFinal(misfit)} ${misfit.shortfalls.map(({ resource }) => resource).join()}`;
  if (misfit.code === 'volumeAffinity') return `${misfit.code} ${misfit.alsoUnbindable}`;
  if (misfit.code === 'spreadSkew' && misfit.topologyKey === LABEL.zone) return `${misfit.code} ${misfit.domain}`;
  return 'topologyKey' in misfit ? `${misfit.code} ${misfit.topologyKey}` : misfit.code;
}

/** The share of its scarcest request that the pod could have. */
function closeness(misfit: Misfit): number {
  if (misfit.code !== 'resources') return 0;
  return misfit.shortfalls.reduce((least, { free, needed }) => Math.min(least, free / needed), Infinity);
}

const shareFree = (needed: number, free: number): number => (needed > 0 ? Math.max(0, free) / needed : Infinity);

/** The `closeness` of a node that has a `plainShortage`. */
const plainCloseness = ({ requests }: PodShape, { allocatable, requested, maxPods, pods }: SnapshotNode): number =>
  Math.min(
    shareFree(1, maxPods - pods.length),
    shareFree(requests.cpuMilli, allocatable.cpuMilli - requested.cpuMilli),
    shareFree(requests.memoryBytes, allocatable.memoryBytes - requested.memoryBytes),
  );

/** Most nodes are full like an earlier one and no closer, and are counted without working out their reason. */
export function findRefusals(context: SchedulingContext, shape: PodShape, nodes: readonly SnapshotNode[]): Refusal[] {
  const groups = new Map<string, Refusal>();
  const byShortage: ({ group: Refusal; closest: number } | undefined)[] = [];
  const isUsual = caching.enabled && context.nominations.isEmpty;
  for (const node of nodes) {
    const shortage = isUsual ? plainShortage(shape, node) : 0;
    const like = byShortage[shortage];
    if (like && plainCloseness(shape, node) <= like.closest) {
      like.group.nodes++;
      continue;
    }
    const misfit = context.nominations.check(shape, node);
    if (!misfit) continue;
    const key = groupKey(misfit);
    const group = groups.get(key) ?? { misfit, nodes: 0, examples: [] };
    groups.set(key, group);
    group.nodes++;
    if (closeness(misfit) > closeness(group.misfit)) {
      group.misfit = misfit;
      group.examples = [node.name, ...group.examples].slice(0, EXAMPLES);
    } else if (group.examples.length < EXAMPLES) {
      group.examples.push(node.name);
    }
    if (shortage > 0 && group.examples.length === EXAMPLES)
      byShortage[shortage] = { group, closest: closeness(group.misfit) };
  }
  return [...groups.values()].sort((a, b) => b.nodes - a.nodes);
}

/** A set of reasons, and how many nodes gave it. */
type Answer = [reasons: readonly string[], nodes: number];

function preemptionAnswers(
  context: SchedulingContext,
  shape: PodShape,
  nodes: readonly SnapshotNode[],
  refusals: readonly Refusal[],
): Answer[] {
  if (context.snapshot.hasPodBelow(shape.priority)) {
    return nodes.flatMap((node): Answer[] => {
      const misfit = context.nominations.check(shape, node);
      return misfit ? [[preemptionReasons(context, shape, node, misfit), 1]] : [];
    });
  }
  return refusals.map((refusal) => [[isFinal(refusal.misfit) ? NOT_HELPFUL : NO_VICTIMS], refusal.nodes]);
}

/** `untried` gives the reason of the nodes that were not looked at. Items sort as text, so `10 …` precedes `2 …`. */
function summarize(nodeCount: number, answers: readonly Answer[], untried: string[]): string {
  const counts = new Map<string, number>();
  const skipped = answers.reduce((left, [, nodes]) => left - nodes, nodeCount);
  if (skipped > 0) for (const reason of untried) counts.set(reason, skipped);
  for (const [reasons, nodes] of answers) {
    for (const reason of reasons) counts.set(reason, (counts.get(reason) ?? 0) + nodes);
  }
  const items = [...counts].map(([reason, count]) => `${count} ${reason}`).sort();
  return `0/${nodeCount} nodes are available: ${items.join(', ')}.`;
}

/** Why the pod fits none of `nodes`: all the snapshot's, or the one that it is pinned to. */
export function diagnose(
  context: SchedulingContext,
  shape: PodShape,
  nodes: readonly SnapshotNode[],
  isPreempting: boolean,
): Diagnosis {
  const nodeCount = context.snapshot.nodes.length;
  if (nodeCount === 0) return { refusals: [], message: NO_NODES };
  const refusals = findRefusals(context, shape, nodes);
  const blocker = shape.volumes?.blocker;
  const beforeAnyNode = namedNodes(shape)?.length === 0 ? CONFLICT : blocker && claimReason(blocker);
  if (beforeAnyNode) return { refusals, message: `0/${nodeCount} nodes are available: ${beforeAnyNode}. not found` };
  const answers = refusals.map((refusal): Answer => [schedulerReasons(refusal.misfit), refusal.nodes]);
  const summary = summarize(nodeCount, answers, schedulerReasons({ code: 'otherNodeNamed' }));
  if (isPreempting) return { refusals, message: summary };
  const preemption = mayPreempt(shape)
    ? summarize(nodeCount, preemptionAnswers(context, shape, nodes, refusals), [NOT_HELPFUL])
    : NEVER_PREEMPTS;
  return { refusals, message: `${summary} no new claims to deallocate, preemption: ${preemption}` };
}
