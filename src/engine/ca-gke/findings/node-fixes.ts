import { tolerationFor, untolerated, type Taint } from '../../../kube/taints';
import { LABEL } from '../../../kube/well-known';
import { activeBackoff } from '../../ca/backoff';
import { Deadlines } from '../../ca/deadlines';
import { nodesNeededFor } from '../../ca/estimate';
import type { Template } from '../../ca/host';
import { findBreaches, totalOf, type LimitUse } from '../../ca/limits';
import type { Unhelped } from '../../ca/scale-up';
import { cloudTemplateOf } from '../../ca/pool-groups';
import { nodeMaker, withDaemonSets } from '../../ca/templates';
import { createPodShape, type PodShape } from '../../cluster/placement';
import type { World } from '../../cluster/world';
import { daemonShapes } from '../../controllers/daemon-set';
import { possibleGroups, poolRequirementsOf } from '../../nap/candidates';
import { findUnheeded } from '../../nap/refusal';
import { snapshotOf } from '../../scheduler/context';
import { checkNode } from '../../scheduler/node-filters';
import type { Snapshot } from '../../scheduler/snapshot';
import type { NodeFix } from '../evidence';
import { outageOf } from './common';

// The autoscaler reports only a pod's first obstacle, but a fix must remove them all.

const tolerating = (shape: PodShape, taints: readonly Taint[]): PodShape =>
  taints.length === 0
    ? shape
    : createPodShape({
        ...shape,
        spec: { ...shape.spec, tolerations: [...(shape.spec.tolerations ?? []), ...taints.map(tolerationFor)] },
      });

function fitsNewNode(world: World, shape: PodShape, template: Template): boolean {
  const node = nodeMaker(template)('new node');
  if (checkNode(shape, node)) return false;
  if (!shape.watchesOthers) return true;
  const snapshot: Snapshot = snapshotOf(world);
  snapshot.fork();
  const fits = snapshot.fits(shape, snapshot.addNode(node));
  snapshot.revert();
  return fits;
}

/** Whether the nodes that the template's pool has now would take the pods, were they of this shape. */
function fitPresentNodes(world: World, { pods }: Unhelped, shape: PodShape, { labels }: Template): boolean {
  const snapshot: Snapshot = snapshotOf(world);
  const left = [...pods];
  snapshot.fork();
  for (const { name } of world.pools.get(labels[LABEL.nodePool] ?? '')?.nodes ?? []) {
    const node = snapshot.node(name);
    if (!node) continue;
    for (let pod; snapshot.fits(shape, node) && (pod = left.pop());) snapshot.place({ ...pod, shape }, node);
  }
  snapshot.revert();
  return left.length === 0;
}

/** Keeps the work small when many workloads are Pending at once. */
const MOST_COMPETING_SHAPES = 10;

const isHeldByLimit = ({ refusals }: Unhelped): boolean =>
  refusals.some(({ skip, misfit }) => skip?.code === 'limit' && !misfit);

/** `opensToAll` if the fix lets auto-provisioning create pools, which it will then do for other pods too. */
export function findNodeFix(
  world: World,
  pending: Unhelped,
  template: Template,
  uses: readonly LimitUse[],
  opensToAll = false,
): NodeFix | null {
  const taints = untolerated(template.taints, pending.shape.spec.tolerations);
  const tolerant = tolerating(pending.shape, taints);
  if (!fitsNewNode(world, tolerant, template)) return null;
  if (taints.length > 0 && fitPresentNodes(world, pending, tolerant, template))
    return { taints, nodes: 0, nodesWithinLimits: 0, breaches: [] };
  let nodes = nodesNeededFor(pending, template);
  let nodesWithinLimits = nodes;
  // Other Pending pods may take the new nodes first, or the room under the limits.
  const rivals = (world.ca.report?.plan?.unhelped ?? [])
    .filter((other) => other !== pending)
    .slice(0, MOST_COMPETING_SHAPES);
  for (const rival of rivals) {
    const fits = fitsNewNode(world, rival.shape, template);
    if (fits) nodes += nodesNeededFor(rival, template);
    if (fits || opensToAll || isHeldByLimit(rival)) nodesWithinLimits += nodesNeededFor(rival, template);
  }
  return { taints, nodes, nodesWithinLimits, breaches: findBreaches(uses, template, nodesWithinLimits) };
}

/** The taints that the pod must tolerate by name, for the custom labels or the Spot machines that it asks for. */
function taintsToName(world: World, shape: PodShape): Taint[] {
  const invalid = poolRequirementsOf(world, shape);
  if (!Array.isArray(invalid) && invalid.code === 'separation' && invalid.value !== null) {
    const taint: Taint = { key: invalid.key, value: invalid.value, effect: 'NoSchedule' };
    return [taint, ...taintsToName(world, tolerating(shape, [taint]))];
  }
  const unheeded = findUnheeded(shape);
  return unheeded?.code === 'spot' ? [{ key: unheeded.key, value: 'true', effect: 'NoSchedule' }] : [];
}

/** As `findNapFix`, once the cluster has a limit for this type of GPU. That limit is among the breaches. */
export function findGpuFix(world: World, pending: Unhelped, uses: readonly LimitUse[], gpu: string): NodeFix | null {
  const settings = { ...world.settings, resourceLimits: { ...world.settings.resourceLimits, [gpu]: 0 } };
  const use = { resource: gpu, used: totalOf(gpu, [...world.nodes.values()]), limit: 0 };
  return findNapFix({ ...world, settings }, pending, [...uses, use]);
}

/** The smallest change that lets auto-provisioning create a pool for the pods, whether or not it is on. */
export function findNapFix(world: World, pending: Unhelped, uses: readonly LimitUse[]): NodeFix | null {
  const now = { memory: world.ca.memory, clock: new Deadlines(world.time) };
  const daemonSets = daemonShapes(world);
  let first: NodeFix | null = null;
  const named = taintsToName(world, pending.shape);
  const groups = possibleGroups(world, [tolerating(pending.shape, named)]);
  for (const group of groups.sort((a, b) => a.pricePerHour - b.pricePerHour)) {
    if (!group.blueprint || outageOf(world, group) || activeBackoff(now, group)) continue;
    const template = withDaemonSets(cloudTemplateOf(world, group.blueprint.spec, group.zone), daemonSets);
    const found = findNodeFix(world, pending, template, uses, !world.settings.autoProvisioning);
    const others = found?.taints.filter(({ key }) => !named.some((taint) => taint.key === key)) ?? [];
    const fix = found && { ...found, taints: [...named, ...others] };
    if (fix?.breaches.length === 0) return fix;
    first ??= fix;
  }
  return first;
}
