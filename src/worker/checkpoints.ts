import type { World } from '../engine/cluster/world';
import { copyWorld } from '../engine/history/checkpoint';

export const CHECKPOINT_BUDGET_BYTES = 256 * 1024 * 1024;
export const MAX_CHECKPOINTS = 128;

/** A rough size: pods and series dominate, and the entries of the history's lists are shared between copies. */
function estimateBytes({ pods, nodes, workloads, history }: World): number {
  const references = history.decisions.length + history.events.length + history.visibility.length;
  const seriesValues = history.series.points * history.series.columns.size * 20;
  return pods.size * 500 + nodes.size * 2000 + workloads.size * 10_000 + (references + seriesValues) * 8;
}

/** Copies of a run at earlier moments, oldest first, within a budget. */
export class Checkpoints {
  private worlds: World[] = [];

  get count(): number {
    return this.worlds.length;
  }

  latestAt(time: number): World | undefined {
    return this.worlds.findLast((world) => world.time <= time);
  }

  add(world: World): void {
    if (world.time <= (this.worlds.at(-1)?.time ?? -1)) return;
    this.worlds.push(copyWorld(world));
    while (this.worlds.length > 2 && this.isOverBudget()) this.dropMostCrowded();
  }

  keepOnly(isValid: (world: World) => boolean): void {
    this.worlds = this.worlds.filter(isValid);
  }

  private isOverBudget(): boolean {
    const bytes = this.worlds.reduce((sum, world) => sum + estimateBytes(world), 0);
    return this.worlds.length > MAX_CHECKPOINTS || bytes > CHECKPOINT_BUDGET_BYTES;
  }

  /** Drops the one whose loss leaves the smallest gap, so that the rest stay evenly spread. */
  private dropMostCrowded(): void {
    const times = this.worlds.map(({ time }) => time);
    const gaps = times.map((_, index) => (times[index + 1] ?? Infinity) - (times[index - 1] ?? -Infinity));
    this.worlds.splice(gaps.indexOf(Math.min(...gaps)), 1);
  }
}
