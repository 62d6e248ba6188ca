import { toTimestamp } from '../../engine/cluster/clock';
import { podEvent } from '../../engine/cluster/pods';
import type { Pod, World } from '../../engine/cluster/world';
import { failureMessage } from '../../engine/scheduler/report';
import type { Container, PodSpec } from '../../kube/pod-spec';
import { qosClass, runningContainers } from '../../kube/requests';
import { field, formatAge, NONE, section } from '../layout';
import { describeContainers, describePlacement } from './pod-spec';
import { AGE, defineResource, toLongDate } from './resource';

const OOM_EXIT_CODE = 137;

/** The API server copies a limit to an absent request. */
function withRequests(container: Container): Container {
  const { limits, requests } = container.resources ?? {};
  return limits ? { ...container, resources: { limits, requests: { ...limits, ...requests } } } : container;
}

function storedSpec({ shape, node }: Pod): PodSpec {
  const { containers, initContainers } = shape.spec;
  return {
    ...shape.spec,
    containers: containers.map(withRequests),
    ...(initContainers && { initContainers: initContainers.map(withRequests) }),
    priority: shape.priority,
    ...(node && { nodeName: node.name }),
  };
}

const waitingReason = (pod: Pod): string => (pod.phase === 'Pending' ? 'ContainerCreating' : 'CrashLoopBackOff');

/** Only the first container is simulated as starting slowly or crashing. */
function containerState(pod: Pod, isFirst: boolean): { runningSince: number | null; ready: boolean; restarts: number } {
  if (isFirst || pod.phase === 'Pending') return pod;
  return { runningSince: pod.startedAt, ready: true, restarts: 0 };
}

function containerStatus(pod: Pod, { name, image }: Container, index: number): object {
  const { runningSince, ready, restarts } = containerState(pod, index === 0);
  const kill = index === 0 ? pod.lastOomKill : null;
  const times = kill && { startedAt: toTimestamp(kill.startedAt), finishedAt: toTimestamp(kill.finishedAt) };
  return {
    name,
    image: image ?? name,
    ready,
    started: runningSince !== null,
    restartCount: restarts,
    state:
      runningSince === null
        ? { waiting: { reason: waitingReason(pod) } }
        : { running: { startedAt: toTimestamp(runningSince) } },
    lastState: times ? { terminated: { exitCode: OOM_EXIT_CODE, reason: 'OOMKilled', ...times } } : {},
  };
}

interface Condition {
  type: string;
  status: 'True' | 'False';
  lastTransitionTime: string;
  reason?: string;
  message?: string;
}

const condition = (type: string, holds: boolean, since: number): Condition => ({
  type,
  status: holds ? 'True' : 'False',
  lastTransitionTime: toTimestamp(since),
});

function conditions(pod: Pod, world: World): Condition[] {
  if (pod.startedAt !== null) {
    return [
      condition('Initialized', true, pod.startedAt),
      condition('Ready', pod.ready, pod.readyChangedAt),
      condition('ContainersReady', pod.ready, pod.readyChangedAt),
      condition('PodScheduled', true, pod.startedAt),
    ];
  }
  if (pod.unschedulableSince === null) return [];
  const refusal = { reason: 'Unschedulable', message: failureMessage(world, pod) };
  return [{ ...condition('PodScheduled', false, pod.unschedulableSince), ...refusal }];
}

export function ownerReference(kind: string, name: string): object {
  const apiVersion = kind === 'Node' ? 'v1' : kind === 'Job' || kind === 'CronJob' ? 'batch/v1' : 'apps/v1';
  return { apiVersion, kind, name, controller: true };
}

function ownerOf({ shape: { owner }, pinnedNode }: Pod): { kind: string; name: string } | null {
  return owner?.kind === 'Node' && pinnedNode ? { kind: 'Node', name: pinnedNode.name } : owner;
}

function body(pod: Pod, world: World): { metadata: object; spec: PodSpec; status: object } {
  const owner = ownerOf(pod);
  const { spec } = pod.shape;
  return {
    metadata: {
      ...(pod.deletedAt !== null && { deletionTimestamp: toTimestamp(pod.deletedAt) }),
      ...(owner && { ownerReferences: [ownerReference(owner.kind, owner.name)] }),
    },
    spec: storedSpec(pod),
    status: {
      phase: pod.phase,
      conditions: conditions(pod, world),
      qosClass: qosClass(spec),
      ...(pod.nominatedNode !== null && { nominatedNodeName: pod.nominatedNode }),
      ...(pod.startedAt !== null && {
        startTime: toTimestamp(pod.startedAt),
        containerStatuses: spec.containers.map((container, index) => containerStatus(pod, container, index)),
      }),
    },
  };
}

function statusCell(pod: Pod): string {
  if (pod.deletedAt !== null) return 'Terminating';
  if (!pod.node) return 'Pending';
  return pod.runningSince === null ? waitingReason(pod) : 'Running';
}

function readyCell(pod: Pod): string {
  const containers = runningContainers(pod.shape.spec);
  return `${containers.filter((_, index) => containerState(pod, index === 0).ready).length}/${containers.length}`;
}

function restartsCell({ restarts, lastOomKill }: Pod, { time }: World): string {
  return lastOomKill ? `${restarts} (${formatAge(time - lastOomKill.finishedAt)} ago)` : String(restarts);
}

const capitalized = (holds: boolean): string => (holds ? 'True' : 'False');

function describeState(pod: Pod, isFirst: boolean): string[] {
  if (!pod.node) return [];
  const { runningSince, ready, restarts } = containerState(pod, isFirst);
  const kill = isFirst ? pod.lastOomKill : null;
  return [
    ...(runningSince === null
      ? ['State:\tWaiting', `  Reason:\t${waitingReason(pod)}`]
      : ['State:\tRunning', `  Started:\t${toLongDate(runningSince)}`]),
    ...(kill
      ? [
          'Last State:\tTerminated',
          '  Reason:\tOOMKilled',
          `  Exit Code:\t${OOM_EXIT_CODE}`,
          `  Finished:\t${toLongDate(kill.finishedAt)}`,
        ]
      : []),
    ...field('Ready', capitalized(ready)),
    ...field('Restart Count', restarts),
  ];
}

function details(pod: Pod, world: World): string[] {
  const spec = storedSpec(pod);
  const owner = ownerOf(pod);
  const running = runningContainers(spec);
  const stateOf = (container: Container): string[] =>
    running.includes(container) ? describeState(pod, container === running[0]) : [];
  const conditionRows = conditions(pod, world).map(({ type, status }) => `${type}\t${status}`);
  return [
    ...field('Priority', pod.shape.priority),
    ...field('Node', pod.node?.name ?? NONE),
    ...field('Status', pod.deletedAt === null ? pod.phase : 'Terminating'),
    ...(owner ? field('Controlled By', `${owner.kind}/${owner.name}`) : []),
    ...(pod.nominatedNode === null ? [] : field('NominatedNodeName', pod.nominatedNode)),
    ...describeContainers(spec, stateOf),
    ...section('Conditions', ['Type\tStatus', ...conditionRows]),
    ...field('QoS Class', qosClass(spec)),
    ...describePlacement(spec),
  ];
}

export const pods = defineResource<Pod>({
  kind: 'Pod',
  apiVersion: 'v1',
  plural: 'pods',
  short: 'po',
  namespaced: true,
  sources: (world) => world.pods.values(),
  identify: ({ name, createdAt, shape: { namespace, labels, annotations } }) => ({
    name,
    namespace,
    labels,
    annotations,
    createdAt,
  }),
  body,
  columns: [['READY', readyCell], ['STATUS', statusCell], ['RESTARTS', restartsCell], AGE],
  wideColumns: [
    ['IP', () => NONE],
    ['NODE', ({ node }) => node?.name ?? NONE],
    ['NOMINATED NODE', ({ nominatedNode }) => nominatedNode ?? NONE],
    ['READINESS GATES', () => NONE],
  ],
  details,
  standingEvent: (pod, world) =>
    pod.unschedulableSince === null
      ? null
      : { time: pod.unschedulableSince, ...podEvent(pod, 'Warning', 'FailedScheduling', failureMessage(world, pod)) },
});
