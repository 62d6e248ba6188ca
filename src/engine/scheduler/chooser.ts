import type { PlacementNode, PodShape } from '../cluster/placement';
import { nextRandom, type RandomStream } from '../random';
import { bestOf, Ranking, type SchedulingContext } from './ranking';
import { SAMPLE_SIZE, sampleNodes, type SearchCursor } from './sample';
import type { SnapshotNode } from './snapshot';

export interface ChoiceState extends SearchCursor {
  readonly tieBreaks: RandomStream;
}

/** Few enough that a sample still has nodes which none of these pods has taken. */
const PODS_PER_SAMPLE = 48;

/** Picks nodes during one pass. A run of identical pods shares one ranking, and one failure. */
export class NodeChooser {
  /** The shapes that fit nowhere. */
  readonly stuck = new Set<PodShape>();
  private ranking: Ranking | null = null;
  private podsLeft = 0;

  constructor(
    private readonly context: SchedulingContext,
    private readonly state: ChoiceState,
  ) {}

  choose(shape: PodShape): PlacementNode | null {
    if (this.stuck.has(shape)) return null;
    const known = this.ranking?.shape === shape && this.podsLeft > 0 ? this.pickFrom(this.ranking) : null;
    const node = known ?? this.pickFrom(this.rankAfresh(shape));
    if (!node) this.stuck.add(shape);
    return node;
  }

  /** Call when room has been freed. */
  forget(): void {
    this.stuck.clear();
    this.ranking = null;
  }

  private rankAfresh(shape: PodShape): Ranking {
    const { context, state } = this;
    this.podsLeft = context.snapshot.nodes.length > SAMPLE_SIZE ? PODS_PER_SAMPLE : Infinity;
    return (this.ranking = new Ranking(context, shape, sampleNodes(context, shape, state)));
  }

  private pickFrom(ranking: Ranking): SnapshotNode | null {
    const best = bestOf(ranking.rank());
    const index = best.length > 1 ? Math.floor(nextRandom(this.state.tieBreaks) * best.length) : 0;
    this.podsLeft--;
    return best[index]?.node ?? null;
  }
}
