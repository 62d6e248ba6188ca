import type { SeriesTable } from '../../../engine/history/series';
import type { ChartSpec } from '../specs/chart-spec';
import { inkOf, type Note } from './note';

/** A smaller shortfall does not begin a stretch. */
const LEAST_SHARE = 0.01;

/** A label for each stretch in which less was reached than wanted, at its peak. The highest peak comes first. */
export function gapNotes(gap: NonNullable<ChartSpec['gap']>, table: SeriesTable): Note[] {
  const at = (series: string, index: number): number => table[series]?.[index] ?? 0;
  const peaks: { from: number; to: number; size: number; between: Note['between'] }[] = [];
  let isOpen = false;
  table.time.forEach((time, index) => {
    const [wanted, reached] = [at(gap.wanted, index), at(gap.reached, index)];
    const isShort = wanted - reached > wanted * LEAST_SHARE;
    const size = gap.count ? at(gap.count, index) : wanted - reached;
    const here: (typeof peaks)[number] = {
      from: time,
      to: table.time[index + 1] ?? time,
      size,
      between: [reached, wanted],
    };
    const peak = peaks.at(-1);
    if (isShort && (!isOpen || !peak)) peaks.push(here);
    else if (isShort && peak && size > peak.size) Object.assign(peak, here);
    else if (isShort && peak?.size === size && peak.to === time) peak.to = here.to;
    isOpen = isShort;
  });
  return peaks
    .toSorted((one, other) => other.size - one.size)
    .flatMap(({ size, ...place }) => {
      const text = gap.label(size);
      return text === null ? [] : { shape: 'gap' as const, ...place, text, color: inkOf(gap.tone) };
    });
}
