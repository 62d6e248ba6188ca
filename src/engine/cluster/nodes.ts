import { nodeShape, nodeTaints, type NodeConfig } from '../../gke/node-shape';
import type { Resources } from '../../kube/requests';
import type { Labels } from '../../kube/selectors';
import type { Taint } from '../../kube/taints';
import { LABEL, TAINT } from '../../kube/well-known';
import { Cache } from '../base/caching';
import { noObjects } from '../base/v8-shapes';
import { scheduleTaintEviction } from './taint-eviction';
import type { Node, NodeState, Pool, World } from './world';

export const isRegistered = (node: Pick<Node, 'state'>): boolean => node.state === 'ready' || node.state === 'notReady';

/** On GKE, a node group is one pool in one zone. */
export const groupIdOf = (pool: string, zone: string): string => `${pool}/${zone}`;

export const isUnreachable = (node: Node): boolean => node.state === 'notReady' && node.trouble === 'down';

function conditionTaints(node: Node): Taint[] {
  const taints: Taint[] = node.unschedulable ? [{ key: TAINT.unschedulable, effect: 'NoSchedule' }] : [];
  if (node.memoryPressureUntil !== null) taints.push({ key: TAINT.memoryPressure, effect: 'NoSchedule' });
  if (node.state !== 'notReady') return taints;
  if (node.trouble !== 'down') return [...taints, { key: TAINT.notReady, effect: 'NoSchedule' }];
  taints.push({ key: TAINT.unreachable, effect: 'NoSchedule' });
  return node.evicting ? [...taints, { key: TAINT.unreachable, effect: 'NoExecute' }] : taints;
}

const isSame = (a: Taint, b: Taint): boolean =>
  a.key === b.key && a.effect === b.effect && (a.value ?? '') === (b.value ?? '');

const configs = new Cache<Node['hardware'], { spec: Pool['spec']; config: NodeConfig }>();

export function configOf({ pool: { spec }, hardware }: Node): NodeConfig {
  const known = configs.get(hardware);
  if (known?.spec === spec) return known.config;
  const config = { ...spec, ...hardware };
  configs.set(hardware, { spec, config });
  return config;
}

export function noteNodeChange(world: World): void {
  world.clusterRevision++;
  world.nodesChanged = true;
}

const isSoft = ({ effect }: Taint): boolean => effect === 'PreferNoSchedule';

/** No workload's controller needs to run if `changed` are given, and all soft. */
function refreshTaints(world: World, node: Node, changed?: readonly Taint[]): void {
  const poolTaints = nodeTaints(configOf(node)).filter(
    (taint) => !node.liftedTaints.some((lifted) => isSame(lifted, taint)),
  );
  const before = node.taints;
  const taints = noObjects<Taint>();
  for (const taint of [...poolTaints, ...node.ownTaints, ...conditionTaints(node)]) {
    const overridden = taints.findIndex(({ key, effect }) => key === taint.key && effect === taint.effect);
    taints[overridden < 0 ? taints.length : overridden] =
      before.find((old) => isSame(old, taint)) ?? Object.freeze({ ...taint });
  }
  node.taints = taints;
  node.revision++;
  if (changed?.every(isSoft)) world.clusterRevision++;
  else noteNodeChange(world);
  const evicting = taints.filter((taint) => taint.effect === 'NoExecute' && !before.includes(taint));
  if (evicting.length > 0) for (const pod of node.pods) scheduleTaintEviction(world, pod, node, evicting);
}

export function setLabels(node: Node, ofPool: Labels): void {
  // Frozen, so that checkpoints share them.
  node.labels = Object.freeze({ ...ofPool, [LABEL.hostname]: node.name, ...node.ownLabels });
}

function refreshLabels(world: World, node: Node): void {
  const { labels } = nodeShape(configOf(node), node.zone, world.rules);
  for (const key of node.liftedLabels) delete labels[key];
  setLabels(node, labels);
}

/** Call after changing a node's own labels, taints or conditions, or those of its pool. */
export function refreshNode(world: World, node: Node): void {
  refreshLabels(world, node);
  refreshTaints(world, node);
  world.nodeRevision++;
}

export function setNodeState(world: World, node: Node, state: NodeState): void {
  node.state = state;
  node.stateChangedAt = world.time;
  refreshTaints(world, node);
  world.nodeRevision++;
}

/** For the CA's taints. Replaces any own taint with the same key and effect. */
export function addNodeTaint(world: World, node: Node, taint: Taint): void {
  const others = node.ownTaints.filter(({ key, effect }) => key !== taint.key || effect !== taint.effect);
  node.ownTaints = [...others, taint];
  refreshTaints(world, node, [taint]);
}

export function removeNodeTaint(world: World, node: Node, key: string, effect?: Taint['effect']): void {
  const removed = node.ownTaints.filter((taint) => taint.key === key && (effect ?? taint.effect) === taint.effect);
  node.ownTaints = node.ownTaints.filter((taint) => !removed.includes(taint));
  refreshTaints(world, node, removed);
}

/** What a node's pods can use between them. Pods that Autopilot bills share the sum of their requests. */
export const usableOn = (node: Node): Resources => (node.podRates ? node.requested : node.allocatable);
