import { create } from 'zustand';
import type { Lesson } from '../../../scenario/lesson/lesson';
import type { Place } from '../../../scenario/lesson/path';
import type { CheckResult } from '../../../scenario/lesson/results';
import { EMPTY_SCENARIO, type Scenario } from '../../../scenario/scenario';

export interface LessonState extends Place {
  /** Identifies the lesson, and the value of `opened`, that this state belongs to. */
  of: { lesson: Lesson; opened: number } | null;
  phase: 'asking' | 'running' | 'checked' | 'finished';
  choice: number | null;
  trial: number | null;
  tried: number[];
  results: CheckResult[];
  /** Where the checks hold but the learner's own way gave other figures than the lesson's. */
  differences: CheckResult[];
  /** The first choice made at each step. */
  guesses: Record<string, number>;
  /** What the learner was exploring when they last returned to the lesson. */
  detour: { scenario: Scenario; time: number } | null;
}

export const UNANSWERED = {
  phase: 'asking',
  choice: null,
  trial: null,
  tried: [],
  results: [],
  differences: [],
  ran: null,
} satisfies Partial<LessonState>;

export const useLesson = create<LessonState>(() => ({
  ...UNANSWERED,
  of: null,
  issued: EMPTY_SCENARIO,
  steps: [],
  index: 0,
  guesses: {},
  detour: null,
}));

/** Whether the step has run as its text describes. */
export const wentAsWritten = ({ phase, results, differences }: LessonState): boolean =>
  phase === 'checked' && differences.length === 0 && results.every(({ holds }) => holds);
