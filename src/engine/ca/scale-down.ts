import type { Taint } from '../../kube/taints';
import { TAINT } from '../../kube/well-known';
import { isRegistered } from '../cluster/nodes';
import { limitScopeOf } from './balance';
import { startDeletion, type Deletion } from './deletion';
import type { CaNode, NodeGroup } from './host';
import { amountOf, totalOf, type Breach } from './limits';
import { consolidationOf, type CaOptions } from './options';
import { isReady } from './readiness';
import type { Scan } from './scan';
import type { Survey } from './survey';
import { hasTaint, type Unneeded, type Unremovable } from './unneeded';

const SOFT_TAINT: Taint = { key: TAINT.deletionCandidate, effect: 'PreferNoSchedule' };
const SOFT_TAINTS_PER_SCAN = 10;
const NOT_UNNEEDED_LONG_ENOUGH: Unremovable = { reason: 'NotUnneededLongEnough' };

type Entry = [node: CaNode, unneeded: Unneeded];

/** The node must be unneeded for strictly longer than this. */
export const waitSecondsFor = (node: CaNode, options: CaOptions, ready = isReady(node)): number =>
  ready ? consolidationOf(options, node.labels).caUnneededSeconds : options.caUnreadySeconds;

/** Counts the nodes that are leaving against the minimums of their groups and of the cluster. */
class Floors {
  private readonly leavingByGroup = new Map<string, number>();
  private readonly totals: { resource: string; used: number; limit: number }[];
  private nodesLeft: number;

  constructor(private readonly scan: Scan) {
    const { deletions } = scan.memory;
    for (const { group } of deletions.values()) this.countIn(group);
    const { nodes } = scan.snapshot;
    const staying = (): CaNode[] => nodes.map(({ source }) => source).filter((node) => !deletions.has(node));
    this.nodesLeft = 0;
    for (const { source } of nodes) if (isRegistered(source)) this.nodesLeft++;
    for (const node of deletions.keys())
      if (isRegistered(node) && scan.snapshot.node(node.name)?.source === node) this.nodesLeft--;
    this.totals = scan.options.limits
      .filter(({ min }) => min > 0)
      .map(({ resource, min }) => ({ resource, limit: min, used: totalOf(resource, staying()) }));
  }

  /** Null if the node may go, which is then counted. */
  take(node: CaNode, group: NodeGroup): Unremovable | null {
    const { id, aboveMinimum } = limitScopeOf(group);
    if ((this.leavingByGroup.get(id) ?? 0) >= aboveMinimum) return { reason: 'NodeGroupMinSizeReached' };
    const breaches = this.totals
      .map(({ resource, limit, used }): Breach => ({ resource, limit, used, perNode: amountOf(resource, node) }))
      .filter(({ used, limit, perNode }) => perNode > 0 && used - perNode < limit);
    if (breaches.length > 0) return { reason: 'MinimalResourceLimitExceeded', breaches };
    if (this.scan.options.keepLastNode && this.nodesLeft <= 1) return { reason: 'LastNode' };
    for (const total of this.totals) total.used -= amountOf(total.resource, node);
    this.nodesLeft--;
    this.countIn(group);
    return null;
  }

  private countIn(group: NodeGroup): void {
    const { id } = limitScopeOf(group);
    this.leavingByGroup.set(id, (this.leavingByGroup.get(id) ?? 0) + 1);
  }
}

const drains = ([, { podsToMove }]: Entry): boolean => podsToMove.length > 0;
const byName = ([a]: Entry, [b]: Entry): number => (a.name < b.name ? -1 : 1);

/** Empty nodes first, and last those that hold more pods than their budgets allow. */
function findRemovable(scan: Scan, { unremovable }: Survey): Entry[] {
  const due: Entry[] = [];
  for (const entry of scan.memory.unneeded) {
    const [node, { since, awaitedPod }] = entry;
    const ready = isReady(node);
    if (!scan.clock.passed(since + waitSecondsFor(node, scan.options, ready))) {
      unremovable.set(node, ready ? NOT_UNNEEDED_LONG_ENOUGH : { reason: 'NotUnreadyLongEnough' });
    } else if (awaitedPod) unremovable.set(node, { reason: 'BlockedByOnCompletionPod', pod: awaitedPod });
    else due.push(entry);
  }
  if (due.length === 0) return due;
  const floors = new Floors(scan);
  return due
    .sort((a, b) => Number(drains(a)) - Number(drains(b)) || byName(a, b))
    .filter(([node, { group }]) => {
      const refusal = floors.take(node, group);
      if (refusal) unremovable.set(node, refusal);
      return !refusal;
    })
    .sort(([, a], [, b]) => Number(a.risky) - Number(b.risky));
}

/** Starts as many deletions as may run at once. */
export function startDeletions(scan: Scan, survey: Survey): Deletion[] {
  const { memory, options } = scan;
  const started: Deletion[] = [];
  for (const entry of findRemovable(scan, survey)) {
    if (memory.deletions.size >= options.caMaxDeletions) break;
    const draining = [...memory.deletions.values()].filter((deletion) => deletion.drains).length;
    if (drains(entry) && draining >= options.caMaxDrains) break;
    started.push(startDeletion(scan, ...entry));
  }
  return started;
}

/** Updates the soft taints that discourage scheduling on unneeded nodes. */
export function updateSoftTaints(scan: Scan): void {
  const { unneeded, deletions } = scan.memory;
  const due: CaNode[] = [];
  for (const node of scan.nodes)
    if (hasTaint(node, SOFT_TAINT.key) && !unneeded.has(node) && !deletions.has(node)) due.push(node);
  for (const node of unneeded.keys()) if (!hasTaint(node, SOFT_TAINT.key) && !deletions.has(node)) due.push(node);
  for (const node of due.slice(0, SOFT_TAINTS_PER_SCAN)) {
    scan.host.setTaint(node, SOFT_TAINT, unneeded.has(node));
    scan.changed = true;
  }
}
