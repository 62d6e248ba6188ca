import { findUntoleratedTaint, matchesNodeAffinity } from '../../kube/node-affinity';
import type { TopologySpreadConstraint } from '../../kube/pod-spec';
import { labelValue, matchesSelector, type LabelSelector } from '../../kube/selectors';
import { LABEL } from '../../kube/well-known';
import type { PlacementNode, PodShape } from '../cluster/placement';
import type { PodListener, Tally } from './census';
import type { Misfit } from './misfit';

/** The nodes that share a value of the topology key, such as one zone. */
export interface Domain {
  readonly name: string;
  nodes: number;
  pods: number;
}

function selectorOf(shape: PodShape, constraint: TopologySpreadConstraint): LabelSelector | undefined {
  const { labelSelector, matchLabelKeys = [] } = constraint;
  if (!labelSelector) return undefined;
  const ownValues = matchLabelKeys.flatMap((key) => {
    const value = labelValue(shape.labels, key);
    return value === undefined ? [] : [{ key, operator: 'In' as const, values: [value] }];
  });
  return {
    matchLabels: labelSelector.matchLabels,
    matchExpressions: [...(labelSelector.matchExpressions ?? []), ...ownValues],
  };
}

export const isEmptySelector = (selector: LabelSelector | undefined): boolean =>
  Object.keys(selector?.matchLabels ?? {}).length + (selector?.matchExpressions?.length ?? 0) === 0;

/** The matching pods in each domain of one topology spread constraint. */
export class SpreadTally implements Tally {
  readonly domains = new Map<string, Domain>();
  private readonly selector: LabelSelector | undefined;
  private readonly matchesItself: boolean;
  /** How many domains hold each number of pods, which gives the fewest without a walk over every hostname. */
  private readonly domainsByPods = new Map<number, number>();
  private fewest: number | null = null;

  /** Only nodes with all of `requiredKeys` take part. */
  constructor(
    private readonly shape: PodShape,
    readonly constraint: TopologySpreadConstraint,
    readonly requiredKeys: readonly string[],
  ) {
    this.selector = selectorOf(shape, constraint);
    this.matchesItself = matchesSelector(this.selector, shape.labels);
  }

  get heedsTaints(): boolean {
    return this.constraint.nodeTaintsPolicy === 'Honor';
  }

  listenTo({ namespace, labels }: PodShape): PodListener | null {
    // Here, unlike elsewhere in Kubernetes, an empty selector counts no pods.
    if (namespace !== this.shape.namespace || isEmptySelector(this.selector)) return null;
    if (!matchesSelector(this.selector, labels)) return null;
    return (node, _pods, live) => {
      const domain = live !== 0 && this.takesPart(node) ? this.domainOf(node) : undefined;
      if (!domain) return;
      this.countDomain(domain.pods, -1);
      domain.pods += live;
      this.countDomain(domain.pods, 1);
    };
  }

  countNode(node: PlacementNode, change: 1 | -1): void {
    const name = labelValue(node.labels, this.constraint.topologyKey);
    if (name === undefined || !this.takesPart(node)) return;
    let domain = this.domains.get(name);
    if (!domain) {
      this.domains.set(name, (domain = { name, nodes: 0, pods: 0 }));
      this.countDomain(0, 1);
    }
    domain.nodes += change;
    if (domain.nodes > 0) return;
    this.domains.delete(name);
    this.countDomain(0, -1);
  }

  domainOf(node: PlacementNode): Domain | undefined {
    const name = labelValue(node.labels, this.constraint.topologyKey);
    return name === undefined ? undefined : this.domains.get(name);
  }

  /** The count that skew is measured from. */
  lowest(): number {
    if (this.domains.size < (this.constraint.minDomains ?? 1)) return 0;
    return (this.fewest ??= Math.min(...this.domainsByPods.keys()));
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

  takesPart(node: Pick<PlacementNode, 'name' | 'labels' | 'taints'>): boolean {
    const { spec } = this.shape;
    const { nodeAffinityPolicy } = this.constraint;
    return (
      this.requiredKeys.every((key) => labelValue(node.labels, key) !== undefined) &&
      (nodeAffinityPolicy === 'Ignore' || matchesNodeAffinity(spec, node)) &&
      (!this.heedsTaints || !findUntoleratedTaint(spec, node.taints))
    );
  }

  private countDomain(pods: number, change: 1 | -1): void {
    // Only a hard constraint asks for the fewest.
    if (this.constraint.whenUnsatisfiable !== 'DoNotSchedule') return;
    const domains = (this.domainsByPods.get(pods) ?? 0) + change;
    if (domains === 0) this.domainsByPods.delete(pods);
    else this.domainsByPods.set(pods, domains);
    this.fewest = null;
  }
}

function ownTallies(shape: PodShape, kind: TopologySpreadConstraint['whenUnsatisfiable']): SpreadTally[] {
  const constraints = shape.spec.topologySpreadConstraints?.filter((each) => each.whenUnsatisfiable === kind) ?? [];
  const keys = constraints.map(({ topologyKey }) => topologyKey);
  return constraints.map((constraint) => new SpreadTally(shape, constraint, keys));
}

export const hardSpreadTallies = (shape: PodShape): SpreadTally[] => ownTallies(shape, 'DoNotSchedule');

const DEFAULT_SPREAD = [
  { topologyKey: LABEL.hostname, maxSkew: 3, whenUnsatisfiable: 'ScheduleAnyway' },
  { topologyKey: LABEL.zone, maxSkew: 5, whenUnsatisfiable: 'ScheduleAnyway' },
] as const;

/** A pod with no constraints of either kind is spread from its owner's other pods by default. */
export function softSpreadTallies(shape: PodShape): SpreadTally[] {
  const labelSelector = shape.owner?.selector;
  if (shape.spec.topologySpreadConstraints?.length || isEmptySelector(labelSelector))
    return ownTallies(shape, 'ScheduleAnyway');
  return DEFAULT_SPREAD.map((constraint) => new SpreadTally(shape, { labelSelector, ...constraint }, []));
}
