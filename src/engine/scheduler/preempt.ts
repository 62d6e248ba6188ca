import { presentBudgets } from '../api/budgets';
import type { PlaceablePod } from '../cluster/placement';
import { deletePod } from '../cluster/pods';
import type { Pod, World } from '../cluster/world';
import { announcePreemption } from './announce';
import { nodesFor, type WorldContext } from './context';
import { diagnose } from './diagnosis';
import { checkEligibility } from './node-filters';
import { planPreemption } from './preemption';

/** The lower-priority pods that are still terminating on the nominated node of `pod`. */
export function leavingVictims({ snapshot }: WorldContext, { nominatedNode, shape }: Pod): PlaceablePod[] {
  const node = nominatedNode === null ? undefined : snapshot.node(nominatedNode);
  if (!node || checkEligibility(shape, node)) return [];
  return node.pods.filter((pod) => pod.deletedAt !== null && pod.shape.priority < shape.priority);
}

/** Such a pod must not preempt again. */
export const isAwaitingVictims = (context: WorldContext, pod: Pod): boolean =>
  pod.nominatedNode !== null && leavingVictims(context, pod).length > 0;

/** Deletes lower-priority pods to make room, and nominates the node for `pod`. False if that cannot help. */
export function preemptFor(world: World, context: WorldContext, pod: Pod): boolean {
  const nodes = nodesFor(context, pod);
  const { snapshot, nominations } = context;
  const plan = planPreemption(context, pod.shape, nodes, presentBudgets(world));
  const node = plan && snapshot.node(plan.node.name);
  if (!node) return false;
  announcePreemption(world, pod, plan, diagnose(context, pod.shape, nodes, true).message);
  for (const victim of node.source.pods.filter((each) => plan.victims.includes(each))) {
    if (victim.deletedAt === null) victim.workload.evictions++;
    victim.endedBy ??= 'preempted';
    deletePod(world, victim);
  }
  snapshot.refresh(node);
  for (const rival of nominations.waitingFor(node).filter(({ shape }) => shape.priority < pod.shape.priority)) {
    nominations.release(rival);
    rival.nominatedNode = null;
  }
  pod.nominatedNode = node.name;
  pod.unschedulableSince ??= world.time;
  return true;
}
