import { groupBy } from '../../../kube/group-by';
import { MINUTE } from '../../../kube/duration';
import type { Deletion, DeletionEnd, DrainFailure } from '../../ca/deletion';
import type { CaNode } from '../../ca/host';
import type { Unneeded } from '../../ca/unneeded';
import type { World } from '../../cluster/world';
import { recordDecision } from '../../history/history';
import { deletionFinding, drainFailureFinding, unneededFinding } from '../findings/scale-down';
import { nodeEvent, podEvents, statusEvent } from './events';
import { throttleTopic } from './topics';
import { endOperations, logDecision, MAX_LISTED, message, nodeOf, podOf } from './visibility';

/** While more nodes than this are waiting to go, a pool's drains share one line for a stretch of time. */
const MANY_NODES = 3;
const FOLDED_SECONDS = 30 * MINUTE;

const FAILURE_TEXTS: Record<DrainFailure['code'], string> = {
  blocked: 'a pod can no longer be moved',
  notEmpty: 'new pods were scheduled on the empty node',
  refused: 'failed to evict pods within the allowed timeout',
  stillRunning: 'pods remaining after timeout',
};

/** At most one line per pool in five minutes, as nodes may hover around the threshold. */
export function recordNewlyUnneeded(world: World): void {
  const fresh: [CaNode, Unneeded][] = [];
  world.ca.memory.unneeded.forEach((unneeded, node) => {
    if (unneeded.since === world.time) fresh.push([node, unneeded]);
  });
  if (fresh.length === 0) return;
  for (const [[node, unneeded], ...others] of groupBy(fresh, ([, { group }]) => group.pool).values()) {
    if (throttleTopic(world, `unneeded ${unneeded.group.pool}`, '') === null) continue;
    recordDecision(
      world,
      unneededFinding(
        world,
        node,
        unneeded,
        others.map(([other]) => other),
      ),
    );
  }
}

function startMessage({ node, drains, podsToMove, utilization }: Deletion): string {
  if (!drains) return `Scale-down: removing empty node "${node.name}"`;
  const pods = podsToMove.map(({ name }) => name).join();
  const used = `{${utilization.resource} ${utilization.ratio.toFixed(6)}}`;
  return `Scale-down: removing node ${node.name}, utilization: ${used}, pods to reschedule: ${pods}`;
}

export function recordDeletionsStarted(world: World, deletions: readonly Deletion[]): void {
  const batches = groupBy(deletions, ({ drains, node, group }) => (drains ? `/${node.name}` : group.pool));
  for (const [first, ...others] of batches.values()) {
    const found = deletionFinding(world, first, others);
    const { pool } = first.group;
    if (first.drains && world.ca.memory.unneeded.size > MANY_NODES) {
      const foldKey = `drains ${Math.floor(world.time / FOLDED_SECONDS)}`;
      recordDecision(world, { ...found, subject: { kind: 'pool', name: pool } }, foldKey);
    } else recordDecision(world, found);
  }
  for (const deletion of deletions) {
    nodeEvent(world, deletion.node, 'Normal', 'ScaleDown', 'marked the node as toBeDeleted/unschedulable');
    statusEvent(world, 'Normal', deletion.drains ? 'ScaleDown' : 'ScaleDownEmpty', startMessage(deletion));
  }
  const nodesToBeRemoved = deletions.slice(0, MAX_LISTED).map(({ node, group, drains, podsToMove }) => ({
    node: nodeOf(node, group),
    ...(drains && {
      evictedPods: podsToMove.slice(0, MAX_LISTED).map(podOf),
      evictedPodsTotalCount: podsToMove.length,
    }),
  }));
  logDecision(
    world,
    { scaleDown: { nodesToBeRemoved } },
    deletions.map(({ node }) => node.name),
  );
}

export function recordDeletionEnded(world: World, { deletion: { node, drains }, failure }: DeletionEnd): void {
  if (!failure) {
    nodeEvent(world, node, 'Normal', 'ScaleDown', 'nodes removed by cluster autoscaler');
    if (drains) statusEvent(world, 'Normal', 'ScaleDown', `Scale-down: node ${node.name} removed with drain`);
    else statusEvent(world, 'Normal', 'ScaleDownEmpty', `Scale-down: empty node ${node.name} removed`);
    endOperations(world, node.name);
    return;
  }
  const pods = failure.code === 'blocked' ? [failure.blocker.pod] : failure.pods;
  recordDecision(world, drainFailureFinding(world, node, failure));
  if (failure.code === 'refused')
    podEvents(world, pods, 'Warning', 'ScaleDownFailed', 'failed to delete pod for ScaleDown');
  nodeEvent(
    world,
    node,
    'Warning',
    'ScaleDownFailed',
    `failed to drain and delete node: ${FAILURE_TEXTS[failure.code]}`,
  );
  endOperations(
    world,
    node.name,
    message('scale.down.error.failed.to.evict.pods', [node.name, ...pods.map(({ name }) => name)]),
  );
}
