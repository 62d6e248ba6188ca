import { DAY, HOUR, MINUTE, parseDuration } from '../../kube/duration';
import type { DateOrder, TimeUnit, TrafficChoices } from './choices';
import { dependsOnOrder, parseInEitherOrder, parseMoment } from './dates';
import { Refusal, type Observe } from './notes';
import type { Cell } from './rates';

const PLAIN_NUMBER = /^(?:\d+(?:[.,]\d+)?(?:e\+?\d\d?)?|\d{1,3}(?:[ ,.]\d{3}){2,})$/i;
const UNIT_SECONDS: Record<TimeUnit, number> = {
  milliseconds: 1e-3,
  seconds: 1,
  minutes: MINUTE,
  hours: HOUR,
  days: DAY,
};
const UNIT_NAMES: [RegExp, TimeUnit][] = [
  [/(?<![a-z])(?:ms|millis(?:econds?)?)(?![a-z])/i, 'milliseconds'],
  [/(?<![a-z])(?:s|secs?|seconds?)(?![a-z])/i, 'seconds'],
  [/(?<![a-z])(?:m|mins?|minutes?)(?![a-z])/i, 'minutes'],
  [/(?<![a-z])(?:h|hrs?|hours?)(?![a-z])/i, 'hours'],
  [/(?<![a-z])days?(?![a-z])/i, 'days'],
];
/** The years 2001 to 2100, in seconds since 1970 and in a spreadsheet's days since 1900. */
const EPOCH_SECONDS = { from: 1e9, to: 4.1e9 };
const SERIAL_DAYS = { from: 36_900, to: 73_000 };

const isWithin = (value: number, { from, to }: { from: number; to: number }): boolean => value >= from && value <= to;

function plainNumber(text: string): number | null {
  if (!PLAIN_NUMBER.test(text)) return null;
  return Number(/[ ,.].*[ ,.]/.test(text) ? text.replace(/\D/g, '') : text.replace(',', '.'));
}

/** Seconds in one unit, if the number is a time since 1970 in seconds, or in their thousandths and so on. */
const epochUnitOf = (value: number): number | undefined =>
  [1, 1e-3, 1e-6, 1e-9].find((unit) => isWithin(value * unit, EPOCH_SECONDS));

const elapsedIn = (text: string): number | null =>
  parseDuration(text.replaceAll(' ', '').replace(/(?<=\d)(?!ms)([smhd])[a-z]+/g, '$1'));

/** Could be nothing but a time. A plain `60` could be a rate too. */
export function isSurelyTime(text: string): boolean {
  const number = plainNumber(text);
  if (number !== null && epochUnitOf(number) !== undefined) return true;
  return parseInEitherOrder(text) !== null || (number === null && elapsedIn(text) !== null);
}

export const looksLikeTime = (text: string): boolean => plainNumber(text) !== null || isSurelyTime(text);

export const namesTime = (heading: string): boolean =>
  !/per|\//i.test(heading.replace(/date\/time/i, 'time')) &&
  /^t$|^ts$|time|date|epoch|elapsed|offset|^(?:sec|second|min|minute|hour|day)s?$|zeit|datum|時|日付/i.test(heading);

function readAll(cells: Cell[], read: (text: string) => number | null): number[] {
  return cells.map(({ text, line }) => {
    const seconds = read(text);
    if (seconds === null) throw new Refusal({ code: 'traffic-bad-time', values: { found: text } }, line);
    return seconds;
  });
}

function longestStep(times: number[]): number {
  const sorted = times.toSorted((a, b) => a - b);
  return sorted.reduce((longest, time, index) => Math.max(longest, time - (sorted[index - 1] ?? time)), 0);
}

function findDateOrder(cells: Cell[]): DateOrder {
  const unclear = cells.find(({ text }) => dependsOnOrder(text));
  if (!unclear) return 'day-first';
  const [byDay, byMonth]: [number[], number[]] = [[], []];
  for (const { text } of cells) {
    const [dayFirst, monthFirst] = [parseMoment(text, 'day-first'), parseMoment(text, 'month-first')];
    if (!dayFirst || !monthFirst) return monthFirst ? 'month-first' : 'day-first';
    byDay.push(dayFirst.seconds);
    byMonth.push(monthFirst.seconds);
  }
  // Rows that are minutes apart do not jump by a month at midnight.
  if (longestStep(byDay) < DAY) return 'day-first';
  if (longestStep(byMonth) < DAY) return 'month-first';
  throw new Refusal({ code: 'traffic-which-dates', values: { found: unclear.text } }, unclear.line);
}

/** Times without a date: a long step back is midnight passing, and a long step on is the same in a reversed file. */
function acrossMidnights(times: number[]): number[] {
  const steps = times.slice(1).map((time, index) => time - (times[index] ?? 0));
  const direction = steps.filter((step) => step < 0).length > steps.length / 2 && steps.length > 1 ? -1 : 1;
  let days = 0;
  return times.map((time, index) => {
    if (direction * (steps[index - 1] ?? 0) < -DAY / 2) days += direction;
    return time + days * DAY;
  });
}

function unitOfNumbers(first: Cell, heading: string, chosen: TimeUnit | undefined, observe: Observe): number {
  const value = plainNumber(first.text) ?? 0;
  const named = UNIT_NAMES.find(([name]) => name.test(heading))?.[1];
  const unit = chosen ? UNIT_SECONDS[chosen] : (epochUnitOf(value) ?? (named && UNIT_SECONDS[named]));
  if (unit !== undefined) return unit;
  if (isWithin(value, SERIAL_DAYS)) return DAY;
  observe({ code: 'traffic-in-seconds', values: { found: first.text } }, first.line);
  return 1;
}

/** Seconds from some fixed moment. The first cell shows how the column is written. */
export function parseTimes(cells: Cell[], heading: string, choices: TrafficChoices, observe: Observe): number[] {
  const [first] = cells;
  if (!first) return [];
  const hasDate = parseInEitherOrder(first.text)?.hasDate;
  if (hasDate !== undefined) {
    const order = choices.dates ?? findDateOrder(cells);
    const times = readAll(cells, (text) => {
      const moment = parseMoment(text, order);
      return moment?.hasDate === hasDate ? moment.seconds : null;
    });
    return hasDate ? times : acrossMidnights(times);
  }
  if (cells.some(({ text }) => plainNumber(text) === null && elapsedIn(text) !== null))
    return readAll(cells, elapsedIn);
  const numbers = readAll(cells, plainNumber);
  const unit = unitOfNumbers(first, heading, choices.timeUnit, observe);
  return numbers.map((number) => number * unit);
}
