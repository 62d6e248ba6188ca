import type { PlacementNode } from '../cluster/placement';
import { ln } from '../math';
import { NO_DOMAIN } from './domain-numbers';
import { MAX_SCORE, SCORE_WEIGHTS, share } from './scores';
import type { SoftSpread } from './soft-spread';

/** One constraint over the nodes that are scored. */
interface Cost {
  /** One for each node. */
  readonly domains: readonly number[];
  readonly podsByDomain: readonly number[];
  readonly perPod: number;
  readonly slack: number;
}

/** The crowding of a node that lacks a key which the pod's own constraints name. It scores 0. */
const LEFT_OUT = -1;

/** The PodTopologySpread score of a fixed list of nodes. It runs for every pod, so it works on flat lists. */
export class SpreadScorer {
  private readonly costs: Cost[];
  private readonly crowding: number[];
  private least = 0;
  private most = 0;

  constructor(spreads: readonly SoftSpread[], nodes: readonly { node: PlacementNode }[]) {
    const placed = spreads.map(({ domains }) => nodes.map(({ node }) => domains.of(node)));
    const needsKeys = spreads[0]?.requiredKeys.length !== 0;
    const isScored = (_: unknown, index: number): boolean =>
      spreads.length > 0 && !(needsKeys && placed.some((domains) => domains[index] === NO_DOMAIN));
    this.crowding = nodes.map((node, index) => (isScored(node, index) ? 0 : LEFT_OUT));
    this.costs = spreads.map((spread, index) => {
      const domains = placed[index] ?? [];
      const perPod = ln(new Set(needsKeys ? domains.filter(isScored) : domains).size + 2);
      return { domains, podsByDomain: spread.podsByDomain(), perPod, slack: spread.constraint.maxSkew - 1 };
    });
  }

  /** Catches up with the pods that have been placed. */
  measure(): void {
    const { crowding, costs } = this;
    let least = LEFT_OUT;
    let most = 0;
    for (let index = 0; index < crowding.length; index++) {
      if (crowding[index] === LEFT_OUT) continue;
      let sum = 0;
      for (let position = 0, cost; position < costs.length && (cost = costs[position]); position++) {
        const domain = cost.domains[index] ?? NO_DOMAIN;
        if (domain !== NO_DOMAIN) sum += (cost.podsByDomain[domain] ?? 0) * cost.perPod + cost.slack;
      }
      const rounded = (crowding[index] = Math.floor(sum + 0.5));
      if (least === LEFT_OUT || rounded < least) least = rounded;
      if (rounded > most) most = rounded;
    }
    this.least = least;
    this.most = most;
  }

  /** Weighted. */
  scoreAt(index: number): number {
    const { least, most } = this;
    const crowding = this.crowding[index] ?? LEFT_OUT;
    if (crowding === LEFT_OUT) return 0;
    return SCORE_WEIGHTS.PodTopologySpread * (most === 0 ? MAX_SCORE : share(most + least - crowding, most));
  }
}
