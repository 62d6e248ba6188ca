import { Cache } from '../../base/caching';
import { BudgetLedger } from '../../ca/budgets';
import { viewCluster } from '../../ca/cluster-view';
import { findAwaitedPod, findPodsToMove, type DrainContext } from '../../ca/drain-rules';
import { createHints } from '../../ca/hints';
import { createMemory } from '../../ca/memory';
import { isNodeBound } from '../../ca/pod-traits';
import { beginScan, type Scan } from '../../ca/scan';
import { Placer, type ViewedNode } from '../../ca/search';
import { placeElsewhere, type Obstacle } from '../../ca/unneeded';
import type { Node, World } from '../../cluster/world';
import type { BlockingPod, SecondLook } from '../evidence';
import { GkeHost } from '../host';
import { momentOf } from './common';
import { describeObstacle } from './scale-down';

// The autoscaler stops at a node's first obstacle and does not recheck the node for minutes. This finds the next
// obstacle too. It uses separate autoscaler state, so the run is not changed.

// A report inspects every pinned node at once, so the cluster view is cached for the current time.
const views = new Cache<World, { moment: string; scan: Scan; budgets: BudgetLedger }>();

function viewAside(world: World): { scan: Scan; budgets: BudgetLedger } {
  const moment = momentOf(world);
  const last = views.get(world);
  if (last?.moment === moment) return last;
  const scan = beginScan(new GkeHost(world), last?.scan.memory ?? createMemory());
  viewCluster(scan);
  const view = { moment, scan, budgets: new BudgetLedger(scan.host) };
  views.set(world, view);
  return view;
}

function findStranded(world: World, scan: Scan, node: ViewedNode, context: DrainContext): Obstacle | undefined {
  const { cursor, deletions, unneeded } = world.ca.memory;
  const pods = node.pods.filter((pod) => !isNodeBound(pod.shape) && !findAwaitedPod([pod], context));
  scan.memory.cursor = cursor;
  scan.snapshot.fork();
  const placer = new Placer(scan, createHints());
  for (const leaving of [...unneeded.keys(), ...deletions.keys()]) placer.close(leaving);
  const obstacle = placeElsewhere(scan, node, pods, placer);
  scan.snapshot.revert();
  return obstacle;
}

export function lookAgain(world: World, { name }: Node, { workload, budget }: BlockingPod): SecondLook {
  const { scan, budgets } = viewAside(world);
  const node = scan.snapshot.node(name);
  if (!node) return { lifted: false, next: null };
  const context: DrainContext = { ...scan, budgets };
  const blockerAmong = (isItsOwn: boolean): Obstacle | null => {
    const pods = node.pods.filter(({ shape }) => (shape.app === workload.app) === isItsOwn);
    const found = findPodsToMove(pods, context);
    return Array.isArray(found) ? null : { reason: 'BlockedByPod', blocker: found };
  };
  // A budget that other nodes used up appears available when this node is checked alone.
  const lifted = !budget?.disruptionsAllowed && blockerAmong(true) === null;
  const next = blockerAmong(false) ?? findStranded(world, scan, node, context);
  return { lifted, next: next ? describeObstacle(world, next) : null };
}
