import { DAY, HOUR, MINUTE, parseDuration } from '../../../kube/duration';
import { halfWidth } from '../../kit/form/draft';

const CLOCK = /^(?:(\d{1,4}):)?(\d{1,4}):([0-5]\d)$/;
const DAY_CLOCK = /^(\d{1,4})d\s+(\d{1,2}):([0-5]\d)$/;

/** Whole seconds from a time as the clock shows it (`4:05`, `1:02:30`, `2d 03:00`) or as a duration (`1h30m`). */
export function parseTypedTime(typed: string): number | null {
  const text = halfWidth(typed).trim();
  const [, hours = 0, minutes, seconds] = CLOCK.exec(text) ?? [];
  if (minutes !== undefined) return Number(hours) * HOUR + Number(minutes) * MINUTE + Number(seconds);
  const [, days, dayHours, dayMinutes] = DAY_CLOCK.exec(text) ?? [];
  if (days !== undefined) return Number(days) * DAY + Number(dayHours) * HOUR + Number(dayMinutes) * MINUTE;
  const duration = parseDuration(text.replaceAll(' ', ''));
  return duration === null ? null : Math.round(duration);
}
