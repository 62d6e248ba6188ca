import { DAY, HOUR, MINUTE } from '../kube/duration';

/** The date and time at 0:00 of a run. Times of day are those of `utcOffset`, in seconds ahead of UTC. */
export interface StartTime {
  readonly unixSeconds: number;
  readonly utcOffset: number;
}

/** Monday, 5 January 2026, at midnight UTC. */
export const DEFAULT_START: StartTime = { unixSeconds: 1_767_571_200, utcOffset: 0 };

const RFC_3339 = /^(?:19[7-9]|2[01]\d)\d-\d\d-\d\dT\d\d:\d\d:\d\d(?:Z|([+-])(0\d|1[0-4]):([0-5]\d))$/;

/** As a scenario holds it: `2026-03-16T09:00:00+09:00`. */
export function formatStartTime({ unixSeconds, utcOffset }: StartTime): string {
  const iso = (seconds: number): string => new Date(seconds * 1000).toISOString();
  const zone = utcOffset === 0 ? 'Z' : `${utcOffset < 0 ? '-' : '+'}${iso(Math.abs(utcOffset)).slice(11, 16)}`;
  return iso(unixSeconds + utcOffset).slice(0, 19) + zone;
}

export function parseStartTime(text: string): StartTime | null {
  const [whole, sign = '+', hours = 0, minutes = 0] = RFC_3339.exec(text) ?? [];
  const unixSeconds = Date.parse(text) / 1000;
  if (!whole || Number.isNaN(unixSeconds)) return null;
  const start = { unixSeconds, utcOffset: Number(`${sign}1`) * (Number(hours) * HOUR + Number(minutes) * MINUTE) };
  // Some browsers take 30 February for a day in March.
  return formatStartTime(start).startsWith(text.slice(0, 19)) ? start : null;
}

export const startOf = (startTime: string | undefined): StartTime =>
  (startTime === undefined ? null : parseStartTime(startTime)) ?? DEFAULT_START;

/** Seconds since midnight, `time` seconds into the run. */
export const timeOfDayAt = ({ unixSeconds, utcOffset }: StartTime, time: number): number =>
  (((unixSeconds + utcOffset + time) % DAY) + DAY) % DAY;

export function shiftStartTime(startTime: string, seconds: number): string {
  const { unixSeconds, utcOffset } = startOf(startTime);
  return formatStartTime({ unixSeconds: unixSeconds + seconds, utcOffset });
}
