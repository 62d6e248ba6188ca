import { qualifiedName } from '../../kube/manifests';
import { DEFAULT_GRACE_SECONDS } from '../../kube/pod-spec';
import { expectValues } from '../layout';
import type { Subject } from '../history/decision';
import { recordDecision, type KubeEvent } from '../history/history';
import { powInteger } from '../math';
import { notePodReady } from '../traffic/capacity-delay';
import { attachMeter, cohortOf, copyMeter, detachMeter, resetMeter, singleOut, switchMeter } from '../traffic/traffic';
import { placePod, unplacePod, type PlaceablePod, type PodShape } from './placement';
import { scheduleTaintEviction } from './taint-eviction';
import { setTimer, type PodStep } from './timers';
import type { Node, Pod, Revision, Workload, World } from './world';

// The kubelet forgets a container's crashes once it has run for this long.
const BACKOFF_RESET_SECONDS = 600;
const NO_PEAKS: Pod['memoryPeaks'] = Object.freeze([]);
const AGED_POD: Partial<Pod> = {
  deletedAt: 1,
  readyChangedAt: 1,
  unschedulableSince: 1,
  warmingUp: true,
  memoryPeaks: [],
  epoch: 1,
};

export const podKey = (pod: PlaceablePod): string => qualifiedName({ name: pod.name, namespace: pod.shape.namespace });

export const podSubject = (pod: Pod): Subject => ({ kind: 'pod', name: podKey(pod) });

export function podEvent(
  pod: PlaceablePod,
  type: KubeEvent['type'],
  reason: string,
  message: string,
): Omit<KubeEvent, 'time'> {
  return { type, reason, object: `pod/${pod.name}`, namespace: pod.shape.namespace, message };
}

export const exists = (world: World, pod: Pod): boolean => world.pods.get(podKey(pod)) === pod;

function noteChange(world: World, pod: Pod): void {
  world.clusterRevision++;
  world.staleWorkloads.add(pod.workload);
  pod.workload.traffic.stale = true;
  if (pod.node) pod.node.revision++;
}

function after(world: World, seconds: number, pod: Pod, step: PodStep): void {
  setTimer(world.timers, world.time + seconds, { kind: 'pod', step, pod, epoch: pod.epoch });
}

export function addPod(
  world: World,
  fields: { name: string; workload: Workload; revision: Revision; shape: PodShape; pinnedNode: Node | null },
): Pod {
  const { name, workload, revision, shape, pinnedNode } = fields;
  const pod: Pod = {
    name,
    shape,
    workload,
    revision,
    pinnedNode,
    createdAt: world.time,
    startedAt: null,
    deletedAt: null,
    nominatedNode: null,
    node: null,
    phase: 'Pending',
    runningSince: null,
    ready: false,
    readyChangedAt: world.time,
    warm: false,
    warmingUp: false,
    restarts: 0,
    crashesInARow: 0,
    lastOomKill: null,
    unschedulableSince: null,
    meter: cohortOf(workload.traffic, shape, world.time).waiting,
    memoryPeaks: NO_PEAKS,
    epoch: 0,
  };
  if (world.pods.size === 0) expectValues(pod, AGED_POD);
  attachMeter(pod, pod.meter);
  world.pods.set(podKey(pod), pod);
  world.pendingPods.add(pod);
  workload.pods.add(pod);
  revision.pods.add(pod);
  world.clusterRevision++;
  return pod;
}

function countReady(pod: Pod, change: 1 | -1): void {
  if (pod.deletedAt !== null) return;
  pod.workload.readyPods += change;
  pod.revision.readyPods += change;
}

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

function beginDeletion(world: World, pod: Pod): void {
  if (pod.deletedAt !== null) return;
  if (pod.ready) countReady(pod, -1);
  pod.deletedAt = world.time;
  pod.revision.pods.delete(pod);
}

/** Takes it away at once, as when its node vanishes. */
export function removePod(world: World, pod: Pod): void {
  beginDeletion(world, pod);
  noteChange(world, pod);
  pod.epoch++;
  detachMeter(pod);
  if (pod.node) unplacePod(pod.node, pod);
  world.pods.delete(podKey(pod));
  world.pendingPods.delete(pod);
  pod.workload.pods.delete(pod);
}

/** It gets no more requests from now, and keeps its room until it exits or its grace period, at most the cap, ends. */
export function deletePod(world: World, pod: Pod, graceCapSeconds = Infinity): void {
  if (pod.deletedAt !== null) return;
  const grace = Math.min(pod.shape.spec.terminationGracePeriodSeconds ?? DEFAULT_GRACE_SECONDS, graceCapSeconds);
  const seconds = Math.min(grace, pod.workload.traffic.behavior.shutdownSeconds);
  const unconfirmed = pod.node?.trouble === 'down';
  if (!unconfirmed && (pod.runningSince === null || seconds === 0)) {
    removePod(world, pod);
    return;
  }
  beginDeletion(world, pod);
  pod.epoch++;
  if (pod.phase === 'Running') singleOut(pod, world.time);
  noteChange(world, pod);
  // With no kubelet to confirm its end, it stays Terminating until its node goes.
  if (!unconfirmed) after(world, seconds, pod, 'gone');
}

/** Changes a pod where it stands. */
export function reshapePod(world: World, pod: Pod, shape: PodShape): void {
  if (shape === pod.shape) return;
  const { node, meter } = pod;
  const cohort = cohortOf(pod.workload.traffic, shape, world.time);
  cohort.nodeCpuMilli = meter.cohort.nodeCpuMilli;
  if (node) unplacePod(node, pod);
  pod.shape = shape;
  if (node) placePod(node, pod);
  switchMeter(pod, pod.phase === 'Pending' ? cohort.waiting : copyMeter(meter, cohort, world.time));
  noteChange(world, pod);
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
