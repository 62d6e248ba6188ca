import type { Taint } from '../../kube/taints';
import { presentBudgets } from '../api/budgets';
import { evictPod } from '../api/eviction';
import { nextRandom } from '../base/random';
import type { CaHost, CaNode, NodeGroup, Template } from '../ca/host';
import type { CaOptions } from '../ca/options';
import { cloudTemplateOf, groupsOf, isMember } from '../ca/pool-groups';
import { addNodes, removeNode } from '../cloud/instances';
import { findFault } from '../cluster/config';
import { addNodeTaint, removeNodeTaint } from '../cluster/nodes';
import type { Budgets, PlaceablePod, PodShape } from '../cluster/placement';
import { placementRevision, podEvent, podKey } from '../cluster/pods';
import type { Node, Pod, Pool, World } from '../cluster/world';
import { daemonShapes } from '../controllers/daemon-set';
import { recordEvent } from '../history/history';
import { candidateGroups } from '../nap/candidates';
import { provisionPool } from '../nap/pools';
import { outageOf } from './findings/common';
import { optionsOf } from './options';
import { placeholderPods } from './placeholders';

/** Undefined for a pod that is gone, or that the VPA has only announced. */
export function livePod(world: World, pod: PlaceablePod): Pod | undefined {
  const live = world.pods.get(podKey(pod));
  return live === pod ? live : undefined;
}

/** The autoscaler's interface to the simulated cluster. An instance is valid for one simulated second. */
export class GkeHost implements CaHost {
  readonly time: number;
  readonly options: CaOptions;
  private daemons: PodShape[] | undefined;

  constructor(private readonly world: World) {
    this.time = world.time;
    this.options = optionsOf(world);
  }

  revision(): number {
    return placementRevision(this.world) + this.world.configRevision;
  }

  nodes(): readonly CaNode[] {
    return this.world.registeredNodes;
  }

  groups(): readonly NodeGroup[] {
    return groupsOf(this.world);
  }

  groupIdOf(node: Node): string | null {
    return isMember(node) ? node.groupId : null;
  }

  candidateGroups(shapes: readonly PodShape[]): NodeGroup[] {
    return candidateGroups(this.world, shapes);
  }

  cloudTemplate(group: NodeGroup): Template {
    return cloudTemplateOf(this.world, this.specOf(group), group.zone);
  }

  daemonSets(): readonly PodShape[] {
    return (this.daemons ??= daemonShapes(this.world));
  }

  unschedulablePods(): PlaceablePod[] {
    const pods: PlaceablePod[] = [];
    for (const pod of this.world.pendingPods) if (pod.unschedulableSince !== null && !pod.pinnedNode) pods.push(pod);
    const { vpa, ca } = this.world;
    return vpa.roomRequests.length + ca.placeholders.size === 0
      ? pods
      : pods.concat(vpa.roomRequests, placeholderPods(this.world));
  }

  budgets(): Budgets {
    return presentBudgets(this.world);
  }

  ownerReplicas({ shape }: PlaceablePod): number | null {
    return this.world.workloads.get(shape.app)?.replicas ?? null;
  }

  hasStock(group: NodeGroup): boolean {
    return outageOf(this.world, group) === null;
  }

  draw(count: number): number {
    return Math.floor(nextRandom(this.world.ca.ties) * count);
  }

  increase(group: NodeGroup, count: number): void {
    const { world } = this;
    addNodes(world, world.pools.get(group.pool) ?? provisionPool(world, this.specOf(group)), group.zone, count);
  }

  setTaint({ name }: CaNode, taint: Taint, present: boolean): void {
    const node = this.world.nodes.get(name);
    if (!node) return;
    if (present) addNodeTaint(this.world, node, taint);
    else removeNodeTaint(this.world, node, taint.key);
  }

  evict(pod: PlaceablePod, maxGraceSeconds: number): boolean {
    const live = livePod(this.world, pod);
    if (!live) return true;
    const { evicted } = evictPod(this.world, live, maxGraceSeconds);
    if (evicted) recordEvent(this.world, podEvent(live, 'Normal', 'ScaleDown', 'deleting pod for node scale down'));
    return evicted;
  }

  lacksQuota({ pool, zone }: NodeGroup): boolean {
    const machine = this.world.pools.get(pool)?.spec;
    return findFault(this.world, 'stockout', { pool, zone, machine })?.quota === true;
  }

  deleteInstance({ name }: CaNode): void {
    const node = this.world.nodes.get(name);
    if (node) removeNode(this.world, node);
  }

  private specOf({ pool, blueprint }: NodeGroup): Pool['spec'] {
    const spec = blueprint?.spec ?? this.world.pools.get(pool)?.spec;
    if (!spec) throw new Error(`There is no pool "${pool}"`);
    return spec;
  }
}
