import type { PodAffinity, PodAffinityTerm } from '../../kube/objects/placement';
import { termSelects } from '../../kube/pod-affinity';
import { labelValue } from '../../kube/selectors';
import type { PlacementNode, PodShape } from '../cluster/placement';
import type { Census, PodListener, Tally } from './census';
import type { Misfit } from './misfit';

interface Pull {
  topologyKey: string;
  weight: number;
}

/** Sums the weights of the pods in each domain, including terminating pods. */
export class AffinityTally implements Tally {
  /** The number of matches in all domains, even if their weights cancel out. */
  matches = 0;
  private readonly sums = new Map<string, Map<string, number>>();

  constructor(private readonly pullsOf: (resident: PodShape) => Pull[]) {}

  listenTo(resident: PodShape): PodListener | null {
    const pulls = this.pullsOf(resident);
    if (pulls.length === 0) return null;
    return (node, pods) => {
      for (const { topologyKey, weight } of pulls) {
        const domain = labelValue(node.labels, topologyKey);
        if (domain === undefined) continue;
        let sums = this.sums.get(topologyKey);
        if (!sums) this.sums.set(topologyKey, (sums = new Map()));
        const sum = (sums.get(domain) ?? 0) + weight * pods;
        if (sum === 0) sums.delete(domain);
        else sums.set(domain, sum);
        this.matches += pods;
      }
    };
  }

  sumAt(node: PlacementNode, topologyKey: string): number {
    const domain = labelValue(node.labels, topologyKey);
    return domain === undefined ? 0 : (this.sums.get(topologyKey)?.get(domain) ?? 0);
  }

  totalAt(node: PlacementNode): number {
    let total = 0;
    for (const topologyKey of this.sums.keys()) total += this.sumAt(node, topologyKey);
    return total;
  }

  /** The first key in the alphabet, so that the answer does not depend on the order in which pods were counted. */
  occupiedKey(node: PlacementNode): string | undefined {
    if (this.matches === 0) return undefined;
    let first: string | undefined;
    for (const topologyKey of this.sums.keys()) {
      if (this.sumAt(node, topologyKey) > 0 && (first === undefined || topologyKey < first)) first = topologyKey;
    }
    return first;
  }
}

const requiredPodTerms = (rules: PodAffinity | undefined): PodAffinityTerm[] =>
  rules?.requiredDuringSchedulingIgnoredDuringExecution ?? [];

const unitPull = ({ topologyKey }: PodAffinityTerm): Pull => ({ topologyKey, weight: 1 });

function requiredPulls(kind: 'podAffinity' | 'podAntiAffinity', owner: PodShape, other: PodShape): Pull[] {
  const terms = requiredPodTerms(owner.spec.affinity?.[kind]);
  return terms.filter((term) => termSelects(term, owner, other)).map(unitPull);
}

function preferredPulls(owner: PodShape, other: PodShape): Pull[] {
  const pulls = (rules: PodAffinity | undefined, sign: number): Pull[] =>
    (rules?.preferredDuringSchedulingIgnoredDuringExecution ?? [])
      .filter(({ podAffinityTerm }) => termSelects(podAffinityTerm, owner, other))
      .map(({ podAffinityTerm, weight }) => ({ topologyKey: podAffinityTerm.topologyKey, weight: sign * weight }));
  return [...pulls(owner.spec.affinity?.podAffinity, 1), ...pulls(owner.spec.affinity?.podAntiAffinity, -1)];
}

/** What the InterPodAffinity score is made from. Preferences work in both directions. */
export function preferenceTally(shape: PodShape): AffinityTally {
  return new AffinityTally((resident) => [
    ...preferredPulls(shape, resident),
    ...preferredPulls(resident, shape),
    ...requiredPulls('podAffinity', resident, shape),
  ]);
}

/** The required affinity and anti-affinity between one shape and the pods that are already placed. */
export class AffinityFilter {
  private readonly terms: PodAffinityTerm[];
  private readonly wantsItself: boolean;
  private readonly wanted: AffinityTally;
  private readonly avoided: AffinityTally;
  private readonly avoiders: AffinityTally;

  constructor(shape: PodShape, census: Census) {
    this.terms = requiredPodTerms(shape.spec.affinity?.podAffinity);
    const isWanted = (other: PodShape): boolean => this.terms.every((term) => termSelects(term, shape, other));
    this.wantsItself = isWanted(shape);
    this.wanted = census.keep(shape, new AffinityTally((other) => (isWanted(other) ? this.terms.map(unitPull) : [])));
    this.avoided = census.keep(shape, new AffinityTally((other) => requiredPulls('podAntiAffinity', shape, other)));
    this.avoiders = census.keep(shape, new AffinityTally((other) => requiredPulls('podAntiAffinity', other, shape)));
  }

  /** False while every node passes. */
  get applies(): boolean {
    return this.terms.length + this.avoided.matches + this.avoiders.matches > 0;
  }

  check(node: PlacementNode): Misfit | null {
    // Otherwise the first of a group of pods with affinity to each other could never be placed.
    const isFirst = this.wantsItself && this.wanted.matches === 0;
    for (const { topologyKey } of this.terms) {
      const met = isFirst
        ? labelValue(node.labels, topologyKey) !== undefined
        : this.wanted.sumAt(node, topologyKey) > 0;
      if (!met) return { code: 'podAffinity', topologyKey };
    }
    const avoidedKey = this.avoided.occupiedKey(node);
    if (avoidedKey !== undefined) return { code: 'podAntiAffinity', topologyKey: avoidedKey };
    const avoiderKey = this.avoiders.occupiedKey(node);
    return avoiderKey === undefined ? null : { code: 'existingAntiAffinity', topologyKey: avoiderKey };
  }
}
