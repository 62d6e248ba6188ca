import { groupBy } from '../../../kube/group-by';
import type { ScanReport } from '../../ca/loop';
import { isExpendable, isPlaceholder } from '../../ca/pod-traits';
import { isAutoscalerOn } from '../../ca/pool-groups';
import { refusalMessages, type Refusal, type Unhelped } from '../../ca/scale-up';
import { mayCreatePools } from '../../cluster/compute-classes';
import type { Pod, World } from '../../cluster/world';
import { recordDecision } from '../../history/history';
import { napMessageOf } from '../../nap/refusal';
import { FILTER_PLUGINS } from '../../scheduler/misfit';
import { awaitedNodes } from '../findings/awaited-nodes';
import { CLUSTER, finding, type CaFinding } from '../findings/common';
import { expendableFinding, notTriggeredMessage, realRefusals } from '../findings/scale-up';
import { optionsOf } from '../options';
import { podEvents, statusEvent } from './events';
import { throttleTopic } from './topics';
import { listField, logNoDecision, MAX_LISTED, MAX_MIGS, message, migOf, podOf, type Message } from './visibility';

function migReason(refusal: Refusal): object {
  const { group, skip, misfit } = refusal;
  const reasons = refusalMessages(refusal);
  const reason =
    misfit && !skip
      ? message('no.scale.up.mig.failing.predicate', [FILTER_PLUGINS[misfit.code], ...reasons])
      : message('no.scale.up.mig.skipped', reasons);
  return { mig: migOf(group), reason };
}

function napMessages(findings: readonly CaFinding[]): Message[] {
  return findings.flatMap(({ evidence }) => {
    if (evidence.kind !== 'nap.refused') return [];
    const { messageId, parameters } = napMessageOf(evidence.refusal);
    return [message(messageId, parameters)];
  });
}

const isAboutPod = ({ messageId }: Message): boolean => !messageId.endsWith('node.groups.limit.reached');

function logNoScaleUp(world: World, [first, ...others]: [Unhelped, ...Unhelped[]]): void {
  const napOf = ({ shape }: Unhelped): Message[] => napMessages(world.ca.refusals.get(shape) ?? []);
  const podGroups = [first, ...others].map((unhelped) => ({
    podGroup: { samplePod: unhelped.pods.slice(0, 1).map(podOf)[0], totalPodCount: unhelped.pods.length },
    ...listField(
      'rejectedMigs',
      realRefusals(unhelped)
        .filter(({ skip }) => !skip)
        .map(migReason),
      MAX_MIGS,
    ),
    ...listField('napFailureReasons', napOf(unhelped).filter(isAboutPod), MAX_LISTED),
  }));
  const skipped = realRefusals(first).filter(({ group, skip }) => skip && group.autoscaled);
  const napFailureReason = mayCreatePools(world)
    ? napOf(first).find((reason) => !isAboutPod(reason))
    : message('no.scale.up.nap.disabled');
  logNoDecision(world, {
    noScaleUp: {
      ...(napFailureReason && { napFailureReason }),
      ...listField('skippedMigs', skipped.map(migReason), MAX_MIGS),
      ...listField('unhandledPodGroups', podGroups, MAX_LISTED),
      unhandledPodGroupsTotalCount: podGroups.length,
    },
  });
}

/** Records the pods that no group can take, each workload at most every five minutes unless its reasons change. */
export function recordRefusals(world: World, { plan, scaleUp }: ScanReport): void {
  const [first, ...others] = (plan?.unhelped ?? []).filter((unhelped) => {
    if (isPlaceholder(unhelped.shape)) return false;
    const findings = world.ca.refusals.get(unhelped.shape) ?? [];
    const text = notTriggeredMessage(unhelped);
    const { app, owner } = unhelped.shape;
    const foldKey = throttleTopic(
      world,
      `refused ${app} ${owner?.name}`,
      [text, ...findings.map(({ reason }) => reason)].join(),
    );
    if (foldKey === null) return false;
    // The autoscaler does not count on the booting nodes of a pool of fixed size, but the pods will get them.
    const awaited: ReadonlyMap<object, unknown> = awaitedNodes(world);
    if (!unhelped.pods.every((pod) => awaited.has(pod)))
      for (const found of findings.toReversed()) recordDecision(world, found, foldKey);
    if (!isAutoscalerOn(world)) return false;
    if (scaleUp !== 'Successful') podEvents(world, unhelped.pods, 'Normal', 'NotTriggerScaleUp', text);
    return true;
  });
  if (first) logNoScaleUp(world, [first, ...others]);
}

export function recordExpendable(world: World): void {
  const options = optionsOf(world);
  const ignored: Pod[] = [];
  for (const pod of world.pendingPods)
    if (pod.unschedulableSince !== null && isExpendable(pod.shape, options)) ignored.push(pod);
  if (ignored.length === 0 || !isAutoscalerOn(world)) return;
  for (const pods of groupBy(ignored, ({ shape }) => shape.app).values()) {
    const [{ shape }] = pods;
    const foldKey = throttleTopic(world, `expendable ${shape.app}`, 'expendable');
    if (foldKey !== null) recordDecision(world, expendableFinding(world, shape, pods.length), foldKey);
  }
}

/** Records conditions that block scale-up for every pod. */
export function recordStandstill(world: World, { unhealthy, scaleUp, plan, unschedulable }: ScanReport): void {
  const [pod] = unschedulable;
  if (unhealthy) {
    const foldKey = isAutoscalerOn(world) ? throttleTopic(world, 'standstill', 'unhealthy') : null;
    if (foldKey === null) return;
    recordDecision(world, finding(world, CLUSTER, 'ClusterUnhealthy', { kind: 'ca.unhealthy', ...unhealthy }), foldKey);
    statusEvent(world, 'Warning', 'ClusterUnhealthy', 'Cluster is unhealthy');
    logNoDecision(world, { noScaleUp: { reason: message('no.scale.up.not.tried') } });
  } else if (pod && scaleUp === 'NoOptionsAvailable' && !plan?.unhelped.length) {
    const foldKey = throttleTopic(world, 'standstill', 'maxNodesTotal');
    const outlook = { code: 'maxNodesTotal', limit: world.rules.caMaxNodesTotal } as const;
    const evidence = { kind: 'ca.podWaiting', app: pod.shape.app, outlook } as const;
    if (foldKey !== null) recordDecision(world, finding(world, CLUSTER, 'MaxNodesTotalReached', evidence), foldKey);
  }
}
