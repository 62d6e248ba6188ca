import { MINUTE } from '../../kube/duration';
import type { Taint } from '../../kube/taints';
import { ANNOTATION, TAINT } from '../../kube/well-known';
import { isRegistered } from '../cluster/nodes';
import type { PlaceablePod } from '../cluster/placement';
import { limitScopeOf } from './balance';
import { BudgetLedger } from './budgets';
import { startDeletion, type Deletion } from './deletion';
import { findAwaitedPod, findPodsToMove, type DrainContext } from './drain-rules';
import { createHints } from './hints';
import type { CaNode, NodeGroup } from './host';
import { classify } from './pending';
import { isUsable } from './readiness';
import { applyIncreases, planScaleUp, type ScaleUpPlan } from './scale-up';
import type { Scan } from './scan';
import { Placer, type ViewedNode } from './search';
import { utilizationOf } from './utilization';

// A ComputeClass with `optimizeRulePriority` replaces nodes of a later priority, however full they are.

const CANDIDATE_TAINT: Taint = { key: TAINT.defragCandidate, effect: 'NoSchedule' };
const MOST_OPEN = 10;
export const MIGRATION_TIMEOUT_SECONDS = 10 * MINUTE;
const RETRY_SECONDS = 5 * MINUTE;

/** A node is either being replaced, or left alone for a while because that was not possible. */
export type Migration = { since: number } | { retryAt: number; blockedBy: PlaceablePod | null };

export interface MigrationReport {
  /** A scale-up for the pods of `node`. */
  scaleUp: { node: CaNode; plan: ScaleUpPlan } | null;
  deletions: Deletion[];
}

export const isOpen = (migration: Migration | undefined): migration is { since: number } =>
  migration !== undefined && 'since' in migration;

const wantsToMove = ({ computeClass, autoscaled }: NodeGroup): boolean =>
  autoscaled && computeClass?.migrates === true && computeClass.tier > 0;

class Migrator {
  readonly report: MigrationReport = { scaleUp: null, deletions: [] };
  private readonly placer: Placer;
  private readonly context: DrainContext;

  constructor(
    private readonly scan: Scan,
    private readonly upcoming: number,
  ) {
    const { host, options, clock, memory } = scan;
    this.placer = new Placer(scan, createHints());
    this.context = { host, options, clock, budgets: new BudgetLedger(host) };
    for (const node of memory.deletions.keys()) this.placer.close(node);
    for (const [node, migration] of memory.migrations) if (isOpen(migration)) this.placer.close(node);
  }

  /** Returns whether the node is still to be replaced. */
  advance(node: ViewedNode, group: NodeGroup): boolean {
    const { scan, context } = this;
    const pods = findAwaitedPod(node.pods, context) ?? findPodsToMove(node.pods, context);
    if (!Array.isArray(pods)) return this.release(node.source, 'pod' in pods ? pods.pod : pods);
    const utilization = utilizationOf(scan, node);
    const draining = [...scan.memory.deletions.values()].filter(({ drains }) => drains).length;
    if (this.move(node, pods, ({ source }) => isRegistered(source)).length === 0) {
      if (pods.length > 0 && draining >= scan.options.caMaxDrains) return this.open(node.source);
      this.placer.close(node.source);
      const unneeded = { group, since: scan.clock.now, utilization, podsToMove: pods, awaitedPod: null, risky: false };
      this.report.deletions.push(startDeletion(scan, node.source, unneeded, true));
      return true;
    }
    const stranded = this.move(node, pods, () => true);
    if (stranded.length === 0) return this.open(node.source);
    const plan = planScaleUp(scan, classify(stranded), this.upcoming, group.computeClass);
    if (plan.increases.length === 0) return this.release(node.source, null);
    applyIncreases(scan, plan.increases);
    this.report.scaleUp = { node: node.source, plan };
    return this.open(node.source);
  }

  release(node: CaNode, blockedBy: PlaceablePod | null): false {
    const { memory, host, clock } = this.scan;
    if (isOpen(memory.migrations.get(node))) host.setTaint(node, CANDIDATE_TAINT, false);
    memory.migrations.set(node, { retryAt: clock.now + RETRY_SECONDS, blockedBy });
    this.scan.changed = true;
    return false;
  }

  private open(node: CaNode): true {
    const { memory, host, clock } = this.scan;
    if (isOpen(memory.migrations.get(node))) return true;
    host.setTaint(node, CANDIDATE_TAINT, true);
    memory.migrations.set(node, { since: clock.now });
    this.placer.close(node);
    this.scan.changed = true;
    return true;
  }

  /** Returns the pods that have no other place. If there are none, the move stays in the snapshot. */
  private move(from: ViewedNode, pods: PlaceablePod[], accept: (node: ViewedNode) => boolean): PlaceablePod[] {
    const { placer } = this;
    const { snapshot } = this.scan;
    const isDestination = (node: ViewedNode): boolean =>
      node !== from && !node.source.upgrade && !placer.isClosed(node) && accept(node);
    snapshot.fork();
    snapshot.removeAll(pods, from);
    placer.forgetFailures();
    const stranded = pods.filter((pod) => !placer.place(pod, isDestination));
    if (stranded.length > 0) snapshot.revert();
    else snapshot.commit();
    return stranded;
  }
}

/** Forgets nodes that are gone, have waited long enough, or need not move any more. */
function endMigrations({ memory, clock, host }: Scan, movable: ReadonlyMap<CaNode, NodeGroup>): void {
  for (const [node, migration] of memory.migrations) {
    if (memory.deletions.has(node) || (movable.has(node) && (isOpen(migration) || !clock.reached(migration.retryAt))))
      continue;
    if (isOpen(migration)) host.setTaint(node, CANDIDATE_TAINT, false);
    memory.migrations.delete(node);
  }
}

const mayLeave = (node: CaNode): boolean =>
  isUsable(node) && !node.upgrade && node.annotations[ANNOTATION.scaleDownDisabled] !== 'true';

/** Null if there is nothing to migrate. It ends at the first scale-up, as a scan makes only one. */
export function migrate(scan: Scan, upcoming: number): MigrationReport | null {
  const { memory, clock, snapshot } = scan;
  const groups = scan.groups.filter(wantsToMove);
  if (groups.length + memory.migrations.size === 0) return null;
  const movable = new Map(
    groups.flatMap((group) => group.instances.filter(mayLeave).map((node) => [node, group] as const)),
  );
  endMigrations(scan, movable);
  const migrator = new Migrator(scan, upcoming);
  const leaving = [...memory.deletions.values()].map(({ group }) => limitScopeOf(group).id);
  const openFirst = [...movable].sort(
    ([a], [b]) => Number(memory.migrations.has(b)) - Number(memory.migrations.has(a)),
  );
  for (const [source, group] of openFirst) {
    const migration = memory.migrations.get(source);
    const node = snapshot.node(source.name);
    if (!node || memory.deletions.has(source) || (migration && !isOpen(migration))) continue;
    const { id, aboveMinimum } = limitScopeOf(group);
    const isAtMinimum = leaving.filter((scope) => scope === id).length >= aboveMinimum;
    if (migration && (isAtMinimum || clock.passed(migration.since + MIGRATION_TIMEOUT_SECONDS))) {
      migrator.release(source, null);
    } else if (migration || (!isAtMinimum && leaving.length < MOST_OPEN)) {
      if (migrator.advance(node, group)) leaving.push(id);
      if (migrator.report.scaleUp) break;
    }
  }
  return migrator.report;
}
