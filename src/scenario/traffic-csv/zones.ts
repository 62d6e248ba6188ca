import { HOUR, MINUTE } from '../../kube/duration';
import { findTimeZone, UTC, type TimeZone } from '../../kube/time-zone';

/** `unclear` is an abbreviation that is not known, or that several zones share, as CST and IST. */
export type WrittenZone = TimeZone | 'unclear';

const ABBREVIATIONS: [hoursAhead: number, names: string][] = [
  [-10, 'HST'],
  [-9, 'AKST'],
  [-8, 'PST AKDT'],
  [-7, 'PDT MST'],
  [-6, 'MDT'],
  [-5, 'CDT EST'],
  [-4, 'EDT'],
  [-3, 'ADT BRT'],
  [-2.5, 'NDT'],
  [0, 'Z UTC GMT WET'],
  [1, 'BST CET MEZ WEST'],
  [2, 'CEST MESZ EET SAST'],
  [3, 'EEST MSK IDT'],
  [8, 'AWST HKT SGT'],
  [9, 'JST KST 日本時間'],
  [9.5, 'ACST'],
  [10, 'AEST'],
  [10.5, 'ACDT'],
  [11, 'AEDT'],
  [12, 'NZST'],
  [13, 'NZDT'],
];
const fixed = (offset: number): TimeZone => ({ ...UTC, offset });
const ABBREVIATED = new Map(
  ABBREVIATIONS.flatMap(([hours, names]) => names.split(' ').map((name) => [name, fixed(hours * HOUR)] as const)),
);
const OFFSET = /^(?:UTC|GMT)? ?([+-])(0?\d|1[0-4]):?([0-5]\d)?(?: ?[A-Z]{2,5}| [+-]\d+)? ?(?:[([].*[)\]])?$/i;

/** What follows a time: `Z`, `+09:00`, `GMT+0900 (Japan Standard Time)`, `JST`, `Asia/Tokyo`. Null for other text. */
export function parseZone(text: string): WrittenZone | null {
  const [, sign, hours, minutes = 0] = OFFSET.exec(text) ?? [];
  if (sign) return fixed(Number(`${sign}1`) * (Number(hours) * HOUR + Number(minutes) * MINUTE) + 0);
  const name = text.replace(/^[([](.*)[)\]]$/, '$1').replace(/ ?[([].*[)\]]$/, '');
  const known = ABBREVIATED.get(name.toUpperCase()) ?? (name.includes('/') ? findTimeZone(name) : null);
  return known ?? (/^[A-Z]{2,5}$|^\(.*\)$/.test(text) || /^[A-Z]{2,5}$/.test(name) ? 'unclear' : null);
}

/** The zone in a heading such as `Time (JST)`, `time_utc` or `Zeit UTC+1`. */
export function zoneInHeading(heading: string): TimeZone | undefined {
  const words =
    heading.match(/(?:UTC|GMT) ?[+-][\d:]+|[A-Z][a-z]+(?:\/[A-Z][\w-]+)+|(?<![a-z])[a-z]{3,4}(?![a-z])|日本時間/gi) ??
    [];
  return words.map(parseZone).find((zone): zone is TimeZone => zone !== null && zone !== 'unclear');
}
