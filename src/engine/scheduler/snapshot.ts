import { addResources, copyResources, type Resources } from '../../kube/requests';
import type { Labels } from '../../kube/selectors';
import type { Taint } from '../../kube/taints';
import type { Digest } from '../ca/digest';
import type { PlaceablePod, PlacementNode, PodShape } from '../cluster/placement';
import { Census } from './census';
import type { Misfit } from './misfit';
import { checkNode, fitsNode } from './node-filters';
import { Topology } from './topology';

/** A node within a snapshot. It shares its pods and totals with `source` until the snapshot first changes them. */
export class SnapshotNode<N extends PlacementNode = PlacementNode> implements PlacementNode {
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
  /** The scheduler's running total over the first so many pods. Null again after any change but an arrival. */
  scoredLoad: { cpuMilli: number; memoryBytes: number; pods: number } | null = null;
  /** The cluster autoscaler's notes on `source`. */
  digest: Digest | null = null;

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

/** Tallies of shapes that are gone are dropped once they outnumber the shapes present by this much. */
const SPARE_TOPOLOGIES = 64;

const repels = ({ spec }: PodShape): boolean =>
  spec.affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution !== undefined;

const mayDependOnOtherPods = ({ spec }: PodShape): boolean =>
  spec.topologySpreadConstraints !== undefined ||
  spec.affinity?.podAffinity !== undefined ||
  spec.affinity?.podAntiAffinity !== undefined;

/** A what-if view of a cluster, which never edits the nodes that it is given. */
export class Snapshot<N extends PlacementNode = PlacementNode> {
  private list: SnapshotNode<N>[] = [];
  private readonly byName = new Map<string, SnapshotNode<N>>();
  /** Null until some pod's place depends on other pods, as counting costs more than all the rest. */
  private census: Census | null = null;
  private readonly topologies = new Map<PodShape, Topology>();
  /** For each open fork, the steps that undo it. */
  private forks: (() => void)[][] = [];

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

  /** The first filter that keeps such a pod off the node, or null if it fits. */
  check(shape: PodShape, node: SnapshotNode<N>): Misfit | null {
    return checkNode(shape, node) ?? (this.needsCensus(shape) ? this.topology(shape).check(node) : null);
  }

  /** Whether pods on other nodes have a say in where such a pod goes. */
  constrains(shape: PodShape): boolean {
    return mayDependOnOtherPods(shape) || (this.census !== null && this.topology(shape).constrains);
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
    this.insertNode(node, this.list.length);
    this.forks.at(-1)?.push(() => this.removeNode(node));
    return node;
  }

  /** Its pods go with it. */
  removeNode(node: SnapshotNode<N>): void {
    const index = this.list.lastIndexOf(node);
    if (index < 0) throw new Error(`node ${node.name} is not in the snapshot`);
    this.list.splice(index, 1);
    this.forget(node);
    this.forks.at(-1)?.push(() => this.insertNode(node, index));
  }

  /** Does not check that the pod fits. */
  place(pod: PlaceablePod, node: SnapshotNode<N>): void {
    if (node.pods === node.source.pods) {
      node.pods = node.pods.slice();
      node.requested = copyResources(node.requested);
    }
    node.revision++;
    node.pods.push(pod);
    addResources(node.requested, pod.shape.requests);
    this.noteArrival(node, pod);
    this.forks.at(-1)?.push(() => this.takeBack(pod, node));
  }

  remove(pod: PlaceablePod, node: SnapshotNode<N>): void {
    this.removeAll([pod], node);
  }

  /** `pods` are in the node's own order. */
  removeAll(pods: readonly PlaceablePod[], node: SnapshotNode<N>): void {
    const staying: PlaceablePod[] = [];
    let found = 0;
    for (const pod of node.pods) {
      if (pod === pods[found]) found++;
      else staying.push(pod);
    }
    if (found < pods.length) throw new Error(`pod ${pods[found]?.name} is not on node ${node.name}`);
    const requested = copyResources(node.requested);
    for (const { shape } of pods) addResources(requested, shape.requests, -1);
    this.setPods(node, staying, requested);
  }

  /** Begins changes that `revert` undoes or `commit` keeps. Forks nest. */
  fork(): void {
    this.forks.push([]);
  }

  revert(): void {
    const steps = this.forks.pop() ?? [];
    const outer = this.forks;
    this.forks = [];
    for (const undo of steps.reverse()) undo();
    this.forks = outer;
  }

  commit(): void {
    const steps = this.forks.pop() ?? [];
    for (const undo of steps) this.forks.at(-1)?.push(undo);
  }

  /** Makes it the same as `new Snapshot(sources)`, but looks only at the pods of nodes that differ. */
  reset(sources: readonly N[]): this {
    this.forks = [];
    if (this.census && this.topologies.size > this.census.shapeCount + SPARE_TOPOLOGIES) {
      this.topologies.clear();
      this.census.dropTallies();
    }
    const previous = this.list;
    this.list = sources.map((source, index) => {
      const node = previous[index]?.source === source ? previous[index] : this.byName.get(source.name);
      return node?.source === source ? this.catchUp(node) : this.replace(node, source);
    });
    if (this.byName.size > this.list.length) {
      const present = new Set(this.list);
      for (const node of this.byName.values()) if (!present.has(node)) this.forget(node);
    }
    return this;
  }

  /** Catches up with pods that have come to one node's source, or left it. `arrival` is the only change, if given. */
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

  private noteArrival(node: SnapshotNode<N>, pod: PlaceablePod): void {
    if (this.census) this.census.countArrival(node, pod);
    else if (repels(pod.shape)) this.startCensus();
  }

  private recount(node: SnapshotNode<N>): void {
    node.scoredLoad = null;
    this.census?.recount(node);
  }

  private needsCensus(shape: PodShape): boolean {
    return this.census !== null || mayDependOnOtherPods(shape);
  }

  private startCensus(): Census {
    if (this.census) return this.census;
    this.census = new Census();
    for (const node of this.byName.values()) this.census.addNode(node);
    return this.census;
  }

  /** A pod's anti-affinity binds other pods too, whatever their own rules. */
  private watchForRepellers({ pods }: SnapshotNode<N>): void {
    if (pods.some(({ shape }) => repels(shape))) this.startCensus();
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
  private takeBack(pod: PlaceablePod, node: SnapshotNode<N>): void {
    node.pods.pop();
    addResources(node.requested, pod.shape.requests, -1);
    node.revision++;
    this.recount(node);
  }

  private setPods(node: SnapshotNode<N>, pods: PlaceablePod[], requested: Resources): void {
    const { pods: podsBefore, requested: requestedBefore } = node;
    node.pods = pods;
    node.requested = requested;
    node.revision++;
    this.recount(node);
    this.forks.at(-1)?.push(() => this.setPods(node, podsBefore, requestedBefore));
  }
}
