import { isGkeAddon } from '../../gke/system-pods';
import { gracePeriodOf, stoppedAfter } from '../../kube/container-timing';
import { qualifiedName } from '../../kube/manifests';
import { INITIAL_UPTIME_SECONDS } from '../base/clock';
import { runningContainers } from '../../kube/requests';
import { expectValues } from '../base/v8-shapes';
import type { Subject } from '../history/decision';
import type { KubeEvent } from '../history/history';
import { updateBill } from './billing';
import { manifestsOfKind } from './config';
import { attachMeter, cohortOf, copyMeter, detachMeter, servingContainerOf, singleOut, switchMeter } from './meters';
import { placePod, unplacePod, type PlaceablePod, type PodShape } from './placement';
import { setTimer, type PodStep } from './timers';
import { enqueue } from './work-queue';
import type { Node, Pod, Revision, Workload, World } from './world';

export const NO_PEAKS: Pod['memoryPeaks'] = Object.freeze([]);
const AGED_POD: Partial<Pod> = {
  deletedAt: 1,
  readyChangedAt: 1,
  unschedulableSince: 1,
  warmingUp: true,
  memoryPeaks: [],
  endedBy: 'evicted',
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

/** Oldest first, without terminating ones. */
export const livePodsOf = ({ pods }: Workload, revision: Revision): Pod[] =>
  [...pods].filter((pod) => pod.revision === revision && pod.deletedAt === null);

/** Changes only when the scheduler or the cluster autoscaler may decide differently. */
export const placementRevision = ({ clusterRevision, idleChanges }: World): number => clusterRevision - idleChanges;

function noteForWorkload(world: World, { workload }: Pod): void {
  world.clusterRevision++;
  enqueue(world, workload);
  workload.traffic.stale = true;
}

function noteChange(world: World, pod: Pod): void {
  noteForWorkload(world, pod);
  if (pod.node) pod.node.revision++;
}

/** For a start, a restart or a change of readiness. These affect placement only through disruption budgets. */
export function noteStatusChange(world: World, pod: Pod): void {
  noteForWorkload(world, pod);
  if (manifestsOfKind(world, 'PodDisruptionBudget').length === 0) world.idleChanges++;
}

export function after(world: World, seconds: number, pod: Pod, step: PodStep): void {
  setTimer(world.timers, world.time + seconds, { kind: 'pod', step, pod, epoch: pod.epoch });
}

/** GKE's own pods came with the cluster, so at 0:00 they are as old as its nodes. */
export const creationTime = (world: World, { system, manifest }: Workload): number =>
  world.layingOut && (system || isGkeAddon(manifest.metadata)) ? -INITIAL_UPTIME_SECONDS : world.time;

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
    createdAt: creationTime(world, workload),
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
    lastTermination: null,
    unschedulableSince: null,
    meter: cohortOf(workload.traffic, shape, world.time).waiting,
    memoryPeaks: NO_PEAKS,
    endedBy: null,
    epoch: 0,
  };
  if (world.pods.size === 0) expectValues(pod, AGED_POD);
  attachMeter(pod, pod.meter);
  world.pods.set(podKey(pod), pod);
  world.pendingPods.add(pod);
  workload.pods.add(pod);
  revision.livePods++;
  world.clusterRevision++;
  return pod;
}

export function countReady({ time }: World, pod: Pod, change: 1 | -1): void {
  if (pod.deletedAt !== null) return;
  const { workload } = pod;
  if (change < 0 && workload.readyPods >= workload.replicas) workload.fellShortAt = time;
  workload.readyPods += change;
  pod.revision.readyPods += change;
}

function beginDeletion(world: World, pod: Pod): void {
  if (pod.deletedAt !== null) return;
  if (pod.ready) countReady(world, pod, -1);
  pod.deletedAt = world.time;
  pod.revision.livePods--;
  pod.revision.job?.leaving.set(pod, true);
}

/** Removes the pod immediately, as when its node disappears. */
export function removePod(world: World, pod: Pod): void {
  beginDeletion(world, pod);
  noteChange(world, pod);
  pod.epoch++;
  detachMeter(pod);
  if (pod.node) unplacePod(pod.node, pod);
  if (pod.node?.podRates) updateBill(world);
  if (world.storage.mounts.size > 0 && world.storage.mounts.has(pod)) world.storage.isStale = true;
  world.pods.delete(podKey(pod));
  if (!pod.node) world.pendingPods.delete(pod);
  pod.workload.pods.delete(pod);
}

/** Its containers stop in parallel, and only the serving one takes time to shut down. */
export function terminationSeconds({ shape, meter, workload }: Pod, graceSeconds: number): number {
  const serving = servingContainerOf(meter.cohort);
  let seconds = 0;
  for (const container of runningContainers(shape.spec)) {
    const shutdownSeconds = container === serving ? workload.traffic.behavior.shutdownSeconds : 0;
    seconds = Math.max(seconds, stoppedAfter(container, shutdownSeconds, graceSeconds));
  }
  return seconds;
}

/** The pod gets no more requests, and holds its resources until it exits or its capped grace period ends. */
export function deletePod(world: World, pod: Pod, graceCapSeconds = Infinity): void {
  if (pod.deletedAt !== null) return;
  const seconds = terminationSeconds(pod, Math.min(gracePeriodOf(pod.shape.spec), graceCapSeconds));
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

/** Changes a pod's shape in place. */
export function reshapePod(world: World, pod: Pod, shape: PodShape): void {
  if (shape === pod.shape) return;
  const { node, meter } = pod;
  const cohort = cohortOf(pod.workload.traffic, shape, world.time);
  cohort.nodeCpuMilli = meter.cohort.nodeCpuMilli;
  if (node) unplacePod(node, pod);
  pod.shape = shape;
  if (node) placePod(node, pod);
  if (node?.podRates) updateBill(world);
  switchMeter(pod, pod.phase === 'Pending' ? cohort.waiting : copyMeter(meter, cohort, world.time));
  noteChange(world, pod);
}
