import { formatTaint } from '../../kube/taints';
import { LABEL } from '../../kube/well-known';
import type { PodShape } from '../cluster/placement';
import { isFinal, schedulerReasons, type Misfit } from './misfit';
import { namedNodes } from './node-filters';
import { mayPreempt, NOT_HELPFUL, preemptionReasons, type Rejection } from './preemption';
import type { SchedulingContext } from './ranking';
import type { SnapshotNode } from './snapshot';

/** Nodes that turn a pod away for the same reason. */
export interface Refusal {
  /** That of the node which came closest, and is the first of `examples`. */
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
const CONFLICT = 'pod affinity terms conflict. not found';
const NEVER_PREEMPTS = 'not eligible due to preemptionPolicy=Never.';

function groupKey(misfit: Misfit): string {
  if (misfit.code === 'taint') return `taint ${formatTaint(misfit.taint)}`;
  if (misfit.code === 'resources')
    return `${isFinal(misfit)} ${misfit.shortfalls.map(({ resource }) => resource).join()}`;
  if (misfit.code === 'spreadSkew' && misfit.topologyKey === LABEL.zone) return `${misfit.code} ${misfit.domain}`;
  return 'topologyKey' in misfit ? `${misfit.code} ${misfit.topologyKey}` : misfit.code;
}

/** The share of its scarcest request that the pod could have. */
const closeness = (misfit: Misfit): number =>
  misfit.code === 'resources' ? Math.min(...misfit.shortfalls.map(({ free, needed }) => free / needed)) : 0;

export function findRejections(
  context: SchedulingContext,
  shape: PodShape,
  nodes: readonly SnapshotNode[],
): Rejection[] {
  return nodes.flatMap((node) => {
    const misfit = context.nominations.check(shape, node);
    return misfit ? { node, misfit } : [];
  });
}

export function groupRejections(rejections: readonly Rejection[]): Refusal[] {
  const groups = new Map<string, Refusal>();
  for (const { node, misfit } of rejections) {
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
  }
  return [...groups.values()].sort((a, b) => b.nodes - a.nodes);
}

/** `untried` gives the reason of the nodes that were not looked at. Items sort as text, so `10 …` precedes `2 …`. */
function summarize(nodeCount: number, reasonsByNode: readonly string[][], untried: string[]): string {
  const counts = new Map<string, number>();
  const skipped = nodeCount - reasonsByNode.length;
  if (skipped > 0) for (const reason of untried) counts.set(reason, skipped);
  for (const reasons of reasonsByNode) for (const reason of reasons) counts.set(reason, (counts.get(reason) ?? 0) + 1);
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
  const rejections = findRejections(context, shape, nodes);
  const refusals = groupRejections(rejections);
  if (namedNodes(shape)?.length === 0) return { refusals, message: `0/${nodeCount} nodes are available: ${CONFLICT}` };
  const reasons = rejections.map(({ misfit }) => schedulerReasons(misfit));
  const summary = summarize(nodeCount, reasons, schedulerReasons({ code: 'otherNodeNamed' }));
  if (isPreempting) return { refusals, message: summary };
  const preemption = mayPreempt(shape)
    ? summarize(nodeCount, preemptionReasons(context, shape, rejections), [NOT_HELPFUL])
    : NEVER_PREEMPTS;
  return { refusals, message: `${summary} no new claims to deallocate, preemption: ${preemption}` };
}
