import type { Change } from '../actions';
import { checkChangeNaming } from '../change-schemas';
import { textField, unquoted } from '../fields';
import { unknownValue } from '../problem';
import { expecting } from '../schema/issues';
import { atLeastOne, ruled } from '../schema/rules';
import { parsePoint, POINT_FORMS } from './point';
import { z } from '../zod';

/** Of steps, checks, choices, hints and the like. */
const MOST_ITEMS = 100;

const prose = unquoted(textField);

/** One text for every reader, or one for each language. */
export const wordsField = z.union(
  [
    ruled(z.strictObject({ en: prose, ja: prose }).partial(), (words, report) =>
      atLeastOne(words, ['en', 'ja'], report),
    ),
    prose,
  ],
  expecting('text'),
);
export type Words = z.infer<typeof wordsField>;

export function some<T extends z.ZodType>(item: T): z.ZodArray<T> {
  return ruled(z.array(item).min(1), ({ length }, report) => {
    if (length > MOST_ITEMS) report({ code: 'too-large', values: { found: `[${length}]`, max: MOST_ITEMS } });
  });
}

export const pointField = ruled(z.string(), (text, report) => {
  if (!parsePoint(text)) report(unknownValue(text, POINT_FORMS));
});

/** A timeline action without its time. */
export const changeField: z.ZodType<Change> = z.unknown().transform((raw, context) => {
  const change = checkChangeNaming(raw, []);
  if (change.ok) return change.value;
  for (const { path, ...params } of change.problems) context.addIssue({ code: 'custom', params, path });
  return z.NEVER;
});
