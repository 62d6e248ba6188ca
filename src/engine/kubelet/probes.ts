import { readyAfter, startedAfter, startupDeadline } from '../../kube/container-timing';
import type { PodSpec } from '../../kube/objects/pod';
import { isSidecar } from '../../kube/requests';
import { servingContainerOf } from '../cluster/meters';
import { podEvent, podKey } from '../cluster/pods';
import type { Pod, World } from '../cluster/world';
import { recordDecision, recordEvent } from '../history/history';
import type { ProbeFailure } from './evidence';

// Only the serving container takes time to start. The others answer their probes at once.

/** Each sidecar must have started before the next container does. */
export const sidecarStartSeconds = ({ initContainers }: PodSpec): number =>
  initContainers?.reduce((sum, container) => sum + (isSidecar(container) ? startedAfter(container, 0) : 0), 0) ?? 0;

/** From the start of its serving container. */
export function secondsUntilReady({ shape: { spec }, workload, meter, restarts }: Pod): number {
  const { startupSeconds } = workload.traffic.behavior;
  const serving = servingContainerOf(meter.cohort);
  // Even with nothing to do first, the kubelet takes a moment to report it.
  let seconds = Math.max(1, serving ? readyAfter(serving, startupSeconds) : startupSeconds);
  if (restarts > 0) return seconds;
  for (const container of spec.containers) {
    if (container !== serving) seconds = Math.max(seconds, readyAfter(container, 0));
  }
  let headStart = 0;
  for (const sidecar of spec.initContainers?.filter(isSidecar).toReversed() ?? []) {
    headStart += startedAfter(sidecar, 0);
    seconds = Math.max(seconds, readyAfter(sidecar, 0) - headStart);
  }
  return seconds;
}

/** The probe that kills the container before the app has started, if any. */
export function findProbeFailure({ workload, meter }: Pod): ProbeFailure | null {
  const container = servingContainerOf(meter.cohort);
  const deadline = container && startupDeadline(container);
  const { startupSeconds } = workload.traffic.behavior;
  if (!deadline || startupSeconds <= deadline.seconds) return null;
  const target = { kind: workload.manifest.kind, app: workload.app };
  return { target, container: container.name, deadline, startupSeconds };
}

export function reportProbeFailure(world: World, pod: Pod, failure: ProbeFailure): void {
  const { container, deadline, target } = failure;
  const probe = deadline.probe === 'startupProbe' ? 'Startup' : 'Liveness';
  const killing = `Container ${container} failed ${probe.toLowerCase()} probe, will be restarted`;
  pod.workload.probeKills++;
  recordEvent(world, podEvent(pod, 'Warning', 'Unhealthy', `${probe} probe failed: connection refused`));
  recordEvent(world, podEvent(pod, 'Normal', 'Killing', killing));
  recordDecision(
    world,
    {
      controller: 'Kubelet',
      subject: { kind: 'workload', name: target.app },
      reason: 'Unhealthy',
      acted: true,
      evidence: { kind: 'world.probe-failed', pod: podKey(pod), restarts: pod.restarts, ...failure },
    },
    `${deadline.probe} ${deadline.seconds}`,
  );
}
