import { parseDuration } from '../../kube/duration';
import { labelValue } from '../../kube/selectors';
import { ANNOTATION } from '../../kube/well-known';
import type { PlaceablePod, PodShape } from '../cluster/placement';
import type { CaOptions } from './options';
import { gpusIn, isDaemon, isExpendable, isNodeBound, isPlaceholder } from './pod-traits';
import type { Scan } from './scan';
import { anyNode, Placer } from './search';

const NEW_POD_SECONDS = 2;
const NEW_GPU_POD_SECONDS = 30;

/** Pods that are the same to the scheduler. */
export interface PodClass {
  shape: PodShape;
  pods: PlaceablePod[];
}

/** A pod without an owner is a class of its own. */
export function classify(pods: readonly PlaceablePod[]): PodClass[] {
  const classes = new Map<PodShape | PlaceablePod, PodClass>();
  for (const pod of pods) {
    const key = pod.shape.owner ? pod.shape : pod;
    const known = classes.get(key);
    if (known) known.pods.push(pod);
    else classes.set(key, { shape: pod.shape, pods: [pod] });
  }
  return [...classes.values()];
}

function podsBeingDrained({ memory, snapshot }: Scan): PlaceablePod[] {
  return [...memory.deletions.values()]
    .flatMap(({ node, drains }) => (drains ? (snapshot.node(node.name)?.pods ?? []) : []))
    .filter((pod) => pod.deletedAt === null && !isNodeBound(pod.shape));
}

/** The pods that fit on no present or upcoming node. The others are placed in the snapshot, and stay there. */
export function findUnschedulable(scan: Scan): PlaceablePod[] {
  const { host, memory, options, snapshot } = scan;
  const waiting: PlaceablePod[] = [];
  for (const pod of host.unschedulablePods()) {
    if (isExpendable(pod.shape, options)) continue;
    const nominated = pod.nominatedNode === null ? undefined : snapshot.node(pod.nominatedNode);
    if (nominated) snapshot.place(pod, nominated);
    else waiting.push(pod);
  }
  if (memory.deletions.size > 0) waiting.push(...podsBeingDrained(scan));
  if (waiting.length + memory.pendingHints.byPod.size === 0) return [];
  const placer = new Placer(scan, memory.pendingHints);
  return waiting
    .sort(
      (a, b) => Number(isPlaceholder(a.shape)) - Number(isPlaceholder(b.shape)) || b.shape.priority - a.shape.priority,
    )
    .filter((pod) => !placer.place(pod, anyNode) && !isDaemon(pod.shape));
}

/** How old such a pod must be before it can cause a scale-up. Its annotation can only raise this. */
export function scaleUpDelayOf(shape: PodShape, options: CaOptions): number {
  const asked = labelValue(shape.annotations, ANNOTATION.scaleUpDelay);
  return Math.max(options.caNewPodDelaySeconds, asked === undefined ? 0 : (parseDuration(asked) ?? 0));
}

export const isOldEnough = ({ clock, options }: Scan, pod: PlaceablePod): boolean =>
  clock.passed(pod.createdAt + scaleUpDelayOf(pod.shape, options));

/** More pods like these may be about to appear, so no scale-up is tried before this time. */
export function gatheringEndsAt(pods: readonly PlaceablePod[]): number {
  let oldest = Infinity;
  let oldestWithGpu = Infinity;
  for (const { createdAt, shape } of pods) {
    oldest = Math.min(oldest, createdAt);
    if (gpusIn(shape.requests) > 0) oldestWithGpu = Math.min(oldestWithGpu, createdAt);
  }
  return Math.max(oldest + NEW_POD_SECONDS, oldestWithGpu < Infinity ? oldestWithGpu + NEW_GPU_POD_SECONDS : -Infinity);
}
