import { DAY, HOUR, MINUTE } from '../../kube/duration';

/** Seconds of a time as the clock shows it (`4:05`, `1:02:30`, `2d 03:00`); null for anything else. */
export function parseClock(text: string): number | null {
  const [, days, first, second, third] = /^(?:(\d+)d\s*)?(\d+):([0-5]\d)(?::([0-5]\d))?$/.exec(text.trim()) ?? [];
  if (first === undefined) return null;
  if (days === undefined && third === undefined) return Number(first) * MINUTE + Number(second);
  return Number(days ?? 0) * DAY + Number(first) * HOUR + Number(second) * MINUTE + Number(third ?? 0);
}
