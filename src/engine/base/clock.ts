import { HOUR } from '../../kube/duration';
import type { StartTime } from '../../scenario/start-time';

/** The fields of a world that give the date and time. */
export interface Clock {
  readonly start: StartTime;
  readonly time: number;
}

export const toDate = ({ start }: Clock, time: number): Date => new Date((start.unixSeconds + time) * 1000);

/** As Kubernetes writes it: `2026-01-05T00:01:30Z`. */
export const toTimestamp = (clock: Clock, time: number): string =>
  toDate(clock, time).toISOString().replace('.000', '');

/** The first multiple of `period` after `time`. */
export const nextMultiple = (time: number, period: number): number => (Math.floor(time / period) + 1) * period;

/** How long the initial nodes, and GKE's own pods on them, have been there at 0:00. */
export const INITIAL_UPTIME_SECONDS = HOUR;
