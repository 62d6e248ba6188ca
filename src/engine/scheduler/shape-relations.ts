import { LabelIndex, SelectorIndex } from '../../kube/label-index';
import { termsOf } from '../../kube/pod-affinity';
import type { LabelSelector } from '../../kube/selectors';
import { caching } from '../base/caching';
import type { PodShape } from '../cluster/placement';

/** A selector in a pod's placement rules. A null namespace stands for every one. */
type Reach = [namespace: string | null, selector: LabelSelector];

function reachOf({ namespace, owner, spec: { affinity, topologySpreadConstraints = [] } }: PodShape): Reach[] {
  const spreads = topologySpreadConstraints.map(({ labelSelector }) => labelSelector);
  const reach = (spreads.length > 0 ? spreads : [owner?.selector]).flatMap((selector): Reach[] =>
    selector ? [[namespace, selector]] : [],
  );
  for (const term of [...termsOf(affinity?.podAffinity), ...termsOf(affinity?.podAntiAffinity)]) {
    const { labelSelector, namespaces, namespaceSelector } = term;
    const scopes = namespaceSelector ? [null] : namespaces?.length ? namespaces : [namespace];
    if (labelSelector) for (const scope of scopes) reach.push([scope, labelSelector]);
  }
  return reach;
}

/** Finds the shapes that bear on each other's placement, which among thousands of workloads are few. */
export class ShapeRelations<Item> {
  private readonly items: Item[] = [];
  private readonly byLabel = new LabelIndex<Item>();
  private readonly bySelector = new SelectorIndex<Item>();

  /** Returns this item, and every earlier one whose shape's rules may select this shape or be selected by its rules. */
  add(shape: PodShape, item: Item): Item[] {
    this.items.push(item);
    const related = new Set([item, ...(caching.enabled ? this.bySelector.candidates(shape) : this.items)]);
    for (const [namespace, selector] of reachOf(shape)) {
      for (const other of this.byLabel.candidates(namespace, selector)) related.add(other);
      this.bySelector.add(namespace, selector, item);
    }
    this.byLabel.add(shape, item);
    return [...related];
  }
}
