import type { WorldEvidence } from '../cluster/evidence';
import { isUnreachable, refreshNode } from '../cluster/nodes';
import { setTimer } from '../cluster/timers';
import type { Node, World } from '../cluster/world';
import { recordDecision } from '../history/history';

// The node lifecycle controller's rate limit. Unreachable nodes get the NoExecute taint one at a time in each zone, and
// more slowly or not at all when so many are unreachable that the control plane may be at fault.

// kube-controller-manager's defaults.
const MONITOR_SECONDS = 5;
const EVICTION_SECONDS = 10;
const SECONDARY_EVICTION_SECONDS = 100;
const LARGE_ZONE_NODES = 50;
const UNHEALTHY_ZONE_SHARE = 0.55;
const UNHEALTHY_ZONE_NODES = 3;

export type EvictionPace = 'normal' | 'slowed' | 'stopped' | 'clusterDown';

const INTERVALS: Record<EvictionPace, number | null> = {
  normal: EVICTION_SECONDS,
  slowed: SECONDARY_EVICTION_SECONDS,
  stopped: null,
  clusterDown: null,
};

export interface NodeLifecycleState {
  /** Only the zones that have had an unreachable node. `nextAt` is when the next node may be tainted. */
  readonly zones: Map<string, { pace: EvictionPace; nextAt: number }>;
  dueAt: number | null;
}

type Waiting = Extract<WorldEvidence, { kind: 'world.eviction-waits' }>;

/** On Autopilot, the nodes of GKE's own pods are not simulated, and are taken to survive in another zone. */
const isClusterDown = ({ settings, registeredNodes }: World): boolean =>
  settings.mode !== 'autopilot' && !registeredNodes.some(({ state }) => state === 'ready');

function surveyZone(world: World, zone: string): Pick<Waiting, 'pace' | 'nodes' | 'unready'> & { queue: Node[] } {
  const members = world.registeredNodes.filter((node) => node.zone === zone);
  const [nodes, unready] = [members.length, members.filter(({ state }) => state !== 'ready').length];
  const queue = members
    .filter((node) => isUnreachable(node) && !node.evicting)
    .sort((a, b) => a.stateChangedAt - b.stateChangedAt);
  let pace: EvictionPace = 'normal';
  if (isClusterDown(world)) pace = 'clusterDown';
  else if (unready < nodes && unready >= UNHEALTHY_ZONE_NODES && unready / nodes >= UNHEALTHY_ZONE_SHARE) {
    pace = nodes > LARGE_ZONE_NODES ? 'slowed' : 'stopped';
  }
  return { pace, nodes, unready, queue };
}

/** Why an unreachable node does not have its NoExecute taint yet. */
export function describeWait(world: World, node: Node): Waiting {
  const { queue, ...health } = surveyZone(world, node.zone);
  const intervalSeconds = INTERVALS[health.pace];
  const nextAt = Math.max(world.time, world.nodeLifecycle.zones.get(node.zone)?.nextAt ?? 0);
  return {
    kind: 'world.eviction-waits',
    node: node.name,
    zone: node.zone,
    ...health,
    turn: intervalSeconds === null ? null : { intervalSeconds, at: nextAt + queue.indexOf(node) * intervalSeconds },
    toleratedSeconds: world.rules.defaultTolerationSeconds,
  };
}

function setEvicting(world: World, node: Node, evicting: boolean): void {
  node.evicting = evicting;
  refreshNode(world, node);
}

/** Returns when the zone's next node is due. */
function taintInZone(world: World, zone: string): number {
  const { time, nodeLifecycle } = world;
  const { pace, queue } = surveyZone(world, zone);
  const interval = INTERVALS[pace];
  const before = nodeLifecycle.zones.get(zone) ?? { pace: 'normal', nextAt: time };
  let { nextAt } = before;
  // A new rate limiter starts empty if the old one had no token.
  if (pace !== before.pace && (nextAt > time || INTERVALS[before.pace] === null)) nextAt = time + (interval ?? 0);
  if (interval !== null && nextAt <= time && queue[0]) {
    setEvicting(world, queue[0], true);
    queue.shift();
    nextAt = time + interval;
  }
  nodeLifecycle.zones.set(zone, { pace, nextAt });
  const last = queue.at(-1);
  if (last && pace !== before.pace && pace !== 'normal') {
    const subject = { kind: 'node', name: last.name } as const;
    const reason = pace === 'clusterDown' ? 'FullDisruption' : 'PartialDisruption';
    recordDecision(world, { controller: 'Cloud', subject, reason, acted: false, evidence: describeWait(world, last) });
  }
  return last && interval !== null ? nextAt : Infinity;
}

/** A timer for this second runs after those already due, so nodes that fail together are seen together. */
export function monitorNodesAt(world: World, at: number): void {
  const { nodeLifecycle } = world;
  if (nodeLifecycle.dueAt !== null && nodeLifecycle.dueAt < at) return;
  nodeLifecycle.dueAt = at;
  setTimer(world.timers, at, { kind: 'nodeMonitor' });
}

export function monitorNodes(world: World): void {
  const { nodeLifecycle, registeredNodes, time } = world;
  if (nodeLifecycle.dueAt !== time) return;
  nodeLifecycle.dueAt = null;
  const unreachable = registeredNodes.filter(isUnreachable);
  if (isClusterDown(world)) {
    for (const node of unreachable) if (node.evicting) setEvicting(world, node, false);
  }
  const zones = new Set([...nodeLifecycle.zones.keys(), ...unreachable.map(({ zone }) => zone)]);
  const turns = [...zones].map((zone) => taintInZone(world, zone));
  if (unreachable.length > 0) monitorNodesAt(world, Math.min(time + MONITOR_SECONDS, ...turns));
  else nodeLifecycle.zones.clear();
}
