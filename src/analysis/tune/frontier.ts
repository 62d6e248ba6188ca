import type { Figures } from '../figures';
import { leastServed, meetsGoal, worstFigure, type Goal, type FiguresWithApps } from '../goal';

type TrialResult = { figures: Pick<Figures, 'cost'> & FiguresWithApps };

/** Rounded, because sums in a different order give slightly different costs. */
const costOf = ({ figures }: TrialResult): number => Math.round(figures.cost * 1e6);

/** Cheapest first; at equal cost, the more reliable. */
export const byCost = (a: TrialResult, b: TrialResult): number =>
  costOf(a) - costOf(b) ||
  leastServed(b.figures) - leastServed(a.figures) ||
  worstFigure(a.figures, 'latencyP95Ms') - worstFigure(b.figures, 'latencyP95Ms');

/** The best trade-offs, cheapest first: each serves more than everything cheaper, or is the first to meet the goal. */
export function bestTradeOffs<Point extends TrialResult>(points: Point[], goal: Goal): Point[] {
  let [mostServed, mostServedWithinGoal] = [-1, -1];
  return points.toSorted(byCost).filter(({ figures }) => {
    const [meets, served] = [meetsGoal(figures, goal), leastServed(figures)];
    const isBest = served > (meets ? mostServedWithinGoal : mostServed);
    mostServed = Math.max(mostServed, served);
    if (meets) mostServedWithinGoal = Math.max(mostServedWithinGoal, served);
    return isBest;
  });
}

/**
 * The distance from the goal: the excess over the allowed failures, latency and waiting, as ratios summed over apps.
 * The sum makes every app count, not only the worst.
 */
export function distanceToGoal({ figures }: TrialResult, goal: Goal): number {
  const excess = (actual: number, allowed: number): number => Math.max(0, actual / Math.max(allowed, 0.001) - 1);
  const distanceOf = (own: FiguresWithApps): number =>
    excess(100 - (own.servedPercent ?? 100), 100 - goal.servedPercent) +
    (own.queue ? 0 : excess(own.latencyP95Ms, goal.latencyP95Ms)) +
    excess(own.longestWaitSeconds, goal.longestWaitSeconds);
  return [figures, ...Object.values(figures.apps ?? {})].reduce((sum, own) => sum + distanceOf(own), 0);
}
