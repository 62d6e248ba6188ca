import { powInteger } from '../base/math';
import { resetMeter, singleOut, switchMeter } from '../cluster/meters';
import { placePod } from '../cluster/placement';
import { after, countReady, noteChange, podKey, removePod } from '../cluster/pods';
import { scheduleTaintEviction } from '../cluster/taint-eviction';
import type { PodStep } from '../cluster/timers';
import type { Node, Pod, World } from '../cluster/world';
import { recordDecision } from '../history/history';
import { notePodReady } from '../traffic/capacity-delay';

// The kubelet forgets a container's crashes once it has run for this long.
const BACKOFF_RESET_SECONDS = 600;

export function setPodReady(world: World, pod: Pod, ready: boolean): void {
  if (pod.ready === ready) return;
  pod.ready = ready;
  pod.readyChangedAt = world.time;
  countReady(pod, ready ? 1 : -1);
  if (!world.layingOut) singleOut(pod, world.time);
  noteChange(world, pod);
  if (ready) notePodReady(world, pod);
}

function secondsUntilReady({ shape, workload }: Pod): number {
  const probeDelays = shape.spec.containers.map(({ readinessProbe, startupProbe }) =>
    Math.max(readinessProbe?.initialDelaySeconds ?? 0, startupProbe?.initialDelaySeconds ?? 0),
  );
  return Math.max(workload.traffic.behavior.startupSeconds, ...probeDelays);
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
  // Even with nothing to do first, the kubelet takes a moment to report it.
  after(world, Math.max(1, secondsUntilReady(pod)), pod, 'ready');
  noteChange(world, pod);
}

export function bindPod(world: World, pod: Pod, node: Node): void {
  world.pendingPods.delete(pod);
  pod.node = node;
  pod.startedAt = pod.readyChangedAt = world.time;
  pod.nominatedNode = pod.unschedulableSince = null;
  pod.meter.cohort.nodeCpuMilli = node.allocatable.cpuMilli;
  placePod(node, pod);
  world.clusterRevision++;
  scheduleTaintEviction(world, pod, node);
  if (node.trouble === 'down') return;
  const hasImage = pod.workload.system || node.images.includes(pod.workload.image);
  if (world.layingOut || hasImage || world.rules.imagePullSeconds === 0) startContainers(world, pod);
  else after(world, world.rules.imagePullSeconds, pod, 'start');
}

/** Stops its containers and restarts them after the back-off, which it returns. */
export function crashPod(world: World, pod: Pod): number {
  const { restartBackoffSeconds, maxRestartBackoffSeconds } = world.rules;
  if (world.time - (pod.runningSince ?? world.time) >= BACKOFF_RESET_SECONDS) pod.crashesInARow = 0;
  const doubled = restartBackoffSeconds * powInteger(2, Math.min(pod.crashesInARow++, 20));
  const backoffSeconds = Math.min(doubled, maxRestartBackoffSeconds);
  if (pod.deletedAt !== null) {
    removePod(world, pod);
    return backoffSeconds;
  }
  setPodReady(world, pod, false);
  pod.epoch++;
  pod.restarts++;
  pod.revision.failed++;
  pod.runningSince = null;
  pod.warm = pod.warmingUp = false;
  resetMeter(pod, world.time);
  noteChange(world, pod);
  after(world, backoffSeconds, pod, 'start');
  return backoffSeconds;
}

function noteForcedStop(world: World, pod: Pod): void {
  const { app, traffic } = pod.workload;
  const { shutdownSeconds } = traffic.behavior;
  const graceSeconds = world.time - (pod.deletedAt ?? world.time);
  if (graceSeconds >= shutdownSeconds) return;
  const evidence = { kind: 'world.forced-stop', app, pod: podKey(pod), graceSeconds, shutdownSeconds } as const;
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
    case 'warmedUp':
      pod.warmingUp = false;
      singleOut(pod, world.time);
      return;
    case 'finish':
      pod.revision.succeeded++;
      return removePod(world, pod);
    case 'gone':
      noteForcedStop(world, pod);
      return removePod(world, pod);
  }
}
