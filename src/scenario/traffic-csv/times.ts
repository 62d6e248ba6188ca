import { DAY, HOUR, MINUTE, parseDuration } from '../../kube/duration';
import { findTimeZone, UTC, utcOffsetAt, utcOffsetOfLocal, type TimeZone } from '../../kube/time-zone';
import { DEFAULT_START, type StartTime } from '../start-time';
import type { DateOrder, TimeUnit, TrafficChoices } from './choices';
import { dependsOnOrder, parseInEitherOrder, parseMoment } from './dates';
import { Refusal, type Observe } from './notes';
import type { Cell } from './rates';
import { zoneInHeading, type WrittenZone } from './zones';

const PLAIN_NUMBER = /^(?:\d+(?:[.,]\d+)?(?:e\+?\d\d?)?|\d{1,3}(?:[ ,.]\d{3}){2,})$/i;
const UNIT_SECONDS: Record<TimeUnit, number> = {
  milliseconds: 1e-3,
  seconds: 1,
  minutes: MINUTE,
  hours: HOUR,
  days: DAY,
};
const UNIT_NAMES: [RegExp, TimeUnit][] = [
  [/(?<![a-z])(?:ms|millis(?:econds?|ekunden?)?)(?![a-z])|ミリ秒/i, 'milliseconds'],
  [/(?<![a-z])(?:s|se[ck]s?|seconde?s?|sekunden?|segundos?)(?![a-z])|秒/i, 'seconds'],
  [/(?<![a-z])(?:m|mins?|minut[eo][ns]?)(?![a-z])|分/i, 'minutes'],
  [/(?<![a-z])(?:h|hrs?|hours?|std|stunden?|horas?)(?![a-z])|[([]時間?[)\]]|(?:^| )時(?:間帯)?$/i, 'hours'],
  [/(?<![a-z])(?:d|days?|tage?|jours?)(?![a-z])|[([]日[)\]]|日数|日目|(?:^| )日$/i, 'days'],
];
const HOUR_OF_DAY = /^(?:hour|hr|stunde|heure|hora|時|時間帯)(?:[ _]of[ _](?:the )?day)?(?:[ _]?\(?[A-Z]{3,4}\)?)?$/i;
/** 1 January 1970 in a spreadsheet's days. */
const SERIAL_EPOCH = 25_569;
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
  parseDuration(
    text
      .replaceAll(' ', '')
      .replace(/(?<=\d)(?!ms|st)([smhd])[a-z]+/g, '$1')
      .replace(/時間|分|秒|std\.?|stunden?/gi, (unit) => (unit === '分' ? 'm' : unit === '秒' ? 's' : 'h')),
  );

/** Whether the text can only be a time. A plain `60` could be a rate too. */
export function isSurelyTime(text: string): boolean {
  const number = plainNumber(text);
  if (number !== null && epochUnitOf(number) !== undefined) return true;
  return parseInEitherOrder(text) !== null || (number === null && elapsedIn(text) !== null);
}

export const looksLikeTime = (text: string): boolean => plainNumber(text) !== null || isSurelyTime(text);

export const namesTime = (heading: string): boolean =>
  !/per|\//i.test(heading.replace(/date\/time/i, 'time')) &&
  /^t$|^ts$|time|date|epoch|elapsed|offset|^(?:sec|second|min|minute|hour|day)s?$|zeit|datum|^(?:stunde|minute|sekunde|tag)e?n?$|時|日付|経過|^[秒分日]$/i.test(
    heading,
  );

export const namesHourOfDay = (heading: string): boolean => HOUR_OF_DAY.test(heading);

function readAll<Time>(cells: Cell[], read: (text: string) => Time | null): Time[] {
  return cells.map(({ text, line }) => {
    const time = read(text);
    if (time === null) throw new Refusal({ code: 'traffic-bad-time', values: { found: text } }, line);
    return time;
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

/** For times without a date, a long step back means that midnight passed (a long step forward in a reversed file). */
function acrossMidnights(times: number[]): number[] {
  const steps = times.slice(1).map((time, index) => time - (times[index] ?? 0));
  const direction = steps.filter((step) => step < 0).length > steps.length / 2 && steps.length > 1 ? -1 : 1;
  let days = 0;
  return times.map((time, index) => {
    if (direction * (steps[index - 1] ?? 0) < -DAY / 2) days += direction;
    return time + days * DAY;
  });
}

/** When a file's earliest row was recorded. Without a date, it is on the day that a run starts on by default. */
export interface FileStart extends StartTime {
  hasDate: boolean;
  /** A time as written, if nothing says which zone it is in. It is then taken as UTC. */
  withoutZone: Cell | null;
}

export interface Times {
  /** Since 1970 if there is a `start`, and otherwise since some fixed moment. */
  seconds: number[];
  start: FileStart | null;
}

interface LocalTimes {
  seconds: number[];
  /** For each time, or none at all. */
  zones: (WrittenZone | null)[];
  hasDate: boolean;
}

function toUnixTimes(local: LocalTimes, first: Cell, heading: string, choices: TrafficChoices): Times {
  const chosen = choices.timeZone ? findTimeZone(choices.timeZone) : null;
  const written = local.zones.find((zone): zone is TimeZone => zone !== null && zone !== 'unclear');
  const usual = chosen ?? zoneInHeading(heading) ?? written;
  // Beside CDT, CST is the same place in winter.
  const unclear = written && !chosen ? { ...written, offset: written.offset - HOUR } : usual;
  const offsets = local.seconds.map((time, index) => {
    const zone = local.zones[index];
    return utcOffsetOfLocal((zone === 'unclear' ? unclear : (zone ?? usual)) ?? UTC, time);
  });
  const seconds = local.seconds.map((time, index) => time - (offsets[index] ?? 0));
  const earliest = seconds.reduce((a, b) => Math.min(a, b));
  const utcOffset = chosen ? utcOffsetAt(chosen, earliest) : (offsets[seconds.indexOf(earliest)] ?? 0);
  const start = { unixSeconds: Math.round(earliest), utcOffset, hasDate: local.hasDate };
  return { seconds, start: { ...start, withoutZone: usual ? null : first } };
}

export function startAtUnixTime(earliest: number, { timeZone }: TrafficChoices): FileStart {
  const utcOffset = utcOffsetAt(findTimeZone(timeZone) ?? UTC, earliest);
  return { unixSeconds: Math.round(earliest), utcOffset, hasDate: true, withoutZone: null };
}

function onDefaultDay(seconds: number[]): number[] {
  const firstDay = Math.floor(seconds.reduce((a, b) => Math.min(a, b)) / DAY) * DAY;
  return seconds.map((time) => time - firstDay + DEFAULT_START.unixSeconds);
}

function readMoments(cells: Cell[], hasDate: boolean, choices: TrafficChoices): LocalTimes {
  const order = choices.dates ?? findDateOrder(cells);
  const moments = readAll(cells, (text) => {
    const moment = parseMoment(text, order);
    return moment?.hasDate === hasDate ? moment : null;
  });
  const [seconds, zones] = [moments.map((each) => each.seconds), moments.map(({ zone }) => zone)];
  if (moments.every((each) => each.hasYear && isWithin(each.seconds, EPOCH_SECONDS)))
    return { seconds, zones, hasDate };
  return { seconds: onDefaultDay(hasDate ? seconds : acrossMidnights(seconds)), zones, hasDate: false };
}

/** Plain numbers that give a time of day: epoch times, spreadsheet dates, or the hours of a day. */
function numbersAsClock(numbers: number[], heading: string, named: TimeUnit | undefined): LocalTimes | null {
  const [first = 0] = numbers;
  const unit = epochUnitOf(first);
  if (unit !== undefined && (!named || UNIT_SECONDS[named] === unit))
    return { seconds: numbers.map((number) => number * unit), zones: numbers.map(() => UTC), hasDate: true };
  if (isWithin(first, SERIAL_DAYS) && (named ?? 'days') === 'days')
    return { seconds: numbers.map((days) => Math.round((days - SERIAL_EPOCH) * DAY)), zones: [], hasDate: true };
  if (!namesHourOfDay(heading) || named !== 'hours' || numbers.some((hour) => hour > 24)) return null;
  return { seconds: onDefaultDay(acrossMidnights(numbers.map((hour) => hour * HOUR))), zones: [], hasDate: false };
}

/** Seconds are assumed, unless the heading has some other unit or the whole file would last under a minute. */
function assumeSeconds(numbers: number[], first: Cell, heading: string, observe: Observe): TimeUnit {
  const values = { found: first.text };
  if (/[([].+[)\]]/.test(heading) || (numbers.length > 1 && numbers.every((number) => number < MINUTE)))
    throw new Refusal({ code: 'traffic-which-time-unit', values }, first.line);
  observe({ code: 'traffic-in-seconds', values }, first.line);
  return 'seconds';
}

/** The first cell shows how the column is written. */
export function parseTimes(cells: Cell[], heading: string, choices: TrafficChoices, observe: Observe): Times {
  const [first] = cells;
  if (!first) return { seconds: [], start: null };
  // A leading zero distinguishes `0930` from a count of seconds.
  if (cells.every(({ text }) => /^[0-2]\d[0-5]\d$/.test(text)) && cells.some(({ text }) => text.startsWith('0'))) {
    const withColons = cells.map(({ line, text }) => ({ line, text: `${text.slice(0, 2)}:${text.slice(2)}` }));
    if (!choices.timeUnit) return parseTimes(withColons, heading, choices, observe);
  }
  const hasDate = parseInEitherOrder(first.text)?.hasDate;
  if (hasDate !== undefined) return toUnixTimes(readMoments(cells, hasDate, choices), first, heading, choices);
  if (cells.some(({ text }) => plainNumber(text) === null && elapsedIn(text) !== null))
    return { seconds: readAll(cells, elapsedIn), start: null };
  const numbers = readAll(cells, plainNumber);
  const inHeading = namesHourOfDay(heading) ? 'hours' : UNIT_NAMES.find(([name]) => name.test(heading))?.[1];
  const named = choices.timeUnit ?? (epochUnitOf(numbers[0] ?? 0) ? undefined : inHeading);
  const clock = numbersAsClock(numbers, heading, named);
  if (clock?.seconds.every((time) => isWithin(time, EPOCH_SECONDS))) return toUnixTimes(clock, first, heading, choices);
  if (clock) return { seconds: clock.seconds, start: null };
  const unit = UNIT_SECONDS[named ?? assumeSeconds(numbers, first, heading, observe)];
  return { seconds: numbers.map((number) => number * unit), start: null };
}
