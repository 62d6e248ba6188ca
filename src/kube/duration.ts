/** As written in a scenario: `90s`, `1h30m`, `14d`, `10ms`, or a number of seconds. */
export type Duration = string | number;

export const MINUTE = 60;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNIT_MICROSECONDS = { us: 1, ms: 1e3, s: 1e6, m: MINUTE * 1e6, h: HOUR * 1e6, d: DAY * 1e6 } as const;
const PART = /(\d{1,12}(?:\.\d{1,9})?)(us|ms|s|m|h|d)/y;

/** Seconds, possibly fractional; null if the text is not a duration. */
export function parseDuration(duration: Duration): number | null {
  if (typeof duration === 'number') return Number.isFinite(duration) && duration >= 0 ? duration : null;
  const text = duration.trim();
  if (text === '0') return 0;
  let microseconds = 0;
  PART.lastIndex = 0;
  do {
    const part = PART.exec(text);
    if (!part) return null;
    microseconds += Number(part[1]) * UNIT_MICROSECONDS[part[2] as keyof typeof UNIT_MICROSECONDS];
  } while (PART.lastIndex < text.length);
  return Math.round(microseconds) / 1e6;
}

/** Seconds of a validated duration. */
export function toSeconds(duration: Duration): number {
  const seconds = parseDuration(duration);
  if (seconds === null) throw new Error(`"${duration}" is not a duration`);
  return seconds;
}

/** Whole seconds in the shortest spelling: 5400 gives `1h30m`. */
export function formatDuration(seconds: number): string {
  const parts = [
    [Math.floor(seconds / DAY), 'd'],
    [Math.floor((seconds % DAY) / HOUR), 'h'],
    [Math.floor((seconds % HOUR) / MINUTE), 'm'],
    [seconds % MINUTE, 's'],
  ] as const;
  return parts.map(([amount, unit]) => (amount > 0 ? `${amount}${unit}` : '')).join('') || '0s';
}
