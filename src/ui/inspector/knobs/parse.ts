import { parseDuration, toSeconds } from '../../../kube/duration';
import { parseNumber } from '../../kit/form/draft';

// What people type into a knob, which includes whatever the knob shows.

/** `1,200` is 1200. Text that is not a number is returned as text, for the validator to report. */
export const parseCount = (text: string): number | string | undefined =>
  parseNumber(/^\d{1,3}(,\d{3})+(\.\d+)?$/.test(text) ? text.replaceAll(',', '') : text);

export const parsePercent = (text: string): number | string | undefined => parseNumber(text.replace(/\s*%$/, ''));

const TIME_UNITS: [RegExp, string][] = [
  [/milliseconds?|msecs?|ミリ秒/g, 'ms'],
  [/seconds?|secs?|秒/g, 's'],
  [/minutes?|mins?|分/g, 'm'],
  [/hours?|時間/g, 'h'],
  [/days?|日/g, 'd'],
];

/** As a scenario spells it. Null for a bare number other than 0, which could mean seconds or minutes. */
export function parseTime(text: string): string | null {
  const bare = text.toLowerCase().replaceAll(/\s/g, '');
  const time = TIME_UNITS.reduce((spelled, [words, unit]) => spelled.replace(words, unit), bare);
  return parseDuration(time) === null ? null : time;
}

/** The same in whole seconds. */
export function parseSeconds(text: string): number | null {
  const time = parseTime(text);
  return time === null ? null : Math.round(toSeconds(time));
}
