import { labelValue } from '../../kube/selectors';
import type { CountedNode } from './census';

export const NO_DOMAIN = -1;

/** Numbers the values of one topology key, so that a count for each of thousands of hostnames is a flat list. */
export class DomainNumbers {
  private readonly byName = new Map<string, { number: number; nodes: number }>();
  private readonly freed: number[] = [];
  /** For `NO_DOMAIN` and then each domain, the id of the last count that visited it. */
  private readonly metIn: number[] = [];
  private counts = 0;

  /** `slot` is its position in each node's `domains`. */
  constructor(
    private readonly topologyKey: string,
    private readonly slot: number,
  ) {}

  /** Every number is below this. */
  get limit(): number {
    return this.byName.size + this.freed.length;
  }

  of(node: CountedNode): number {
    return node.domains[this.slot] ?? NO_DOMAIN;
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

  countNode(node: CountedNode, change: 1 | -1): void {
    const name = labelValue(node.labels, this.topologyKey);
    node.domains[this.slot] = NO_DOMAIN;
    if (name === undefined) return;
    let domain = this.byName.get(name);
    if (!domain) this.byName.set(name, (domain = { number: this.freed.pop() ?? this.limit, nodes: 0 }));
    domain.nodes += change;
    if (change > 0) node.domains[this.slot] = domain.number;
    if (domain.nodes > 0) return;
    this.byName.delete(name);
    this.freed.push(domain.number);
  }
}
