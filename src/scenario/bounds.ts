import { atLeastOne, minAboveMax, type Report } from '../kube/schema/rules';
import { z } from '../kube/schema/zod';

export interface Bounds {
  atLeast?: number;
  atMost?: number;
  equals?: number;
}

/** Sums of floating-point numbers can miss a round figure by this much. */
const ROUNDING = 1e-9;

export const boundFields = {
  atLeast: z.number().optional(),
  atMost: z.number().optional(),
  equals: z.number().optional(),
};

export function checkBounds(bounds: Bounds, report: Report): void {
  const { atLeast = -Infinity, atMost = Infinity } = bounds;
  atLeastOne(bounds, ['atLeast', 'atMost', 'equals'], report);
  if (atLeast > atMost) report(minAboveMax(atLeast, atMost), 'atLeast');
}

/** How far outside the bounds the value lies; zero or less if it is inside. */
export function excessOver({ equals, atLeast = -Infinity, atMost = Infinity }: Bounds, value: number): number {
  return Math.max(atLeast - value, value - atMost, equals === undefined ? -Infinity : Math.abs(value - equals));
}

export const isWithin = (bounds: Bounds, value: number | null): boolean =>
  value !== null && excessOver(bounds, value) <= ROUNDING;
