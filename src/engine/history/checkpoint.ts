import { podKey } from '../cluster/pods';
import type { Node, Pod, World } from '../cluster/world';
import { Copier } from './copier';
import { copyHistory } from './history';

// Most pods differ from the one created before them only in name and node. Keeping just that of such a twin makes a
// large cluster's checkpoint several times smaller and quicker.

/** A pod that is kept whole, and the twins that follow it. */
interface Family {
  readonly pod: Pod;
  size: number;
}

export interface Checkpoint {
  /** With every list of pods left empty. */
  readonly skeleton: World;
  readonly families: Family[];
  /** One of each for every pod, oldest first. `places` are the pods' positions on their nodes. */
  readonly names: string[];
  readonly nodes: (Node | null)[];
  readonly places: Int32Array;
  readonly objectCount: number;
}

function copyState(copier: Copier, { history, ...state }: World): World {
  return { history: copyHistory(history), ...copier.copy(state) };
}

function leavePodsOut(copier: Copier, world: World): void {
  copier.leaveEmpty(world.pods);
  for (const { pods } of world.nodes.values()) copier.leaveEmpty(pods);
  for (const { pods, revisions } of world.workloads.values()) {
    copier.leaveEmpty(pods);
    for (const revision of revisions) copier.leaveEmpty(revision.pods);
  }
}

function isTwin(pod: Pod, other: Pod): boolean {
  let key: keyof Pod;
  for (key in pod)
    if (pod[key] !== other[key] && key !== 'name' && key !== 'node' && key !== 'pinnedNode') return false;
  return pod.pinnedNode === (other.pinnedNode && pod.node);
}

/** Spelled out, in the order of `addPod`: restoring a large cluster with a spread is slower. */
function twinOf(pod: Pod, name: string, node: Node | null): Pod {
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
    lastOomKill: pod.lastOomKill,
    unschedulableSince: pod.unschedulableSince,
    meter: pod.meter,
    memoryPeaks: pod.memoryPeaks,
    epoch: pod.epoch,
  };
}

export function saveCheckpoint(world: World): Checkpoint {
  const copier = new Copier();
  leavePodsOut(copier, world);
  const skeleton = copyState(copier, world);
  const families: Family[] = [];
  const names: string[] = [];
  const nodes: (Node | null)[] = [];
  const places = new Int32Array(world.pods.size);
  let last: Family | undefined;
  for (const pod of world.pods.values()) {
    // A pod that something else refers to, such as a timer, has been copied already and must be kept whole.
    if (last && isTwin(pod, last.pod) && !copier.hasCopied(pod)) last.size++;
    else families.push((last = { pod, size: 1 }));
    places[names.length] = pod.node?.pods.indexOf(pod) ?? 0;
    names.push(pod.name);
    nodes.push(copier.copy(pod.node));
  }
  return { skeleton, families: copier.copy(families), names, nodes, places, objectCount: copier.objectCount };
}

/** A world that runs on exactly as the saved one would. The checkpoint can be used again. */
export function restoreCheckpoint({ skeleton, families, names, nodes, places }: Checkpoint): World {
  const copier = new Copier();
  const world = copyState(copier, skeleton);
  let index = 0;
  for (const family of families) {
    const first = copier.copy(family.pod);
    for (let member = 0; member < family.size; member++, index++) {
      const node = copier.copy(nodes[index] ?? null);
      const name = names[index] ?? '';
      const pod = member === 0 ? first : twinOf(first, name, node);
      world.pods.set(podKey(pod), pod);
      pod.workload.pods.add(pod);
      if (pod.deletedAt === null) pod.revision.pods.add(pod);
      if (node) node.pods[places[index] ?? 0] = pod;
    }
  }
  return world;
}

export const copyWorld = (world: World): World => restoreCheckpoint(saveCheckpoint(world));
