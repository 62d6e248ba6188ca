import type { PlacementNode, PodShape } from '../cluster/placement';
import type { Census } from './census';
import { hardSpreadsOf, type HardSpread } from './hard-spread';
import type { Misfit } from './misfit';
import { AffinityFilter, preferenceTally, type AffinityTally } from './pod-affinity';
import { softSpreadsOf, type SoftSpread } from './soft-spread';

/** Everything about one shape's placement that depends on pods elsewhere in the cluster. It stays up to date. */
export class Topology {
  readonly hardSpread: HardSpread[];
  private readonly affinity: AffinityFilter;
  private soft: { spread: SoftSpread[]; affinity: AffinityTally } | undefined;

  constructor(
    private readonly shape: PodShape,
    private readonly census: Census,
  ) {
    this.hardSpread = hardSpreadsOf(shape, census).map((tally) => census.keep(shape, tally));
    this.affinity = new AffinityFilter(shape, census);
  }

  /** False while `check` passes every node, as it does for most pods. */
  get constrains(): boolean {
    return this.hardSpread.length > 0 || this.affinity.applies;
  }

  /** Counted only once asked for, as the cluster autoscaler never scores. */
  get preferences(): { spread: SoftSpread[]; affinity: AffinityTally } {
    return (this.soft ??= {
      spread: softSpreadsOf(this.shape, this.census).map((tally) => this.census.keep(this.shape, tally)),
      affinity: this.census.keep(this.shape, preferenceTally(this.shape)),
    });
  }

  check(node: PlacementNode): Misfit | null {
    if (!this.constrains) return null;
    for (const tally of this.hardSpread) {
      const misfit = tally.check(node);
      if (misfit) return misfit;
    }
    return this.affinity.check(node);
  }
}
