import { axisTop, type Range } from '../axes';
import type { Unit } from '../specs/chart-spec';
import { thin, type Column } from './thin';

/** What was reached is solid, with or without a fill, and what was wanted is dashed. Dots are for measurements. */
export type Look = 'area' | 'solid' | 'dashed' | 'dashDot' | 'dotted';

export const STROKES: Record<Look, { strokeWidth: number; strokeDasharray?: string; strokeLinecap?: 'round' }> = {
  area: { strokeWidth: 2 },
  solid: { strokeWidth: 2 },
  dashed: { strokeWidth: 1.3, strokeDasharray: '4 3' },
  dashDot: { strokeWidth: 1.3, strokeDasharray: '8 2 2 2' },
  dotted: { strokeWidth: 3.5, strokeDasharray: '0 7', strokeLinecap: 'round' },
};

export const AREA_OPACITY = 0.09;
export const ZONE_FILL = { fill: 'var(--color-muted)', fillOpacity: 0.13 };

export const curveOf = (stepped?: boolean): 'stepAfter' | 'linear' => (stepped ? 'stepAfter' : 'linear');

/** A line, ready to draw. */
export interface Trace {
  name: string;
  color: string;
  look: Look;
  stepped?: boolean;
  points: { time: number; value: number | null }[];
}

/** The area between two series. */
export interface Shade {
  name: string;
  color: string;
  opacity: number;
  stepped?: boolean;
  points: { time: number; value: [low: number, high: number] | null }[];
}

/** The samples at the indexes that `thin` kept. */
export const pointsOf = (times: readonly number[], values: Column, kept: number[]): Trace['points'] =>
  kept.map((index) => ({ time: times[index] ?? 0, value: values[index] ?? null }));

/** For a series that has its own times. */
export function thinPairs(pairs: readonly (readonly [number, number])[], range: Range, width: number): Trace['points'] {
  const [times, values] = [pairs.map(([time]) => time), pairs.map(([, value]) => value)];
  return pointsOf(times, values, thin(times, [values], range, width));
}

export const isWhole = (unit: Unit): boolean => unit === 'count' || unit === 'millicores' || unit === 'percent';

const MI_PER_GI = 1024;

/** A round top for the value axis. */
export function topOf(traces: Trace[], [, to]: Range, unit: Unit, headroom = 1): number {
  const values = traces.flatMap(({ points }) => points.map(({ time, value }) => (time <= to ? (value ?? 0) : 0)));
  const needed = Math.max(0, ...values) * headroom;
  if (unit === 'mebibytes' && needed > 1000) return axisTop(needed / MI_PER_GI, false) * MI_PER_GI;
  return axisTop(needed, isWhole(unit));
}
