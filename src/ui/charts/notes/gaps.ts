import type { SeriesTable } from '../../../engine/history/series';
import type { ChartSpec } from '../specs/chart-spec';
import { inkOf, type Note } from './note';

/** A smaller shortfall does not begin a stretch. */
const LEAST_SHARE = 0.01;
/** A noisy gap has no single peak, so its label is centred on all that comes this close to it. */
const PLATEAU_SHARE = 0.75;

/** A label for each stretch in which less was reached than wanted, at its peak. The highest peak comes first. */
export function gapNotes(gap: NonNullable<ChartSpec['gap']>, table: SeriesTable): Note[] {
  const { time } = table;
  const at = (series: string, index: number): number => table[series]?.[index] ?? 0;
  const isShort = (index: number): boolean => at(gap.reached, index) < at(gap.wanted, index) * (1 - LEAST_SHARE);
  const sizeAt = (index: number): number =>
    gap.count ? at(gap.count, index) : at(gap.wanted, index) - at(gap.reached, index);
  const peaks: number[] = [];
  for (const index of time.keys()) {
    if (!isShort(index)) continue;
    if (!isShort(index - 1)) peaks.push(index);
    else if (sizeAt(index) > sizeAt(peaks.at(-1) ?? index)) peaks[peaks.length - 1] = index;
  }
  return peaks
    .toSorted((one, other) => sizeAt(other) - sizeAt(one))
    .flatMap((peak): Note[] => {
      const text = gap.label(sizeAt(peak));
      if (text === null) return [];
      // A count is in the label, which must be true of its whole span.
      const least = sizeAt(peak) * (gap.count ? 1 : PLATEAU_SHARE);
      const isHigh = (index: number): boolean => isShort(index) && sizeAt(index) >= least;
      let [first, last] = [peak, peak];
      while (isHigh(first - 1)) first--;
      while (isHigh(last + 1)) last++;
      const [from = 0, to = 0] = [time[first], time[last + 1] ?? time[last]];
      const between: Note['between'] = [at(gap.reached, peak), at(gap.wanted, peak)];
      return [{ shape: 'gap', from, to, between, text, color: inkOf(gap.tone) }];
    });
}
