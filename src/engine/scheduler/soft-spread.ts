import type { TopologySpreadConstraint } from '../../kube/objects/placement';
import { LABEL } from '../../kube/well-known';
import type { PodShape } from '../cluster/placement';
import type { Census, CountedNode } from './census';
import { NO_DOMAIN, type DomainNumbers } from './domain-numbers';
import { constraintsOf, isEmptySelector, SpreadRule } from './spread-rule';

/** The matching pods in each domain of a constraint that only scores. */
export class SoftSpread extends SpreadRule {
  readonly domains: DomainNumbers;
  private readonly pods: number[] = [];

  constructor(shape: PodShape, constraint: TopologySpreadConstraint, requiredKeys: readonly string[], census: Census) {
    super(shape, constraint, requiredKeys);
    this.domains = census.domainsOf(constraint.topologyKey);
  }

  /** By the domain's number. The list stays up to date for the domains that there are now. */
  podsByDomain(): readonly number[] {
    this.coverDomains();
    return this.pods;
  }

  protected countPods(node: CountedNode, change: number): void {
    const domain = this.domains.of(node);
    if (domain === NO_DOMAIN) return;
    if (domain >= this.pods.length) this.coverDomains();
    this.pods[domain] = (this.pods[domain] ?? 0) + change;
  }

  private coverDomains(): void {
    for (let missing = this.domains.limit - this.pods.length; missing > 0; missing--) this.pods.push(0);
  }
}

const DEFAULT_SPREAD = [
  { topologyKey: LABEL.hostname, maxSkew: 3, whenUnsatisfiable: 'ScheduleAnyway' },
  { topologyKey: LABEL.zone, maxSkew: 5, whenUnsatisfiable: 'ScheduleAnyway' },
] as const;

/** A pod with no constraints of either kind is spread from its owner's other pods by default. */
export function softSpreadsOf(shape: PodShape, census: Census): SoftSpread[] {
  const labelSelector = shape.owner?.selector;
  if (!shape.spec.topologySpreadConstraints?.length && !isEmptySelector(labelSelector)) {
    return DEFAULT_SPREAD.map((constraint) => new SoftSpread(shape, { labelSelector, ...constraint }, [], census));
  }
  const constraints = constraintsOf(shape, 'ScheduleAnyway');
  const keys = constraints.map(({ topologyKey }) => topologyKey);
  return constraints.map((constraint) => new SoftSpread(shape, constraint, keys, census));
}
