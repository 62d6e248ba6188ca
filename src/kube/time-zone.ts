import { DAY, HOUR, MINUTE } from './duration';
import database from './time-zones.json' with { type: 'json' };

// IANA time zones by their present rules. `Intl` would answer from each browser's own data, and runs must not differ.

/** A weekday of a month, such as its last Sunday, and the local time on it. Week 5 is the last. */
interface Transition {
  month: number;
  week: number;
  weekday: number;
  seconds: number;
}

/** Offsets are in seconds ahead of UTC. */
export interface TimeZone {
  offset: number;
  daylight: { offset: number; from: Transition; until: Transition } | null;
}

export const UTC: TimeZone = { offset: 0, daylight: null };

const POSIX_RULE = /^(?:<.+?>|[a-z]+)([-\d:]+)(?:(?:<.+?>|[a-z]+)([-\d:]+)?,M(.+),M(.+))?$/i;

function secondsOf(text: string): number {
  const [hours = 0, minutes = 0] = text.replace('-', '').split(':').map(Number);
  return (text.startsWith('-') ? -1 : 1) * (hours * HOUR + minutes * MINUTE);
}

function parseTransition(text: string): Transition {
  const [date = '', time = '2'] = text.split('/');
  const [month = 1, week = 1, weekday = 0] = date.split('.').map(Number);
  return { month, week, weekday, seconds: secondsOf(time) };
}

/** POSIX counts hours behind UTC: `CET-1CEST,M3.5.0,M10.5.0/3`. */
function parseRule(rule: string): TimeZone {
  const [, behind = '0', daylightBehind, from, until] = POSIX_RULE.exec(rule) ?? [];
  const offset = 0 - secondsOf(behind);
  if (!from || !until) return { offset, daylight: null };
  const shifted = daylightBehind ? 0 - secondsOf(daylightBehind) : offset + HOUR;
  return { offset, daylight: { offset: shifted, from: parseTransition(from), until: parseTransition(until) } };
}

const ZONES = new Map(
  Object.entries(database.zonesByRule).flatMap(([rule, names]) => {
    const zone = parseRule(rule);
    return names.split(' ').map((name) => [name, zone] as const);
  }),
);

export const TIME_ZONE_NAMES: readonly string[] = [...ZONES.keys()].toSorted();

/** As in Go, no name is UTC, and letter case counts. Null for an unknown name. */
export const findTimeZone = (name: string | undefined): TimeZone | null => (name ? (ZONES.get(name) ?? null) : UTC);

function localSecondsOf({ month, week, weekday, seconds }: Transition, year: number): number {
  const earliest = new Date(week === 5 ? Date.UTC(year, month, -6) : Date.UTC(year, month - 1, week * 7 - 6));
  return earliest.getTime() / 1000 + ((weekday - earliest.getUTCDay() + 7) % 7) * DAY + seconds;
}

export function utcOffsetAt({ offset, daylight }: TimeZone, unixSeconds: number): number {
  if (!daylight) return offset;
  const year = new Date(unixSeconds * 1000).getUTCFullYear();
  const from = localSecondsOf(daylight.from, year) - offset;
  const until = localSecondsOf(daylight.until, year) - daylight.offset;
  const [hasBegun, hasEnded] = [unixSeconds >= from, unixSeconds >= until];
  // In the south, daylight saving time spans the new year.
  return (from < until ? hasBegun && !hasEnded : hasBegun || !hasEnded) ? daylight.offset : offset;
}

/** The offset at a local time. For a repeated hour, the second occurrence is used. */
export const utcOffsetOfLocal = (zone: TimeZone, localSeconds: number): number =>
  utcOffsetAt(zone, localSeconds - zone.offset);

/** A date whose UTC fields are what the zone's clocks show. */
export const localDate = (zone: TimeZone, unixSeconds: number): Date =>
  new Date((unixSeconds + utcOffsetAt(zone, unixSeconds)) * 1000);
