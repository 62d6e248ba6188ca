import type { PlaceablePod, PodShape } from '../cluster/placement';
import type { Misfit } from './misfit';
import type { Snapshot, SnapshotNode } from './snapshot';

/** The room held for pods that have preempted others and are waiting for them to leave. */
export class Nominations {
  private readonly byNode = new Map<string, Set<PlaceablePod>>();

  constructor(
    private readonly snapshot: Snapshot,
    pendingPods: Iterable<PlaceablePod> = [],
  ) {
    for (const pod of pendingPods) this.hold(pod);
  }

  get isEmpty(): boolean {
    return this.byNode.size === 0;
  }

  hold(pod: PlaceablePod): void {
    if (pod.nominatedNode === null) return;
    this.byNode.set(pod.nominatedNode, (this.byNode.get(pod.nominatedNode) ?? new Set<PlaceablePod>()).add(pod));
  }

  release(pod: PlaceablePod): void {
    if (pod.nominatedNode === null) return;
    const pods = this.byNode.get(pod.nominatedNode);
    if (pods?.delete(pod) && pods.size === 0) this.byNode.delete(pod.nominatedNode);
  }

  waitingFor(node: SnapshotNode): PlaceablePod[] {
    return [...(this.byNode.get(node.name) ?? [])];
  }

  /** The filters again, as if the waiting pods of equal or higher priority had arrived. Null if there are none. */
  checkHeld(shape: PodShape, node: SnapshotNode): Misfit | null {
    const waiting = this.isEmpty ? undefined : this.byNode.get(node.name);
    if (!waiting) return null;
    this.snapshot.fork();
    for (const pod of waiting) if (pod.shape.priority >= shape.priority) this.snapshot.place(pod, node);
    const misfit = this.snapshot.check(shape, node);
    this.snapshot.revert();
    return misfit;
  }

  /** A pod must fit both with and without those that are waiting, as they may never arrive. */
  check(shape: PodShape, node: SnapshotNode): Misfit | null {
    return this.checkHeld(shape, node) ?? this.snapshot.check(shape, node);
  }

  fits(shape: PodShape, node: SnapshotNode): boolean {
    return this.snapshot.fits(shape, node) && this.checkHeld(shape, node) === null;
  }
}
