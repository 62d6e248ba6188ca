import { clamp, pow, powInteger } from '../../kube/math';

// How long something takes, as a fixed part plus a gamma distribution that has the right mean and variance. Gamma
// probabilities use the Wilson-Hilferty approximation: the cube root of a gamma variable is nearly normal.

/** In seconds. */
export interface Spread {
  least: number;
  mean: number;
  variance: number;
}

const NORMAL_P95 = 1.645;
/** Less variation than this, in seconds, is rounding error. */
const FIXED = 1e-7;

export const fixedTime = (seconds: number): Spread => ({ least: seconds, mean: seconds, variance: 0 });

const isFixed = ({ least, mean, variance }: Spread): boolean => variance < FIXED * FIXED || mean - least < FIXED;

export function percentile95(time: Spread): number {
  if (isFixed(time)) return time.mean;
  const varying = time.mean - time.least;
  const deviation = Math.sqrt(time.variance) / (3 * varying);
  const root = Math.max(0, 1 - deviation * deviation + NORMAL_P95 * deviation);
  return time.least + varying * root * root * root;
}

/** Abramowitz and Stegun 26.2.19. */
function normalBelow(value: number): number {
  const x = Math.abs(value);
  if (x > 5) return value > 0 ? 1 : 0;
  const sum =
    1 +
    x * (0.049867347 + x * (0.0211410061 + x * (0.0032776263 + x * (3.80036e-5 + x * (4.88906e-5 + x * 5.383e-6)))));
  const tail = 0.5 / powInteger(sum, 16);
  return value > 0 ? 1 - tail : tail;
}

const gammaBelow = (shape: number, value: number): number =>
  normalBelow((pow(value / shape, 1 / 3) - 1 + 1 / (9 * shape)) * 3 * Math.sqrt(shape));

/** A share of all cases, with the sums of their times and squared times, each weighted by its probability. */
export interface Cases {
  share: number;
  sum: number;
  squares: number;
}

/** The cases that end within `limit`. */
export function endingWithin(time: Spread, limit: number): Cases {
  const { least, mean, variance } = time;
  const varying = mean - least;
  const scale = variance / varying;
  const isCertain = isFixed(time) ? mean <= limit : limit - mean > 5 * Math.sqrt(variance) + 10 * scale;
  if (isCertain) return { share: 1, sum: mean, squares: variance + mean * mean };
  if (isFixed(time) || limit <= least) return { share: 0, sum: 0, squares: 0 };
  const shape = varying / scale;
  const room = limit - least;
  const share = gammaBelow(shape, room / scale);
  const first = Math.min(share * room, varying * gammaBelow(shape + 1, room / scale));
  const second = clamp(
    (variance + varying * varying) * gammaBelow(shape + 2, room / scale),
    share > 0 ? (first * first) / share : 0,
    first * room,
  );
  return { share, sum: share * least + first, squares: share * least * least + 2 * least * first + second };
}
