import { saveCheckpoint, type Checkpoint } from '../engine/checkpoint/checkpoint';
import type { World } from '../engine/cluster/world';

const BUDGET_BYTES = 256 * 1024 * 1024;
export const MAX_CHECKPOINTS = 256;

interface Entry {
  readonly checkpoint: Checkpoint;
  readonly bytes: number;
  /** Entries with the same `storage` share their series. */
  readonly series: { storage: unknown; bytes: number };
  /** How long it took to simulate as far as this, in any unit. */
  readonly effort: number;
}

/** A rough size. The entries of the history's lists are shared between copies. */
function estimateBytes({ skeleton: { history }, objectCount, referenceCount, names }: Checkpoint): number {
  const references = history.decisions.length + history.events.length + history.visibility.length;
  return objectCount * 150 + referenceCount * 40 + names.length * 24 + references * 8;
}

function measureSeries({ skeleton: { history } }: Checkpoint): Entry['series'] {
  const columns = [...history.series.columns.values()].flatMap((owner) => [...owner.values()]);
  return {
    // The cost changes in every sample, so its array is copied as soon as a run departs from an earlier one.
    storage: history.series.columns.get('')?.get('cost')?.values,
    bytes: columns.reduce((sum, { length, extremes }) => sum + (length + extremes.length) * 8, 0),
  };
}

/** Checkpoints of a run, oldest first, within a memory budget. */
export class Checkpoints {
  private entries: Entry[] = [];

  get count(): number {
    return this.entries.length;
  }

  latestAt(time: number): Checkpoint | undefined {
    return this.entries.findLast(({ checkpoint }) => checkpoint.skeleton.time <= time)?.checkpoint;
  }

  reaches(time: number): boolean {
    return time <= (this.entries.at(-1)?.checkpoint.skeleton.time ?? -1);
  }

  /** `effort` is what the run has cost since the previous one. */
  add(world: World, effort = 1): void {
    if (this.reaches(world.time)) return;
    const last = this.entries.at(-1);
    const checkpoint = saveCheckpoint(world);
    this.entries.push({
      checkpoint,
      bytes: estimateBytes(checkpoint),
      series: measureSeries(checkpoint),
      effort: (last?.effort ?? 0) + effort,
    });
    while (this.entries.length > 2 && this.isOverBudget()) this.dropMostCrowded();
  }

  keepOnly(isValid: (moment: Pick<World, 'time' | 'nextAction'>) => boolean): void {
    this.entries = this.entries.filter(({ checkpoint }) => isValid(checkpoint.skeleton));
  }

  private isOverBudget(): boolean {
    const shared = new Map(this.entries.map(({ series }) => [series.storage, series]));
    const bytes = [...this.entries, ...shared.values()].reduce((sum, part) => sum + part.bytes, 0);
    return this.entries.length > MAX_CHECKPOINTS || bytes > BUDGET_BYTES;
  }

  /** Drops the checkpoint whose loss adds the least replay work, so that busy periods keep more than quiet ones. */
  private dropMostCrowded(): void {
    const efforts = this.entries.map(({ effort }) => effort);
    const gaps = efforts.map((_, index) => (efforts[index + 1] ?? Infinity) - (efforts[index - 1] ?? -Infinity));
    this.entries.splice(gaps.indexOf(Math.min(...gaps)), 1);
  }
}
