import { DAY, HOUR, MINUTE } from '../../kube/duration';
import type { DateOrder } from './choices';

// `Date.parse` is no help here: it differs between browsers, and guesses at the order of day and month.

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
/** For dates without a year. It is a leap year, so that any day exists. */
const ANY_YEAR = '2024';

const CLOCK = /(?:^|[ T,]+)(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d{1,9})?))? ?([ap]\.?m\.?(?![a-z]))? ?(.*)$/i;
const ZONE = /^(?:Z|UTC|GMT)?(?:([+-])(\d{1,2}):?(\d\d)?)? ?([A-Z]{2,5})? ?(?:\(.*\))?$/;
/** Only differences between times matter, so a zone's name counts only for whether it is summer time. */
const SUMMER_TIME = /^(?:[A-Z]{1,2}DT|[CEW]EST|BST)$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const COMPACT = /^(20\d\d)([01]\d)([0-3]\d)(?:T?(\d\d)(\d\d)(\d\d)?Z?)?$/;

const YEAR_FIRST = /^(?<year>\d{4})[-/.年] ?(?<month>\d{1,2})[-/.月] ?(?<day>\d{1,2})[日.]?$/;
const DOTTED = /^(?<day>\d{1,2})\. ?(?<month>\d{1,2})\. ?(?<year>\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(?<day>\d{1,2})\.?[- /](?<month>[a-z]{3,9})\.?(?:,?[- /](?<year>\d{4}|\d\d))?$/i;
const NAME_THEN_DAY = /^(?<month>[a-z]{3,9})\.? (?<day>\d{1,2})(?:st|nd|rd|th)?(?:,? (?<year>\d{4}))?(?: at| @)?$/i;
const EITHER_ORDER: Record<DateOrder, RegExp> = {
  'day-first': /^(?<day>\d{1,2})[-/](?<month>\d{1,2})(?:[-/](?<year>\d{4}|\d\d))?$/,
  'month-first': /^(?<month>\d{1,2})[-/](?<day>\d{1,2})(?:[-/](?<year>\d{4}|\d\d))?$/,
};

function secondsOfDate(text: string, order: DateOrder): number | null {
  for (const spelling of [YEAR_FIRST, DOTTED, DAY_THEN_NAME, NAME_THEN_DAY, EITHER_ORDER[order]]) {
    const { year = ANY_YEAR, month, day } = spelling.exec(text)?.groups ?? {};
    if (month === undefined) continue;
    const monthIndex = /\d/.test(month) ? Number(month) - 1 : MONTHS.indexOf(month.slice(0, 3).toLowerCase());
    const date = new Date(Date.UTC(Number(year.padStart(4, '20')), monthIndex, Number(day)));
    return date.getUTCMonth() === monthIndex ? date.getTime() / 1000 : null;
  }
  return null;
}

function secondsOfClock([, hours, minutes, seconds = '0', half, zone = '']: RegExpExecArray): number | null {
  const offset = ZONE.exec(zone);
  const [minute, second] = [Number(minutes), Number(seconds.replace(',', '.'))];
  if (!offset || minute > 59 || second >= 61 || (half && Number(hours) > 12)) return null;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const [, sign, aheadHours, aheadMinutes = 0, name = ''] = offset;
  const named = SUMMER_TIME.test(name) ? HOUR : 0;
  const ahead = sign ? Number(`${sign}1`) * (Number(aheadHours) * HOUR + Number(aheadMinutes) * MINUTE) : named;
  return hour * HOUR + minute * MINUTE + second - ahead;
}

export interface Moment {
  /** Since 1970, or since midnight for a time without a date. A time without a zone is taken as UTC. */
  seconds: number;
  hasDate: boolean;
  hasClock: boolean;
}

export function parseMoment(written: string, order: DateOrder): Moment | null {
  const [, year, month, day, hour, minute, second = '00'] = COMPACT.exec(written) ?? [];
  const text = year ? `${year}-${month}-${day}${hour ? ` ${hour}:${minute}:${second}` : ''}` : written;
  const clock = CLOCK.exec(text);
  const date = text.slice(0, clock?.index).replace(WEEKDAY, '');
  const [ofDate, ofClock] = [date ? secondsOfDate(date, order) : 0, clock ? secondsOfClock(clock) : 0];
  if (ofDate === null || ofClock === null || text === '' || (date && Number(clock?.[1]) * HOUR > DAY)) return null;
  return { seconds: ofDate + ofClock, hasDate: date !== '', hasClock: clock !== null };
}

export const parseInEitherOrder = (text: string): Moment | null =>
  parseMoment(text, 'day-first') ?? parseMoment(text, 'month-first');

export const dependsOnOrder = (text: string): boolean => /^(?:[a-z]+\.?,? )?\d{1,2}[-/]\d{1,2}(?!\d)/i.test(text);
