import { copyResources, type Resources } from '../../kube/requests';
import type { Labels } from '../../kube/selectors';
import type { Taint } from '../../kube/taints';
import { noObjects } from '../base/v8-shapes';
import type { Digest } from '../ca/digest';
import { addRequests, type PlaceablePod, type PlacementNode, type PodShape } from '../cluster/placement';
import { Census, type CountedNode } from './census';
import type { Misfit } from './misfit';
import { checkNode, fitsNode } from './node-filters';
import { Topology } from './topology';

const UNCOUNTED: Pick<CountedNode, 'entries' | 'domains'> = { entries: noObjects(), domains: [] };

/** A node within a snapshot. It shares its pods and totals with `source` until the snapshot first changes them. */
export class SnapshotNode<N extends PlacementNode = PlacementNode> implements CountedNode {
  readonly name: string;
  readonly allocatable: Resources;
  readonly maxPods: number;
  labels: Labels;
  taints: readonly Taint[];
  unschedulable: boolean;
  pods: PlaceablePod[];
  requested: Resources;
  revision = 0;
  sourceRevision: number;
  /** Its position at the last reset. */
  index = 0;
  entries = UNCOUNTED.entries;
  domains = UNCOUNTED.domains;
  /** The fork that added it, if any. */
  addedIn: object | null = null;
  /** The scheduler's running total over a prefix of the pods. Reset to null by any change other than an added pod. */
  scoredLoad: { cpuMilli: number; memoryBytes: number; pods: number } | null = null;
  /** The cluster autoscaler's cached summary of `source`. */
  digest: Digest | null = null;
  /** The cluster autoscaler pass that must not place pods here. */
  closedTo: object | null = null;

  constructor(readonly source: N) {
    this.name = source.name;
    this.allocatable = source.allocatable;
    this.maxPods = source.maxPods;
    this.labels = source.labels;
    this.taints = source.taints;
    this.unschedulable = source.unschedulable;
    this.pods = source.pods;
    this.requested = source.requested;
    this.sourceRevision = source.revision;
  }
}

/** A bare node means "remove the last pod placed on it", which is the most common step. */
type Undo<N extends PlacementNode> = SnapshotNode<N> | (() => void);

/** A what-if view of a cluster, which never edits the nodes that it is given. */
export class Snapshot<N extends PlacementNode = PlacementNode> {
  private list = noObjects<SnapshotNode<N>>();
  private readonly byName = new Map<string, SnapshotNode<N>>();
  /** Null until some pod has inter-pod constraints, because counting is the most expensive part. */
  private census: Census | null = null;
  private readonly topologies = new Map<PodShape, Topology>();
  /** For each open fork, the steps that undo it. */
  private readonly forks = noObjects<Undo<N>[]>();

  constructor(nodes: readonly N[] = []) {
    this.reset(nodes);
  }

  /** In the order given, then the added ones. Each object stays valid while its node is in the snapshot. */
  get nodes(): readonly SnapshotNode<N>[] {
    return this.list;
  }

  node(name: string): SnapshotNode<N> | undefined {
    return this.byName.get(name);
  }

  /** As `node`, but quicker if that is still its position. */
  nodeNear(name: string, index: number): SnapshotNode<N> | undefined {
    const { list } = this;
    return index < list.length && list[index]?.name === name ? list[index] : this.node(name);
  }

  /** The first filter that keeps such a pod off the node, or null if it fits. */
  check(shape: PodShape, node: SnapshotNode<N>): Misfit | null {
    return checkNode(shape, node) ?? (this.needsCensus(shape) ? this.topology(shape).check(node) : null);
  }

  /** Whether pods on other nodes affect where such a pod can go. */
  constrains(shape: PodShape): boolean {
    return shape.watchesOthers || (this.census !== null && this.topology(shape).constrains);
  }

  /** As `check`, but quicker on full nodes, as it gives no reason. */
  fits(shape: PodShape, node: SnapshotNode<N>): boolean {
    return fitsNode(shape, node) && !(this.needsCensus(shape) && this.topology(shape).check(node));
  }

  topology(shape: PodShape): Topology {
    let topology = this.topologies.get(shape);
    if (!topology) this.topologies.set(shape, (topology = new Topology(shape, this.startCensus())));
    return topology;
  }

  hasPodBelow(priority: number): boolean {
    return this.startCensus().hasPodBelow(priority);
  }

  addNode(source: N): SnapshotNode<N> {
    const node = new SnapshotNode(source);
    node.addedIn = this.openFork;
    this.insertNode(node, this.list.length);
    this.noteUndo(() => this.removeNode(node));
    return node;
  }

  /** Also removes the node's pods. */
  removeNode(node: SnapshotNode<N>): void {
    const index = this.list.lastIndexOf(node);
    if (index < 0) throw new Error(`node ${node.name} is not in the snapshot`);
    this.list.splice(index, 1);
    this.forget(node);
    this.noteUndo(() => this.insertNode(node, index));
  }

  /** Does not check that the pod fits. */
  place(pod: PlaceablePod, node: SnapshotNode<N>): void {
    if (node.pods === node.source.pods) {
      node.pods = node.pods.slice();
      node.requested = copyResources(node.requested);
    }
    node.revision++;
    node.pods.push(pod);
    addRequests(node.requested, pod.shape, 1);
    this.noteArrival(node, pod);
    // A node added in this fork is removed with all its pods on revert.
    if (node.addedIn !== this.openFork) this.noteUndo(node);
  }

  remove(pod: PlaceablePod, node: SnapshotNode<N>): void {
    this.removeAll([pod], node);
  }

  /** `pods` are in the node's own order. */
  removeAll(pods: readonly PlaceablePod[], node: SnapshotNode<N>): void {
    const staying = noObjects<PlaceablePod>();
    let found = 0;
    for (const pod of node.pods) {
      if (pod === pods[found]) found++;
      else staying.push(pod);
    }
    if (found < pods.length) throw new Error(`pod ${pods[found]?.name} is not on node ${node.name}`);
    const requested = copyResources(node.requested);
    for (const { shape } of pods) addRequests(requested, shape, -1);
    this.setPods(node, staying, requested);
  }

  /** Begins changes that `revert` undoes or `commit` keeps. Forks nest. */
  fork(): void {
    this.forks.push(noObjects());
  }

  revert(): void {
    const steps = this.forks.pop() ?? [];
    // Discard the undo steps that undoing itself records.
    this.fork();
    for (const undo of steps.reverse()) {
      if (typeof undo === 'function') undo();
      else this.takeBack(undo);
    }
    this.forks.pop();
  }

  commit(): void {
    const steps = this.forks.pop() ?? [];
    if (this.forks.length > 0) for (const undo of steps) this.noteUndo(undo);
  }

  /** Makes it the same as `new Snapshot(sources)`, but looks only at the pods of nodes that differ. */
  reset(sources: readonly N[]): this {
    while (this.forks.pop());
    if (this.census?.isCluttered()) {
      this.topologies.clear();
      this.census = null;
      this.startCensus();
    }
    const previous = this.list;
    this.list = noObjects();
    let next = 0;
    for (const source of sources) {
      // Node order is stable, so the next node is usually the match.
      const old = next < previous.length && previous[next]?.source === source ? previous[next] : this.node(source.name);
      if (old) next = old.index + 1;
      const node = old?.source === source ? this.catchUp(old) : this.replace(old, source);
      node.index = this.list.push(node) - 1;
    }
    if (this.byName.size > this.list.length) {
      for (const node of previous)
        if (this.list[node.index] !== node && this.node(node.name) === node) this.forget(node);
    }
    return this;
  }

  /** Applies changes to the pods of one node's source. If given, `arrival` is the only change. */
  refresh(node: SnapshotNode<N>, arrival?: PlaceablePod): void {
    const { source } = node;
    if (node.sourceRevision === source.revision && node.pods === source.pods) return;
    const hasNews = node.sourceRevision !== source.revision;
    node.pods = source.pods;
    node.requested = source.requested;
    node.sourceRevision = source.revision;
    node.revision++;
    if (arrival) this.noteArrival(node, arrival);
    else this.recount(node);
    if (hasNews && !arrival && !this.census) this.watchForRepellers(node);
  }

  private get openFork(): Undo<N>[] | null {
    const { forks } = this;
    return forks.length > 0 ? (forks[forks.length - 1] ?? null) : null;
  }

  private noteUndo(undo: Undo<N>): void {
    this.openFork?.push(undo);
  }

  private noteArrival(node: SnapshotNode<N>, pod: PlaceablePod): void {
    if (this.census) this.census.countArrival(node, pod);
    else if (pod.shape.repels) this.startCensus();
  }

  private recount(node: SnapshotNode<N>): void {
    node.scoredLoad = null;
    this.census?.recount(node);
  }

  private needsCensus(shape: PodShape): boolean {
    return this.census !== null || shape.watchesOthers;
  }

  private startCensus(): Census {
    if (this.census) return this.census;
    this.census = new Census();
    for (const node of this.byName.values()) this.census.addNode(node);
    return this.census;
  }

  private watchForRepellers({ pods }: SnapshotNode<N>): void {
    if (pods.some(({ shape }) => shape.repels)) this.startCensus();
  }

  private catchUp(node: SnapshotNode<N>): SnapshotNode<N> {
    const { source } = node;
    const isCountedAnew = node.taints !== source.taints && this.census?.heedsTaints;
    if (isCountedAnew || node.labels !== source.labels) return this.replace(node, source);
    node.taints = source.taints;
    node.unschedulable = source.unschedulable;
    this.refresh(node);
    return node;
  }

  private replace(old: SnapshotNode<N> | undefined, source: N): SnapshotNode<N> {
    if (old) this.forget(old);
    const node = new SnapshotNode(source);
    this.remember(node);
    return node;
  }

  private insertNode(node: SnapshotNode<N>, index: number): void {
    if (this.byName.has(node.name)) throw new Error(`node ${node.name} is already in the snapshot`);
    this.list.splice(index, 0, node);
    this.remember(node);
  }

  private remember(node: SnapshotNode<N>): void {
    this.byName.set(node.name, node);
    if (this.census) this.census.addNode(node);
    else this.watchForRepellers(node);
  }

  private forget(node: SnapshotNode<N>): void {
    this.byName.delete(node.name);
    this.census?.removeNode(node);
  }

  /** Undoes the latest `place` on the node. */
  private takeBack(node: SnapshotNode<N>): void {
    const pod = node.pods.pop();
    if (pod) addRequests(node.requested, pod.shape, -1);
    node.revision++;
    this.recount(node);
  }

  private setPods(node: SnapshotNode<N>, pods: PlaceablePod[], requested: Resources): void {
    const { pods: podsBefore, requested: requestedBefore } = node;
    node.pods = pods;
    node.requested = requested;
    node.revision++;
    this.recount(node);
    this.noteUndo(() => this.setPods(node, podsBefore, requestedBefore));
  }
}
