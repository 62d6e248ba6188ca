import { findUntoleratedTaint, matchesNodeAffinity, NAME_FIELD, requiredNodeTerms } from '../../kube/node-affinity';
import { runningContainers, type Resources } from '../../kube/requests';
import { isTolerated, type Taint } from '../../kube/taints';
import { TAINT } from '../../kube/well-known';
import type { PlacementNode, PodShape } from '../cluster/placement';
import { checkVolumes } from '../volumes/filters';
import type { Misfit, Shortfall } from './misfit';
import { perShape } from './per-shape';

// The filters that need to see only one node.

type NodeTraits = Pick<PlacementNode, 'name' | 'labels' | 'taints' | 'unschedulable'>;
type NodeRoom = Pick<PlacementNode, 'allocatable' | 'requested' | 'maxPods' | 'pods'>;

const CORDON: Taint = { key: TAINT.unschedulable, effect: 'NoSchedule' };
const ANY_ADDRESS = '0.0.0.0';

/** The only nodes worth trying, if every required term names its nodes; otherwise null. */
export const namedNodes = perShape(({ spec }): string[] | null => {
  const terms = requiredNodeTerms(spec) ?? [];
  const names: string[] = [];
  for (const { matchFields = [] } of terms) {
    const lists = matchFields.filter(({ key, operator }) => key === NAME_FIELD && operator === 'In');
    if (lists.length === 0) return null;
    names.push(...(lists[0]?.values ?? []).filter((name) => lists.every(({ values }) => values?.includes(name))));
  }
  return terms.length > 0 ? names : null;
});

/** Whether the pod may ever run on the node, whatever else runs there. */
export function checkEligibility(shape: PodShape, node: NodeTraits): Misfit | null {
  const { spec } = shape;
  if (spec.affinity && namedNodes(shape)?.includes(node.name) === false) return { code: 'otherNodeNamed' };
  if (node.unschedulable && !isTolerated(CORDON, spec.tolerations)) return { code: 'cordoned' };
  const taint = findUntoleratedTaint(spec, node.taints);
  if (taint) return { code: 'taint', taint };
  return matchesNodeAffinity(spec, node) ? null : { code: 'nodeAffinity' };
}

interface HostPort {
  port: number;
  protocol: string;
  address: string;
}

const hostPorts = perShape(({ spec }): HostPort[] =>
  runningContainers(spec)
    .flatMap(({ ports = [] }) => ports)
    .flatMap(({ hostPort, protocol, hostIP }) =>
      hostPort ? [{ port: hostPort, protocol: protocol || 'TCP', address: hostIP || ANY_ADDRESS }] : [],
    ),
);

const collide = (a: HostPort, b: HostPort): boolean =>
  a.port === b.port &&
  a.protocol === b.protocol &&
  (a.address === b.address || a.address === ANY_ADDRESS || b.address === ANY_ADDRESS);

function checkPorts(shape: PodShape, node: NodeRoom): Misfit | null {
  for (const wanted of hostPorts(shape)) {
    const taken = node.pods.some((pod) => hostPorts(pod.shape).some((used) => collide(wanted, used)));
    if (taken) return { code: 'hostPort', port: wanted.port };
  }
  return null;
}

const isShort = (needed: number, allocatable = 0, requested = 0): boolean =>
  needed > 0 && needed > allocatable - requested;

const hasPlainRoom = (requests: Resources, { allocatable, requested, maxPods, pods }: NodeRoom): boolean =>
  !isShort(requests.cpuMilli, allocatable.cpuMilli, requested.cpuMilli) &&
  !isShort(requests.memoryBytes, allocatable.memoryBytes, requested.memoryBytes) &&
  pods.length < maxPods;

/** Requests decide placement; live usage plays no part. */
export function hasRoom(requests: Resources, node: NodeRoom): boolean {
  const { allocatable, requested } = node;
  for (const resource in requests.other) {
    if (isShort(requests.other[resource] ?? 0, allocatable.other[resource], requested.other[resource])) return false;
  }
  return hasPlainRoom(requests, node);
}

function noteShortfall(found: Shortfall[], resource: string, needed: number, allocatable = 0, requested = 0): void {
  if (!isShort(needed, allocatable, requested)) return;
  found.push({ resource, needed, free: Math.max(0, allocatable - requested), allocatable });
}

function findShortfalls(requests: Resources, { allocatable, requested, maxPods, pods }: NodeRoom): Shortfall[] {
  const found: Shortfall[] = [];
  noteShortfall(found, 'pods', 1, maxPods, pods.length);
  noteShortfall(found, 'cpu', requests.cpuMilli, allocatable.cpuMilli, requested.cpuMilli);
  noteShortfall(found, 'memory', requests.memoryBytes, allocatable.memoryBytes, requested.memoryBytes);
  for (const name in requests.other) {
    noteShortfall(found, name, requests.other[name] ?? 0, allocatable.other[name], requested.other[name]);
  }
  return found;
}

/** The usual case, in which nothing but CPU, memory and the number of pods can keep the pod off the node. */
const onlyRoomCounts = (shape: PodShape, { unschedulable, taints }: NodeTraits): boolean =>
  shape.isPlain && !unschedulable && (taints.length === 0 || !findUntoleratedTaint(shape.spec, taints));

/**
 * A number that is the same for nodes that `checkNode` refuses for lack of the same things. It is 0 if the node has
 * room, or if anything else may count.
 */
export function plainShortage(shape: PodShape, node: NodeTraits & NodeRoom): number {
  if (!onlyRoomCounts(shape, node)) return 0;
  const { cpuMilli, memoryBytes } = shape.requests;
  const { allocatable, requested, maxPods } = node;
  const isTooSmall = cpuMilli > allocatable.cpuMilli || memoryBytes > allocatable.memoryBytes || maxPods < 1;
  return (
    (node.pods.length < maxPods ? 0 : 1) +
    (isShort(cpuMilli, allocatable.cpuMilli, requested.cpuMilli) ? 2 : 0) +
    (isShort(memoryBytes, allocatable.memoryBytes, requested.memoryBytes) ? 4 : 0) +
    (isTooSmall ? 8 : 0)
  );
}

/** Whether `checkNode` would pass. Faster, because it builds no reason. */
export const fitsNode = (shape: PodShape, node: NodeTraits & NodeRoom): boolean =>
  hasPlainRoom(shape.requests, node) && (onlyRoomCounts(shape, node) || !checkNode(shape, node));

/** Claims, cordon, taints, node affinity, host ports, resources and volumes, in the scheduler's order. */
export function checkNode(shape: PodShape, node: NodeTraits & NodeRoom): Misfit | null {
  const { volumes } = shape;
  if (volumes?.blocker) return { code: 'claim', ...volumes.blocker };
  const misfit = onlyRoomCounts(shape, node) ? null : (checkEligibility(shape, node) ?? checkPorts(shape, node));
  if (misfit) return misfit;
  if (hasRoom(shape.requests, node)) return volumes && checkVolumes(volumes, node);
  return { code: 'resources', shortfalls: findShortfalls(shape.requests, node) };
}
