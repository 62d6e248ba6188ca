import type { Changes } from '../../../../scenario/actions';

export const LOAD_SHAPES = ['spike', 'ramp', 'wave', 'daily'] as const;
export type LoadShape = (typeof LOAD_SHAPES)[number];

/** The minimum base load, so that presets work for an idle app. */
const SMALLEST_BASE = 10;

/** Load shapes relative to the current load. The chips' help texts quote these factors and times. */
export function loadPreset(shape: LoadShape, rate: number): Omit<Changes['load'], 'app'> {
  const base = rate >= 1 ? Math.round(rate) : SMALLEST_BASE;
  return {
    spike: { to: 5 * base, for: '5m' },
    ramp: { to: 3 * base, over: '10m' },
    wave: { to: { wave: { min: base, max: 3 * base, period: '30m' } } },
    daily: { to: { daily: { min: base, max: 4 * base } } },
  }[shape];
}

/** The end of the slider: the first of 100, 200, 500, 1,000, ... that is at least `rate`. */
export function sliderEnd(rate: number): number {
  for (let power = 100; ; power *= 10) {
    const end = [power, 2 * power, 5 * power].find((candidate) => candidate >= rate);
    if (end !== undefined) return end;
  }
}
