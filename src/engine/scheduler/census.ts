import { noObjects } from '../base/v8-shapes';
import type { PlaceablePod, PlacementNode, PodShape } from '../cluster/placement';
import { DomainNumbers } from './domain-numbers';

/** Called when pods of one shape are added to or removed from a node. `live` counts those that are not terminating. */
export type PodListener = (node: PlacementNode, pods: number, live: number) => void;

/** A running count that the census keeps up to date. */
export interface Tally {
  /** Null if pods of that shape do not affect the tally. */
  listenTo(shape: PodShape): PodListener | null;
  countNode?(node: PlacementNode, change: 1 | -1): void;
  /** Whether a node's taints decide if it is counted. */
  readonly heedsTaints?: boolean;
}

type NodeCounter = Pick<Tally, 'countNode'>;

/** The pods of one shape. */
interface Residents {
  readonly shape: PodShape;
  /** In no order. */
  readonly entries: Entry[];
  listeners: PodListener[];
}

/** A pod as it was when it was counted. */
interface Entry {
  readonly pod: PlaceablePod;
  readonly node: PlacementNode;
  readonly residents: Residents;
  readonly live: boolean;
  /** In `residents.entries`. */
  index: number;
}

/** Indexes pods by shape, so that a tally's cost depends only on the pods that it matches. */
export class Census {
  private readonly entries = new Map<PlacementNode, Entry[]>();
  private readonly residents = new Map<PodShape, Residents>();
  private readonly domains = new Map<string, DomainNumbers>();
  private tallies: Tally[] = [];
  private nodeCounters: NodeCounter[] = [];
  /** Whether any tally depends on taints. */
  heedsTaints = false;

  get shapeCount(): number {
    return this.residents.size;
  }

  hasPodBelow(priority: number): boolean {
    for (const shape of this.residents.keys()) if (shape.priority < priority) return true;
    return false;
  }

  domainsOf(topologyKey: string): DomainNumbers {
    let domains = this.domains.get(topologyKey);
    if (domains) return domains;
    this.domains.set(topologyKey, (domains = new DomainNumbers(topologyKey)));
    this.countNodesIn(domains);
    return domains;
  }

  /** Initialises a new tally and keeps it up to date. */
  keep<T extends Tally>(tally: T): T {
    this.tallies.push(tally);
    if (tally.heedsTaints) this.heedsTaints = true;
    if (tally.countNode) this.countNodesIn(tally);
    for (const { shape, entries, listeners } of this.residents.values()) {
      const listener = tally.listenTo(shape);
      if (!listener) continue;
      listeners.push(listener);
      for (const { node, live } of entries) listener(node, 1, live ? 1 : 0);
    }
    return tally;
  }

  dropTallies(): void {
    this.tallies = [];
    this.nodeCounters = [];
    this.domains.clear();
    this.heedsTaints = false;
    for (const residents of this.residents.values()) residents.listeners = [];
  }

  /** A node's labels, and its taints if `heedsTaints`, must not change between `addNode` and `removeNode`. */
  addNode(node: PlacementNode): void {
    this.entries.set(node, noObjects());
    for (const counter of this.nodeCounters) counter.countNode?.(node, 1);
    this.recount(node);
  }

  removeNode(node: PlacementNode): void {
    for (const entry of this.entries.get(node) ?? []) this.leave(entry);
    for (const counter of this.nodeCounters) counter.countNode?.(node, -1);
    this.entries.delete(node);
  }

  /** Recounts the node's pods. Their order is stable, so one pass finds the added, removed and changed ones. */
  recount(node: PlacementNode): void {
    const entries = this.entries.get(node) ?? [];
    const { pods } = node;
    let kept = 0;
    for (const entry of entries) {
      const pod = kept < pods.length ? pods[kept] : undefined;
      if (pod !== entry.pod) {
        this.leave(entry);
      } else if (pod.shape === entry.residents.shape && entry.live === (pod.deletedAt === null)) {
        entries[kept++] = entry;
      } else {
        entries[kept++] = this.enter(node, pod);
        this.leave(entry);
      }
    }
    while (entries.length > kept) entries.pop();
    if (kept < pods.length) for (const pod of pods.slice(kept)) entries.push(this.enter(node, pod));
  }

  /** A faster `recount` for when the only change is one appended pod. */
  countArrival(node: PlacementNode, pod: PlaceablePod): void {
    this.entries.get(node)?.push(this.enter(node, pod));
  }

  private countNodesIn(counter: NodeCounter): void {
    this.nodeCounters.push(counter);
    for (const node of this.entries.keys()) counter.countNode?.(node, 1);
  }

  private enter(node: PlacementNode, pod: PlaceablePod): Entry {
    const { shape } = pod;
    let residents = this.residents.get(shape);
    if (!residents) {
      residents = {
        shape,
        entries: noObjects(),
        listeners: this.tallies.flatMap((tally) => tally.listenTo(shape) ?? []),
      };
      this.residents.set(shape, residents);
    }
    const entry = { pod, node, residents, live: pod.deletedAt === null, index: residents.entries.length };
    residents.entries.push(entry);
    for (const listener of residents.listeners) listener(node, 1, entry.live ? 1 : 0);
    return entry;
  }

  private leave({ node, residents, live, index }: Entry): void {
    const { shape, entries, listeners } = residents;
    const last = entries.pop();
    if (last && index < entries.length) {
      entries[index] = last;
      last.index = index;
    }
    if (entries.length === 0) this.residents.delete(shape);
    for (const listener of listeners) listener(node, -1, live ? -1 : 0);
  }
}
