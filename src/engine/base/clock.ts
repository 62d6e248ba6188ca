import type { StartTime } from '../../scenario/start-time';

/** The part of a world that tells the date and time. */
export interface Clock {
  readonly start: StartTime;
  readonly time: number;
}

/** 0:00 of every run is Monday, 5 January 2026, at midnight UTC. */
export const EPOCH_UNIX_SECONDS = 1_767_571_200;

export const toDate = (time: number): Date => new Date((EPOCH_UNIX_SECONDS + time) * 1000);

/** As Kubernetes writes it: `2026-01-05T00:01:30Z`. */
export const toTimestamp = (time: number): string => toDate(time).toISOString().replace('.000', '');

/** The first multiple of `period` after `time`. */
export const nextMultiple = (time: number, period: number): number => (Math.floor(time / period) + 1) * period;
