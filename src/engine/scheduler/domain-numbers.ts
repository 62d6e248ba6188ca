import { labelValue } from '../../kube/selectors';
import type { PlacementNode } from '../cluster/placement';

export const NO_DOMAIN = -1;

/** Numbers the values of one topology key, so that a count for each of thousands of hostnames is a flat list. */
export class DomainNumbers {
  private readonly byNode = new Map<PlacementNode, number>();
  private readonly byName = new Map<string, { number: number; nodes: number }>();
  private readonly freed: number[] = [];
  /** For `NO_DOMAIN` and then each domain, the id of the last count that visited it. */
  private readonly metIn: number[] = [];
  private counts = 0;

  constructor(private readonly topologyKey: string) {}

  /** Every number is below this. */
  get limit(): number {
    return this.byName.size + this.freed.length;
  }

  of(node: PlacementNode): number {
    return this.byNode.get(node) ?? NO_DOMAIN;
  }

  /** `NO_DOMAIN` counts as one. */
  countDistinct(domains: readonly number[]): number {
    const { metIn } = this;
    while (metIn.length <= this.limit) metIn.push(0);
    const count = ++this.counts;
    let distinct = 0;
    for (const domain of domains) {
      if (metIn[domain - NO_DOMAIN] !== count) distinct++;
      metIn[domain - NO_DOMAIN] = count;
    }
    return distinct;
  }

  countNode(node: PlacementNode, change: 1 | -1): void {
    const name = labelValue(node.labels, this.topologyKey);
    if (name === undefined) return;
    let domain = this.byName.get(name);
    if (!domain) this.byName.set(name, (domain = { number: this.freed.pop() ?? this.limit, nodes: 0 }));
    domain.nodes += change;
    if (change > 0) this.byNode.set(node, domain.number);
    else this.byNode.delete(node);
    if (domain.nodes > 0) return;
    this.byName.delete(name);
    this.freed.push(domain.number);
  }
}
