import { toSeconds } from '../../kube/duration';
import { positiveField, textField, unquoted, wholeSecondsField } from '../../kube/schema/fields';
import { broken, REQUIRED } from '../../kube/schema/problem';
import { atMostOne, exactlyOne, ruled, type Report } from '../../kube/schema/rules';
import { z } from '../../kube/schema/zod';
import { boundFields, checkBounds } from '../bounds';
import { changeField, pointField, some, wordsField } from './fields';

export const CONTROLS = [
  'load',
  'replicas',
  'requests',
  'vpa',
  'autoscalers',
  'placement',
  'calls',
  'pools',
  'cluster',
  'policies',
] as const;
export type Control = (typeof CONTROLS)[number];

/** A series within bounds, a reason that a controller gave during the step, or a text in a command's output. */
const checkField = ruled(
  z.strictObject({
    series: textField.optional(),
    ...boundFields,
    reason: textField.optional(),
    kubectl: textField.optional(),
    shows: unquoted(textField).optional(),
    lacks: unquoted(textField).optional(),
  }),
  (check, report) => {
    exactlyOne(check, ['series', 'reason', 'kubectl'], report);
    if (check.series !== undefined) checkBounds(check, report);
    if (check.kubectl !== undefined) exactlyOne(check, ['shows', 'lacks'], report);
  },
);
export type Check = z.infer<typeof checkField>;

export const predictionField = ruled(
  // `answer` counts from 1.
  z.strictObject({ question: wordsField, choices: some(wordsField), answer: positiveField }),
  ({ choices, answer }, report) => {
    if (answer > choices.length)
      report({ code: 'too-large', values: { found: String(answer), max: choices.length } }, 'answer');
  },
);
export type Prediction = z.infer<typeof predictionField>;

/** One of several alternatives to try from the same time. It does not affect later steps. */
const trialField = z.strictObject({
  label: wordsField,
  do: some(changeField),
  check: some(checkField).optional(),
  explain: wordsField,
});
export type Trial = z.infer<typeof trialField>;

const stepField = ruled(
  z.strictObject({
    /** What the learner reads first. It is required. */
    say: wordsField,
    /**
     * What to draw a ring around: `workload/NAME`, `pool/NAME`, `node/NAME`, `chart/NAME`, `pending`, `stats` or `why`.
     * `pool/nap-*` matches by prefix.
     */
    point: pointField.optional(),
    /**
     * `say` asks for a change, and `do` lists actions, without `at`, that make it. The learner may get there in any
     * way.
     */
    task: z.strictObject({ say: wordsField, do: some(changeField) }).optional(),
    /**
     * In place of `task`, `predict` and `check`: things to try from the same moment. The next step begins where this
     * one began.
     */
    trials: some(trialField).optional(),
    /** A question, whose `answer` counts from 1. */
    predict: predictionField.optional(),
    /** The time that the step runs to. Without it, time does not advance. */
    until: wholeSecondsField.optional(),
    /**
     * What must hold at the step's end: a `series` within bounds, a `reason` that a controller gave during the step, or
     * a `kubectl` command that succeeds and `shows` or `lacks` a text. Runs of spaces count as one.
     */
    check: some(checkField).optional(),
    /** Shown if every check holds and the run has the lesson's figures. Otherwise the learner sees what differed. */
    explain: wordsField.optional(),
  }),
  (step, report) => {
    for (const other of ['task', 'predict', 'check'] as const) atMostOne(step, ['trials', other], report);
    if ((step.task ?? step.trials) && step.until === undefined) report(REQUIRED, 'until');
  },
);
export type Step = z.infer<typeof stepField>;

function checkOrder({ steps }: { steps: Step[] }, report: Report): void {
  let from = 0;
  for (const [index, { until, trials }] of steps.entries()) {
    if (until === undefined) continue;
    if (toSeconds(until) <= from) report(broken('stepsInOrder'), 'steps', index, 'until');
    else if (!trials) from = toSeconds(until);
  }
}

export const lessonSchema = ruled(
  z.strictObject({
    /** Only library lessons have an id. Progress is stored under it. */
    id: textField.optional(),
    /** For the gallery. It is required. */
    title: wordsField,
    /** For the gallery. */
    summary: wordsField.optional(),
    /** In the library: the claims of the 2021 article that it covers. */
    claims: z.array(textField).optional(),
    /** The controls to show, by default none. `replicas` includes the HPA's settings. The console is always there. */
    controls: z.array(z.enum(CONTROLS)).optional(),
    /** Up to 100. The first begins at 0:00, and each of the others where the one before it ended. */
    steps: some(stepField),
  }),
  checkOrder,
);
export type Lesson = z.infer<typeof lessonSchema>;
