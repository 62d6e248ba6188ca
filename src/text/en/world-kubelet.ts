import type { StartupDeadline } from '../../kube/container-timing';
import { counted, span } from './common';

type ProbeName = StartupDeadline['probe'];

const PROBES: Record<ProbeName, string> = { startupProbe: 'startup probe', livenessProbe: 'liveness probe' };

export const kubelet = {
  probeFailed: {
    title: (app: string, probe: ProbeName): string => `${app}: ${PROBES[probe]} fails`,
    sentence: (pod: string, probe: ProbeName, startupSeconds: number, deadlineSeconds: number): string =>
      `${pod} needs ${span(startupSeconds)} to start, but its ${PROBES[probe]} gives up after ${span(deadlineSeconds)} and has it killed, so it is never Ready.`,
    tries: (container: string, failures: number, periodSeconds: number, firstAt: number): string =>
      `Container ${container} is probed ${firstAt > 0 ? `after ${span(firstAt)}` : 'as it starts'} and then every ${span(periodSeconds)}. It is killed after ${counted(failures, 'failure')} in a row.`,
    restarts: (restarts: number): string => `It has been restarted ${counted(restarts, 'time')}.`,
    raiseThreshold: (failures: number): string => `Raise the startup probe’s failureThreshold to ${failures}`,
    addStartupProbe: (seconds: number): string =>
      `Add a startup probe that allows ${span(seconds)}. The liveness probe waits for it`,
  },
  starting: {
    app: (seconds: number): string => `The app takes ${span(seconds)} to start.`,
    probes: (seconds: number): string => `Its probes and hooks keep it unready for another ${span(seconds)}.`,
  },
  preStop: (seconds: number, graceSeconds: number): string =>
    `Its preStop hook sleeps for ${span(seconds)} before the stop signal, within a grace period of ${span(graceSeconds)}.`,
  forcedStop: {
    title: (app: string): string => `${app}: stopped by force`,
    sentence: (pod: string, graceSeconds: number, neededSeconds: number): string =>
      `${pod} was killed after ${span(graceSeconds)}, although it needs ${span(neededSeconds)} to shut down.`,
    hook: (seconds: number): string => `Its preStop hook takes ${span(seconds)} of that, before the stop signal.`,
    limits: 'A pod gets its grace period to stop. A scale-down or a Spot reclaim can cut even that short.',
  },
  resizeRestart: {
    title: (app: string): string => `${app}: restarted for a resize`,
    sentence: (pod: string, container: string, resource: string): string =>
      `Container ${container} of ${pod} restarts, because its resizePolicy asks for that when its ${resource} changes.`,
    unready: 'The pod keeps its node, but is not Ready until the container is. No disruption budget holds this back.',
    remedy: 'If the app can use the new amount without a restart, set its resizePolicy to NotRequired.',
  },
  memoryPressure: {
    title: (node: string): string => `${node} is under memory pressure`,
    sentence: (node: string): string =>
      `Node ${node} ran out of memory, so it has the condition MemoryPressure and a taint that keeps new pods off.`,
    until: 'Both go when memory has not run short for a while',
  },
};
