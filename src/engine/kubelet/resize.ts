import { gracePeriodOf, preStopSeconds, readyAfter, stoppedAfter } from '../../kube/container-timing';
import type { Container, PodSpec } from '../../kube/objects/pod';
import { amountOf, runningContainers } from '../../kube/requests';
import { isAlive, servingContainerOf } from '../cluster/meters';
import { after, podEvent, podKey } from '../cluster/pods';
import type { Pod, World } from '../cluster/world';
import { recordDecision, recordEvent } from '../history/history';
import { setPodReady, stopSeconds } from './containers';

/** The changed resource, if there is one, for which the container's resizePolicy asks for a restart. */
function resourceNeedingRestart(before: Container, now: Container): string | undefined {
  return now.resizePolicy?.find(
    ({ resourceName, restartPolicy }) =>
      restartPolicy === 'RestartContainer' &&
      (['requests', 'limits'] as const).some(
        (side) => amountOf(before, side, resourceName) !== amountOf(now, side, resourceName),
      ),
  )?.resourceName;
}

function reportRestart(world: World, pod: Pod, container: string, resource: string): void {
  const { app } = pod.workload;
  recordEvent(world, podEvent(pod, 'Normal', 'Killing', `Container ${container} resize requires restart`));
  recordDecision(
    world,
    {
      controller: 'Kubelet',
      subject: { kind: 'workload', name: app },
      reason: 'Killing',
      acted: true,
      evidence: { kind: 'world.resize-restart', app, pod: podKey(pod), container, resource },
    },
    `resize ${container} ${resource}`,
  );
}

/** Call after an in-place resize from the spec `before`. */
export function restartResizedContainers(world: World, pod: Pod, before: PodSpec): void {
  if (!isAlive(pod) || pod.deletedAt !== null) return;
  const { spec } = pod.shape;
  const restarted = runningContainers(spec).filter((container, index) => {
    const old = container.resizePolicy && runningContainers(before)[index];
    const resource = old && resourceNeedingRestart(old, container);
    if (resource) reportRestart(world, pod, container.name, resource);
    return resource;
  });
  const serving = servingContainerOf(pod.meter.cohort);
  const grace = gracePeriodOf(spec);
  if (serving && restarted.includes(serving)) {
    pod.epoch++;
    // It serves through its preStop hook, until the stop signal.
    after(world, Math.min(preStopSeconds(serving), grace), pod, 'unready');
    after(world, stopSeconds(pod, grace), pod, 'stoppedForResize');
  } else if (restarted.length > 0 && pod.ready) {
    const seconds = Math.max(1, ...restarted.map((other) => stoppedAfter(other, 0, grace) + readyAfter(other, 0)));
    setPodReady(world, pod, false);
    after(world, seconds, pod, 'ready');
  }
}
