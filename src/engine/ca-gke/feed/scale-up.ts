import { formatDuration } from '../../../kube/duration';
import type { Increase } from '../../ca/balance';
import type { Ranking } from '../../ca/expanders';
import type { FailedScaleUp } from '../../ca/provisioning';
import type { ScaleUpPlan } from '../../ca/scale-up';
import type { Pool, World } from '../../cluster/world';
import { recordDecision } from '../../history/history';
import { finding } from '../findings/common';
import { failureFinding, scaleUpFinding } from '../findings/scale-up';
import { podEvents, statusEvent } from './events';
import { endOperations, listField, logDecision, MAX_LISTED, MAX_MIGS, message, migOf, podOf } from './visibility';

function logIncreases(world: World, increases: readonly Increase[], trigger: object): string {
  for (const { group, from, to } of increases) {
    const sizes = `${to} instead of ${from} (max: ${group.maxSize})`;
    statusEvent(world, 'Normal', 'ScaledUpGroup', `Scale-up: setting group ${group.id} size to ${sizes}`);
    statusEvent(world, 'Normal', 'ScaledUpGroup', `Scale-up: group ${group.id} size set to ${sizes}`);
  }
  const migs = increases.map(({ group, from, to }) => ({ mig: migOf(group), requestedNodes: to - from }));
  const awaits = increases.map(({ group }) => group.id);
  return logDecision(world, { scaleUp: { ...listField('increasedMigs', migs, MAX_MIGS), ...trigger } }, awaits);
}

/** `replaces` names the node that a ComputeClass migrates away from. */
export function recordScaleUp(world: World, plan: ScaleUpPlan, ranking: Ranking, replaces?: string): void {
  const { group, helped } = ranking.best;
  const found = scaleUpFinding(world, plan, ranking, replaces);
  const pods = helped.flatMap((podClass) => podClass.pods);
  const spec = group.blueprint?.spec;
  world.ca.lastScaleUps.set(group.pool, found);
  recordDecision(world, found);
  if (spec)
    statusEvent(world, 'Normal', 'CreatedNodeGroup', `NodeAutoprovisioning: created new node group ${spec.name}`);
  const triggeringScaleUpId = logIncreases(world, plan.increases, {
    triggeringPods: pods.slice(0, MAX_LISTED).map(podOf),
    triggeringPodsTotalCount: pods.length,
  });
  podEvents(world, pods, 'Normal', 'TriggeredScaleUp', found.evidence.message);
  if (!spec) return;
  const migs = spec.zones.map((zone) => migOf({ pool: spec.name, zone }));
  logDecision(world, { nodePoolCreated: { nodePools: [{ name: spec.name, migs }], triggeringScaleUpId } });
}

export function recordRaisedToMinimum(world: World, increases: readonly Increase[]): void {
  for (const {
    group: { pool, zone },
    from,
    to,
  } of increases) {
    recordDecision(
      world,
      finding(world, { kind: 'pool', name: pool }, 'ScaledUpGroup', {
        kind: 'ca.raisedToMinimum',
        pool,
        zone,
        from,
        to,
      }),
    );
  }
  logIncreases(world, increases, {});
}

export function recordFailure(world: World, failure: FailedScaleUp): void {
  const { group, backoff, waitedSeconds } = failure;
  const found = failureFinding(world, failure);
  recordDecision(world, found);
  endOperations(world, group.id, message(found.reason, [migOf(group).name]));
  if (backoff.cause === 'timeout') {
    const text = `Nodes added to group ${group.id} failed to register within ${formatDuration(waitedSeconds)}`;
    statusEvent(world, 'Warning', 'ScaleUpTimedOut', text);
  } else {
    const code = backoff.cause === 'quota' ? 'QUOTA_EXCEEDED' : 'RESOURCE_POOL_EXHAUSTED';
    const text = `Failed adding nodes to group ${group.id} due to OutOfResource.${code}`;
    statusEvent(world, 'Warning', 'ScaleUpFailed', text);
  }
}

export function recordPoolsDeleted(world: World, pools: readonly Pool[]): void {
  for (const {
    name,
    spec: { machineType },
  } of pools) {
    recordDecision(
      world,
      finding(world, { kind: 'pool', name }, 'DeletedNodeGroup', { kind: 'nap.poolDeleted', pool: name, machineType }),
    );
    statusEvent(world, 'Normal', 'DeletedNodeGroup', `NodeAutoprovisioning: removed node group ${name}`);
  }
  logDecision(world, { nodePoolDeleted: { nodePoolNames: pools.map(({ name }) => name) } });
}
