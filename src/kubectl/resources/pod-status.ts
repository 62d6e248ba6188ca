import { toTimestamp } from '../../engine/base/clock';
import type { Pod, World } from '../../engine/cluster/world';
import { failureMessage } from '../../engine/scheduler/report';
import type { Container } from '../../kube/objects/pod';
import { qosClass } from '../../kube/requests';
import { imageOf, withoutEmpty } from './stored';

// What the kubelet and the scheduler would report of a pod.

export interface Termination {
  reason: string;
  exitCode: number;
  startedAt: number;
  finishedAt: number;
}

export type ContainerState = { waiting: string } | { runningSince: number } | Termination;

interface ContainerReport {
  state: ContainerState;
  lastState: Termination | null;
  ready: boolean;
  restarts: number;
}

const EXIT_CODE = { killed: 137, signalled: 143 };

function lastStateOf({ lastTermination }: Pod): Termination | null {
  if (!lastTermination) return null;
  const { cause, killed, startedAt, finishedAt } = lastTermination;
  const exitCode = killed ? EXIT_CODE.killed : EXIT_CODE.signalled;
  return { reason: cause === 'oom' ? 'OOMKilled' : 'Error', exitCode, startedAt, finishedAt };
}

export function waitingReason(pod: Pod): string {
  const { phase, shape, crashesInARow } = pod;
  // The first restart has no back-off.
  if (phase === 'Running') return (crashesInARow === 1 && lastStateOf(pod)?.reason) || 'CrashLoopBackOff';
  return shape.spec.initContainers?.length ? 'PodInitializing' : 'ContainerCreating';
}

/** Only the serving container is simulated as starting slowly or crashing. Init containers take no time. */
export function reportContainer(pod: Pod, { name, restartPolicy }: Container): ContainerReport | null {
  const { startedAt, runningSince, ready, restarts, shape } = pod;
  if (startedAt === null) return null;
  const index = shape.spec.containers.findIndex((container) => container.name === name);
  if (index === pod.meter.cohort.servingIndex || (index >= 0 && pod.phase === 'Pending')) {
    const state = runningSince === null ? { waiting: waitingReason(pod) } : { runningSince };
    return { state, lastState: lastStateOf(pod), ready, restarts };
  }
  const state =
    index >= 0 || restartPolicy === 'Always'
      ? { runningSince: startedAt }
      : { reason: 'Completed', exitCode: 0, startedAt, finishedAt: startedAt };
  return { state, lastState: null, ready: true, restarts: 0 };
}

function stateFields(world: World, state: ContainerState): object {
  if ('waiting' in state) return { waiting: { reason: state.waiting } };
  if ('runningSince' in state) return { running: { startedAt: toTimestamp(world, state.runningSince) } };
  return {
    terminated: {
      ...state,
      startedAt: toTimestamp(world, state.startedAt),
      finishedAt: toTimestamp(world, state.finishedAt),
    },
  };
}

function containerStatuses(world: World, pod: Pod, containers: readonly Container[] = []): object[] {
  return containers.flatMap((container) => {
    const report = reportContainer(pod, container);
    if (!report) return [];
    const { state, lastState, ready, restarts } = report;
    return {
      name: container.name,
      image: imageOf(container),
      ready,
      started: 'runningSince' in state,
      restartCount: restarts,
      state: stateFields(world, state),
      lastState: lastState ? stateFields(world, lastState) : {},
    };
  });
}

interface Condition {
  type: string;
  status: 'True' | 'False';
  lastTransitionTime: string;
  reason?: string;
  message?: string;
}

const condition = (world: World, type: string, holds: boolean, since: number): Condition => ({
  type,
  status: holds ? 'True' : 'False',
  lastTransitionTime: toTimestamp(world, since),
});

export function podConditions(pod: Pod, world: World): Condition[] {
  if (pod.startedAt !== null) {
    return [
      condition(world, 'Initialized', true, pod.startedAt),
      condition(world, 'Ready', pod.ready, pod.readyChangedAt),
      condition(world, 'ContainersReady', pod.ready, pod.readyChangedAt),
      condition(world, 'PodScheduled', true, pod.startedAt),
    ];
  }
  if (pod.unschedulableSince === null) return [];
  const refusal = { reason: 'Unschedulable', message: failureMessage(world, pod) };
  return [{ ...condition(world, 'PodScheduled', false, pod.unschedulableSince), ...refusal }];
}

export function podStatus(pod: Pod, world: World): object {
  const { spec } = pod.shape;
  return withoutEmpty({
    phase: pod.phase,
    conditions: podConditions(pod, world),
    qosClass: qosClass(spec),
    nominatedNodeName: pod.nominatedNode,
    startTime: pod.startedAt !== null && toTimestamp(world, pod.startedAt),
    initContainerStatuses: containerStatuses(world, pod, spec.initContainers),
    containerStatuses: containerStatuses(world, pod, spec.containers),
  });
}
