import { MINUTE, parseDuration } from '../kube/duration';
import type { AppFigures } from './app-figures';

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

type GoalFigures = Pick<AppFigures, GoalPart | 'queue'>;
export type FiguresWithApps = GoalFigures & { apps?: Record<string, GoalFigures> };

/** The goal for a queue worker is the longest wait. */
const isExempt = ({ queue }: GoalFigures, part: GoalPart): boolean => part === 'latencyP95Ms' && queue === true;

/** Higher is worse. A run with no requests counts as having lost none. */
function badnessOf(figures: GoalFigures, part: GoalPart): number {
  if (part === 'servedPercent') return -(figures[part] ?? Infinity);
  return isExempt(figures, part) ? -1 : figures[part];
}

/** The app with the worst figure for this part; null if the cluster's is worse, as when only a system pod waits. */
export function worstApp(figures: FiguresWithApps, part: GoalPart): string | null {
  let [name, worst]: [string | null, number] = [null, badnessOf(figures, part) - ROUNDING];
  for (const [app, own] of Object.entries(figures.apps ?? {})) {
    if (badnessOf(own, part) > worst) [name, worst] = [app, badnessOf(own, part)];
  }
  return name;
}

/** The figure that is checked against the goal. Each app must meet it, so a large app cannot hide a small one. */
export function worstFigure<Part extends GoalPart>(figures: FiguresWithApps, part: Part): GoalFigures[Part] {
  const app = worstApp(figures, part);
  return ((app === null ? undefined : figures.apps?.[app]) ?? figures)[part];
}

export const leastServed = (figures: FiguresWithApps): number => worstFigure(figures, 'servedPercent') ?? 100;

export function missedParts(figures: FiguresWithApps, goal: Goal): GoalPart[] {
  return GOAL_PARTS.filter((part) =>
    part === 'servedPercent'
      ? leastServed(figures) < goal[part] - ROUNDING
      : !isExempt(figures, part) && worstFigure(figures, part) > goal[part],
  );
}

export const meetsGoal = (figures: FiguresWithApps, goal: Goal): boolean => missedParts(figures, goal).length === 0;

export const appsMissingGoal = ({ apps = {} }: FiguresWithApps, goal: Goal): string[] =>
  Object.entries(apps).flatMap(([app, own]) => (meetsGoal(own, goal) ? [] : [app]));

/** A bare number is in the part's unit; `99.9%`, `0.3s` and `10m` are accepted too. Null if invalid. */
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
