import { activeBackoff, backoffEnd } from '../ca/backoff';
import { Deadlines } from '../ca/deadlines';
import { hintFor } from '../ca/hints';
import { isOpen } from '../ca/migration';
import { scaleUpDelayOf } from '../ca/pending';
import { isExpendable } from '../ca/pod-traits';
import { groupsOf, isAutoscalerOn } from '../ca/pool-groups';
import { startupEndsAt } from '../ca/readiness';
import { mayCreatePools } from '../cluster/compute-classes';
import { isRegistered } from '../cluster/nodes';
import { podSubject } from '../cluster/pods';
import type { Node, Pod, Pool, World } from '../cluster/world';
import type { Finding } from '../history/decision';
import type { PodOutlook, StayCause } from './evidence';
import { awaitedNodes } from './findings/awaited-nodes';
import { describeStanding, migrationFinding } from './findings/classes';
import { CLUSTER, countByApp, finding, limitUsesOf, sizesOf, specsOf, type CaFinding } from './findings/common';
import { isKeptByMinimum } from './findings/kept-by-minimum';
import {
  cooldownFor,
  deletionFinding,
  findStayCause,
  groupOf,
  removableAt,
  stayFinding,
  unneededFinding,
} from './findings/scale-down';
import { expendableFinding } from './findings/scale-up';
import { lookAgain } from './findings/second-look';
import { findSlack } from './findings/slack';
import { optionsOf } from './options';
import { placeholderPods, placeholdersPlaced } from './placeholders';

// Explains one object from the last scan's results, without changing the run.

function comingFor(world: World, { shape }: Pod, { pool, readyAt }: Node): PodOutlook {
  const nodes = new Set<Node>();
  for (const [pod, node] of awaitedNodes(world)) if (pod.shape === shape && node.pool === pool) nodes.add(node);
  return { code: 'nodesComing', nodes: nodes.size, pool: pool.name, readyAt: Math.max(readyAt, world.time) };
}

/** The node on which the last scan found room for the pod, or the newest one that it ordered for it. */
function nodeMeantFor(world: World, pod: Pod): Node | undefined {
  const { report, memory } = world.ca;
  const hint = hintFor(memory.pendingHints, pod);
  if (hint !== undefined) return world.nodes.get(report?.upcoming.get(hint)?.name ?? hint);
  const best = report?.plan?.ranking?.best;
  if (!best?.helped.some(({ pods }) => pods.includes(pod))) return undefined;
  return [...(world.pools.get(best.group.pool)?.nodes ?? [])].at(-1);
}

function outlookFor(world: World, pod: Pod): PodOutlook {
  const { report, scanAt } = world.ca;
  const node = nodeMeantFor(world, pod);
  if (node?.state === 'notReady') return { code: 'nodeStarting', node: node.name, until: startupEndsAt(node) };
  // The autoscaler models a booting node by its template, which may have more room than the real node.
  if (node?.state === 'ready' || node?.state === 'booting') return { code: 'fitsNode', node: node.name };
  const delay = scaleUpDelayOf(pod.shape, optionsOf(world));
  if (delay > 0 && world.time <= pod.createdAt + delay) return { code: 'tooYoung', until: pod.createdAt + delay };
  if (report?.unschedulable.includes(pod)) {
    if (report.gatheringUntil !== null) return { code: 'gathering', until: Math.max(report.gatheringUntil, scanAt) };
    if (report.scaleUp === 'NoOptionsAvailable') return { code: 'maxNodesTotal', limit: world.rules.caMaxNodesTotal };
  }
  return { code: 'nextScan', until: scanAt };
}

function unhealthyFindings(world: World): CaFinding[] {
  const unhealthy = isAutoscalerOn(world) && world.ca.report?.unhealthy;
  return unhealthy ? [finding(world, CLUSTER, 'ClusterUnhealthy', { kind: 'ca.unhealthy', ...unhealthy })] : [];
}

/** False once a pool or a setting has changed, which the autoscaler learns at its next scan. */
function isScanCurrent(world: World): boolean {
  const [specs, { scannedSpecs }] = [specsOf(world), world.ca];
  return specs.length === scannedSpecs.length && specs.every((spec, index) => spec === scannedSpecs[index]);
}

function waitingFindings(world: World, pod: Pod, outlook: PodOutlook, node?: Node): CaFinding[] {
  const last = node && world.ca.lastScaleUps.get(node.pool.name);
  // A node may also come from a resize, a repair or a new pool.
  const scaleUp = last && last.time >= node.createdAt ? [last] : [];
  const evidence = { kind: 'ca.podWaiting', app: pod.shape.app, outlook } as const;
  return [finding(world, podSubject(pod), scaleUp.length > 0 ? 'TriggeredScaleUp' : 'Pending', evidence), ...scaleUp];
}

function findAboutPendingPod(world: World, pod: Pod): CaFinding[] {
  const { report, refusals, memory, scanAt } = world.ca;
  const awaited = awaitedNodes(world).get(pod);
  if (awaited) return waitingFindings(world, pod, comingFor(world, pod, awaited), awaited);
  if (!isScanCurrent(world))
    return isAutoscalerOn(world) ? waitingFindings(world, pod, { code: 'nextScan', until: scanAt }) : [];
  const refused = hintFor(memory.pendingHints, pod) === undefined ? refusals.get(pod.shape) : undefined;
  if (refused) return refused;
  if (!isAutoscalerOn(world) || report?.unhealthy) return unhealthyFindings(world);
  return waitingFindings(world, pod, outlookFor(world, pod));
}

function whyItStays(world: World, node: Node, cause: StayCause): CaFinding {
  const found = stayFinding(world, node, cause);
  const secondLook = cause.code === 'pod' ? lookAgain(world, node, cause) : undefined;
  const slack = findSlack(node, found.evidence.utilization);
  return { ...found, evidence: { ...found.evidence, secondLook, slack } };
}

function findAboutPod(world: World, pod: Pod): CaFinding[] {
  if (pod.pinnedNode || pod.nominatedNode !== null) return [];
  if (isExpendable(pod.shape, optionsOf(world)) && isAutoscalerOn(world)) {
    return [expendableFinding(world, pod.shape, [...pod.workload.pods].filter(({ node }) => !node).length)];
  }
  if (!pod.node) return pod.unschedulableSince === null ? [] : findAboutPendingPod(world, pod);
  const group = world.ca.memory.unneeded.get(pod.node)?.group;
  const cause = group ? (findStayCause(world, pod.node, group) ?? undefined) : world.ca.obstacles.get(pod.node);
  const holdsNode = cause !== undefined && 'pod' in cause && cause.pod === podSubject(pod).name;
  return holdsNode ? [whyItStays(world, pod.node, cause)] : [];
}

/** Why a Pending pod gets no node or when it will, and whether a running one holds its node. */
export const inspectCaPod = (world: World, pod: Pod): Finding[] =>
  findAboutPod(world, pod).map((found) => ({ ...found, subject: podSubject(pod) }));

export function inspectCaNode(world: World, node: Node): Finding[] {
  const { memory, lastScaleUps, report } = world.ca;
  if (!isRegistered(node)) {
    const scaleUp = lastScaleUps.get(node.pool.name);
    return scaleUp?.time === node.createdAt ? [scaleUp] : [];
  }
  const deletion = memory.deletions.get(node);
  if (deletion) return [deletionFinding(world, deletion)];
  const group = groupOf(world, node);
  if (!group) return [];
  if (group.autoscaled && report?.unhealthy) return unhealthyFindings(world);
  const migration = migrationFinding(world, node, group);
  if (migration && isOpen(memory.migrations.get(node))) return [migration];
  const cause = findStayCause(world, node, group);
  if (cause) return [...(migration ? [migration] : []), whyItStays(world, node, cause)];
  const unneeded = memory.unneeded.get(node);
  if (!unneeded) return [];
  const found = unneededFinding(world, node, unneeded);
  if (!isKeptByMinimum(world, node)) return [found];
  const { pool, total } = group;
  const keptBy = { pool, minNodes: (total ?? group).minSize, ...(total && { total: true as const }) };
  return [{ ...found, evidence: { ...found.evidence, keptBy } }];
}

export function inspectCaPool(world: World, { name, autoProvisioned }: Pool): Finding[] {
  const { memory, lastScaleUps } = world.ca;
  const groups = groupsOf(world).filter(({ pool }) => pool === name);
  const computeClass = groups[0] && describeStanding(world, groups[0]);
  const zones = groups.map((group) => {
    const backoff = activeBackoff({ memory, clock: new Deadlines(world.time) }, group);
    return {
      zone: group.zone,
      nodes: group.instances.length,
      booting: group.instances.filter(({ state }) => state === 'booting').length,
      unneeded: group.instances.filter((node) => memory.unneeded.has(node)).length,
      backoffUntil: backoff ? backoffEnd(backoff) : null,
    };
  });
  const state = finding(world, { kind: 'pool', name }, 'NodeGroupStatus', {
    kind: 'ca.pool',
    ...sizesOf(world, name),
    autoProvisioned,
    ...(computeClass && { computeClass }),
    zones,
  });
  const scaleUp = lastScaleUps.get(name);
  return scaleUp ? [state, scaleUp] : [state];
}

export function inspectCaCluster(world: World): Finding[] {
  const options = optionsOf(world);
  const state = finding(world, CLUSTER, 'ClusterStatus', {
    kind: 'ca.cluster',
    autoscaledPools: [...world.pools.values()].filter(({ spec }) => spec.autoscaling).length,
    autoProvisioning: mayCreatePools(world),
    expander: options.caExpander,
    threshold: options.caUtilizationThreshold,
    unneededSeconds: options.caUnneededSeconds,
    limits: limitUsesOf(world),
    placeholders: countByApp(placeholderPods(world)).map(({ app, pods }) => ({
      owner: app,
      wanted: pods,
      placed: placeholdersPlaced(world, app),
    })),
    cooldown: cooldownFor(world),
  });
  return [...unhealthyFindings(world), state];
}

/** `dueAt` is null while it is not known when the node will go. */
export function removalOutlook(
  world: World,
  node: Node,
): { status: 'unneeded' | 'draining'; dueAt: number | null } | null {
  const { memory, survey } = world.ca;
  if (memory.deletions.has(node)) return { status: 'draining', dueAt: null };
  const unneeded = memory.unneeded.get(node);
  if (!unneeded) return null;
  const reason = survey?.unremovable.get(node)?.reason;
  const isHeld = reason !== undefined && reason !== 'NotUnneededLongEnough' && reason !== 'NotUnreadyLongEnough';
  return {
    status: 'unneeded',
    dueAt: isHeld || unneeded.awaitedPod || isKeptByMinimum(world, node) ? null : removableAt(world, node, unneeded),
  };
}
