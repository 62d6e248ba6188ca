import type { NodeGroup } from '../../ca/host';
import { groupsOf, type PoolGroup } from '../../ca/pool-groups';
import type { Node, World } from '../../cluster/world';
import { recordDecision } from '../../history/history';
import type { StayCause } from '../evidence';
import { cooldownFor, findStayCause, runsApps, stayFinding, stayReason, utilizationFor } from '../findings/scale-down';
import { throttleTopic } from './topics';
import { listField, logNoDecision, MAX_LISTED, message, nodeOf } from './visibility';

/** The most nodes with one cause that get a line in the feed. The others can be inspected. */
const MAX_LINES_PER_CAUSE = 3;

interface Stay {
  node: Node;
  group: NodeGroup;
  cause: StayCause;
}

/** The nodes that a user would expect to be removed. Nodes that are just busy are not listed. */
function listStays(world: World, group: PoolGroup, stays: Stay[]): void {
  const { obstacles, survey } = world.ca;
  const mayShrink = group.instances.length > group.minSize;
  for (const node of group.instances) {
    if (mayShrink && !obstacles.has(node)) {
      const verdict = survey?.unremovable.get(node);
      if (verdict ? verdict.reason === 'NotUnneededLongEnough' : runsApps(node)) continue;
    }
    if (node.state !== 'ready' || world.ca.memory.deletions.has(node)) continue;
    const cause = findStayCause(world, node, group);
    if (!cause || cause.code === 'notExamined' || cause.code === 'poolCooldown') continue;
    if (
      cause.code === 'tooFull'
        ? !cause.onlySystemPods
        : cause.code === 'minSize' && !utilizationFor(world, node).underutilized
    )
      continue;
    stays.push({ node, group, cause });
    if (cause.code === 'minSize') break;
  }
}

const causeKey = ({ cause, group }: Stay): string =>
  `${stayReason(cause)} ${cause.code === 'pod' ? cause.workload.app : group.pool}`;

function logEntry({ node, group, cause }: Stay): object {
  const parameters = cause.code === 'pod' ? cause.pod.split('/').slice(-1) : [];
  return { node: nodeOf(node, group), reason: message(stayReason(cause), parameters) };
}

function holdReason(world: World): string | null {
  const { unneeded, deletions } = world.ca.memory;
  if (unneeded.size === 0) return null;
  if (cooldownFor(world)) return 'no.scale.down.in.backoff';
  return [...deletions.keys()].some((node) => !unneeded.has(node)) ? 'no.scale.down.in.progress' : null;
}

/** Records why nodes stay, each at most every five minutes unless its cause changes. */
export function recordStays(world: World): void {
  const lines = new Map<string, number>();
  const logged: Stay[] = [];
  // Just after a scale-up, the new node's pods are expected to fit nowhere else.
  const hasGrown = cooldownFor(world) !== null;
  const stays: Stay[] = [];
  for (const group of groupsOf(world)) if (group.autoscaled) listStays(world, group, stays);
  for (const stay of stays) {
    const key = causeKey(stay);
    const line = (lines.get(key) ?? 0) + 1;
    lines.set(key, line);
    if (throttleTopic(world, `stays ${stay.node.name}`, key) === null) continue;
    // Folded until the node has another decision, because an idle node may have the same cause every night.
    if (line <= MAX_LINES_PER_CAUSE && !(hasGrown && stay.cause.code === 'noPlace')) {
      recordDecision(world, stayFinding(world, stay.node, stay.cause), key);
    }
    // GKE has no log message for these two.
    if (stay.cause.code !== 'tooFull' && stay.cause.code !== 'awaitedPod') logged.push(stay);
  }
  const hold = holdReason(world);
  const reason = hold !== null && throttleTopic(world, 'hold', hold) !== null ? message(hold) : undefined;
  if (logged.length === 0 && !reason) return;
  logNoDecision(world, {
    noScaleDown: {
      ...(reason && { reason }),
      ...listField('nodes', logged.slice(0, MAX_LISTED).map(logEntry), MAX_LISTED),
      ...(logged.length > 0 && { nodesTotalCount: logged.length }),
    },
  });
}
