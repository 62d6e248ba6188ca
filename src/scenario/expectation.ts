import { formatDuration, toSeconds } from '../kube/duration';
import { textField, wholeSecondsField } from '../kube/schema/fields';
import type { Fields } from '../kube/schema/plain-data';
import { atMostOne, exactlyOne, minAboveMax, ruled } from '../kube/schema/rules';
import { z } from '../kube/schema/zod';
import { boundFields, checkBounds, type Bounds } from './bounds';

/** A claim about a series, `at` one second or in every second `from` and `to`; or about a figure of the whole run. */
export interface Expectation extends Bounds {
  at?: number;
  from?: number;
  to?: number;
  series?: string;
  summary?: string;
}

const TIMES = ['at', 'from', 'to'] as const;

const secondsField = wholeSecondsField.transform(toSeconds).optional();

export const expectationField = ruled(
  z.strictObject({
    at: secondsField,
    from: secondsField,
    to: secondsField,
    series: textField.optional(),
    summary: textField.optional(),
    ...boundFields,
  }),
  (expectation, report) => {
    const { from = 0, to = Infinity } = expectation;
    exactlyOne(expectation, ['series', 'summary'], report);
    atMostOne(expectation, ['summary', 'at', expectation.from === undefined ? 'to' : 'from'], report);
    if (from > to) report(minAboveMax(formatDuration(from), formatDuration(to)), 'from');
    checkBounds(expectation, report);
  },
);

/** The latest second that it names. */
export const lastSecondOf = ({ at, from, to }: Expectation): number => at ?? to ?? from ?? 0;

/** As a file has it. */
export function writeExpectation(expectation: Expectation): Fields {
  const times = TIMES.flatMap((field) => {
    const seconds = expectation[field];
    return seconds === undefined ? [] : [[field, formatDuration(seconds)] as const];
  });
  const { at: _at, from: _from, to: _to, ...rest } = expectation;
  return { ...Object.fromEntries(times), ...rest };
}
