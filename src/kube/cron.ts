/** The values that each field allows. `days` or `weekdays` is null where it is unrestricted. */
export interface CronSchedule {
  minutes: number[];
  hours: number[];
  days: number[] | null;
  months: number[];
  weekdays: number[] | null;
}

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];
const SHORTHANDS = new Map([
  ['@hourly', '0 * * * *'],
  ['@daily', '0 0 * * *'],
  ['@midnight', '0 0 * * *'],
  ['@weekly', '0 0 * * 0'],
  ['@monthly', '0 0 1 * *'],
  ['@yearly', '0 0 1 1 *'],
  ['@annually', '0 0 1 1 *'],
]);

function parseField(field: string, min: number, max: number, names: string[] = []): number[] | null {
  const valueOf = (word: string): number => (names.includes(word) ? names.indexOf(word) + min : Number(word));
  const values: number[] = [];
  for (const part of field.split(',')) {
    const match = /^(?:[*?]|(\d+|[a-z]{3})(?:-(\d+|[a-z]{3}))?)(?:\/(\d+))?$/.exec(part);
    if (!match) return null;
    const [, first, last, step] = match;
    const from = first === undefined ? min : valueOf(first);
    const to = last !== undefined ? valueOf(last) : first === undefined || step !== undefined ? max : from;
    if (!(min <= from && from <= to && to <= max) || Number(step) === 0) return null;
    for (let value = from; value <= to; value += Number(step ?? 1)) values.push(value);
  }
  return values;
}

/** Null if the text is not a schedule that a CronJob accepts. */
export function parseCron(text: string): CronSchedule | null {
  const normal = text.trim().toLowerCase();
  const [minute = '', hour = '', day = '', month = '', weekday = '', ...extra] = (
    SHORTHANDS.get(normal) ?? normal
  ).split(/\s+/);
  const minutes = parseField(minute, 0, 59);
  const hours = parseField(hour, 0, 23);
  const days = parseField(day, 1, 31);
  const months = parseField(month, 1, 12, MONTHS);
  const weekdays = parseField(weekday, 0, 6, WEEKDAYS);
  if (!minutes || !hours || !days || !months || !weekdays || extra.length > 0) return null;
  const isAny = (field: string): boolean => field === '*' || field === '?';
  return { minutes, hours, days: isAny(day) ? null : days, months, weekdays: isAny(weekday) ? null : weekdays };
}

export function cronMatches({ minutes, hours, days, months, weekdays }: CronSchedule, date: Date): boolean {
  const onDay = days?.includes(date.getUTCDate());
  const onWeekday = weekdays?.includes(date.getUTCDay());
  // When both are restricted, either one is enough.
  const dayMatches = days && weekdays ? onDay === true || onWeekday === true : (onDay ?? onWeekday ?? true);
  return (
    dayMatches &&
    minutes.includes(date.getUTCMinutes()) &&
    hours.includes(date.getUTCHours()) &&
    months.includes(date.getUTCMonth() + 1)
  );
}
