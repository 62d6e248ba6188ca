import { Cache } from '../base/caching';
import { ANNOTATION, TAINT } from '../../kube/well-known';
import { noObjects } from '../base/v8-shapes';
import { isRegistered } from '../cluster/nodes';
import type { PlaceablePod } from '../cluster/placement';
import type { Misfit } from '../scheduler/misfit';
import { BudgetLedger } from './budgets';
import { cooldownAfter } from './cooldown';
import {
  findAwaitedPod,
  findPodsToMove,
  hasNothingToMove,
  type Blocker,
  type DrainContext,
  type KnownStatuses,
} from './drain-rules';
import type { CaNode, NodeGroup } from './host';
import type { Breach } from './limits';
import { isOpen } from './migration';
import type { Scan } from './scan';
import { Placer, type ViewedNode } from './search';
import type { Survey } from './survey';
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
  | { reason: 'BlockedByOnCompletionPod'; pod: PlaceablePod }
  | { reason: 'MinimalResourceLimitExceeded'; breaches: Breach[] };

export interface Unneeded {
  group: NodeGroup;
  since: number;
  utilization: Utilization;
  podsToMove: PlaceablePod[];
  awaitedPod: PlaceablePod | null;
  /** It holds more pods than their budgets let go at once. */
  risky: boolean;
}

interface Candidate {
  node: ViewedNode;
  group: NodeGroup;
  utilization: Utilization;
}

export function hasTaint({ taints }: CaNode, key: string): boolean {
  for (const taint of taints) if (taint.key === key) return true;
  return false;
}

// The groups are listed anew when the options or the workloads change.
const statuses = new Cache<readonly NodeGroup[], KnownStatuses>();

function knownStatuses({ groups, options }: Scan): KnownStatuses {
  // With a minimum, a pod's status depends on its owner's present size.
  let known = options.caMinReplicas === 0 ? statuses.get(groups) : undefined;
  if (!known) statuses.set(groups, (known = { byShape: new Map(), hasAwaited: false }));
  return known;
}

/** For pods that the rules have already seen. */
const awaitedAmong = (pods: readonly PlaceablePod[], context: DrainContext): PlaceablePod | null =>
  context.known?.hasAwaited ? findAwaitedPod(pods, context) : null;

function mayShrink(scan: Scan, group: NodeGroup): boolean {
  if (!group.autoscaled || group.instances.length <= group.minSize) return false;
  return !(scan.options.caDelayPerGroup && cooldownAfter(scan, scan.memory.groupActivity.get(group.id)));
}

/** Checks the reasons that do not depend on utilization. */
function screen({ memory }: Scan, node: CaNode): Unremovable | null {
  if (memory.paused.has(node)) return { reason: 'RecentlyUnremovable' };
  if (hasTaint(node, TAINT.toBeDeleted)) return { reason: 'CurrentlyBeingDeleted' };
  return node.annotations[ANNOTATION.scaleDownDisabled] === 'true' ? { reason: 'ScaleDownDisabledAnnotation' } : null;
}

/** The nodes for which removal is simulated. The reasons for excluding the others go into the survey. */
function listCandidates(scan: Scan, survey: Survey): Candidate[] {
  const shrinkable = new Map<string | null, NodeGroup>();
  for (const group of scan.groups) if (mayShrink(scan, group)) shrinkable.set(group.id, group);
  const candidates = noObjects<Candidate>();
  if (shrinkable.size === 0) return candidates;
  for (const node of scan.snapshot.nodes) {
    const { source } = node;
    const group = isRegistered(source) ? shrinkable.get(scan.host.groupIdOf(source)) : undefined;
    if (!group || scan.memory.deletions.has(source) || source.upgrade) continue;
    if (scan.memory.migrations.size > 0 && isOpen(scan.memory.migrations.get(source))) continue;
    const unremovable = screen(scan, source);
    if (unremovable) {
      survey.unremovable.set(source, unremovable);
      continue;
    }
    const utilization = utilizationOf(scan, node);
    survey.measured.push(source);
    survey.utilizations.push(utilization);
    if (utilization.underutilized) candidates.push({ node, group, utilization });
  }
  return candidates;
}

/**
 * Empty nodes, then those with only pods to wait for, then the rest. Within each, previously unneeded nodes come first,
 * then those of no ComputeClass, then those of its later priorities.
 */
function inSimulationOrder({ memory }: Scan, candidates: readonly Candidate[], context: DrainContext): Candidate[] {
  const byRank: Candidate[][] = [[], [], [], [], [], []];
  const tierOf = ({ group }: Candidate): number =>
    Math.min(group.computeClass?.tier ?? Infinity, Number.MAX_SAFE_INTEGER);
  const hasClasses = candidates.some(({ group }) => group.computeClass);
  for (const candidate of hasClasses ? candidates.toSorted((a, b) => tierOf(b) - tierOf(a)) : candidates) {
    const { pods, source } = candidate.node;
    const rank = !hasNothingToMove(pods, context) ? 4 : awaitedAmong(pods, context) ? 2 : 0;
    byRank[rank + (memory.unneeded.has(source) ? 0 : 1)]?.push(candidate);
  }
  const ordered = noObjects<Candidate>();
  for (const ofRank of byRank) for (const candidate of ofRank) ordered.push(candidate);
  return ordered;
}

/** Limits the search, as finding nodes much faster than they can be deleted is wasted work. */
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

/** Moves the pods to remaining nodes in the snapshot, stopping at the first pod that does not fit. */
export function placeElsewhere(
  scan: Scan,
  node: ViewedNode,
  pods: PlaceablePod[],
  placer: Placer,
): Obstacle | undefined {
  const accept = (other: ViewedNode): boolean =>
    other !== node && isRegistered(other.source) && !other.source.upgrade && !placer.isClosed(other);
  scan.snapshot.removeAll(pods, node);
  placer.forgetFailures();
  for (const pod of pods) if (!placer.place(pod, accept)) return describeNoPlace(scan, pod, accept);
  return undefined;
}

/** Moves the node's pods in the snapshot and returns them, or leaves it as it was and says why not. */
function simulateRemoval(
  scan: Scan,
  node: ViewedNode,
  context: DrainContext,
  placer: Placer,
): PlaceablePod[] | Obstacle {
  const { snapshot } = scan;
  const pods = findPodsToMove(node.pods, context);
  if (!Array.isArray(pods)) return { reason: 'BlockedByPod', blocker: pods };
  snapshot.fork();
  const obstacle = placeElsewhere(scan, node, pods, placer);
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

/** Updates which nodes are unneeded. A successful removal stays in the snapshot and constrains later ones. */
export function findUnneeded(scan: Scan): Survey {
  const { memory, options, clock, host } = scan;
  const survey: Survey = { measured: noObjects(), utilizations: noObjects(), unremovable: new Map() };
  endPauses(scan);
  const eligible = listCandidates(scan, survey);
  if (eligible.length + memory.unneeded.size + memory.drainHints.byPod.size === 0) return survey;

  const context: DrainContext = { host, options, clock, budgets: new BudgetLedger(host), known: knownStatuses(scan) };
  const placer = new Placer(scan, memory.drainHints);
  for (const node of memory.deletions.keys()) placer.close(node);
  const leaving = new Map<CaNode, Unneeded>();
  const limit = mostUnneeded(scan);
  for (const { node, group, utilization } of inSimulationOrder(scan, eligible, context)) {
    if (leaving.size >= limit) break;
    const outcome = simulateRemoval(scan, node, context, placer);
    const since = memory.unneeded.get(node.source)?.since;
    if (Array.isArray(outcome)) {
      placer.close(node.source);
      leaving.set(node.source, {
        group,
        since: since ?? clock.now,
        utilization,
        podsToMove: outcome,
        awaitedPod: awaitedAmong(node.pods, context),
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
  return survey;
}
