import type { StartupDeadline } from '../../kube/container-timing';
import type { WorkloadTarget } from '../../scenario/pod-patch';

/** Why the kubelet stopped a container that it then restarts. */
export type RestartCause = 'oom' | 'probe' | 'overload' | 'resize';

export interface Termination {
  cause: RestartCause;
  /** It was killed, and did not exit on the stop signal. */
  killed: boolean;
  startedAt: number;
  finishedAt: number;
}

export interface ProbeFailure {
  target: WorkloadTarget;
  container: string;
  deadline: StartupDeadline;
  startupSeconds: number;
}

/** The probes that go on after a container has started. */
export type RunningProbe = 'readinessProbe' | 'livenessProbe';

export interface OverloadEvidence {
  kind: 'world.probe-overload';
  target: WorkloadTarget;
  pod: string;
  container: string;
  probe: RunningProbe;
  timeoutSeconds: number;
  failureThreshold: number;
  /** No request waits longer. */
  longestWaitSeconds: number;
}

export type KubeletEvidence =
  | OverloadEvidence
  | ({ kind: 'world.probe-failed'; pod: string; restarts: number } & ProbeFailure)
  | { kind: 'world.resize-restart'; app: string; pod: string; container: string; resource: string }
  | { kind: 'world.memory-pressure'; node: string; until: number }
  | {
      kind: 'world.forced-stop';
      app: string;
      pod: string;
      graceSeconds: number;
      preStopSeconds: number;
      shutdownSeconds: number;
    };
