import { caching } from '../base/caching';
import { findIn } from '../base/find-in';
import { randomStream } from '../base/random';
import type { PodShape } from '../cluster/placement';
import { placementRevision } from '../cluster/pods';
import type { Node, Pod, World } from '../cluster/world';
import { bindWithVolumes } from '../volumes/controller';
import { announceFailures, announceUnseenZones, renewFailures, type Announcements } from './announce';
import { NodeChooser, type ChoiceState } from './chooser';
import { contextOf, snapshotOf, type WorldContext } from './context';
import { isAwaitingVictims, preemptFor } from './preempt';
import type { SnapshotNode } from './snapshot';

export type SchedulerState = ChoiceState & Announcements;

export function createSchedulerState(seed: number): SchedulerState {
  return { tieBreaks: randomStream(seed, 'scheduler'), nextNode: 0, failures: new Map(), unseenZones: new Map() };
}

/** DaemonSet pods go first, because in a real cluster they are bound before their node is Ready for the others. */
const byUrgency = (a: Pod, b: Pod): number =>
  Number(b.pinnedNode !== null) - Number(a.pinnedNode !== null) || b.shape.priority - a.shape.priority;

function findNode(context: WorldContext, chooser: NodeChooser, pod: Pod): SnapshotNode<Node> | undefined {
  const { snapshot, nominations } = context;
  const name = pod.pinnedNode?.name ?? pod.nominatedNode;
  const expected = name === null ? undefined : snapshot.node(name);
  if (expected && nominations.fits(pod.shape, expected)) return expected;
  // The chooser picks from this snapshot.
  return pod.pinnedNode ? undefined : ((chooser.choose(pod.shape) as SnapshotNode<Node> | null) ?? undefined);
}

/** Tries each pending pod once. True if a later change in the pass may let a failed pod fit. */
function runPass(world: World, context: WorldContext, placed: Map<PodShape, Pod>): boolean {
  const { snapshot, nominations } = context;
  const chooser = new NodeChooser(context, world.scheduler);
  const cannotPreempt = new Set<PodShape>();
  let placedAfterFailure = false;
  let roomFreed = false;
  for (const pod of [...world.pendingPods].sort(byUrgency)) {
    const promised = pod.nominatedNode;
    nominations.release(pod);
    const node = findNode(context, chooser, pod);
    let preempted = false;
    if (node) {
      bindWithVolumes(world, pod, node.source);
      snapshot.refresh(node, pod);
      placed.set(pod.shape, pod);
      placedAfterFailure ||= chooser.stuck.size > 0;
    } else if (!isAwaitingVictims(context, pod)) {
      pod.nominatedNode = null;
      preempted = !(caching.enabled && cannotPreempt.has(pod.shape)) && preemptFor(world, context, pod);
      if (!preempted && !pod.pinnedNode) cannotPreempt.add(pod.shape);
    }
    nominations.hold(pod);
    if (preempted || (promised !== null && promised !== (node?.name ?? pod.nominatedNode))) {
      chooser.forget();
      roomFreed = true;
    }
  }
  return roomFreed || (placedAfterFailure && [...chooser.stuck].some((shape) => snapshot.topology(shape).constrains));
}

/** Whether the pods that are still pending cannot have been helped by those that were bound. */
function onlyLackRoom({ scheduler }: World, { snapshot, nominations }: WorldContext): boolean {
  return (
    nominations.isEmpty && !findIn(scheduler.failures.keys(), (shape) => !shape.isPlain || snapshot.constrains(shape))
  );
}

/**
 * Binds every pending pod that fits, by priority and then age, and preempts where allowed. `addNode` is called before a
 * pod is marked unschedulable.
 */
export function schedulePendingPods(world: World, addNode?: (world: World) => boolean): WorldContext {
  const placed = new Map<PodShape, Pod>();
  let context: WorldContext;
  do {
    context = contextOf(world);
    while (runPass(world, context, placed));
  } while (addNode?.(world));
  announceFailures(world, context);
  for (const pod of placed.values()) announceUnseenZones(world, context, pod);
  return context;
}

/** Schedules the pending pods, unless that would end as it did last time. */
export function retryPendingPods(world: World): void {
  const { seenRevisions, pendingPods } = world;
  const [before, pending] = [placementRevision(world), pendingPods.size];
  if (caching.enabled && seenRevisions.placement === before && renewFailures(world)) return;
  const context = schedulePendingPods(world);
  const after = placementRevision(world);
  const hasOnlyBound = after - before === pending - pendingPods.size;
  seenRevisions.placement = hasOnlyBound && onlyLackRoom(world, context) ? after : before;
}

export function fitsOnNode(world: World, pod: Pod, node: Node): boolean {
  const snapshot = snapshotOf(world);
  const view = snapshot.node(node.name);
  return view !== undefined && snapshot.fits(pod.shape, view);
}
