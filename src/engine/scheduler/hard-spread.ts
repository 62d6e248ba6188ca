import { requiredNodeTerms } from '../../kube/node-affinity';
import type { TopologySpreadConstraint } from '../../kube/objects/placement';
import { labelValue, matchesSelector } from '../../kube/selectors';
import { addTo } from '../base/counts';
import type { PlacementNode, PodShape } from '../cluster/placement';
import type { Census } from './census';
import type { Misfit } from './misfit';
import { SpreadDomains } from './spread-domains';
import { constraintsOf, SpreadRule } from './spread-rule';

/** The matching pods in each domain of a constraint that filters. */
export class HardSpread extends SpreadRule {
  /** Shared by all constraints in which the same nodes take part. */
  readonly domains: SpreadDomains;
  /** Only for the domains that have some. */
  readonly podsByDomain = new Map<string, number>();
  private readonly matchesItself = matchesSelector(this.selector, this.shape.labels);
  /** The number of those domains with each pod count, which gives the minimum without scanning every hostname. */
  private readonly domainsByPods = new Map<number, number>();
  private fewest: number | null = null;

  constructor(shape: PodShape, constraint: TopologySpreadConstraint, requiredKeys: readonly string[], census: Census) {
    super(shape, constraint, requiredKeys);
    const { spec } = shape;
    const { topologyKey, nodeAffinityPolicy } = constraint;
    const affinity = nodeAffinityPolicy === 'Ignore' ? null : [spec.nodeSelector, requiredNodeTerms(spec)];
    const key = JSON.stringify([topologyKey, requiredKeys, affinity, this.heedsTaints && [spec.tolerations]]);
    this.domains = census.spreadDomains(key, () => new SpreadDomains(topologyKey, (node) => this.takesPart(node)));
  }

  check(node: PlacementNode): Misfit | null {
    const { topologyKey, maxSkew } = this.constraint;
    const domain = labelValue(node.labels, topologyKey);
    if (domain === undefined) return { code: 'spreadLabel', topologyKey };
    const count = this.podsByDomain.get(domain) ?? 0;
    const lowest = this.lowest();
    if (count + Number(this.matchesItself) - lowest <= maxSkew) return null;
    return { code: 'spreadSkew', topologyKey, domain, count, lowest, maxSkew };
  }

  protected countPods(node: PlacementNode, change: number): void {
    const domain = labelValue(node.labels, this.constraint.topologyKey) ?? '';
    const before = this.podsByDomain.get(domain) ?? 0;
    addTo(this.podsByDomain, domain, change);
    if (before > 0) addTo(this.domainsByPods, before, -1);
    if (before + change > 0) addTo(this.domainsByPods, before + change, 1);
    this.fewest = null;
  }

  /** The count that skew is measured from. */
  private lowest(): number {
    const { size } = this.domains.nodes;
    if (size < (this.constraint.minDomains ?? 1) || this.podsByDomain.size < size) return 0;
    return (this.fewest ??= Math.min(...this.domainsByPods.keys()));
  }
}

export function hardSpreadsOf(shape: PodShape, census: Census): HardSpread[] {
  const constraints = constraintsOf(shape, 'DoNotSchedule');
  const keys = constraints.map(({ topologyKey }) => topologyKey);
  return constraints.map((constraint) => new HardSpread(shape, constraint, keys, census));
}
