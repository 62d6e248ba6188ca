import { toSeconds } from '../../kube/duration';
import { textField, unquoted, wholeSecondsField } from '../../kube/schema/fields';
import { REQUIRED } from '../../kube/schema/problem';
import { atMostOne, exactlyOne, minAboveMax, ruled } from '../../kube/schema/rules';
import { z } from '../../kube/schema/zod';
import { boundFields, checkBounds } from '../bounds';
import { changeField, pointField, some, wordsField } from './fields';

/** One thing that must hold from `from` (default 0:00) to `until` (default the end of the run). */
const goalField = ruled(
  z.strictObject({
    /** The least percentage of its requests that each app must serve. */
    served: z.number().min(0).max(100).optional(),
    /** The most that any app's p95 latency may reach. */
    latencyMs: z.number().min(0).optional(),
    /** The most dollars that the nodes may cost. */
    cost: z.number().min(0).optional(),
    /** It stays within `atLeast`, `atMost` or `equals` at every moment. Having no value fails. */
    series: textField.optional(),
    ...boundFields,
    /** A command whose output, at the end, holds the text `shows`. */
    kubectl: textField.optional(),
    /** The text to look for. */
    shows: unquoted(textField).optional(),
    /** When the goal begins to count. By default 0:00. */
    from: wholeSecondsField.optional(),
    /** When it stops. By default the end of the run. */
    until: wholeSecondsField.optional(),
    /**
     * The run is continued for `wait`, with the changes in `do` made at its end. A series is judged at the last second,
     * and any other goal over that time. It needs `say`.
     */
    afterwards: z.strictObject({ do: some(changeField), wait: wholeSecondsField }).optional(),
    /** Replaces the generated wording. */
    say: wordsField.optional(),
  }),
  (goal, report) => {
    exactlyOne(goal, ['served', 'latencyMs', 'cost', 'series', 'kubectl'], report);
    if (goal.kubectl !== undefined && goal.shows === undefined) report(REQUIRED, 'shows');
    if (goal.afterwards && goal.say === undefined) report(REQUIRED, 'say');
    if (goal.afterwards) for (const bound of ['from', 'until'] as const) atMostOne(goal, ['afterwards', bound], report);
    const { from = 0, until } = goal;
    if (until !== undefined && toSeconds(from) > toSeconds(until)) report(minAboveMax(from, until), 'from');
    if (goal.series !== undefined) checkBounds(goal, report);
  },
);
export type Goal = z.infer<typeof goalField>;

export const challengeSchema = z.strictObject({
  /** Only library challenges have an id. The page then grades by the library's goal. */
  id: textField.optional(),
  /** For the gallery. It is required. */
  title: wordsField,
  /** For the gallery. */
  summary: wordsField.optional(),
  /** What the learner reads first. */
  story: wordsField.optional(),
  /** Notes on moments of interest. */
  notes: some(z.strictObject({ at: wholeSecondsField, say: wordsField, point: pointField.optional() })).optional(),
  /** Everything that must hold. */
  goal: some(goalField),
  /** The learner may not change a pool or its nodes. */
  lockPools: z.boolean().optional(),
  /** The learner may change the `retries` and `timeout` of the apps' calls, and nothing else about them. */
  clientSettings: z.boolean().optional(),
  /** An incident, which opens at `from`. Changes count from when they are made, and none before `from` does. */
  onCall: z.strictObject({ from: wholeSecondsField }).optional(),
  /** From the vaguest to the most specific. */
  hints: some(wordsField).optional(),
  /**
   * The changes in `do` are made at `at`, by default 0:00. Those that must wait go in `later`, a list of `{ at, do }`.
   */
  solution: z
    .strictObject({
      explain: wordsField.optional(),
      at: wholeSecondsField.optional(),
      do: some(changeField),
      /** Changes that must wait for the first ones to take effect. */
      later: some(z.strictObject({ at: wholeSecondsField, do: some(changeField) })).optional(),
    })
    .optional(),
  /** A digest of what a solution must leave alone. */
  seal: unquoted(textField).optional(),
});
export type Challenge = z.infer<typeof challengeSchema>;
