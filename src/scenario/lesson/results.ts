import type { Action } from '../actions';
import type { Goal } from './challenge';
import type { Check } from './lesson';

export interface CheckResult {
  check: Check;
  holds: boolean;
  /** The series' value, if it has one. */
  value: number | null;
}

export interface StepResult extends CheckResult {
  /** Counted from 1. */
  step: number;
  at: number;
}

export interface GoalResult {
  goal: Goal;
  holds: boolean;
  /** The total, or else the worst value seen. Null if there was nothing to measure. */
  value: number | null;
  /** When the worst value was first seen. */
  at: number | null;
}

/** A way of meeting a goal that does not count. */
export type Violation =
  | 'load'
  | 'app'
  | 'backend'
  | 'region'
  | 'workload'
  | 'parameters'
  | 'fault'
  | 'pools'
  | 'setup'
  | 'early';

export interface ChallengeResult {
  passed: boolean;
  goals: GoalResult[];
  violations: Violation[];
  /** Over the whole run. An on-call challenge is scored on these. */
  score: { requestsLost: number; cost: number };
  /** The seal of the challenge as it was graded. */
  seal: string;
}

export interface Attempt {
  result: ChallengeResult;
  /** The timeline that was graded, if the learner's changes were moved. */
  moved?: Action[];
}
