import type { PodShape } from '../cluster/placement';
import { ln } from '../math';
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
  type FitStrategy,
  type ScorePlugin,
} from './scores';
import type { Snapshot, SnapshotNode } from './snapshot';
import type { Domain } from './spread';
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
  total: number;
}

interface Entry extends Candidate {
  /** The node's revision when `passesAlone` and the two resource scores were worked out. */
  revision: number;
  passesAlone: boolean;
  feasible: boolean;
  readonly softTaints: number;
  readonly preferredWeight: number;
  /** One for each soft spread constraint; null if the node lacks a key that they require. */
  readonly domains: (Domain | undefined)[] | null;
  /** A plugin's score before it is scaled. */
  raw: number;
}

/** Scores some nodes for one shape, pod after pod, working out again only what a placement has changed. */
export class Ranking {
  private readonly topology: Topology;
  private readonly entries: Entry[];
  private feasible: Entry[] = [];
  /** What one more pod in a domain costs, for each soft spread constraint. */
  private spreadCosts: { perPod: number; slack: number }[] = [];

  constructor(
    private readonly context: SchedulingContext,
    readonly shape: PodShape,
    nodes: readonly SnapshotNode[],
  ) {
    this.topology = context.snapshot.topology(shape);
    this.entries = nodes.map((node) => this.createEntry(node));
  }

  /** The plugins that have something to say about this pod. */
  get plugins(): ScorePlugin[] {
    const { spread, affinity } = this.topology.preferences;
    const plugins: ScorePlugin[] = ['TaintToleration', 'NodeResourcesFit'];
    if (preferredNodeTerms(this.shape).length > 0) plugins.push('NodeAffinity');
    if (this.hasRequests) plugins.push('NodeResourcesBalancedAllocation');
    if (spread.length > 0) plugins.push('PodTopologySpread');
    if (affinity.matches > 0) plugins.push('InterPodAffinity');
    return plugins;
  }

  /** The nodes that the pod fits now, with their scores. The next call overwrites them. */
  rank(): readonly Candidate[] {
    if (this.filter()) {
      this.feasible = this.entries.filter((entry) => entry.feasible);
      this.scoreTraits();
      this.weighSpread();
    }
    this.scoreSpread();
    this.scoreAffinity();
    for (const entry of this.feasible) {
      const { scores } = entry;
      const resources = scores.NodeResourcesFit + scores.NodeResourcesBalancedAllocation;
      const neighbours = scores.PodTopologySpread + scores.InterPodAffinity;
      entry.total = scores.TaintToleration + scores.NodeAffinity + resources + neighbours;
    }
    return this.feasible;
  }

  private get hasRequests(): boolean {
    return this.shape.requests.cpuMilli + this.shape.requests.memoryBytes > 0;
  }

  private createEntry(node: SnapshotNode): Entry {
    const { spread } = this.topology.preferences;
    const domains = spread.map((tally) => tally.domainOf(node));
    const lacksKey = domains.includes(undefined) && spread[0]?.requiredKeys.length !== 0;
    return {
      node,
      scores: {
        TaintToleration: 0,
        NodeAffinity: 0,
        NodeResourcesFit: 0,
        NodeResourcesBalancedAllocation: 0,
        PodTopologySpread: 0,
        InterPodAffinity: 0,
      },
      total: 0,
      revision: -1,
      passesAlone: false,
      feasible: false,
      softTaints: countSoftTaints(this.shape, node),
      preferredWeight: preferredWeight(this.shape, node),
      domains: lacksKey ? null : domains,
      raw: 0,
    };
  }

  /** True if the set of feasible nodes has changed. */
  private filter(): boolean {
    const { shape, context } = this;
    const alone = !this.topology.constrains && context.nominations.isEmpty;
    let changed = false;
    for (const entry of this.entries) {
      const { node } = entry;
      if (entry.revision !== node.revision) {
        entry.revision = node.revision;
        entry.passesAlone = fitsNode(shape, node);
        if (entry.passesAlone) this.scoreResources(entry);
      }
      const feasible =
        entry.passesAlone && (alone || !(this.topology.check(node) ?? context.nominations.checkHeld(shape, node)));
      changed ||= feasible !== entry.feasible;
      entry.feasible = feasible;
    }
    return changed;
  }

  private scoreResources({ node, scores }: Entry): void {
    const { shape, context } = this;
    scores.NodeResourcesFit = SCORE_WEIGHTS.NodeResourcesFit * resourcesFitScore(shape, node, context.strategy);
    const balance = this.hasRequests ? balanceScore(shape, node) : 0;
    scores.NodeResourcesBalancedAllocation = SCORE_WEIGHTS.NodeResourcesBalancedAllocation * balance;
  }

  private scoreTraits(): void {
    let mostTaints = 0;
    let mostWeight = 0;
    for (const entry of this.feasible) {
      mostTaints = Math.max(mostTaints, entry.softTaints);
      mostWeight = Math.max(mostWeight, entry.preferredWeight);
    }
    for (const entry of this.feasible) {
      entry.scores.TaintToleration = SCORE_WEIGHTS.TaintToleration * (MAX_SCORE - share(entry.softTaints, mostTaints));
      entry.scores.NodeAffinity = SCORE_WEIGHTS.NodeAffinity * share(entry.preferredWeight, mostWeight);
    }
  }

  private weighSpread(): void {
    this.spreadCosts = this.topology.preferences.spread.map(({ constraint }, index) => {
      const distinct = new Set<Domain | undefined>();
      for (const { domains } of this.feasible) if (domains) distinct.add(domains[index]);
      return { perPod: ln(distinct.size + 2), slack: constraint.maxSkew - 1 };
    });
  }

  private scoreSpread(): void {
    const costs = this.spreadCosts;
    if (costs.length === 0) return;
    let min = Infinity;
    let max = 0;
    for (const entry of this.feasible) {
      if (!entry.domains) continue;
      let crowding = 0;
      for (let index = 0; index < costs.length; index++) {
        const domain = entry.domains[index];
        const cost = costs[index];
        if (domain && cost) crowding += domain.pods * cost.perPod + cost.slack;
      }
      entry.raw = Math.round(crowding);
      min = Math.min(min, entry.raw);
      max = Math.max(max, entry.raw);
    }
    for (const { domains, raw, scores } of this.feasible) {
      const score = max === 0 ? MAX_SCORE : share(max + min - raw, max);
      scores.PodTopologySpread = domains ? SCORE_WEIGHTS.PodTopologySpread * score : 0;
    }
  }

  private scoreAffinity(): void {
    const { affinity } = this.topology.preferences;
    if (affinity.matches === 0) return;
    let min = Infinity;
    let max = -Infinity;
    for (const entry of this.feasible) {
      entry.raw = affinity.totalAt(entry.node);
      min = Math.min(min, entry.raw);
      max = Math.max(max, entry.raw);
    }
    for (const { raw, scores } of this.feasible) {
      const score = max === min ? 0 : Math.trunc(MAX_SCORE * ((raw - min) / (max - min)));
      scores.InterPodAffinity = SCORE_WEIGHTS.InterPodAffinity * score;
    }
  }
}

const share = (part: number, whole: number): number => (whole === 0 ? 0 : Math.floor((MAX_SCORE * part) / whole));

/** Those with the top total. The real scheduler picks among them at random. */
export function bestOf(candidates: readonly Candidate[]): Candidate[] {
  let top = -1;
  let best: Candidate[] = [];
  for (const candidate of candidates) {
    if (candidate.total === top) best.push(candidate);
    else if (candidate.total > top) {
      top = candidate.total;
      best = [candidate];
    }
  }
  return best;
}
