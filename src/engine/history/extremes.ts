import { groupBy } from '../../kube/group-by';
import { noNumbers } from '../base/v8-shapes';

// A thinned series keeps its peaks and outages by moving each to a nearby point. NaN means unknown.

/** The least and the most that a series reached between `point` and the next one. */
export interface Extreme {
  point: number;
  low: number;
  high: number;
}

/** Whether the values between two points went beyond both, so that a line between them would hide it. */
export const standsOut = ({ low, high }: Omit<Extreme, 'point'>, before: number, after: number): boolean =>
  low <= high && (!(low >= before || low >= after) || !(high <= before || high <= after));

/** The values, with each pair of points replaced by the extremes of its span if those would otherwise be lost. */
export function withExtremes(values: Float64Array, extremes: readonly Extreme[]): Float64Array {
  const shown = values.slice();
  // The last point is the present, and stays as it is. An odd one before it joins the last pair.
  const last = values.length - 1;
  const byPair = groupBy(extremes, ({ point }) => Math.min(point, last - 2) & ~1);
  for (const [first, hidden] of byPair) {
    if (first < 0) continue;
    const next = first + 3 === last ? last : first + 2;
    let [low, high, lowAt, highAt] = [Infinity, -Infinity, first, first];
    for (let point = first; point < next; point++) {
      const value = values[point] ?? NaN;
      const between = hidden.find((extreme) => extreme.point === point);
      for (const each of between ? [value, between.low, between.high] : [value]) {
        if (each < low) [low, lowAt] = [each, point];
        if (each > high) [high, highAt] = [each, point];
      }
    }
    // An extreme that the next point already shows is not repeated here.
    const following = values[next] ?? NaN;
    const [needsLow, needsHigh] = [!(following <= low), !(following >= high)];
    if (needsLow && needsHigh && lowAt === highAt) {
      const beside = lowAt === first ? first + 1 : lowAt - 1;
      // The extreme that is closer to the neighbour's value is placed there.
      if (high - (values[beside] ?? 0) < (values[beside] ?? 0) - low) highAt = beside;
      else lowAt = beside;
    }
    if (needsLow) shown[lowAt] = low;
    if (needsHigh) shown[highAt] = high;
  }
  return shown;
}

export function withNulls(values: Float64Array): (number | null)[] {
  const list = noNumbers();
  for (const value of values) list.push(value);
  return values.includes(NaN) ? list.map((value) => (Number.isNaN(value) ? null : value)) : list;
}

/** The values at the ascending indexes `kept`, with the extremes of the points in between. */
export function pickPoints(column: readonly (number | null)[], kept: readonly number[]): (number | null)[] {
  const values = Float64Array.from(kept, (index) => column[index] ?? NaN);
  const extremes = kept.flatMap((index, point): Extreme[] => {
    const between = column.slice(index + 1, kept[point + 1] ?? 0).filter((value) => value !== null);
    const extreme = { point, low: Math.min(...between), high: Math.max(...between) };
    return standsOut(extreme, values[point] ?? NaN, values[point + 1] ?? NaN) ? [extreme] : [];
  });
  return withNulls(withExtremes(values, extremes));
}
