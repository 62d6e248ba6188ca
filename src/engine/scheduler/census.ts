import type { PlaceablePod, PlacementNode, PodShape } from '../cluster/placement';

/** Told when pods of one shape arrive on a node or leave it. `live` is the part that is not terminating. */
export type PodListener = (node: PlacementNode, pods: number, live: number) => void;

/** A running count that the census keeps up to date. */
export interface Tally {
  /** Null if pods of that shape do not concern it. */
  listenTo(shape: PodShape): PodListener | null;
  countNode?(node: PlacementNode, change: 1 | -1): void;
  /** Whether a node's taints decide if it is counted. */
  readonly heedsTaints?: boolean;
}

/** The pods of one shape. */
interface Residents {
  readonly shape: PodShape;
  readonly byNode: Map<PlacementNode, { pods: number; live: number }>;
  listeners: PodListener[];
}

/** A pod as it was when it was counted. */
interface Entry {
  readonly pod: PlaceablePod;
  readonly residents: Residents;
  readonly live: boolean;
}

/** Knows where the pods of each shape are, so that a tally costs only as much as the pods that it matches. */
export class Census {
  private readonly entries = new Map<PlacementNode, Entry[]>();
  private readonly residents = new Map<PodShape, Residents>();
  private tallies: Tally[] = [];
  /** Whether any tally does. */
  heedsTaints = false;

  get shapeCount(): number {
    return this.residents.size;
  }

  hasPodBelow(priority: number): boolean {
    for (const shape of this.residents.keys()) if (shape.priority < priority) return true;
    return false;
  }

  /** Brings a new tally up to date, and keeps it so. */
  keep<T extends Tally>(tally: T): T {
    this.tallies.push(tally);
    if (tally.heedsTaints) this.heedsTaints = true;
    if (tally.countNode) for (const node of this.entries.keys()) tally.countNode(node, 1);
    for (const { shape, byNode, listeners } of this.residents.values()) {
      const listener = tally.listenTo(shape);
      if (!listener) continue;
      listeners.push(listener);
      for (const [node, { pods, live }] of byNode) listener(node, pods, live);
    }
    return tally;
  }

  dropTallies(): void {
    this.tallies = [];
    this.heedsTaints = false;
    for (const residents of this.residents.values()) residents.listeners = [];
  }

  /** A node's labels, and its taints if they are heeded, must not change between `addNode` and `removeNode`. */
  addNode(node: PlacementNode): void {
    this.entries.set(node, []);
    for (const tally of this.tallies) tally.countNode?.(node, 1);
    this.recount(node);
  }

  removeNode(node: PlacementNode): void {
    for (const entry of this.entries.get(node) ?? []) this.count(node, entry, -1);
    for (const tally of this.tallies) tally.countNode?.(node, -1);
    this.entries.delete(node);
  }

  /** Catches up with the node's pods. They keep their order, so one walk finds those that came, went or changed. */
  recount(node: PlacementNode): void {
    const entries = this.entries.get(node) ?? [];
    let kept = 0;
    for (const entry of entries) {
      const pod = node.pods[kept];
      if (pod !== entry.pod) {
        this.count(node, entry, -1);
      } else if (pod.shape === entry.residents.shape && entry.live === (pod.deletedAt === null)) {
        entries[kept++] = entry;
      } else {
        entries[kept++] = this.enter(node, pod);
        this.count(node, entry, -1);
      }
    }
    if (kept < entries.length) entries.length = kept;
    for (const pod of node.pods.slice(kept)) entries.push(this.enter(node, pod));
  }

  private enter(node: PlacementNode, pod: PlaceablePod): Entry {
    const { shape } = pod;
    let residents = this.residents.get(shape);
    if (!residents) {
      residents = { shape, byNode: new Map(), listeners: this.tallies.flatMap((tally) => tally.listenTo(shape) ?? []) };
      this.residents.set(shape, residents);
    }
    const entry = { pod, residents, live: pod.deletedAt === null };
    this.count(node, entry, 1);
    return entry;
  }

  private count(node: PlacementNode, { residents, live }: Entry, change: 1 | -1): void {
    const { shape, byNode, listeners } = residents;
    let here = byNode.get(node);
    if (!here) byNode.set(node, (here = { pods: 0, live: 0 }));
    here.pods += change;
    if (live) here.live += change;
    if (here.pods === 0) byNode.delete(node);
    if (byNode.size === 0) this.residents.delete(shape);
    for (const listener of listeners) listener(node, change, live ? change : 0);
  }
}
