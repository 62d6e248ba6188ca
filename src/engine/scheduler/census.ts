import { caching } from '../base/caching';
import { addTo } from '../base/counts';
import { noObjects } from '../base/v8-shapes';
import type { PlaceablePod, PlacementNode, PodShape } from '../cluster/placement';
import { DomainNumbers } from './domain-numbers';
import { ShapeRelations } from './shape-relations';
import type { SpreadDomains } from './spread-domains';

/** A node with room for the census's notes, which saves a look-up for every pod and score. */
export interface CountedNode extends PlacementNode {
  entries: Entry[];
  /** Its number in each of the census's `DomainNumbers`. */
  domains: number[];
}

/** Called when pods of one shape are added to or removed from a node. `live` counts those that are not terminating. */
export type PodListener = (node: CountedNode, pods: number, live: number) => void;

/** A running count for one shape's placement rules, which the census keeps up to date. */
export interface Tally {
  /** Null if pods of that shape do not affect the tally. */
  listenTo(shape: PodShape): PodListener | null;
  /** Whether a node's taints decide if it is counted. */
  readonly heedsTaints?: boolean;
}

interface NodeCounter {
  countNode(node: CountedNode, change: 1 | -1): void;
}

/** The pods of one shape, if there are any, and its tallies. */
interface Residents {
  readonly shape: PodShape;
  /** In no order. */
  readonly entries: Entry[];
  readonly listeners: PodListener[];
  readonly tallies: Tally[];
  /** The shapes that its tallies may count or whose tallies may count it, itself included. */
  readonly related: Residents[];
}

/** A pod as it was when it was counted. */
interface Entry {
  readonly pod: PlaceablePod;
  readonly node: CountedNode;
  readonly residents: Residents;
  readonly live: boolean;
  /** In `residents.entries`. */
  index: number;
}

/** Shapes that are gone are forgotten once they outnumber those present by this much. */
const SPARE_SHAPES = 64;

/** Indexes pods by shape and shapes by label, so that a tally's cost depends only on the pods that it matches. */
export class Census {
  private readonly nodes = new Set<CountedNode>();
  private readonly residents = new Map<PodShape, Residents>();
  private readonly relations = new ShapeRelations<Residents>();
  /** Of the shapes that have pods. */
  private readonly shapesByPriority = new Map<number, number>();
  private shapesPresent = 0;
  /** Those of Pending pods are needed too. */
  private shapesInFirstPass: number | undefined;
  private readonly domains = new Map<string, DomainNumbers>();
  private readonly spreads = new Map<string, SpreadDomains>();
  private readonly nodeCounters: NodeCounter[] = [];
  /** Whether any tally depends on taints. */
  heedsTaints = false;

  /** Whether a new census would be much smaller. Ask between passes. */
  isCluttered(): boolean {
    this.shapesInFirstPass ??= this.residents.size;
    return this.residents.size > 2 * Math.max(this.shapesPresent, this.shapesInFirstPass) + SPARE_SHAPES;
  }

  hasPodBelow(priority: number): boolean {
    for (const present of this.shapesByPriority.keys()) if (present < priority) return true;
    return false;
  }

  domainsOf(topologyKey: string): DomainNumbers {
    let domains = this.domains.get(topologyKey);
    if (domains) return domains;
    this.domains.set(topologyKey, (domains = new DomainNumbers(topologyKey, this.domains.size)));
    this.countNodesIn(domains);
    return domains;
  }

  /** Constraints with the same key share one count of nodes. */
  spreadDomains(key: string, create: () => SpreadDomains): SpreadDomains {
    let domains = caching.enabled ? this.spreads.get(key) : undefined;
    if (domains) return domains;
    this.spreads.set(key, (domains = create()));
    this.countNodesIn(domains);
    return domains;
  }

  /** Initialises a new tally of the shape, and keeps it up to date. */
  keep<T extends Tally>(owner: PodShape, tally: T): T {
    const { tallies, related } = this.residentsOf(owner);
    tallies.push(tally);
    if (tally.heedsTaints) this.heedsTaints = true;
    for (const { shape, entries, listeners } of related) {
      const listener = tally.listenTo(shape);
      if (!listener) continue;
      listeners.push(listener);
      for (const { node, live } of entries) listener(node, 1, live ? 1 : 0);
    }
    return tally;
  }

  /** A node's labels, and its taints if `heedsTaints`, must not change between `addNode` and `removeNode`. */
  addNode(node: CountedNode): void {
    this.nodes.add(node);
    node.entries = noObjects();
    node.domains = [];
    for (const counter of this.nodeCounters) counter.countNode(node, 1);
    this.recount(node);
  }

  removeNode(node: CountedNode): void {
    for (const entry of node.entries) this.leave(entry);
    for (const counter of this.nodeCounters) counter.countNode(node, -1);
    this.nodes.delete(node);
  }

  /** Recounts the node's pods. Their order is stable, so one pass finds the added, removed and changed ones. */
  recount(node: CountedNode): void {
    const { entries, pods } = node;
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
  countArrival(node: CountedNode, pod: PlaceablePod): void {
    node.entries.push(this.enter(node, pod));
  }

  private countNodesIn(counter: NodeCounter): void {
    this.nodeCounters.push(counter);
    for (const node of this.nodes) counter.countNode(node, 1);
  }

  private residentsOf(shape: PodShape): Residents {
    const known = this.residents.get(shape);
    if (known) return known;
    const residents: Residents = { shape, entries: noObjects(), listeners: [], tallies: [], related: [] };
    this.residents.set(shape, residents);
    for (const other of this.relations.add(shape, residents)) {
      residents.related.push(other);
      if (other !== residents) other.related.push(residents);
      for (const tally of other.tallies) {
        const listener = tally.listenTo(shape);
        if (listener) residents.listeners.push(listener);
      }
    }
    return residents;
  }

  private countShape({ priority }: PodShape, change: 1 | -1): void {
    this.shapesPresent += change;
    addTo(this.shapesByPriority, priority, change);
  }

  private enter(node: CountedNode, pod: PlaceablePod): Entry {
    const residents = this.residentsOf(pod.shape);
    if (residents.entries.length === 0) this.countShape(pod.shape, 1);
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
    if (entries.length === 0) this.countShape(shape, -1);
    for (const listener of listeners) listener(node, -1, live ? -1 : 0);
  }
}
