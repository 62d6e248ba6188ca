import { DAY, HOUR, MINUTE } from '../../kube/duration';
import type { RatePeriod } from './choices';
import type { Column } from './columns';
import { Refusal, type Observe } from './notes';
import { namesCounter, namesTotal, periodIn } from './units';

/** What a column's numbers count over: so many seconds, the step between rows, or all time so far. */
export type Counting = number | 'row' | 'counter';

export const COUNTINGS: Record<RatePeriod, Counting> = {
  second: 1,
  minute: MINUTE,
  hour: HOUR,
  day: DAY,
  row: 'row',
  counter: 'counter',
};

/** Below this, numbers that only rise are as likely a ramp as a counter. */
const LEAST_UNNAMED_COUNTER = 10_000;

/** It falls only when its process restarts, and then to near zero. */
export function risesLikeCounter(amounts: number[]): boolean {
  const steps = amounts.slice(1).map((amount, index) => [amounts[index] ?? 0, amount] as const);
  const falls = steps.filter(([before, after]) => after < before);
  const rises = steps.filter(([before, after]) => after > before);
  return rises.length >= Math.max(1, 3 * falls.length) && falls.every(([before, after]) => after < before / 2);
}

/** Asks the user, unless a unit decides it or the heading and numbers are consistent with a rate per second. */
export function findCounting(column: Column, amounts: number[], step: number, observe: Observe): Counting {
  const periods = column.captions.map(periodIn);
  const stated = periods.findLast((period) => typeof period === 'number');
  if (stated !== undefined) return stated;
  const isCounter = column.captions.some(namesCounter);
  const areWhole = amounts.every(Number.isInteger);
  const peak = amounts.reduce((highest, amount) => Math.max(highest, amount), 0);
  const rises = risesLikeCounter(amounts);
  if (isCounter && areWhole && rises) return 'counter';
  const doubts = [
    isCounter,
    periods.includes('unclear'),
    column.titles.map(periodIn).some((period) => typeof period === 'number' && period !== 1),
    step > 1 && column.captions.some(namesTotal),
    areWhole && (step >= DAY || (step >= HOUR && peak >= step)),
    areWhole && rises && amounts.length > 2 && peak >= LEAST_UNNAMED_COUNTER,
  ];
  const values = { column: column.name };
  if (doubts.includes(true)) throw new Refusal({ code: 'traffic-which-period', values });
  observe({ code: 'traffic-per-second', values }, null);
  return 1;
}
