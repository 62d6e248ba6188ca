import type { PlaceablePod } from '../cluster/placement';
import { freeRoomOf } from './balance';
import type { Template } from './host';
import type { PodClass } from './pending';
import { containerRequests, gpusIn } from './pod-traits';
import type { Scan } from './scan';
import { anyNode, findNode, type ViewedNode } from './search';
import { nodeMaker } from './templates';

export interface Estimate {
  nodeCount: number;
  /** The pods that those nodes would hold. */
  helped: PodClass[];
}

function largestFirst(classes: readonly PodClass[], { allocatable }: Template): PodClass[] {
  const size = ({ shape }: PodClass): number => {
    const { cpuMilli, memoryBytes } = containerRequests(shape);
    return cpuMilli / allocatable.cpuMilli + memoryBytes / allocatable.memoryBytes;
  };
  return classes.toSorted((a, b) => size(b) - size(a));
}

/** Packs pods on copies of one template, which it opens in the snapshot as it needs them. */
class Packer {
  readonly used = new Set<ViewedNode>();
  private newest: ViewedNode | undefined;
  private readonly firstIndex: number;
  private readonly makeNode: ReturnType<typeof nodeMaker>;

  constructor(
    private readonly scan: Scan,
    template: Template,
    private readonly maxNodes: number,
  ) {
    this.firstIndex = scan.snapshot.nodes.length;
    this.makeNode = nodeMaker(template);
  }

  /** Returns the pods that were placed, which are a prefix of the list. */
  pack({ shape, pods }: PodClass): PlaceablePod[] {
    const { snapshot } = this.scan;
    let fillingGaps = true;
    for (const [index, pod] of pods.entries()) {
      let node: ViewedNode | undefined = fillingGaps ? findNode(this.scan, shape, anyNode, this.firstIndex) : undefined;
      fillingGaps = node !== undefined;
      if (!node) {
        node = this.newest && snapshot.fits(shape, this.newest) ? this.newest : this.open();
        if (!node || !snapshot.fits(shape, node)) return pods.slice(0, index);
      }
      snapshot.place(pod, node);
      this.used.add(node);
    }
    return pods;
  }

  private open(): ViewedNode | undefined {
    const { snapshot } = this.scan;
    const opened = snapshot.nodes.length - this.firstIndex;
    // A pod that did not fit an empty copy will not fit another.
    if ((this.newest && !this.used.has(this.newest)) || opened >= this.maxNodes) return undefined;
    this.newest = snapshot.addNode(this.makeNode(`new node ${opened}`));
    return this.newest;
  }
}

/** How many nodes of one kind the pods need, up to `maxNodes`. */
export function estimate(scan: Scan, classes: readonly PodClass[], template: Template, maxNodes: number): Estimate {
  scan.snapshot.fork();
  const packer = new Packer(scan, template, maxNodes);
  const helped = largestFirst(classes, template)
    .map((podClass) => ({ shape: podClass.shape, pods: packer.pack(podClass) }))
    .filter(({ pods }) => pods.length > 0);
  scan.snapshot.revert();
  return { nodeCount: packer.used.size, helped };
}

/** By requests alone, for advice on how far to raise a limit. */
export function nodesNeededFor({ shape: { requests }, pods }: PodClass, template: Template): number {
  const room = freeRoomOf(template);
  const times = (free: number, needed: number): number => (needed > 0 ? Math.floor(free / needed) : Infinity);
  const perNode = Math.min(
    template.maxPods - template.shapes.length,
    times(room.cpuMilli, requests.cpuMilli),
    times(room.memoryBytes, requests.memoryBytes),
    times(gpusIn(room), gpusIn(requests)),
  );
  return Math.ceil(pods.length / Math.max(1, perNode));
}
