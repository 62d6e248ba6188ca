import type { PlaceablePod, PodShape } from '../cluster/placement';
import type { SnapshotNode } from '../scheduler/snapshot';
import type { CaNode } from './host';
import type { Hints } from './memory';
import type { Scan } from './scan';

export type ViewedNode = SnapshotNode<CaNode>;
type Accept = (node: ViewedNode) => boolean;

export const anyNode: Accept = () => true;

/**
 * Round-robin, not first fit: it starts at the cursor that all searches share and leaves it just after the fit.
 * Nodes before `firstIndex` are passed over.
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

/** Places pods in the snapshot, each on the node that it got last time if it still fits there. */
export class Placer {
  /** For the next pass. */
  readonly hints: Hints = new Map();
  private readonly unplaceable = new Set<PodShape>();

  constructor(
    private readonly scan: Scan,
    private readonly earlier: Hints,
  ) {}

  /** Once a pod finds no node, those like it are not searched for again until this is called. */
  forgetFailures(): void {
    this.unplaceable.clear();
  }

  place(pod: PlaceablePod, accept: Accept): ViewedNode | undefined {
    const node = this.hinted(pod, accept) ?? this.search(pod.shape, accept);
    if (!node) return undefined;
    this.hints.set(pod, node.name);
    this.scan.snapshot.place(pod, node);
    return node;
  }

  private hinted(pod: PlaceablePod, accept: Accept): ViewedNode | undefined {
    const { snapshot } = this.scan;
    const name = this.hints.get(pod) ?? this.earlier.get(pod);
    const node = name === undefined ? undefined : snapshot.node(name);
    return node && snapshot.fits(pod.shape, node) && accept(node) ? node : undefined;
  }

  private search(shape: PodShape, accept: Accept): ViewedNode | undefined {
    if (this.unplaceable.has(shape)) return undefined;
    const node = findNode(this.scan, shape, accept);
    if (!node && shape.owner) this.unplaceable.add(shape);
    return node;
  }
}
