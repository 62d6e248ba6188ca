import { uniq, uniqBy } from 'es-toolkit';
import { MINUTE } from '../../kube/duration';
import type { Container } from '../../kube/objects/pod';
import { runningContainers } from '../../kube/requests';
import { autopilotFinding } from '../api/autopilot';
import { awaitedNodes, podToExplain } from '../ca-gke/findings/awaited-nodes';
import { inspectCaCluster, inspectCaNode, inspectCaPod, inspectCaPool } from '../ca-gke/report';
import { inspectPoolUpgrade, slowestNodeOf } from '../cloud/upgrade-report';
import type { PodShape } from '../cluster/placement';
import type { Node, Pod, Pool, Workload, World } from '../cluster/world';
import { inspectRolloutStep } from '../controllers/argo-rollout';
import { inspectHeldUpdate } from '../controllers/held-update';
import { inspectDeadline } from '../controllers/progress';
import type { Evidence, Finding, Subject } from '../history/decision';
import { inspectHpa } from '../hpa/report';
import { failedUnderLoad } from '../kubelet/overload-probes';
import { findProbeFailure } from '../kubelet/probes';
import { allowedNodes, inspectScheduling } from '../scheduler/report';
import { inspectAttachment } from '../volumes/report';
import { inspectVpa } from '../vpa/report';
import { forecast, type Forecast } from './forecast';
import { inspectJobFailure } from './job-states';
import { inspectAppHealth, inspectCreationRefusal, inspectNodeState, inspectPodState } from './states';

export interface Inspection {
  subject: Subject;
  /** Whether the subject exists at this time. */
  exists: boolean;
  /** The most significant first. */
  findings: Finding[];
  /** For the cluster: about the Pending pod that most needs explaining. */
  pending: Finding[];
  forecasts: Forecast[];
  /** For a pod: as admitted, with the requests that a VPA or LimitRange gave it. */
  containers: Pick<Container, 'name' | 'resources'>[];
  /** For a workload or pod: the nodes that its selectors, affinities and tolerations allow, room aside. */
  allowedNodes: string[] | null;
}

const isOnDeadNode = ({ node }: Pod): boolean => node?.trouble === 'down';

function withAwaitedPool(world: World, pod: Pod, finding: Finding): Finding {
  const { evidence } = finding;
  if (evidence.kind !== 'scheduler.unschedulable') return finding;
  return { ...finding, evidence: { ...evidence, awaitedPool: awaitedNodes(world).get(pod)?.pool.name } };
}

/** For a pod on a dead node, explain the node's state instead of the placement. */
function inspectPlacement(world: World, pod: Pod): Finding[] {
  const place =
    pod.node && isOnDeadNode(pod)
      ? inspectNodeState(world, pod.node)
      : [...inspectScheduling(world, pod), ...inspectCaPod(world, pod)];
  const unattached = inspectAttachment(world, pod);
  const state = unattached.length > 0 ? unattached : inspectPodState(world, pod);
  return [...state, ...place.map((finding) => withAwaitedPool(world, pod, finding))];
}

function inspectAutopilot(world: World, pod: Pod | undefined): Finding[] {
  if (!pod) return [];
  const finding = autopilotFinding(world, pod.workload, pod.revision.template, pod.shape, {
    spot: pod.node?.hardware.spot,
    isThrottled: pod.workload.traffic.throttled,
  });
  return finding ? [finding] : [];
}

function inspectPod(world: World, pod: Pod): Finding[] {
  return [...inspectPlacement(world, pod), ...inspectVpa(world, pod.workload, pod), ...inspectAutopilot(world, pod)];
}

function inspectWorkload(world: World, workload: Workload): Finding[] {
  const subject = { kind: 'workload', name: workload.app } as const;
  const { overwrite } = workload;
  const own = { controller: 'Workload', subject } as const;
  const pods = [...workload.pods];
  const troubled =
    podToExplain(
      world,
      pods.filter(({ node }) => !node),
    ) ??
    pods.find(isOnDeadNode) ??
    pods.find((pod) => world.storage.unattached.has(pod)) ??
    pods.find((pod) => !pod.ready && (pod.lastTermination ?? findProbeFailure(pod) ?? failedUnderLoad(pod)) !== null);
  // A failed run comes first, unless the next one is under way.
  const failure = inspectJobFailure(world, workload);
  const autoscalers = [...inspectHpa(world, workload), ...inspectVpa(world, workload, null)];
  const lastArrival = world.history.decisions.findLast(
    ({ evidence }) => evidence.kind === 'world.capacity-arrived' && evidence.app === workload.app,
  );
  // Without an autoscaler, explain where its pods are placed.
  const placed = autoscalers.length === 0 && !troubled ? pods.at(-1) : undefined;
  return [
    ...inspectCreationRefusal(world, workload),
    ...(workload.replicas === 0 ? failure : []),
    ...autoscalers,
    ...(troubled ? inspectPlacement(world, troubled) : []),
    ...inspectAutopilot(world, pods.at(-1)),
    ...[inspectHeldUpdate, inspectDeadline, inspectRolloutStep].flatMap((find) => find(world, workload) ?? []),
    ...(overwrite ? [{ ...own, ...overwrite, reason: 'ScalingReplicaSet', acted: true }] : []),
    inspectAppHealth(world, workload),
    ...(workload.replicas === 0 ? [] : failure),
    ...(placed ? inspectScheduling(world, placed) : []),
    ...(lastArrival ? [lastArrival] : []),
  ];
}

const inspectNode = (world: World, node: Node): Finding[] => [
  ...inspectNodeState(world, node),
  ...(node.upgrade ? [] : inspectCaNode(world, node)),
];

function inspectPool(world: World, pool: Pool): Finding[] {
  const slowest = slowestNodeOf(pool);
  const upgrade = [...inspectPoolUpgrade(world, pool), ...(slowest ? inspectNodeState(world, slowest) : [])];
  return [...upgrade, ...inspectCaPool(world, pool)];
}

/** Each pod of a StatefulSet has disks of its own, so its pods may be allowed in different zones. */
function shapesOf({ manifest, pods }: Workload): PodShape[] {
  const latest = [...pods].at(-1);
  if (!latest) return [];
  if (manifest.kind !== 'StatefulSet' || !latest.shape.volumes) return [latest.shape];
  return uniqBy([...pods], ({ node, shape }) => node?.zone ?? shape).map(({ shape }) => shape);
}

function findingsOf(world: World, { kind, name }: Subject): { findings: Finding[]; shapes?: PodShape[] } | null {
  if (kind === 'cluster') return { findings: inspectCaCluster(world) };
  const pod = kind === 'pod' ? world.pods.get(name) : undefined;
  if (pod) return { findings: inspectPod(world, pod), shapes: [pod.shape] };
  const workload = kind === 'workload' ? world.workloads.get(name) : undefined;
  if (workload) return { findings: inspectWorkload(world, workload), shapes: shapesOf(workload) };
  const node = kind === 'node' ? world.nodes.get(name) : undefined;
  if (node) return { findings: inspectNode(world, node) };
  const pool = kind === 'pool' ? world.pools.get(name) : undefined;
  return pool ? { findings: inspectPool(world, pool) } : null;
}

/** The most significant first. */
const SURPRISES: Evidence['kind'][] = [
  'world.creation-refused',
  'volume.unattached',
  'world.replicas-overwritten',
  'world.probe-failed',
  'world.probe-overload',
  'vpa.conflict',
  'nap.refused',
  'ca.noScaleUp',
  'ca.expendable',
  'scheduler.zones-unseen',
  'world.rollout-held',
];
const FRESH_SECONDS = 10 * MINUTE;

/** Problems and surprises come before routine findings. */
function mostSignificantFirst(world: World, findings: Finding[]): Finding[] {
  const rankOf = ({ evidence, time }: Finding): number => {
    const { kind } = evidence;
    if (kind === 'scheduler.unschedulable' && evidence.outdated && evidence.workload.stuckPods.length > 0) return -1;
    // The autoscalers' findings would suggest that the count of pods is what matters.
    const limited = kind === 'world.app' && evidence.limited;
    if (limited && (limited.where !== 'self' || !limited.morePodsHelp || limited.retryStorm)) return -1;
    const isOld = kind === 'world.replicas-overwritten' && world.time - time >= FRESH_SECONDS;
    return SURPRISES.includes(kind) && !isOld ? SURPRISES.indexOf(kind) : SURPRISES.length;
  };
  return findings.toSorted((a, b) => rankOf(a) - rankOf(b));
}

/** Explains the subject's current state, without changing the world. */
export function inspect(world: World, subject: Subject): Inspection {
  const found = findingsOf(world, subject);
  const { findings = [], shapes = [] } = found ?? {};
  const waiting = subject.kind === 'cluster' ? podToExplain(world, world.pendingPods) : undefined;
  const spec = subject.kind === 'pod' ? shapes[0]?.spec : undefined;
  return {
    subject,
    exists: found !== null,
    findings: mostSignificantFirst(world, findings),
    pending: waiting ? mostSignificantFirst(world, inspectPlacement(world, waiting)) : [],
    forecasts: forecast(world, subject, findings),
    containers: spec ? runningContainers(spec).map(({ name, resources }) => ({ name, resources })) : [],
    allowedNodes: shapes.length > 0 ? uniq(shapes.flatMap((shape) => allowedNodes(world, shape))) : null,
  };
}
