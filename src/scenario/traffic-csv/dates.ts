import { DAY, HOUR, MINUTE } from '../../kube/duration';
import type { DateOrder } from './choices';
import { parseZone, type WrittenZone } from './zones';

// `Date.parse` is no help here: it differs between browsers, and guesses at the order of day and month.

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
/** For dates without a year. It is a leap year, so that any day exists. */
const ANY_YEAR = '2024';

const CLOCK = /(?:^|[ T,]+)(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d{1,9})?))? ?([ap]\.?m\.?(?![a-z]))? ?(.*)$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const COMPACT = /^(20\d\d)([01]\d)([0-3]\d)(?:T?(\d\d)(\d\d)(\d\d)?(Z)?)?$/;

const YEAR_FIRST = /^(?<year>\d{4})[-/.年] ?(?<month>\d{1,2})[-/.月] ?(?<day>\d{1,2})[日.]?$/;
const DOTTED = /^(?<day>\d{1,2})\. ?(?<month>\d{1,2})\. ?(?<year>\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(?<day>\d{1,2})\.?[- /](?<month>[a-z]{3,9})\.?(?:,?[- /](?<year>\d{4}|\d\d))?$/i;
const NAME_THEN_DAY = /^(?<month>[a-z]{3,9})\.? (?<day>\d{1,2})(?:st|nd|rd|th)?(?:,? (?<year>\d{4}))?(?: at| @)?$/i;
const MONTH_THEN_DAY = /^(?<month>\d{1,2})月 ?(?<day>\d{1,2})日$/;
const EITHER_ORDER: Record<DateOrder, RegExp> = {
  'day-first': /^(?<day>\d{1,2})[-/](?<month>\d{1,2})(?:[-/](?<year>\d{4}|\d\d))?$/,
  'month-first': /^(?<month>\d{1,2})[-/](?<day>\d{1,2})(?:[-/](?<year>\d{4}|\d\d))?$/,
};

function parseDate(text: string, order: DateOrder): { seconds: number; hasYear: boolean } | null {
  for (const spelling of [YEAR_FIRST, DOTTED, DAY_THEN_NAME, NAME_THEN_DAY, MONTH_THEN_DAY, EITHER_ORDER[order]]) {
    const { year, month, day } = spelling.exec(text)?.groups ?? {};
    if (month === undefined) continue;
    const monthIndex = /\d/.test(month) ? Number(month) - 1 : MONTHS.indexOf(month.slice(0, 3).toLowerCase());
    const date = new Date(Date.UTC(Number((year ?? ANY_YEAR).padStart(4, '20')), monthIndex, Number(day)));
    return date.getUTCMonth() === monthIndex ? { seconds: date.getTime() / 1000, hasYear: year !== undefined } : null;
  }
  return null;
}

/** Thousands of rows in a row have the same date and zone. */
function rememberingLast<Result>(parse: (text: string) => Result): (text: string) => Result {
  let last: { text: string; result: Result } | undefined;
  return (text) => (last?.text === text ? last : (last = { text, result: parse(text) })).result;
}

const dateIn = {
  'day-first': rememberingLast((text) => parseDate(text, 'day-first')),
  'month-first': rememberingLast((text) => parseDate(text, 'month-first')),
};
const zoneIn = rememberingLast(parseZone);

function secondsOfClock([, hours, minutes, seconds = '0', half]: RegExpExecArray): number | null {
  const [minute, second] = [Number(minutes), Number(seconds.replace(',', '.'))];
  if (minute > 59 || second >= 61 || (half && Number(hours) > 12)) return null;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  return hour * HOUR + minute * MINUTE + second;
}

/** Rewrites `20260314T0900`, `1 PM`, `13.30 Uhr` and `午後1時30分` with colons. */
function withPlainClock(written: string): string {
  const [, year, month, day, hour, minute, second = '00', zone = ''] = COMPACT.exec(written) ?? [];
  if (year) return `${year}-${month}-${day}${hour ? ` ${hour}:${minute}:${second}${zone}` : ''}`;
  if (!/[mu時午日(]/i.test(written)) return written;
  const twoDigits = (digits = '0'): string => digits.padStart(2, '0');
  return written
    .replace(/ ?\([月火水木金土日]\) ?|(?<=日)(?=[\d午])/, ' ')
    .replace(/(\d)時(?!間)台?(?:(\d{1,2})分(?:(\d{1,2})秒)?)?/, (_, h, m, s) => `${h}:${twoDigits(m)}:${twoDigits(s)}`)
    .replace(/午([前後]) ?([\d:]+)/, (_, half, clock) => `${clock} ${half === '前' ? 'AM' : 'PM'}`)
    .replace(/(?<=^| )(\d{1,2})(?:[.:](\d\d))? ?(?:Uhr|(?=[ap]\.?m\b))/i, (_, h, m) => `${h}:${twoDigits(m)}`);
}

export interface Moment {
  /** As the file's clock shows it: since 1970, or since midnight for a time without a date. */
  seconds: number;
  zone: WrittenZone | null;
  hasDate: boolean;
  hasYear: boolean;
  hasClock: boolean;
}

export function parseMoment(written: string, order: DateOrder): Moment | null {
  const text = withPlainClock(written);
  const clock = CLOCK.exec(text);
  const dateText = text.slice(0, clock?.index).replace(WEEKDAY, '');
  const date = dateText ? dateIn[order](dateText) : { seconds: 0, hasYear: false };
  const ofClock = clock ? secondsOfClock(clock) : 0;
  const zone = clock?.[5] ? zoneIn(clock[5]) : null;
  if (!date || ofClock === null || text === '' || (clock?.[5] && !zone)) return null;
  if (dateText && Number(clock?.[1]) * HOUR > DAY) return null;
  const hasDate = dateText !== '';
  return { seconds: date.seconds + ofClock, zone, hasDate, hasYear: date.hasYear, hasClock: clock !== null };
}

export const parseInEitherOrder = (text: string): Moment | null =>
  parseMoment(text, 'day-first') ?? parseMoment(text, 'month-first');

export const dependsOnOrder = (text: string): boolean => /^(?:[a-z]+\.?,? )?\d{1,2}[-/]\d{1,2}(?!\d)/i.test(text);
