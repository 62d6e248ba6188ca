import { caching } from '../base/caching';
import { noObjects } from '../base/v8-shapes';
import type { PodShape } from '../cluster/placement';
import { fitsNode } from './node-filters';
import type { Nominations } from './nominations';
import {
  balanceScore,
  countSoftTaints,
  MAX_SCORE,
  preferredNodeTerms,
  preferredWeight,
  resourcesFitScore,
  SCORE_WEIGHTS,
  share,
  type FitStrategy,
  type ScorePlugin,
} from './scores';
import type { Snapshot, SnapshotNode } from './snapshot';
import { SpreadScorer } from './spread-scorer';
import type { Topology } from './topology';

/** Where a scheduling decision is made. */
export interface SchedulingContext {
  snapshot: Snapshot;
  nominations: Nominations;
  strategy: FitStrategy;
}

export interface Candidate {
  readonly node: SnapshotNode;
  /** Weighted. A plugin that skips the pod gives 0. */
  readonly scores: Record<ScorePlugin, number>;
  readonly total: number;
}

/** What is known of one node. The scores are weighted. */
interface Entry {
  readonly node: SnapshotNode;
  /** The node's revision when `passesAlone`, `fit` and `balance` were worked out. */
  revision: number;
  passesAlone: boolean;
  feasible: boolean;
  readonly softTaints: number;
  readonly preferredWeight: number;
  fit: number;
  balance: number;
  toleration: number;
  nodeAffinity: number;
  podAffinity: number;
}

const NOTHING_TO_SCORE = new SpreadScorer([], []);

/** Scores a set of nodes for successive pods of one shape, recomputing only what each placement changed. */
export class Ranking {
  private readonly topology: Topology;
  private readonly entries = noObjects<Entry>();
  private feasible = noObjects<Entry>();
  private spread = NOTHING_TO_SCORE;

  constructor(
    private readonly context: SchedulingContext,
    readonly shape: PodShape,
    nodes: readonly SnapshotNode[],
  ) {
    this.topology = context.snapshot.topology(shape);
    for (const node of nodes) this.entries.push(this.createEntry(node));
  }

  /** The plugins that do not skip this pod. */
  get plugins(): ScorePlugin[] {
    const { spread, affinity } = this.topology.preferences;
    const plugins: ScorePlugin[] = ['TaintToleration', 'NodeResourcesFit'];
    if (preferredNodeTerms(this.shape).length > 0) plugins.push('NodeAffinity');
    if (this.hasRequests) plugins.push('NodeResourcesBalancedAllocation');
    if (spread.length > 0) plugins.push('PodTopologySpread');
    if (affinity.matches > 0) plugins.push('InterPodAffinity');
    return plugins;
  }

  /** The nodes that the pod fits now, with their scores. */
  rank(): Candidate[] {
    this.update();
    return this.feasible.map((entry, index) => {
      const spread = this.spread.scoreAt(index);
      const scores = {
        TaintToleration: entry.toleration,
        NodeAffinity: entry.nodeAffinity,
        NodeResourcesFit: entry.fit,
        NodeResourcesBalancedAllocation: entry.balance,
        PodTopologySpread: spread,
        InterPodAffinity: entry.podAffinity,
      };
      return { node: entry.node, scores, total: totalOf(entry, spread) };
    });
  }

  /** The nodes with the top total. The real scheduler picks among them at random. */
  best(): SnapshotNode[] {
    this.update();
    return this.findTop();
  }

  private findTop(): SnapshotNode[] {
    const { feasible, spread } = this;
    let top = -1;
    let best = noObjects<SnapshotNode>();
    for (let index = 0, entry; index < feasible.length && (entry = feasible[index]); index++) {
      const total = totalOf(entry, spread.scoreAt(index));
      if (total === top) best.push(entry.node);
      else if (total > top) {
        top = total;
        best = [entry.node];
      }
    }
    return best;
  }

  private get hasRequests(): boolean {
    return this.shape.requests.cpuMilli + this.shape.requests.memoryBytes > 0;
  }

  private createEntry(node: SnapshotNode): Entry {
    return {
      node,
      revision: -1,
      passesAlone: false,
      feasible: false,
      softTaints: countSoftTaints(this.shape, node),
      preferredWeight: preferredWeight(this.shape, node),
      fit: 0,
      balance: 0,
      toleration: 0,
      nodeAffinity: 0,
      podAffinity: 0,
    };
  }

  private update(): void {
    if (this.filter()) {
      this.feasible = noObjects();
      for (const entry of this.entries) if (entry.feasible) this.feasible.push(entry);
      this.scoreTraits();
      this.spread = new SpreadScorer(this.topology.preferences.spread, this.feasible);
    }
    this.spread.measure();
    this.scoreAffinity();
  }

  /** True if the set of feasible nodes has changed. */
  private filter(): boolean {
    const { shape, context } = this;
    const alone = !this.topology.constrains && context.nominations.isEmpty;
    let changed = false;
    for (const entry of this.entries) {
      const { node } = entry;
      if (entry.revision !== node.revision || !caching.enabled) this.filterAndScore(entry);
      const feasible =
        entry.passesAlone && (alone || !(this.topology.check(node) ?? context.nominations.checkHeld(shape, node)));
      if (feasible === entry.feasible) continue;
      entry.feasible = feasible;
      changed = true;
    }
    return changed;
  }

  private filterAndScore(entry: Entry): void {
    const { shape, context } = this;
    const { node } = entry;
    entry.revision = node.revision;
    entry.passesAlone = fitsNode(shape, node);
    if (!entry.passesAlone) return;
    entry.fit = SCORE_WEIGHTS.NodeResourcesFit * resourcesFitScore(shape, node, context.strategy);
    entry.balance = SCORE_WEIGHTS.NodeResourcesBalancedAllocation * (this.hasRequests ? balanceScore(shape, node) : 0);
  }

  private scoreTraits(): void {
    let mostTaints = 0;
    let mostWeight = 0;
    for (const entry of this.feasible) {
      mostTaints = Math.max(mostTaints, entry.softTaints);
      mostWeight = Math.max(mostWeight, entry.preferredWeight);
    }
    for (const entry of this.feasible) {
      entry.toleration = SCORE_WEIGHTS.TaintToleration * (MAX_SCORE - share(entry.softTaints, mostTaints));
      entry.nodeAffinity = SCORE_WEIGHTS.NodeAffinity * share(entry.preferredWeight, mostWeight);
    }
  }

  private scoreAffinity(): void {
    const { affinity } = this.topology.preferences;
    if (affinity.matches === 0) return;
    const pulls = this.feasible.map(({ node }) => affinity.totalAt(node));
    const min = pulls.reduce((a, b) => Math.min(a, b), Infinity);
    const max = pulls.reduce((a, b) => Math.max(a, b), -Infinity);
    for (const [index, entry] of this.feasible.entries()) {
      const score = max === min ? 0 : Math.trunc(MAX_SCORE * (((pulls[index] ?? min) - min) / (max - min)));
      entry.podAffinity = SCORE_WEIGHTS.InterPodAffinity * score;
    }
  }
}

const totalOf = ({ toleration, nodeAffinity, fit, balance, podAffinity }: Entry, spread: number): number =>
  toleration + nodeAffinity + fit + balance + spread + podAffinity;
