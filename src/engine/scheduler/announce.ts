import { groupBy } from '../../kube/group-by';
import type { PodShape } from '../cluster/placement';
import { podEvent, podKey } from '../cluster/pods';
import type { Pod, World } from '../cluster/world';
import { recordDecision, recordEvent } from '../history/history';
import { nodesFor, type WorldContext } from './context';
import { diagnose } from './diagnosis';
import type { SchedulerEvidence } from './evidence';
import { describeVictims, unschedulableEvidence } from './failure';
import type { Preemption } from './preemption';
import { SAMPLE_SIZE } from './sample';
import { findUnseenZones } from './unseen-zones';

/** What the scheduler has already recorded, to avoid repeats. */
export interface Announcements {
  failures: Map<PodShape, { message: string; checkedAt: number }>;
  /** By app. */
  readonly unseenZones: Map<string, string>;
}

export const SCHEDULER_REASONS: Record<SchedulerEvidence['kind'], string> = {
  'scheduler.unschedulable': 'FailedScheduling',
  'scheduler.preempting': 'Preempted',
  'scheduler.awaiting-victims': 'FailedScheduling',
  'scheduler.placed': 'Scheduled',
  'scheduler.zones-unseen': 'PodTopologySpread',
};

/** Identical pods get identical events, so only the first few of a batch are kept. */
const EVENTS_PER_BATCH = 10;
/**
 * A large cluster's message changes on nearly every pass and needs a scan of all nodes, so it is rebuilt less often.
 */
const LARGE_CLUSTER_RECHECK_SECONDS = 60;

function decide(world: World, pod: Pod, evidence: SchedulerEvidence, foldKey?: string): void {
  const subject = { kind: 'workload' as const, name: pod.shape.app };
  const acted = evidence.kind === 'scheduler.preempting';
  const reason = SCHEDULER_REASONS[evidence.kind];
  recordDecision(world, { controller: 'Scheduler', subject, reason, acted, evidence }, foldKey);
}

export function announcePreemption(world: World, pod: Pod, plan: Preemption, message: string): void {
  const { node, victims, budgetBreaks } = plan;
  const notice = `Preempted by pod ${pod.name} on node ${node.name}`;
  recordEvent(world, podEvent(pod, 'Warning', 'FailedScheduling', message));
  for (const victim of victims) {
    if (victim.deletedAt === null) recordEvent(world, podEvent(victim, 'Normal', 'Preempted', notice));
  }
  decide(world, pod, {
    kind: 'scheduler.preempting',
    pod: podKey(pod),
    priority: pod.shape.priority,
    node: node.name,
    victims: describeVictims(victims),
    budgetBreaks,
    message: notice,
  });
}

function groupFailedPods(world: World): Map<PodShape, Pod[]> {
  const failed = [...world.pendingPods].filter((pod) => pod.nominatedNode === null);
  return groupBy(failed, (pod) => pod.shape);
}

/** Marks the pods still pending as unschedulable, and records why if they are new or the reason has changed. */
export function announceFailures(world: World, context: WorldContext): void {
  const earlier = world.scheduler.failures;
  const failures: Announcements['failures'] = new Map();
  const recheckSeconds = context.snapshot.nodes.length > SAMPLE_SIZE ? LARGE_CLUSTER_RECHECK_SECONDS : 0;
  for (const [shape, pods] of groupFailedPods(world)) {
    const known = earlier.get(shape);
    const fresh = pods.filter((pod) => pod.unschedulableSince === null);
    for (const pod of fresh) pod.unschedulableSince = world.time;
    const representative = fresh[0] ?? pods[0];
    if (known) failures.set(shape, known);
    if (!representative || (known && world.time < known.checkedAt + recheckSeconds)) continue;
    const diagnosis = diagnose(context, shape, nodesFor(context, representative), false);
    const { message } = diagnosis;
    failures.set(shape, { message, checkedAt: world.time });
    const announced = known?.message === message ? fresh : [...new Set([...fresh, ...pods])];
    if (announced.length === 0) continue;
    // Each DaemonSet pod has its own node, and so its own message.
    for (const pod of representative.pinnedNode ? [representative] : announced.slice(0, EVENTS_PER_BATCH)) {
      recordEvent(world, podEvent(pod, 'Warning', 'FailedScheduling', message));
    }
    const evidence = unschedulableEvidence(world, context, representative, pods.length, diagnosis);
    decide(world, representative, evidence, `${pods.length} ${message}`);
  }
  world.scheduler.failures = failures;
}

/** Does what `announceFailures` would for an unchanged cluster. False if that needs a new diagnosis. */
export function renewFailures({ scheduler: { failures }, registeredNodes, time }: World): boolean {
  const isLarge = registeredNodes.length > SAMPLE_SIZE;
  for (const [{ owner }, { checkedAt }] of failures) {
    // Each of these pods has a node of its own, so the next diagnosis may be of another.
    if (owner?.kind === 'DaemonSet' || owner?.kind === 'Node') return false;
    if (isLarge && time >= checkedAt + LARGE_CLUSTER_RECHECK_SECONDS) return false;
  }
  if (!isLarge) for (const failure of failures.values()) failure.checkedAt = time;
  return true;
}

/** Warns once for each set of zones that an app's spread constraint does not count. */
export function announceUnseenZones(world: World, context: WorldContext, pod: Pod): void {
  if (!pod.shape.spec.topologySpreadConstraints) return;
  const evidence = findUnseenZones(world, context, pod);
  const { unseenZones } = world.scheduler;
  const zones = evidence?.unseen.join() ?? '';
  if (evidence && unseenZones.get(pod.shape.app) !== zones) decide(world, pod, evidence);
  unseenZones.set(pod.shape.app, zones);
}
