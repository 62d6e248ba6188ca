import { hasNoEffect } from '../engine/actions/no-effect';
import { presentBudgets } from '../engine/api/budgets';
import { evictionRefusal } from '../engine/api/eviction';
import { isRegistered } from '../engine/cluster/nodes';
import { toleratedSeconds } from '../engine/cluster/taint-eviction';
import type { Node, Pod, Workload, World } from '../engine/cluster/world';
import { strikable } from '../engine/actions/faults';
import { checkEligibility } from '../engine/scheduler/node-filters';
import { isWorkloadKind, podTemplateOf, qualifiedName, type WorkloadManifest } from '../kube/manifests';
import { matchesNodeAffinity } from '../kube/node-affinity';
import type { PodSpec } from '../kube/objects/pod';
import { applyMergePatch } from '../kube/schema/merge-patch';
import { isTolerated, type Taint } from '../kube/taints';
import type { NodeTarget } from '../scenario/action-body';
import { tagChange, type Change, type Changes } from '../scenario/actions';

/** What a change would do at this moment. GKE's own pods are not counted. */
export type Effect =
  | { kind: 'alreadySo' | 'noNode' | 'noPod' }
  | { kind: 'cordons' | 'uncordons'; nodes: number }
  /** `held` of the `pods` cannot be evicted yet, because of `budget`. */
  | { kind: 'drains'; pods: number; held: number; budget: string | null }
  | { kind: 'losesNodes'; nodes: number; pods: number }
  | { kind: 'losesPods' | 'replaces'; pods: number }
  /** `later` more go when their toleration runs out. */
  | { kind: 'taintEvicts'; pods: number; later: number }
  | { kind: 'taintBars'; apps: number }
  /** The rollout replaces `of` pods. `pods` of them change nodes, and `roomless` of those find no room there now. */
  | { kind: 'moves'; pods: number; of: number; roomless: number };

const isCounted = (pod: Pod): boolean => !pod.workload.system && pod.deletedAt === null;

const podsOn = (nodes: readonly Node[]): Pod[] => nodes.flatMap(({ pods }) => pods.filter(isCounted));

const podsOf = (workload: Workload | undefined): Pod[] => [...(workload?.pods ?? [])].filter(isCounted);

function nodesNamed(world: World, { node = '', pool }: NodeTarget): Node[] {
  const nodes = pool === undefined ? [world.nodes.get(node)] : [...(world.pools.get(pool)?.nodes ?? [])];
  return nodes.filter((each) => each !== undefined).filter(isRegistered);
}

const onNodes = (nodes: Node[], effect: (nodes: Node[]) => Effect): Effect =>
  nodes.length > 0 ? effect(nodes) : { kind: 'noNode' };

const losing = (nodes: Node[]): Effect => ({ kind: 'losesNodes', nodes: nodes.length, pods: podsOn(nodes).length });

function draining(world: World, nodes: Node[]): Effect {
  // A node that is down or leaving is only cordoned.
  const drained = nodes.filter(({ trouble }) => trouble === null || trouble === 'drain');
  const pods = podsOn(drained).filter(({ pinnedNode }) => pinnedNode === null);
  const budgets = presentBudgets(world);
  const spent = new Map<object, number>();
  const holders = pods.flatMap((pod) => {
    const [budget] = budgets.covering(pod.shape);
    if (!budget) return [];
    const evicted = spent.get(budget) ?? 0;
    if ((pod.ready && evicted >= budget.disruptionsAllowed) || evictionRefusal(world, pod)) return [budget.name];
    if (pod.ready) spent.set(budget, evicted + 1);
    return [];
  });
  return { kind: 'drains', pods: pods.length, held: holders.length, budget: holders[0] ?? null };
}

function tainting(world: World, { key, value, effect = 'NoSchedule', ...target }: Changes['taint']): Effect | null {
  const taint: Taint = { key, value, effect };
  if (target.remove || effect === 'PreferNoSchedule') return null;
  const nodes = nodesNamed(world, target);
  if (target.node !== undefined && nodes.length === 0) return { kind: 'noNode' };
  if (effect === 'NoExecute') {
    const stays = podsOn(nodes).map((pod) => toleratedSeconds(world, pod, taint));
    const pods = stays.filter((seconds) => seconds === 0).length;
    return { kind: 'taintEvicts', pods, later: stays.filter(Number.isFinite).length - pods };
  }
  const barred = [...world.workloads.values()].filter(
    ({ system, manifest }) => !system && !isTolerated(taint, podTemplateOf(manifest).spec.tolerations),
  );
  return { kind: 'taintBars', apps: barred.length };
}

/** How many pods like this one fit into the free room of the nodes that `spec` allows. */
function roomFor(world: World, { shape }: Pod, spec: PodSpec): number {
  const { cpuMilli, memoryBytes, other } = shape.requests;
  const moved = { ...shape, spec };
  const times = (needed = 0, free = 0): number => (needed > 0 ? Math.floor(free / needed) : Infinity);
  let room = 0;
  for (const node of world.registeredNodes) {
    if (checkEligibility(moved, node)) continue;
    const { allocatable, requested } = node;
    const fitting = Math.min(
      node.maxPods - node.pods.length,
      times(cpuMilli, allocatable.cpuMilli - requested.cpuMilli),
      times(memoryBytes, allocatable.memoryBytes - requested.memoryBytes),
      ...Object.keys(other).map((name) =>
        times(other[name], (allocatable.other[name] ?? 0) - (requested.other[name] ?? 0)),
      ),
    );
    room += Math.max(0, fitting);
  }
  return room;
}

/** For a patch of the node rules of a workload that rolls out. */
function moving(world: World, { patch, ...target }: Changes['patch']): Effect | null {
  const workload = world.workloads.get(qualifiedName(target));
  if (!workload || !isWorkloadKind(target.kind) || target.kind === 'CronJob') return null;
  const { spec } = podTemplateOf(applyMergePatch(workload.manifest, patch) as WorkloadManifest);
  const pods = podsOf(workload);
  const elsewhere = pods.filter(({ node }) => !node || !matchesNodeAffinity(spec, node));
  if (target.kind === 'DaemonSet') return { kind: 'losesPods', pods: elsewhere.length };
  const roomless = elsewhere[0] ? Math.max(0, elsewhere.length - roomFor(world, elsewhere[0], spec)) : 0;
  return { kind: 'moves', pods: elsewhere.length, of: pods.length, roomless };
}

function deleting(world: World, { kind, ...target }: Changes['delete']): Effect | null {
  const name = qualifiedName(target);
  if (kind === 'NodePool') return losing([...(world.pools.get(name)?.nodes ?? [])]);
  if (kind === 'Node') return onNodes(nodesNamed(world, { node: name }), losing);
  if (kind === 'Pod' || !isWorkloadKind(kind)) return null;
  return { kind: 'losesPods', pods: podsOf(world.workloads.get(name)).length };
}

/** Null where there is nothing to count. It changes nothing in the world. */
export function effectOf(world: World, change: Change): Effect | null {
  if (!('load' in change) && hasNoEffect(world, change)) return { kind: 'alreadySo' };
  const { kind, body } = tagChange(change);
  switch (kind) {
    case 'cordon':
    case 'uncordon':
      return onNodes(nodesNamed(world, body), (nodes) => {
        const count = nodes.filter(({ unschedulable }) => unschedulable !== (kind === 'cordon')).length;
        return count > 0 ? { kind: `${kind}s`, nodes: count } : { kind: 'alreadySo' };
      });
    case 'drain':
      return onNodes(nodesNamed(world, body), (nodes) => draining(world, nodes));
    case 'failNode':
    case 'reclaim':
      return onNodes(strikable(nodesNamed(world, body), body.nodes), losing);
    case 'loseZone':
      return losing(world.registeredNodes.filter(({ zone, trouble }) => zone === body.zone && trouble !== 'down'));
    case 'taint':
      return tainting(world, body);
    case 'killPod': {
      const candidates = body.pod ? [world.pods.get(body.pod)] : podsOf(world.workloads.get(body.app ?? ''));
      return candidates.some((pod) => pod?.deletedAt === null) ? null : { kind: 'noPod' };
    }
    case 'restart':
      return { kind: 'replaces', pods: podsOf(world.workloads.get(body.app)).length };
    case 'patch':
      return moving(world, body);
    case 'delete':
      return deleting(world, body);
    default:
      return null;
  }
}
