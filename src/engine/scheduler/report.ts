import type { PodShape } from '../cluster/placement';
import { podKey, podSubject } from '../cluster/pods';
import type { Node, Pod, World } from '../cluster/world';
import type { Finding } from '../history/decision';
import { checkVolumeBinding } from '../volumes/filters';
import { SCHEDULER_REASONS } from './announce';
import { contextOf, nodesFor, type WorldContext } from './context';
import { diagnose, findRefusals } from './diagnosis';
import type { Placed, SchedulerEvidence } from './evidence';
import { describeVictims, unschedulableEvidence } from './failure';
import { checkEligibility } from './node-filters';
import { leavingVictims } from './preempt';
import { Ranking } from './ranking';
import type { SnapshotNode } from './snapshot';
import { findUnseenZones } from './unseen-zones';

const RIVALS_SHOWN = 4;

function compareNodes(context: WorldContext, pod: Pod, home: SnapshotNode<Node>): Placed {
  const { shape } = pod;
  const nodes = nodesFor(context, pod);
  const ranking = new Ranking(context, shape, nodes);
  const ranked = ranking
    .rank()
    .toSorted((a, b) => b.total - a.total || Number(b.node === home) - Number(a.node === home));
  const shown = ranked.filter(({ node }, index) => index < RIVALS_SHOWN || node === home);
  const plugins = ranking.plugins.filter((plugin) => new Set(shown.map(({ scores }) => scores[plugin])).size > 1);
  const others = nodes.filter((node) => node !== home);
  return {
    kind: 'scheduler.placed',
    pod: podKey(pod),
    node: home.name,
    pinned: pod.pinnedNode !== null,
    nodeCount: context.snapshot.nodes.length,
    feasible: ranked.length,
    strategy: context.strategy,
    plugins,
    rows: shown.map(({ node, scores, total }) => ({
      node: node.name,
      scores: plugins.map((each) => scores[each]),
      total,
    })),
    misfit: context.nominations.check(shape, home),
    refusals: findRefusals(context, shape, others),
  };
}

function inspectPlaced(world: World, context: WorldContext, pod: Pod, home: SnapshotNode<Node>): SchedulerEvidence[] {
  const unseen = findUnseenZones(world, context, pod);
  context.snapshot.fork();
  context.snapshot.remove(pod, home);
  const placed = compareNodes(context, pod, home);
  context.snapshot.revert();
  return unseen ? [unseen, placed] : [placed];
}

function inspectPending(world: World, context: WorldContext, pod: Pod): SchedulerEvidence[] {
  const { shape, nominatedNode: node } = pod;
  if (node !== null) {
    const victims = describeVictims(leavingVictims(context, pod));
    return [{ kind: 'scheduler.awaiting-victims', pod: podKey(pod), priority: shape.priority, node, victims }];
  }
  if (pod.unschedulableSince === null) return [];
  const alike = [...pod.workload.pods].filter((other) => other.shape === shape && other.node === null).length;
  return [unschedulableEvidence(world, context, pod, alike, diagnose(context, shape, nodesFor(context, pod), false))];
}

/** Why a pod is Pending, or why it is on its node. */
export function inspectScheduling(world: World, pod: Pod): Finding<SchedulerEvidence>[] {
  const context = contextOf(world);
  const home = pod.node && context.snapshot.node(pod.node.name);
  const found = home ? inspectPlaced(world, context, pod, home) : inspectPending(world, context, pod);
  return found.map((evidence) => ({
    time: world.time,
    controller: 'Scheduler',
    subject: podSubject(pod),
    reason: SCHEDULER_REASONS[evidence.kind],
    acted: evidence.kind === 'scheduler.placed',
    evidence,
  }));
}

/** The message of a Pending pod's PodScheduled condition. */
export function failureMessage(world: World, pod: Pod): string {
  const announced = pod.pinnedNode ? undefined : world.scheduler.failures.get(pod.shape);
  if (announced && pod.nominatedNode === null) return announced.message;
  const context = contextOf(world);
  context.nominations.release(pod);
  return diagnose(context, pod.shape, nodesFor(context, pod), pod.nominatedNode !== null).message;
}

/** The nodes that the pod's selectors, affinities, tolerations and volumes allow, room aside. */
export function allowedNodes(world: World, shape: PodShape): string[] {
  return world.registeredNodes
    .filter((node) => !checkEligibility(shape, node) && !(shape.volumes && checkVolumeBinding(shape.volumes, node)))
    .map(({ name }) => name);
}
