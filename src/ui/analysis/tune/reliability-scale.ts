// Reliability is counted in nines: the step from 99% to 99.9% is as large as that from 90% to 99%.

export interface ReliabilityScale {
  ticks: number[];
  /** From 0 at the bottom to 1 at the top. The top is 100% and anything indistinguishable from it. */
  shareOf: (servedPercent: number) => number;
}

const MOST_NINES = 7;
/** Keeps the lowest point off the axis. */
const MARGIN_NINES = 0.2;

const ninesOf = (percent: number): number => Number((2 - Math.log10(Math.max(0, 100 - percent))).toFixed(6));

export function reliabilityScale(lowestPercent: number, goalPercent: number): ReliabilityScale {
  const top = Math.min(MOST_NINES, Math.max(3, Math.ceil(goalPercent < 100 ? ninesOf(goalPercent) : 4) + 1));
  const bottom = Math.min(top - 2, Math.max(0, ninesOf(Math.min(lowestPercent, goalPercent)) - MARGIN_NINES));
  const nines = Array.from({ length: top }, (_, index) => index).filter((count) => count >= bottom);
  return {
    ticks: [...nines.map((count) => Number((100 - 10 ** (2 - count)).toFixed(MOST_NINES))), 100],
    shareOf: (percent) => (Math.min(top, ninesOf(percent)) - bottom) / (top - bottom),
  };
}
