export const DATE_ORDERS = ['day-first', 'month-first'] as const;
export const DECIMAL_MARKS = ['point', 'comma'] as const;
/** With `row`, each value counts the requests of one step between rows. A `counter` is a running total. */
export const RATE_PERIODS = ['second', 'minute', 'hour', 'day', 'row', 'counter'] as const;
/** What becomes of several rows with the same time. */
export const REPEATS = ['sum', 'average'] as const;
export const TIME_UNITS = ['milliseconds', 'seconds', 'minutes', 'hours', 'days'] as const;

/** As a column's name, it stands for all columns added up. */
export const ALL_COLUMNS = 'all';

export type DateOrder = (typeof DATE_ORDERS)[number];
export type DecimalMark = (typeof DECIMAL_MARKS)[number];
export type RatePeriod = (typeof RATE_PERIODS)[number];
export type Repeats = (typeof REPEATS)[number];
export type TimeUnit = (typeof TIME_UNITS)[number];

/** Which column becomes the load of which app. A side that is left out is worked out, if it can be. */
export interface Pairing {
  column?: string;
  app?: string;
}

/** The user's choices for a traffic file. */
export interface TrafficChoices {
  pairings?: Pairing[];
  dates?: DateOrder;
  decimal?: DecimalMark;
  per?: RatePeriod;
  repeats?: Repeats;
  /** Of a time column that holds plain numbers. */
  timeUnit?: TimeUnit;
  /** The IANA zone of times that name none. */
  timeZone?: string;
}
