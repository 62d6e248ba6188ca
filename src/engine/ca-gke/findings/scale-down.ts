import { isScalable } from '../../../kube/manifests';
import { nodeLimitsOf } from '../../../scenario/pool-size';
import { findForbiddingBudget } from '../../api/eviction';
import { nextMultiple } from '../../base/clock';
import { cooldownAfter, type Cooldown } from '../../ca/cooldown';
import { Deadlines } from '../../ca/deadlines';
import type { Deletion, DrainFailure } from '../../ca/deletion';
import { localVolumesOf, systemPodBlocksUntil, type Blocker, type BlockReason } from '../../ca/drain-rules';
import type { CaNode, NodeGroup } from '../../ca/host';
import { isPlaceholder } from '../../ca/pod-traits';
import { groupsOf } from '../../ca/pool-groups';
import { isReady } from '../../ca/readiness';
import { waitSecondsFor } from '../../ca/scale-down';
import { surveyedUtilization, whyUnremovable } from '../../ca/survey';
import type { Obstacle, Unneeded } from '../../ca/unneeded';
import { utilizationOf, type Utilization } from '../../ca/utilization';
import { podKey } from '../../cluster/pods';
import type { Node, World } from '../../cluster/world';
import { SnapshotNode } from '../../scheduler/snapshot';
import type { BlockingPod, DrainFailed, NodeStays, NodesUnneeded, ScaledDown, StayCause } from '../evidence';
import { livePod } from '../host';
import { optionsOf } from '../options';
import { placeholdersOn } from '../placeholders';
import { countByApp, describeBudget, finding, sizesOf, targetOf, type CaFinding } from './common';

const PODS_NAMED = 3;

const POD_REASONS: Record<BlockReason, string> = {
  ControllerNotFound: 'controller.not.found',
  MinReplicasReached: 'min.replicas.reached',
  NotReplicated: 'not.backed.by.controller',
  UnmovableKubeSystemPod: 'kube.system.unmovable',
  NotSafeToEvictAnnotation: 'not.safe.to.evict.annotation',
  LocalStorageRequested: 'has.local.storage',
  NotEnoughPdb: 'not.enough.pdb',
};

/** GKE's message id where it logs one. */
const STAY_REASONS: Record<Exclude<StayCause['code'], 'pod'>, string> = {
  noPlace: 'no.scale.down.node.no.place.to.move.pods',
  minSize: 'no.scale.down.node.node.group.min.size.reached',
  clusterMinimum: 'no.scale.down.node.minimal.resource.limits.exceeded',
  lastNode: 'no.scale.down.node.minimal.resource.limits.exceeded',
  annotated: 'no.scale.down.node.scale.down.disabled.annotation',
  poolCooldown: 'no.scale.down.in.backoff',
  awaitedPod: 'BlockedByOnCompletionPod',
  placeholder: 'NotUnneeded',
  tooFull: 'NotUnderutilized',
  fixedSize: 'NotAutoscaled',
  notExamined: 'NotTried',
};

export const stayReason = (cause: StayCause): string =>
  cause.code === 'pod' ? `no.scale.down.node.pod.${POD_REASONS[cause.reason]}` : STAY_REASONS[cause.code];

export const groupOf = (world: World, node: Node): NodeGroup | undefined =>
  groupsOf(world).find(
    ({ pool, zone, instances }) => pool === node.pool.name && zone === node.zone && instances.includes(node),
  );

/** The last scan's figure, or for a node that it did not measure, the present one. */
export function utilizationFor(world: World, node: CaNode): Utilization {
  const surveyed = world.ca.survey && surveyedUtilization(world.ca.survey, node);
  return surveyed ?? presentUtilization(world, node);
}

export function cooldownFor(world: World, group?: NodeGroup): Cooldown | null {
  const options = optionsOf(world);
  const { activity, groupActivity } = world.ca.memory;
  const relevant = options.caDelayPerGroup ? group && groupActivity.get(group.id) : activity;
  return cooldownAfter({ options, clock: new Deadlines(world.time) }, relevant);
}

function describeBlocker(world: World, { reason, pod, budget }: Blocker): BlockingPod {
  const { shape } = pod;
  const options = optionsOf(world);
  const until = reason === 'UnmovableKubeSystemPod' ? systemPodBlocksUntil(pod, options) : null;
  const manifest = world.workloads.get(shape.app)?.manifest;
  const hasSelector = manifest !== undefined && isScalable(manifest);
  return {
    code: 'pod',
    reason,
    pod: podKey(pod),
    workload: targetOf(world, shape),
    namespace: shape.namespace,
    selector: hasSelector ? manifest.spec.selector : { matchLabels: shape.labels },
    budget: reason === 'NotEnoughPdb' ? describeBudget(world, budget?.name, shape) : null,
    volumes: localVolumesOf(shape),
    protection: until === null ? null : { seconds: options.caSystemPodBlockSeconds, until },
  };
}

export function describeObstacle(world: World, obstacle: Obstacle): StayCause {
  if (obstacle.reason === 'BlockedByPod') return describeBlocker(world, obstacle.blocker);
  const { pod, destinations, examples } = obstacle;
  if (isPlaceholder(pod.shape)) return { code: 'placeholder', owner: pod.shape.app };
  return { code: 'noPlace', pod: podKey(pod), destinations, examples };
}

const minSizeCause = ({ pool: { spec }, zone }: Node, { instances, total }: NodeGroup): StayCause => ({
  code: 'minSize',
  minNodes: nodeLimitsOf(spec.autoscaling ?? {}).minNodes,
  nodes: total?.size ?? instances.length,
  zone: spec.zones.length > 1 && !total ? zone : null,
});

/** From the end, as a node's first pods are the system's. */
export function runsApps({ pods }: Node): boolean {
  for (let index = pods.length - 1; index >= 0; index--) if (!pods[index]?.workload.system) return true;
  return false;
}

const presentUtilization = (world: World, node: CaNode): Utilization =>
  utilizationOf({ options: optionsOf(world), clock: new Deadlines(world.time) }, new SnapshotNode(node));

/** The buffer without which the node would be under the threshold. */
function findHolder(world: World, node: Node): StayCause | undefined {
  const pod = placeholdersOn(world, node.name).at(-1);
  return pod && presentUtilization(world, node).underutilized
    ? { code: 'placeholder', owner: pod.shape.app }
    : undefined;
}

/** Null for a node that is unneeded and only waiting for removal. */
export function findStayCause(world: World, node: Node, group: NodeGroup): StayCause | null {
  const { memory, survey, obstacles } = world.ca;
  if (!group.autoscaled) return { code: 'fixedSize' };
  if (group.instances.length <= group.minSize) return minSizeCause(node, group);
  const cooldown = world.rules.caDelayPerGroup ? cooldownFor(world, group) : null;
  if (cooldown) return { code: 'poolCooldown', cooldown };
  const obstacle = obstacles.get(node);
  if (obstacle) return obstacle;
  const verdict = survey && whyUnremovable(survey, node);
  switch (verdict?.reason) {
    case 'NotUnderutilized':
      return findHolder(world, node) ?? { code: 'tooFull', onlySystemPods: !runsApps(node) };
    case 'ScaleDownDisabledAnnotation':
      return { code: 'annotated' };
    case 'NodeGroupMinSizeReached':
      return minSizeCause(node, group);
    case 'MinimalResourceLimitExceeded':
      return { code: 'clusterMinimum', breaches: verdict.breaches };
    case 'BlockedByOnCompletionPod': {
      const { shape } = verdict.pod;
      const finishes = (shape.spec.restartPolicy ?? 'Always') !== 'Always';
      return { code: 'awaitedPod', pod: podKey(verdict.pod), workload: targetOf(world, shape), finishes };
    }
    case 'LastNode':
      return { code: 'lastNode' };
    default:
      return memory.unneeded.has(node) ? null : { code: 'notExamined' };
  }
}

export function stayFinding(world: World, node: Node, cause: StayCause): CaFinding<NodeStays> {
  const isPaused = cause.code === 'pod' || cause.code === 'noPlace';
  return finding(world, { kind: 'node', name: node.name }, stayReason(cause), {
    kind: 'ca.nodeStays',
    ...sizesOf(world, node.pool.name),
    node: node.name,
    cause,
    utilization: utilizationFor(world, node),
    recheckAt: isPaused ? (world.ca.memory.paused.get(node)?.until ?? null) : null,
  });
}

/** The first scan at which neither its timer nor a cooldown holds it. */
export function removableAt(world: World, node: CaNode, { since, group }: Unneeded): number {
  const options = optionsOf(world);
  const heldThrough = Math.max(
    since + waitSecondsFor(node, options),
    (cooldownFor(world, group)?.until ?? 0) - 1,
    world.time,
  );
  return nextMultiple(heldThrough, options.caScanSeconds);
}

/** `others` became unneeded in the same scan. */
export function unneededFinding(
  world: World,
  node: CaNode,
  unneeded: Unneeded,
  others: readonly CaNode[] = [],
): CaFinding<NodesUnneeded> {
  const options = optionsOf(world);
  const ready = isReady(node);
  const subject =
    others.length > 0
      ? ({ kind: 'pool', name: unneeded.group.pool } as const)
      : ({ kind: 'node', name: node.name } as const);
  return finding(world, subject, ready ? 'NotUnneededLongEnough' : 'NotUnreadyLongEnough', {
    kind: 'ca.unneeded',
    node: node.name,
    others: others.length,
    utilization: unneeded.utilization,
    podsToMove: unneeded.podsToMove.length,
    ...(unneeded.awaitedPod && { awaitedPod: podKey(unneeded.awaitedPod) }),
    ready,
    since: unneeded.since,
    waitSeconds: waitSecondsFor(node, options),
    cooldown: cooldownFor(world, unneeded.group),
    dueAt: removableAt(world, node, unneeded),
    maxDeletions: options.caMaxDeletions,
    maxDrains: options.caMaxDrains,
  });
}

function describeStage({ stage, node, dueAt }: Deletion): ScaledDown['stage'] {
  if (stage.name === 'tainted') return { name: stage.name, pods: [], until: dueAt };
  const pods = stage.name === 'evicting' ? stage.refused : stage.wave.pods.filter((pod) => node.pods.includes(pod));
  return { name: stage.name, pods: pods.slice(0, PODS_NAMED).map(podKey), until: stage.until };
}

/** `others` are empty nodes of the same pool that go with it. */
export function deletionFinding(
  world: World,
  deletion: Deletion,
  others: readonly Deletion[] = [],
): CaFinding<ScaledDown> {
  const { node, group, drains, podsToMove, unneededSince, startedAt, utilization } = deletion;
  const subject =
    others.length > 0 ? ({ kind: 'pool', name: group.pool } as const) : ({ kind: 'node', name: node.name } as const);
  return finding(world, subject, drains ? 'ScaleDown' : 'ScaleDownEmpty', {
    kind: 'ca.scaleDown',
    pool: group.pool,
    node: node.name,
    others: others.length,
    utilization,
    unneededSeconds: startedAt - unneededSince,
    moving: countByApp(podsToMove).map(({ app, pods }) => ({ app, pods })),
    maxGraceSeconds: world.rules.caMaxGraceSeconds,
    ...(deletion.migrates && { migrates: group.computeClass?.name }),
    stage: describeStage(deletion),
  });
}

export function drainFailureFinding(world: World, node: CaNode, failure: DrainFailure): CaFinding<DrainFailed> {
  const [pod] = failure.code === 'blocked' ? [failure.blocker.pod] : failure.pods;
  const live = pod && livePod(world, pod);
  return finding(world, { kind: 'node', name: node.name }, 'ScaleDownFailed', {
    kind: 'ca.drainFailed',
    node: node.name,
    code: failure.code,
    pod: pod ? podKey(pod) : '',
    budget: live ? describeBudget(world, findForbiddingBudget(world, live), live.shape) : null,
    retrySeconds: world.rules.caMaxEvictionSeconds,
  });
}
