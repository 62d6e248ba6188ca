import { podKey } from '../cluster/pods';
import type { Node, Pod, World } from '../cluster/world';
import { copyHistory } from '../history/history';
import { Copier } from './copier';

// Most pods differ from the previous one only in name, node and memory peaks. Storing only those fields for such a
// "twin" makes a large cluster's checkpoint several times smaller and faster.

/** A pod that is kept whole, and the twins that follow it. */
interface Family {
  readonly pod: Pod;
  size: number;
}

/** Replaces references to a pod from elsewhere, such as a timer. */
class PodReference {
  constructor(readonly key: string) {}
}

export interface Checkpoint {
  /** The world with empty pod lists, and a `PodReference` for every other reference to a pod. */
  readonly skeleton: World;
  readonly families: Family[];
  /** One of each for every pod, oldest first. */
  readonly names: string[];
  readonly peaks: Pod['memoryPeaks'][];
  /** The position of the pod's node among all nodes, and its own on that node. */
  readonly nodes: Int32Array;
  readonly places: Int32Array;
  readonly objectCount: number;
  readonly referenceCount: number;
}

const NO_NODE = -1;

function copyState(copier: Copier, world: World): World {
  copier.substitute(world.history, copyHistory(world.history));
  return copier.copy(world);
}

function leavePodsOut(copier: Copier, world: World): void {
  copier.leaveEmpty(world.pods);
  copier.leaveEmpty(world.pendingPods);
  for (const { pods } of world.nodes.values()) copier.leaveEmpty(pods);
  for (const { pods } of world.workloads.values()) copier.leaveEmpty(pods);
}

function isTwin(pod: Pod, other: Pod): boolean {
  let key: keyof Pod;
  for (key in pod) {
    if (pod[key] === other[key] || key === 'name' || key === 'node' || key === 'memoryPeaks') continue;
    if (key !== 'pinnedNode') return false;
  }
  return pod.pinnedNode === (other.pinnedNode && pod.node);
}

/**
 * Spelled out, in the order of `addPod`: restoring a large cluster with a spread is slower. The return type makes
 * a field that is missing here, or optional in `Pod`, a compile error.
 */
function twinOf(pod: Pod, name: string, node: Node | null, memoryPeaks: Pod['memoryPeaks']): Required<Pod> {
  return {
    name,
    shape: pod.shape,
    workload: pod.workload,
    revision: pod.revision,
    pinnedNode: pod.pinnedNode && node,
    createdAt: pod.createdAt,
    startedAt: pod.startedAt,
    deletedAt: pod.deletedAt,
    nominatedNode: pod.nominatedNode,
    node,
    phase: pod.phase,
    runningSince: pod.runningSince,
    ready: pod.ready,
    readyChangedAt: pod.readyChangedAt,
    warm: pod.warm,
    warmingUp: pod.warmingUp,
    restarts: pod.restarts,
    crashesInARow: pod.crashesInARow,
    lastTermination: pod.lastTermination,
    unschedulableSince: pod.unschedulableSince,
    meter: pod.meter,
    memoryPeaks,
    endedBy: pod.endedBy,
    epoch: pod.epoch,
  };
}

/** Every field is copied, so a new mutable one is safe. Memory peaks are shared, as they are only ever replaced. */
function copyPod(copier: Copier, pod: Pod): Pod {
  const copy = twinOf(pod, pod.name, pod.node, pod.memoryPeaks);
  const fields: Record<keyof Pod, unknown> = copy;
  let key: keyof Pod;
  for (key in pod) if (key !== 'memoryPeaks' && typeof pod[key] === 'object') fields[key] = copier.reserve(pod[key]);
  return copy;
}

function isLivePod(value: Partial<Pod>): value is Pod {
  const siblings = value.workload?.pods;
  return siblings instanceof Set && siblings.has(value as Pod);
}

export function saveCheckpoint(world: World): Checkpoint {
  let referenceCount = 0;
  const copier = new Copier((value) => {
    if (!isLivePod(value)) return undefined;
    referenceCount++;
    return new PodReference(podKey(value));
  });
  leavePodsOut(copier, world);
  const positions = new Map<Node | null, number>();
  for (const node of world.nodes.values()) positions.set(node, positions.size);
  const families: Family[] = [];
  const names: string[] = [];
  const peaks: Pod['memoryPeaks'][] = [];
  const nodes = new Int32Array(world.pods.size);
  const places = new Int32Array(world.pods.size);
  let head: Pod | undefined;
  let family: Family | undefined;
  for (const pod of world.pods.values()) {
    if (head && family && isTwin(pod, head)) family.size++;
    else families.push((family = { pod: copyPod(copier, (head = pod)), size: 1 }));
    nodes[names.length] = positions.get(pod.node) ?? NO_NODE;
    places[names.length] = pod.node?.pods.indexOf(pod) ?? 0;
    names.push(pod.name);
    peaks.push(pod.memoryPeaks);
  }
  const skeleton = copyState(copier, world);
  const objectCount = copier.objectCount + families.length;
  return { skeleton, families, names, peaks, nodes, places, objectCount, referenceCount };
}

/** Fills any gap, because V8 would permanently treat the array as holey. */
function putAt(pods: Pod[], place: number, pod: Pod): void {
  while (pods.length <= place) pods.push(pod);
  pods[place] = pod;
}

/** Returns a world that continues exactly as the saved one would. The checkpoint can be reused. */
export function restoreCheckpoint({ skeleton, families, names, peaks, nodes, places }: Checkpoint): World {
  const pods = new Map<string, Pod>();
  const copier = new Copier((value) => (value instanceof PodReference ? pods.get(value.key) : undefined));
  copier.substitute(skeleton.pods, pods);
  const nodeAt = Array.from(skeleton.nodes.values(), (node) => copier.reserve(node));
  const podsAt = Array.from(skeleton.nodes.values(), (node) => copier.reserve(node.pods));
  const pending = copier.reserve(skeleton.pendingPods);
  let index = 0;
  for (const { pod: saved, size } of families) {
    const head = copyPod(copier, saved);
    const ofWorkload = copier.reserve(saved.workload.pods);
    for (let member = 0; member < size; member++, index++) {
      const position = nodes[index] ?? NO_NODE;
      const node = position === NO_NODE ? null : (nodeAt[position] ?? null);
      const pod = member === 0 ? head : twinOf(head, names[index] ?? '', node, peaks[index] ?? head.memoryPeaks);
      pods.set(podKey(pod), pod);
      ofWorkload.add(pod);
      if (node) putAt(podsAt[position] ?? [], places[index] ?? 0, pod);
      else pending.add(pod);
    }
  }
  return copyState(copier, skeleton);
}

export const copyWorld = (world: World): World => restoreCheckpoint(saveCheckpoint(world));
