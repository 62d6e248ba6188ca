import { caching } from '../base/caching';
import { nextRandom, type RandomStream } from '../base/random';
import type { PlacementNode, PodShape } from '../cluster/placement';
import { Ranking, type SchedulingContext } from './ranking';
import { FreeRoom, SAMPLE_SIZE, sampleNodes, type SearchCursor } from './sample';
import type { SnapshotNode } from './snapshot';

export interface ChoiceState extends SearchCursor {
  readonly tieBreaks: RandomStream;
}

/** Small enough that a sample still has nodes that none of these pods has taken. */
const PODS_PER_SAMPLE = 48;

/** Picks nodes during one pass. A run of identical pods shares one ranking, and one failure. */
export class NodeChooser {
  /** The shapes that fit nowhere. */
  readonly stuck = new Set<PodShape>();
  private ranking: Ranking | null = null;
  private room: FreeRoom | null = null;
  private podsLeft = 0;

  constructor(
    private readonly context: SchedulingContext,
    private readonly state: ChoiceState,
  ) {}

  choose(shape: PodShape): PlacementNode | null {
    if (caching.enabled && this.stuck.has(shape)) return null;
    const known = this.ranking?.shape === shape && this.podsLeft > 0 ? this.pickFrom(this.ranking) : null;
    const node = known ?? this.pickFrom(this.rankAfresh(shape));
    if (!node) this.stuck.add(shape);
    return node;
  }

  /** Call when room has been freed. */
  forget(): void {
    this.stuck.clear();
    this.ranking = this.room = null;
  }

  private rankAfresh(shape: PodShape): Ranking {
    const { context, state } = this;
    const { nodes } = context.snapshot;
    const isLarge = nodes.length > SAMPLE_SIZE;
    this.podsLeft = isLarge ? PODS_PER_SAMPLE : Infinity;
    const sample = isLarge ? sampleNodes(context, shape, state, (this.room ??= new FreeRoom(nodes.length))) : nodes;
    return (this.ranking = new Ranking(context, shape, sample));
  }

  private pickFrom(ranking: Ranking): SnapshotNode | null {
    const best = ranking.best();
    const index = best.length > 1 ? Math.floor(nextRandom(this.state.tieBreaks) * best.length) : 0;
    this.podsLeft--;
    return best[index] ?? null;
  }
}
