import { isRegistered } from '../../cluster/nodes';
import type { Node, World } from '../../cluster/world';
import { BudgetLedger } from '../budgets';
import { viewCluster } from '../cluster-view';
import { findPodsToMove, type DrainContext } from '../drain-rules';
import type { BlockingPod, SecondLook } from '../evidence';
import { GkeHost } from '../gke/host';
import { createMemory, type CaMemory } from '../memory';
import { isNodeBound } from '../pod-traits';
import { beginScan, type Scan } from '../scan';
import { Placer, type ViewedNode } from '../search';
import { describeNoPlace, type Obstacle } from '../unneeded';
import { describeObstacle } from './scale-down';

// The autoscaler stops at a node's first obstacle, and then leaves it alone for minutes. Someone who is about to remove
// that obstacle needs to know more. This looks with a memory of its own, so the run is not changed.

const memories = new WeakMap<World, CaMemory>();

function scanAside(world: World): Scan {
  const memory = memories.get(world) ?? createMemory();
  memories.set(world, memory);
  memory.cursor = world.ca.memory.cursor;
  const scan = beginScan(new GkeHost(world), memory);
  viewCluster(scan);
  return scan;
}

function findStranded(world: World, scan: Scan, node: ViewedNode): Obstacle | null {
  const { deletions, unneeded } = world.ca.memory;
  const accept = (other: ViewedNode): boolean =>
    other !== node && isRegistered(other.source) && !deletions.has(other.source) && !unneeded.has(other.source);
  const pods = node.pods.filter(({ shape }) => !isNodeBound(shape));
  scan.snapshot.removeAll(pods, node);
  const placer = new Placer(scan, new Map());
  const stranded = pods.find((pod) => !placer.place(pod, accept));
  return stranded ? describeNoPlace(scan, stranded, accept) : null;
}

export function lookAgain(world: World, { name }: Node, { workload, budget }: BlockingPod): SecondLook {
  const scan = scanAside(world);
  const node = scan.snapshot.node(name);
  if (!node) return { lifted: false, next: null };
  const context: DrainContext = { ...scan, budgets: new BudgetLedger(scan.host) };
  const blockerAmong = (isItsOwn: boolean): Obstacle | null => {
    const pods = node.pods.filter(({ shape }) => (shape.app === workload.app) === isItsOwn);
    const found = findPodsToMove(pods, context);
    return Array.isArray(found) ? null : { reason: 'BlockedByPod', blocker: found };
  };
  // A budget that other nodes had spent looks free when this node is taken alone.
  const lifted = !budget?.disruptionsAllowed && blockerAmong(true) === null;
  const next = blockerAmong(false) ?? findStranded(world, scan, node);
  return { lifted, next: next && describeObstacle(world, next) };
}
