import type { Figures } from '../figures';
import { meetsGoal, type Goal, type GoalPart } from '../goal';

type Outcome = { figures: Pick<Figures, 'cost' | GoalPart> };

/** Costs that differ by less are equal: they come from sums in a different order. */
const costOf = ({ figures }: Outcome): number => Math.round(figures.cost * 1e6);

/** Cheapest first; at equal cost, the more reliable. */
export const byCost = (a: Outcome, b: Outcome): number =>
  costOf(a) - costOf(b) ||
  b.figures.servedPercent - a.figures.servedPercent ||
  a.figures.latencyP95Ms - b.figures.latencyP95Ms;

/** The best trade-offs, cheapest first: each serves more than everything cheaper, or is the first to meet the goal. */
export function bestTradeOffs<Point extends Outcome>(points: Point[], goal: Goal): Point[] {
  let [mostServed, mostServedWithinGoal] = [-1, -1];
  return points.toSorted(byCost).filter(({ figures }) => {
    const meets = meetsGoal(figures, goal);
    const isBest = figures.servedPercent > (meets ? mostServedWithinGoal : mostServed);
    mostServed = Math.max(mostServed, figures.servedPercent);
    if (meets) mostServedWithinGoal = Math.max(mostServedWithinGoal, figures.servedPercent);
    return isBest;
  });
}

/** How far a run is from the goal: the times over its allowance of failures, latency and waiting, added up. */
export function distanceToGoal({ figures }: Outcome, goal: Goal): number {
  const excess = (actual: number, allowed: number): number => Math.max(0, actual / Math.max(allowed, 0.001) - 1);
  return (
    excess(100 - figures.servedPercent, 100 - goal.servedPercent) +
    excess(figures.latencyP95Ms, goal.latencyP95Ms) +
    excess(figures.longestWaitSeconds, goal.longestWaitSeconds)
  );
}
