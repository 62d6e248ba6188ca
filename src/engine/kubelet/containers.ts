import { gracePeriodOf, preStopSeconds, stoppedAfter } from '../../kube/container-timing';
import { powInteger } from '../../kube/math';
import { updateBill } from '../cluster/billing';
import { resetMeter, servingContainerOf, singleOut, switchMeter } from '../cluster/meters';
import { placePod } from '../cluster/placement';
import { after, countReady, noteStatusChange, podEvent, podKey, removePod, terminationSeconds } from '../cluster/pods';
import { scheduleTaintEviction } from '../cluster/taint-eviction';
import type { PodStep } from '../cluster/timers';
import type { Node, Pod, World } from '../cluster/world';
import { recordDecision, recordEvent } from '../history/history';
import { notePodReady } from '../traffic/capacity-delay';
import type { RestartCause } from './evidence';
import { runProbe } from './overload-probes';
import { findProbeFailure, reportProbeFailure, secondsUntilReady, sidecarStartSeconds } from './probes';

// The kubelet forgets a container's crashes once it has run for this long.
const BACKOFF_RESET_SECONDS = 600;

export function setPodReady(world: World, pod: Pod, ready: boolean): void {
  if (pod.ready === ready) return;
  pod.ready = ready;
  pod.readyChangedAt = world.time;
  countReady(world, pod, ready ? 1 : -1);
  if (!world.layingOut) singleOut(pod, world.time);
  noteStatusChange(world, pod);
  if (ready) notePodReady(world, pod);
}

function startContainers(world: World, pod: Pod): void {
  const { manifest, traffic, image } = pod.workload;
  const { startupCpuMilli, warmupSeconds, runtimeSeconds } = traffic.behavior;
  pod.phase = 'Running';
  pod.runningSince = world.time;
  pod.warm = world.layingOut;
  if (pod.node && !pod.node.images.includes(image)) pod.node.images.push(image);
  if (manifest.kind === 'Job' || manifest.kind === 'CronJob') after(world, runtimeSeconds, pod, 'finish');
  if (pod.warm) {
    switchMeter(pod, pod.meter.cohort.settled);
    setPodReady(world, pod, true);
    return;
  }
  resetMeter(pod, world.time);
  pod.warmingUp = startupCpuMilli > 0 && warmupSeconds > 0;
  if (pod.warmingUp) after(world, warmupSeconds, pod, 'warmedUp');
  const failure = findProbeFailure(pod);
  if (failure) after(world, failure.deadline.seconds, pod, 'probeFailed');
  else after(world, secondsUntilReady(pod), pod, 'ready');
  noteStatusChange(world, pod);
}

export function bindPod(world: World, pod: Pod, node: Node): void {
  world.pendingPods.delete(pod);
  pod.node = node;
  pod.startedAt = pod.readyChangedAt = world.time;
  pod.nominatedNode = pod.unschedulableSince = null;
  pod.meter.cohort.nodeCpuMilli = node.allocatable.cpuMilli;
  placePod(node, pod);
  if (node.podRates) {
    updateBill(world);
    // Its requests add to what the node's pods can burst into.
    pod.workload.traffic.stale = true;
  }
  world.clusterRevision++;
  scheduleTaintEviction(world, pod, node);
  const { unattached } = world.storage;
  if (node.trouble !== 'down' && !(unattached.size > 0 && unattached.has(pod))) startOnNode(world, pod, node);
}

export function startOnNode(world: World, pod: Pod, node: Node): void {
  const hasImage = pod.workload.system || node.images.includes(pod.workload.image);
  const seconds = (hasImage ? 0 : world.rules.imagePullSeconds) + sidecarStartSeconds(pod.shape.spec);
  if (world.layingOut || seconds === 0) startContainers(world, pod);
  else after(world, seconds, pod, 'start');
}

/**
 * Ends the serving container and restarts it after the back-off, which is returned. The first restart has no back-off.
 * Null if the pod ends instead.
 */
export function crashPod(world: World, pod: Pod, cause: RestartCause, killed = true): number | null {
  const { restartBackoffSeconds, maxRestartBackoffSeconds } = world.rules;
  if (world.time - (pod.runningSince ?? world.time) >= BACKOFF_RESET_SECONDS) pod.crashesInARow = 0;
  const earlier = Math.min(pod.crashesInARow++, 20);
  const doubled = earlier === 0 ? 0 : restartBackoffSeconds * powInteger(2, earlier - 1);
  const backoffSeconds = Math.min(doubled, maxRestartBackoffSeconds);
  pod.lastTermination = { cause, killed, startedAt: pod.runningSince ?? world.time, finishedAt: world.time };
  if (pod.deletedAt !== null || pod.shape.spec.restartPolicy === 'Never') {
    pod.endedBy ??= 'crashed';
    removePod(world, pod);
    return null;
  }
  setPodReady(world, pod, false);
  pod.epoch++;
  pod.restarts++;
  pod.runningSince = null;
  pod.warm = pod.warmingUp = false;
  resetMeter(pod, world.time);
  noteStatusChange(world, pod);
  // The kubelet takes a moment to notice the exit.
  after(world, Math.max(1, backoffSeconds), pod, 'start');
  if (backoffSeconds > 0) {
    const message = `Back-off restarting failed container ${servingContainerOf(pod.meter.cohort)?.name} in pod ${pod.name}`;
    recordEvent(world, podEvent(pod, 'Warning', 'BackOff', message));
  }
  return backoffSeconds;
}

/** How long its serving container takes to stop. */
export function stopSeconds({ meter, workload }: Pod, graceSeconds: number): number {
  const serving = servingContainerOf(meter.cohort);
  return serving ? stoppedAfter(serving, workload.traffic.behavior.shutdownSeconds, graceSeconds) : 0;
}

function restartStopped(world: World, pod: Pod, cause: RestartCause, graceSeconds: number): void {
  crashPod(world, pod, cause, stopSeconds(pod, graceSeconds) < stopSeconds(pod, Infinity));
}

/** A probe may have a grace period of its own. */
function probeGraceSeconds({ meter, shape }: Pod, name: 'startupProbe' | 'livenessProbe' = 'startupProbe'): number {
  const container = servingContainerOf(meter.cohort);
  return (container?.[name] ?? container?.livenessProbe)?.terminationGracePeriodSeconds ?? gracePeriodOf(shape.spec);
}

function failProbe(world: World, pod: Pod): void {
  const failure = findProbeFailure(pod);
  // The app's start-up time may have been reduced since this container started.
  if (!failure)
    return after(world, Math.max(0, (pod.runningSince ?? 0) + secondsUntilReady(pod) - world.time), pod, 'ready');
  reportProbeFailure(world, pod, failure);
  pod.epoch++;
  after(world, stopSeconds(pod, probeGraceSeconds(pod)), pod, 'stoppedByProbe');
}

function noteForcedStop(world: World, pod: Pod): void {
  const { app, traffic } = pod.workload;
  const graceSeconds = world.time - (pod.deletedAt ?? world.time);
  const neededSeconds = terminationSeconds(pod, Infinity);
  if (graceSeconds >= neededSeconds) return;
  const serving = servingContainerOf(pod.meter.cohort);
  // Otherwise it was another container's hook that was cut short.
  const isServing = serving && stopSeconds(pod, Infinity) === neededSeconds;
  const evidence = {
    kind: 'world.forced-stop',
    app,
    pod: podKey(pod),
    graceSeconds,
    preStopSeconds: isServing ? preStopSeconds(serving) : neededSeconds,
    shutdownSeconds: isServing ? traffic.behavior.shutdownSeconds : 0,
  } as const;
  const subject = { kind: 'workload', name: app } as const;
  recordDecision(
    world,
    { controller: 'Kubelet', subject, reason: 'Killing', acted: true, evidence },
    `forced ${graceSeconds}`,
  );
}

export function runPodStep(world: World, pod: Pod, step: PodStep): void {
  switch (step) {
    case 'start':
      return startContainers(world, pod);
    case 'ready':
      return setPodReady(world, pod, true);
    case 'unready':
      return setPodReady(world, pod, false);
    case 'probeFailed':
      return failProbe(world, pod);
    case 'stoppedByProbe':
      return restartStopped(world, pod, 'probe', probeGraceSeconds(pod));
    case 'readinessProbe':
      if (runProbe(world, pod, step)) setPodReady(world, pod, false);
      return;
    case 'livenessProbe':
      if (!runProbe(world, pod, step)) return;
      pod.epoch++;
      return after(world, stopSeconds(pod, probeGraceSeconds(pod, step)), pod, 'stoppedForOverload');
    case 'stoppedForOverload':
      return restartStopped(world, pod, 'overload', probeGraceSeconds(pod, 'livenessProbe'));
    case 'stoppedForResize':
      return restartStopped(world, pod, 'resize', gracePeriodOf(pod.shape.spec));
    case 'warmedUp':
      pod.warmingUp = false;
      singleOut(pod, world.time);
      return;
    case 'finish':
      pod.endedBy = 'completed';
      return removePod(world, pod);
    case 'gone':
      noteForcedStop(world, pod);
      return removePod(world, pod);
  }
}
