import { ln } from '../../kube/math';
import { noNumbers, noObjects } from '../base/v8-shapes';
import type { CountedNode } from './census';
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

/** The value for a node that lacks a key named by the pod's own constraints. Such a node scores 0. */
const LEFT_OUT = -1;

function domainsOf({ domains }: SoftSpread, nodes: readonly { node: CountedNode }[]): number[] {
  const numbers: number[] = [];
  for (const { node } of nodes) numbers.push(domains.of(node));
  return numbers;
}

function addCost(sums: number[], { domains, podsByDomain, perPod, slack }: Cost): void {
  for (let index = 0; index < domains.length; index++) {
    const domain = domains[index] ?? NO_DOMAIN;
    if (domain !== NO_DOMAIN) sums[index] = (sums[index] ?? 0) + ((podsByDomain[domain] ?? 0) * perPod + slack);
  }
}

/** The PodTopologySpread score of a fixed list of nodes. It runs for every pod, so it works on flat lists. */
export class SpreadScorer {
  private readonly costs = noObjects<Cost>();
  private readonly crowding: number[] = [];
  private readonly sums = noNumbers();
  private least = 0;
  private most = 0;

  constructor(spreads: readonly SoftSpread[], nodes: readonly { node: CountedNode }[]) {
    const { crowding, sums } = this;
    const placed = spreads.map((spread) => domainsOf(spread, nodes));
    const needsKeys = spreads[0]?.requiredKeys.length !== 0;
    for (let index = 0; index < nodes.length; index++) {
      const isLeftOut = spreads.length === 0 || (needsKeys && placed.some((domains) => domains[index] === NO_DOMAIN));
      crowding.push(isLeftOut ? LEFT_OUT : 0);
      sums.push(0);
    }
    spreads.forEach((spread, position) => {
      const domains = placed[position] ?? [];
      const scored = needsKeys ? domains.filter((_, index) => crowding[index] !== LEFT_OUT) : domains;
      const perPod = ln(spread.domains.countDistinct(scored) + 2);
      this.costs.push({ domains, podsByDomain: spread.podsByDomain(), perPod, slack: spread.constraint.maxSkew - 1 });
    });
  }

  /** Updates the scores for pods that have been placed. */
  measure(): void {
    const { crowding, sums } = this;
    for (const cost of this.costs) addCost(sums, cost);
    let least = LEFT_OUT;
    let most = 0;
    for (let index = 0; index < crowding.length; index++) {
      const rounded = Math.floor((sums[index] ?? 0) + 0.5);
      sums[index] = 0;
      if (crowding[index] === LEFT_OUT) continue;
      crowding[index] = rounded;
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
