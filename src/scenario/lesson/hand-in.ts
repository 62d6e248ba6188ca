import { z } from '../../kube/schema/zod';
import { decodeLink, encodeLink, packLink, unpackLink, type LinkFailure } from '../link';
import type { Scenario } from '../scenario';
import { wordsField } from './fields';
import { predictionField } from './lesson';

// What a learner hands in is `results=`, followed by the same envelope as a scenario's link.

const KEY = 'results';
const MOST_BYTES = 1_000_000;
const MOST_ENTRIES = 200;

export const lessonSummarySchema = z.object({ title: wordsField, predictions: z.array(predictionField.nullable()) });

const handInSchema = z.object({
  name: z.string().max(200),
  /** Random for each browser, to tell apart learners of one name. */
  browser: z.string().max(200).optional(),
  lessons: z
    .array(
      z.object({
        id: z.string(),
        done: z.boolean(),
        /** The first choice at each step, both counted from 0. */
        guesses: z.record(z.string(), z.int().min(0)),
        /** Only for a lesson that is not in the library. */
        lesson: lessonSummarySchema.optional(),
      }),
    )
    .max(MOST_ENTRIES),
  /** An attempt is a whole run, so that it can be replayed. No verdict is handed in. */
  challenges: z.array(z.object({ attempt: z.string(), sawSolution: z.boolean() })).max(MOST_ENTRIES),
});
export type HandIn = z.infer<typeof handInSchema>;

export const encodeHandIn = (handIn: HandIn): string => packLink(JSON.stringify(handIn), KEY);

export const hasHandIn = (urlOrFragment: string): boolean => urlOrFragment.includes(`#${KEY}=`);

export function decodeHandIn(url: string): { ok: true; handIn: HandIn } | { ok: false; reason: LinkFailure } {
  const unpacked = unpackLink(url, MOST_BYTES, KEY);
  if (!unpacked.ok) return unpacked;
  const { data } = handInSchema.safeParse(unpacked.content);
  return data ? { ok: true, handIn: data } : { ok: false, reason: 'damaged' };
}

/** The run without the challenge's prose, which would be most of its link. */
export function attemptLink(scenario: Scenario): string {
  const {
    story: _story,
    summary: _summary,
    notes: _notes,
    hints: _hints,
    solution: _solution,
    ...challenge
  } = scenario.challenge ?? { title: '', goal: [] };
  return encodeLink({ scenario: { ...scenario, challenge }, time: scenario.duration });
}

export function readAttempt(link: string): Scenario | null {
  const run = decodeLink(link, MOST_BYTES);
  return run.ok && run.scenario.challenge ? run.scenario : null;
}
