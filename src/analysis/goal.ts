import { MINUTE, parseDuration } from '../kube/duration';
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

/** A bare number is in the part's own unit; `99.9%`, `0.3s` and `10m` are read too. Null if it makes no sense. */
export function parseGoalPart(part: GoalPart, typed: string): number | null {
  const text = typed.replace(/\s/g, '');
  const bare = part === 'servedPercent' ? text.replace(/%$/, '') : text;
  const plain = /^\d{1,9}(\.\d{1,9})?$/.test(bare) ? Number(bare) : null;
  if (part === 'servedPercent') return plain !== null && plain <= 100 ? plain : null;
  if (part === 'longestWaitSeconds') {
    const seconds = plain ?? parseDuration(text);
    return seconds === null ? null : Math.round(seconds);
  }
  return Math.round(plain ?? (parseDuration(text) ?? 0) * 1000) || null;
}
