import { labelValue } from '../../kube/selectors';
import { addTo } from '../base/counts';
import type { PlacementNode } from '../cluster/placement';

/** The values of a topology key among the nodes that take part in a constraint, such as the zones that have one. */
export class SpreadDomains {
  /** The number of nodes in each. */
  readonly nodes = new Map<string, number>();

  constructor(
    private readonly topologyKey: string,
    private readonly takesPart: (node: PlacementNode) => boolean,
  ) {}

  countNode(node: PlacementNode, change: 1 | -1): void {
    const name = labelValue(node.labels, this.topologyKey);
    if (name !== undefined && this.takesPart(node)) addTo(this.nodes, name, change);
  }
}
