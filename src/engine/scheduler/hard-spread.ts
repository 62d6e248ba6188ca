import { labelValue, matchesSelector } from '../../kube/selectors';
import type { PlacementNode, PodShape } from '../cluster/placement';
import type { Misfit } from './misfit';
import { constraintsOf, SpreadRule } from './spread-rule';

/** The nodes that share a value of the topology key, such as one zone. */
interface Domain {
  nodes: number;
  pods: number;
}

/** The matching pods in each domain of a constraint that filters. */
export class HardSpread extends SpreadRule {
  readonly domains = new Map<string, Domain>();
  private readonly matchesItself = matchesSelector(this.selector, this.shape.labels);
  /** The number of domains with each pod count, which gives the minimum without scanning every hostname. */
  private readonly domainsByPods = new Map<number, number>();
  private fewest: number | null = null;

  countNode(node: PlacementNode, change: 1 | -1): void {
    const name = labelValue(node.labels, this.constraint.topologyKey);
    if (name === undefined || !this.takesPart(node)) return;
    let domain = this.domains.get(name);
    if (!domain) {
      this.domains.set(name, (domain = { nodes: 0, pods: 0 }));
      this.countDomain(0, 1);
    }
    domain.nodes += change;
    if (domain.nodes > 0) return;
    this.domains.delete(name);
    this.countDomain(0, -1);
  }

  check(node: PlacementNode): Misfit | null {
    const { topologyKey, maxSkew } = this.constraint;
    const domain = labelValue(node.labels, topologyKey);
    if (domain === undefined) return { code: 'spreadLabel', topologyKey };
    const count = this.domains.get(domain)?.pods ?? 0;
    const lowest = this.lowest();
    if (count + Number(this.matchesItself) - lowest <= maxSkew) return null;
    return { code: 'spreadSkew', topologyKey, domain, count, lowest, maxSkew };
  }

  protected countPods(node: PlacementNode, change: number): void {
    const domain = this.domains.get(labelValue(node.labels, this.constraint.topologyKey) ?? '');
    if (!domain) return;
    this.countDomain(domain.pods, -1);
    domain.pods += change;
    this.countDomain(domain.pods, 1);
  }

  /** The count that skew is measured from. */
  private lowest(): number {
    if (this.domains.size < (this.constraint.minDomains ?? 1)) return 0;
    return (this.fewest ??= Math.min(...this.domainsByPods.keys()));
  }

  private countDomain(pods: number, change: 1 | -1): void {
    const domains = (this.domainsByPods.get(pods) ?? 0) + change;
    if (domains === 0) this.domainsByPods.delete(pods);
    else this.domainsByPods.set(pods, domains);
    this.fewest = null;
  }
}

export function hardSpreadsOf(shape: PodShape): HardSpread[] {
  const constraints = constraintsOf(shape, 'DoNotSchedule');
  const keys = constraints.map(({ topologyKey }) => topologyKey);
  return constraints.map((constraint) => new HardSpread(shape, constraint, keys));
}
