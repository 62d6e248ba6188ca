import { minBy } from 'es-toolkit';
import { MINUTE } from '../../kube/duration';
import type { Points } from '../../scenario/measured/metrics';
import { regress, type Sample } from './regression';
import { lineReader, meanReader, spread, stepOf, type Reader } from './series';

const MOST_SAMPLES = 3000;
const SAMPLES_TO_COMPARE = 300;
/** The range that dashboards most often give to `rate`. */
const USUAL_RATE_WINDOW = 5 * MINUTE;
/** Averaging must lower the scatter to this share, or the values are paired as they are. */
const CLEAR_GAIN = 0.7;

/**
 * Pairs usage with load at the times of the coarser series. A file does not say whether a value is of one moment or a
 * mean over the step before or after it, so the pairing with the least scatter is taken.
 */
export function pairSamples(load: Points, used: Points, podsAt: Reader): Sample[] {
  const isLoadCoarser = stepOf(load) > stepOf(used);
  const [coarse, fine] = isLoadCoarser ? [load, used] : [used, load];
  const step = stepOf(coarse);
  const pairedBy = (read: Reader): Sample[] =>
    spread(coarse, MOST_SAMPLES).flatMap(([time, own]) => {
      const [other, pods] = [read(time), podsAt(time)];
      if (other === null || !pods) return [];
      return isLoadCoarser ? { time, pods, load: own, used: other } : { time, pods, load: other, used: own };
    });
  const plain = pairedBy(lineReader(fine));
  const windows: [number, number][] = [
    [-step, 0],
    [-1, step - 1],
    [-USUAL_RATE_WINDOW, 0],
  ];
  const averaged = windows
    .filter(([from, to]) => to - from > stepOf(fine) && stepOf(fine) > 0)
    .map(([from, to]) => pairedBy(meanReader(fine, from, to)))
    .filter(({ length }) => length > plain.length / 2);
  const scatterOf = (samples: Sample[]): number =>
    (regress(spread(samples, SAMPLES_TO_COMPARE))?.scatter ?? Infinity) * (samples === plain ? CLEAR_GAIN : 1);
  return minBy([plain, ...averaged], scatterOf) ?? plain;
}
