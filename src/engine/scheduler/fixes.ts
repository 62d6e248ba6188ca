import type { Container, PodSpec } from '../../kube/objects/pod';
import { MI } from '../../kube/quantity';
import { addResources, copyResources, formatAmount, requestOf, toAmount } from '../../kube/requests';
import { tolerationFor, untolerated } from '../../kube/taints';
import { TAINT } from '../../kube/well-known';
import { manifestsOfKind } from '../cluster/config';
import { createPodShape, type PodShape } from '../cluster/placement';
import type { Node, Pod, World } from '../cluster/world';
import type { WorldContext } from './context';
import type { Refusal } from './diagnosis';
import type { Fix } from './evidence';
import { isFinal, type Misfit, type Shortfall } from './misfit';
import { checkNode } from './node-filters';
import type { SnapshotNode } from './snapshot';
import { isOutdated } from './template-target';

type Trial = (changed: Partial<PodSpec>) => boolean;

/** These mark a node that is failing or being removed, so tolerating them is not a fix. */
const STATE_TAINTS = new Set<string>(Object.values(TAINT));

function tolerate({ spec }: PodShape, node: SnapshotNode, works: Trial): Fix | null {
  const taints = untolerated(node.taints, spec.tolerations);
  if (taints.some(({ key }) => STATE_TAINTS.has(key))) return null;
  const tolerations = [...(spec.tolerations ?? []), ...taints.map(tolerationFor)];
  return works({ tolerations }) ? { kind: 'tolerate', node: node.name, taints, tolerations } : null;
}

const ROUND_DOWN_TO = { cpu: 10, memory: MI };

/** Reduces the largest container's request by the shortfall, unless that is most of the request. */
function lowerRequest({ spec }: PodShape, node: SnapshotNode, shortfall: Shortfall, works: Trial): Fix | null {
  const { resource, needed, free, allocatable } = shortfall;
  if (resource !== 'cpu' && resource !== 'memory') return null;
  const amountOf = (container: Container): number => requestOf(container.resources, resource) ?? 0;
  const [largest] = spec.containers.toSorted((a, b) => amountOf(b) - amountOf(a));
  if (!largest) return null;
  const from = amountOf(largest);
  const to = Math.floor((from - (needed - free)) / ROUND_DOWN_TO[resource]) * ROUND_DOWN_TO[resource];
  if (to <= 0 || (to < from / 2 && needed <= allocatable)) return null;
  const request = { [resource]: formatAmount(resource, to) };
  const resources = { ...largest.resources, requests: { ...largest.resources?.requests, ...request } };
  if (!works({ containers: spec.containers.map((each) => (each === largest ? { ...each, resources } : each)) }))
    return null;
  const container = { name: largest.name, resources: { requests: request } };
  return { kind: 'lowerRequest', node: node.name, resource, from, to, container };
}

function softenSpread({ spec }: PodShape, node: SnapshotNode, key: string, works: Trial): Fix | null {
  const all = spec.topologySpreadConstraints ?? [];
  const constraints = all
    .filter(({ topologyKey, whenUnsatisfiable }) => topologyKey !== key || whenUnsatisfiable === 'DoNotSchedule')
    .map((constraint) => {
      if (constraint.topologyKey !== key) return constraint;
      const { minDomains: _onlyWhenHard, ...rest } = constraint;
      return { ...rest, whenUnsatisfiable: 'ScheduleAnyway' as const };
    });
  return works({ topologySpreadConstraints: constraints })
    ? { kind: 'softenSpread', node: node.name, constraints }
    : null;
}

function fixFor(shape: PodShape, node: SnapshotNode, misfit: Misfit, works: Trial): Fix | null {
  switch (misfit.code) {
    case 'taint':
      return tolerate(shape, node, works);
    case 'resources':
      return misfit.shortfalls[0] ? lowerRequest(shape, node, misfit.shortfalls[0], works) : null;
    case 'spreadSkew':
    case 'spreadLabel':
      return softenSpread(shape, node, misfit.topologyKey, works);
    case 'cordoned': {
      const tolerations = [
        ...(shape.spec.tolerations ?? []),
        { key: TAINT.unschedulable, operator: 'Exists' as const },
      ];
      return works({ tolerations }) ? { kind: 'uncordon', node: node.name } : null;
    }
    default:
      return null;
  }
}

/** Whether a smaller request in the template would last, and would leave no other pod Pending in this one's place. */
function mayShrink(world: World, { shape, revision, workload }: Pod, pods: number, misfit: Misfit): boolean {
  // A request that admission has set would be set again, whatever the template says.
  const { containers } = revision.template.spec;
  if (shape.spec.containers !== containers && JSON.stringify(shape.spec.containers) !== JSON.stringify(containers))
    return false;
  if (isFinal(misfit)) return true;
  // An HPA on utilization would respond to a smaller request by adding pods.
  const metrics = world.hpa.byApp.get(workload.app)?.flatMap(({ config }) => config.metrics) ?? [];
  return pods === 1 && !metrics.some(({ goal }) => goal === 'utilization');
}

/** The API server would refuse the pod. */
const isBelowLimitRange = (world: World, { namespace }: PodShape, fix: Fix): boolean =>
  fix.kind === 'lowerRequest' &&
  manifestsOfKind(world, 'LimitRange', namespace).some(({ spec }) =>
    spec.limits.some(({ min }) => fix.to < toAmount(fix.resource, min?.[fix.resource] ?? 0)),
  );

/** Keeps the work small for a workload of thousands. */
const PODS_SAMPLED = 20;

/** One Pending pod of each shape of the other workloads, oldest first. */
function rivalsOf({ pendingPods }: World, { workload }: Pod): Pod[] {
  const byShape = new Map<PodShape, Pod>();
  for (const pod of pendingPods) {
    if (pod.workload !== workload && !pod.pinnedNode && !byShape.has(pod.shape)) byShape.set(pod.shape, pod);
  }
  return [...byShape.values()];
}

/** Whether the other pod would fit the node if it were schedulable and had this much more room. */
function wouldTake({ shape }: Pod, node: Node, freed?: PodShape): boolean {
  const requested = copyResources(node.requested);
  if (freed) addResources(requested, freed.requests, -1);
  const taints = node.taints.filter(({ key }) => key !== TAINT.unschedulable);
  return checkNode(shape, { ...node, taints, requested, unschedulable: false }) === null;
}

/** Whether another workload's Pending pods would get the room that the fix makes, in place of this pod. */
function goesToRival(world: World, pod: Pod, fix: Fix): boolean {
  const rivals = rivalsOf(world, pod).filter(({ shape }) => shape.priority >= pod.shape.priority);
  if (rivals.length === 0) return false;
  if (fix.kind === 'uncordon') {
    const node = world.nodes.get(fix.node);
    const isAhead = (rival: Pod): boolean =>
      rival.shape.priority > pod.shape.priority || rival.createdAt <= pod.createdAt;
    return node !== undefined && rivals.some((rival) => isAhead(rival) && wouldTake(rival, node));
  }
  // A rollout frees the room of the running pods.
  const running = [...pod.workload.pods].filter((other) => other.node && !isOutdated(other)).slice(0, PODS_SAMPLED);
  return running.some(({ node, shape }) => node && rivals.some((rival) => wouldTake(rival, node, shape)));
}

/** For each reason, the one change that would get the pod past it and every later filter, if there is one. */
export function findFixes(
  world: World,
  { snapshot, nominations }: WorldContext,
  pod: Pod,
  pods: number,
  refusals: readonly Refusal[],
): Fix[] {
  const { shape } = pod;
  if (pod.workload.system) return [];
  const fixOn = (name: string, misfit: Misfit): Fix | null => {
    const node = snapshot.node(name);
    // A node that is failing or being removed would not keep the pod.
    if (!node || node.source.upgrade || (node.source.trouble ?? 'drain') !== 'drain') return null;
    return fixFor(shape, node, misfit, (changed) => {
      const trial = createPodShape({ ...shape, spec: { ...shape.spec, ...changed } });
      return nominations.fits(trial, node);
    });
  };
  return refusals.flatMap(({ misfit, examples }) => {
    // An outdated pod does not reflect the current template.
    if (isOutdated(pod) && misfit.code !== 'cordoned') return [];
    if (misfit.code === 'resources' && !mayShrink(world, pod, pods, misfit)) return [];
    for (const name of examples) {
      const fix = fixOn(name, misfit);
      if (fix) return isBelowLimitRange(world, shape, fix) || goesToRival(world, pod, fix) ? [] : [fix];
    }
    return [];
  });
}
