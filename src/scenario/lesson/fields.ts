import { textField, unquoted } from '../../kube/schema/fields';
import { expecting } from '../../kube/schema/issues';
import { unknownValue } from '../../kube/schema/problem';
import { atLeastOne, ruled } from '../../kube/schema/rules';
import { z } from '../../kube/schema/zod';
import type { Change } from '../actions';
import { checkChangeNaming } from '../check-change';
import { parsePoint, POINT_FORMS } from './point';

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
