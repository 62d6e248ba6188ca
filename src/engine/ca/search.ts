import type { PlaceablePod, PodShape } from '../cluster/placement';
import type { SnapshotNode } from '../scheduler/snapshot';
import { beginPass, type Hint, type Hints } from './hints';
import type { CaNode } from './host';
import type { Scan } from './scan';

export type ViewedNode = SnapshotNode<CaNode>;
type Accept = (node: ViewedNode) => boolean;

export const anyNode: Accept = () => true;

/**
 * Round-robin search, not first fit. It starts at the shared cursor and moves it just past the match. Nodes before
 * `firstIndex` are skipped.
 */
export function findNode(scan: Scan, shape: PodShape, accept: Accept, firstIndex = 0): ViewedNode | undefined {
  const { snapshot, memory } = scan;
  const { nodes } = snapshot;
  let index = Math.max(firstIndex, memory.cursor % nodes.length);
  for (let left = nodes.length - firstIndex; left > 0; left--) {
    const node = nodes[index];
    if (node && !node.unschedulable && snapshot.fits(shape, node) && accept(node)) {
      memory.cursor = (index + 1) % nodes.length;
      scan.changed = true;
      return node;
    }
    index = index + 1 < nodes.length ? index + 1 : firstIndex;
  }
  return undefined;
}

/** One pass of placing pods in the snapshot, each on the node that it got last time if it still fits there. */
export class Placer {
  private readonly unplaceable = new Set<PodShape>();

  constructor(
    private readonly scan: Scan,
    private readonly hints: Hints,
  ) {
    beginPass(hints);
  }

  /** Clears the record of pods that fit no node. Until then, similar pods are not searched for again. */
  forgetFailures(): void {
    if (this.unplaceable.size > 0) this.unplaceable.clear();
  }

  /** Marks the node as being removed, so that no pod is placed on it. */
  close(source: CaNode): void {
    const node = this.scan.snapshot.node(source.name);
    if (node?.source === source) node.closedTo = this;
  }

  isClosed(node: ViewedNode): boolean {
    return node.closedTo === this;
  }

  place(pod: PlaceablePod, accept: Accept): ViewedNode | undefined {
    const { hints } = this;
    let hint = hints.byPod.get(pod);
    const node = (hint && this.hinted(hint, pod.shape, accept)) ?? this.search(pod.shape, accept);
    if (!node) return undefined;
    if (!hint) hints.byPod.set(pod, (hint = { node: '', index: 0, pass: 0 }));
    if (hint.pass !== hints.pass) hints.placed++;
    hint.node = node.name;
    hint.index = node.index;
    hint.pass = hints.pass;
    this.scan.snapshot.place(pod, node);
    return node;
  }

  private hinted(hint: Hint, shape: PodShape, accept: Accept): ViewedNode | undefined {
    if (hint.pass < this.hints.pass - 1) return undefined;
    const { snapshot } = this.scan;
    const node = snapshot.nodeNear(hint.node, hint.index);
    return node && snapshot.fits(shape, node) && accept(node) ? node : undefined;
  }

  private search(shape: PodShape, accept: Accept): ViewedNode | undefined {
    if (this.unplaceable.has(shape)) return undefined;
    const node = findNode(this.scan, shape, accept);
    if (!node && shape.owner) this.unplaceable.add(shape);
    return node;
  }
}
