import { toSeconds, type Duration } from '../../kube/duration';
import type { Changes, FaultKind } from '../../scenario/actions';
import { retryFailedNodes } from '../cloud/instances';
import { failNode, repairNode } from '../cloud/node-trouble';
import { noteConfigChange } from '../cluster/config';
import { setTimer } from '../cluster/timers';
import type { Fault, Node, World } from '../cluster/world';
import { recordDecision } from '../history/history';
import { absent, onNodes, type ActionResult } from './result';

export function startFault(
  world: World,
  kind: FaultKind,
  { pool, zone, for: length, ...machines }: Omit<Fault, 'kind' | 'until'> & { for?: Duration },
): ActionResult {
  if (pool !== undefined && !world.pools.has(pool)) return absent('NodePool', pool);
  const zones = [world.settings, ...[...world.pools.values()].map(({ spec }) => spec)].flatMap((each) => each.zones);
  if (zone !== undefined && !zones.includes(zone)) return absent('Zone', zone);
  const fault: Fault = {
    kind,
    pool,
    zone,
    ...machines,
    until: length === undefined ? null : world.time + toSeconds(length),
  };
  world.faults = [...world.faults, fault];
  if (fault.until !== null) setTimer(world.timers, fault.until, { kind: 'faultEnds', fault });
  if (kind === 'loseZone') for (const node of world.registeredNodes) if (node.zone === zone) failNode(world, node);
  noteConfigChange(world);
  return null;
}

export function endFault(world: World, fault: Fault): void {
  if (!world.faults.includes(fault)) return;
  world.faults = world.faults.filter((other) => other !== fault);
  if (fault.kind === 'loseZone') {
    for (const node of world.registeredNodes) {
      if (node.zone === fault.zone && node.trouble === 'down') repairNode(world, node);
    }
  }
  retryFailedNodes(world);
  noteConfigChange(world);
  recordDecision(world, {
    controller: 'Cloud',
    subject: { kind: 'cluster', name: '' },
    reason: 'Recovered',
    acted: true,
    evidence: { kind: 'world.fault-ended', fault: fault.kind },
  });
}

export function recover(world: World, { fault: kind }: Changes['recover']): ActionResult {
  const faults = world.faults.filter((fault) => fault.kind === kind);
  for (const fault of faults) endFault(world, fault);
  return faults.length > 0 ? null : absent('Fault', kind);
}

/** The first `count` of these nodes that are healthy. */
export const strikable = (nodes: Node[], count = 1): Node[] =>
  nodes.filter(({ state, trouble }) => state === 'ready' && (trouble === null || trouble === 'drain')).slice(0, count);

/** Applies the fault to the named node, or to the pool's oldest healthy nodes. */
export function strikeNodes(
  world: World,
  { nodes: count, ...target }: Changes['failNode' | 'reclaim'],
  strike: (world: World, node: Node) => void,
): ActionResult {
  const choose = (nodes: Node[]): Node[] => strikable(nodes, count);
  return onNodes(world, target, (node) => strike(world, node), choose);
}
