import { findUntoleratedTaint, matchesNodeAffinity } from '../../kube/node-affinity';
import type { TopologySpreadConstraint } from '../../kube/objects/placement';
import { labelValue, matchesSelector, type LabelSelector } from '../../kube/selectors';
import type { PlacementNode, PodShape } from '../cluster/placement';
import type { CountedNode, PodListener, Tally } from './census';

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

export const constraintsOf = (
  { spec }: PodShape,
  kind: TopologySpreadConstraint['whenUnsatisfiable'],
): TopologySpreadConstraint[] =>
  spec.topologySpreadConstraints?.filter((each) => each.whenUnsatisfiable === kind) ?? [];

/** Which pods and nodes one topology spread constraint counts, whether it filters or scores. */
export abstract class SpreadRule implements Tally {
  protected readonly selector: LabelSelector | undefined;

  /** Only nodes with all of `requiredKeys` take part. */
  constructor(
    protected readonly shape: PodShape,
    readonly constraint: TopologySpreadConstraint,
    readonly requiredKeys: readonly string[],
  ) {
    this.selector = selectorOf(shape, constraint);
  }

  get heedsTaints(): boolean {
    return this.constraint.nodeTaintsPolicy === 'Honor';
  }

  listenTo({ namespace, labels }: PodShape): PodListener | null {
    // Here, unlike elsewhere in Kubernetes, an empty selector counts no pods.
    if (namespace !== this.shape.namespace || !matchesSelector(this.selector, labels)) return null;
    if (isEmptySelector(this.selector)) return null;
    return (node, _pods, live) => {
      if (live !== 0 && this.takesPart(node)) this.countPods(node, live);
    };
  }

  protected abstract countPods(node: CountedNode, change: number): void;

  protected takesPart(node: PlacementNode): boolean {
    const { spec } = this.shape;
    for (const key of this.requiredKeys) if (labelValue(node.labels, key) === undefined) return false;
    return (
      (this.constraint.nodeAffinityPolicy === 'Ignore' || matchesNodeAffinity(spec, node)) &&
      (!this.heedsTaints || !findUntoleratedTaint(spec, node.taints))
    );
  }
}
