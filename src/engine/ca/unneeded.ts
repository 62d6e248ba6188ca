import { ANNOTATION, TAINT } from '../../kube/well-known';
import { isRegistered } from '../cluster/nodes';
import type { PlaceablePod } from '../cluster/placement';
import type { Misfit } from '../scheduler/misfit';
import { BudgetLedger } from './budgets';
import { cooldownAfter } from './cooldown';
import { findPodsToMove, hasNothingToMove, type Blocker, type DrainContext } from './drain-rules';
import type { CaNode, NodeGroup } from './host';
import type { Breach } from './limits';
import type { Scan } from './scan';
import { Placer, type ViewedNode } from './search';
import { utilizationOf, type Utilization } from './utilization';

const MISFIT_EXAMPLES = 4;

/** Why a simulated removal failed. */
export type Obstacle =
  | { reason: 'BlockedByPod'; blocker: Blocker }
  | {
      reason: 'NoPlaceToMovePods';
      pod: PlaceablePod;
      destinations: number;
      examples: { node: string; misfit: Misfit }[];
    };

export type Unremovable =
  | Obstacle
  | { reason: 'RecentlyUnremovable' | 'CurrentlyBeingDeleted' | 'ScaleDownDisabledAnnotation' | 'NotUnderutilized' }
  | { reason: 'NotUnneededLongEnough' | 'NotUnreadyLongEnough' | 'NodeGroupMinSizeReached' | 'LastNode' }
  | { reason: 'MinimalResourceLimitExceeded'; breaches: Breach[] };

export interface Unneeded {
  group: NodeGroup;
  since: number;
  utilization: Utilization;
  podsToMove: PlaceablePod[];
  /** It holds more pods than their budgets let go at once. */
  risky: boolean;
}

/** What one planning pass found, besides the unneeded nodes. */
export interface Survey {
  utilization: Map<CaNode, Utilization>;
  unremovable: Map<CaNode, Unremovable>;
}

const NOT_UNDERUTILIZED: Unremovable = Object.freeze({ reason: 'NotUnderutilized' });

interface Candidate {
  node: ViewedNode;
  group: NodeGroup;
}

export const hasTaint = (node: CaNode, key: string): boolean => node.taints.some((taint) => taint.key === key);

function listCandidates(scan: Scan): Candidate[] {
  const { memory, options } = scan;
  const groupOf = new Map<CaNode, NodeGroup>();
  for (const group of scan.groups) {
    if (!group.autoscaled || group.instances.length <= group.minSize) continue;
    if (options.caDelayPerGroup && cooldownAfter(scan, memory.groupActivity.get(group.id))) continue;
    for (const node of group.instances) groupOf.set(node, group);
  }
  const candidates: Candidate[] = [];
  for (const node of scan.snapshot.nodes) {
    const group = groupOf.get(node.source);
    if (group && !memory.deletions.has(node.source)) candidates.push({ node, group });
  }
  return candidates;
}

function screen(scan: Scan, node: ViewedNode, survey: Survey): Unremovable | null {
  const { source } = node;
  if (scan.memory.paused.has(source)) return { reason: 'RecentlyUnremovable' };
  if (hasTaint(source, TAINT.toBeDeleted)) return { reason: 'CurrentlyBeingDeleted' };
  if (source.annotations[ANNOTATION.scaleDownDisabled] === 'true') return { reason: 'ScaleDownDisabledAnnotation' };
  const utilization = utilizationOf(scan, node);
  survey.utilization.set(source, utilization);
  return utilization.ratio >= utilization.threshold ? NOT_UNDERUTILIZED : null;
}

/** Empty nodes first, then those that were unneeded last time. */
function inSimulationOrder({ memory }: Scan, candidates: readonly Candidate[], context: DrainContext): Candidate[] {
  const byRank: Candidate[][] = [[], [], [], []];
  for (const candidate of candidates) {
    const { pods, source } = candidate.node;
    byRank[(hasNothingToMove(pods, context) ? 0 : 2) + (memory.unneeded.has(source) ? 0 : 1)]?.push(candidate);
  }
  return byRank.flat();
}

/** There is no point in finding nodes much faster than they can be deleted. */
function mostUnneeded({ options, memory }: Scan): number {
  const scansUnneeded = Math.max(1, Math.floor(options.caUnneededSeconds / options.caScanSeconds));
  return Math.min(memory.unneeded.size + 2 * options.caMaxDeletions, options.caMaxDeletions * (scansUnneeded + 1));
}

function describeNoPlace({ snapshot }: Scan, pod: PlaceablePod, accept: (node: ViewedNode) => boolean): Obstacle {
  const destinations = snapshot.nodes.filter(accept);
  const examples = destinations
    .slice(0, MISFIT_EXAMPLES)
    .map((node) => ({ node: node.name, misfit: snapshot.check(pod.shape, node) ?? ({ code: 'cordoned' } as const) }));
  return { reason: 'NoPlaceToMovePods', pod, destinations: destinations.length, examples };
}

/** Moves the node's pods in the snapshot and returns them, or leaves it as it was and says why not. */
function simulateRemoval(
  scan: Scan,
  node: ViewedNode,
  { context, placer, leaving }: { context: DrainContext; placer: Placer; leaving: ReadonlyMap<CaNode, unknown> },
): PlaceablePod[] | Obstacle {
  const { snapshot, memory } = scan;
  const pods = findPodsToMove(node.pods, context);
  if (!Array.isArray(pods)) return { reason: 'BlockedByPod', blocker: pods };
  const accept = (other: ViewedNode): boolean =>
    other !== node && isRegistered(other.source) && !leaving.has(other.source) && !memory.deletions.has(other.source);
  snapshot.fork();
  snapshot.removeAll(pods, node);
  placer.forgetFailures();
  const stranded = pods.find((pod) => !placer.place(pod, accept));
  const obstacle = stranded && describeNoPlace(scan, stranded, accept);
  if (obstacle) snapshot.revert();
  else snapshot.commit();
  return obstacle ?? pods;
}

function endPauses(scan: Scan): void {
  const { paused } = scan.memory;
  for (const [node, { until }] of paused) {
    if (scan.clock.reached(until) || !scan.snapshot.node(node.name)) paused.delete(node);
  }
}

/** Updates which nodes are unneeded. A removal that works stays in the snapshot, so later ones must live with it. */
export function findUnneeded(scan: Scan): Survey {
  const { memory, options, clock, host } = scan;
  const survey: Survey = { utilization: new Map(), unremovable: new Map() };
  endPauses(scan);
  const eligible = listCandidates(scan).filter(({ node }) => {
    const unremovable = screen(scan, node, survey);
    if (unremovable) survey.unremovable.set(node.source, unremovable);
    return !unremovable;
  });
  if (eligible.length + memory.unneeded.size + memory.drainHints.size === 0) return survey;

  const context: DrainContext = { host, options, clock, budgets: new BudgetLedger(host), outcomes: new Map() };
  const placer = new Placer(scan, memory.drainHints);
  const leaving = new Map<CaNode, Unneeded>();
  const limit = mostUnneeded(scan);
  for (const { node, group } of inSimulationOrder(scan, eligible, context)) {
    if (leaving.size >= limit) break;
    const outcome = simulateRemoval(scan, node, { context, placer, leaving });
    const since = memory.unneeded.get(node.source)?.since;
    if (Array.isArray(outcome)) {
      leaving.set(node.source, {
        group,
        since: since ?? clock.now,
        utilization: survey.utilization.get(node.source) ?? utilizationOf(scan, node),
        podsToMove: outcome,
        risky: !context.budgets.spend(outcome),
      });
    } else {
      survey.unremovable.set(node.source, outcome);
      memory.paused.set(node.source, { obstacle: outcome, until: clock.now + options.caRecheckSeconds });
    }
    if (since === undefined || !Array.isArray(outcome)) scan.changed = true;
  }
  if (leaving.size !== memory.unneeded.size) scan.changed = true;
  memory.unneeded = leaving;
  memory.drainHints = placer.hints;
  return survey;
}
