import { MINUTE } from '../kube/duration';
import type { Figures } from './figures';

export interface Goal {
  servedPercent: number;
  latencyP95Ms: number;
  /** Without it, the cheapest settings would be those that leave jobs Pending and queues unread. */
  longestWaitSeconds: number;
}

export const DEFAULT_GOAL: Goal = { servedPercent: 99.9, latencyP95Ms: 300, longestWaitSeconds: 10 * MINUTE };

export const GOAL_PARTS = ['servedPercent', 'latencyP95Ms', 'longestWaitSeconds'] as const;
export type GoalPart = (typeof GOAL_PARTS)[number];

/** Sums of floating-point numbers can miss a round figure by this much. */
const ROUNDING = 1e-9;

export function missedParts(figures: Pick<Figures, GoalPart>, goal: Goal): GoalPart[] {
  return GOAL_PARTS.filter((part) =>
    part === 'servedPercent' ? figures[part] < goal[part] - ROUNDING : figures[part] > goal[part],
  );
}

export const meetsGoal = (figures: Pick<Figures, GoalPart>, goal: Goal): boolean =>
  missedParts(figures, goal).length === 0;
