import { chunk, meanBy, median, minBy, sumBy } from 'es-toolkit';
import { spread } from './series';

// Fits `used = perPod × pods + perLoad × load`, with neither factor below zero.

export interface Sample {
  time: number;
  load: number;
  pods: number;
  used: number;
}

export interface Line {
  perPod: number;
  perLoad: number;
}

export interface Regression extends Line {
  /** How far each factor may be off, either way. */
  margin: Line;
  /** The usual size of `missOf`. */
  scatter: number;
  /** A sample's distance from the line, as a share of the line's height there. */
  missOf: (sample: Sample) => number;
  isOutlier: (sample: Sample) => boolean;
}

/** Tukey's biweight gives no weight to a sample that is this many standard deviations off. */
const OUTLIER_DEVIATIONS = 4.685;
const DEVIATIONS_PER_MEDIAN = 1.4826;
/** Data without noise still has rounding. */
const LEAST_SCATTER = 0.002;
const ROUNDS = 12;
const STARTS = 80;
const BLOCKS = 12;
/** Student's t for 99% with 11 degrees of freedom. */
const MARGIN_ERRORS = 3.1;
const LEAST_CORRELATION = 0.6;

const heightOf = ({ perPod, perLoad }: Line, { pods, load }: Sample): number => perPod * pods + perLoad * load;

interface Weighted extends Sample {
  weight: number;
  /** Follows the load, but does not share the error of its measurement. */
  instrument: number;
}

const total = (rows: Weighted[], term: (row: Weighted) => number): number =>
  sumBy(rows, (row) => row.weight * term(row));

/** Weighted least squares with an instrument. Null if pods and load move as one. */
function solve(rows: Weighted[]): Line | null {
  const [pp, pl, pu] = [
    total(rows, (r) => r.pods * r.pods),
    total(rows, (r) => r.pods * r.load),
    total(rows, (r) => r.pods * r.used),
  ];
  const [ip, il, iu] = [
    total(rows, (r) => r.instrument * r.pods),
    total(rows, (r) => r.instrument * r.load),
    total(rows, (r) => r.instrument * r.used),
  ];
  const determinant = pp * il - pl * ip;
  if (!(Math.abs(determinant) > 1e-9 * pp * il)) return null;
  return { perPod: (pu * il - pl * iu) / determinant, perLoad: (pp * iu - ip * pu) / determinant };
}

function notNegative(line: Line, rows: Weighted[]): Line {
  if (line.perPod < 0)
    return {
      perPod: 0,
      perLoad: total(rows, (r) => r.instrument * r.used) / total(rows, (r) => r.instrument * r.load),
    };
  if (line.perLoad < 0)
    return { perPod: total(rows, (r) => r.pods * r.used) / total(rows, (r) => r.pods * r.pods), perLoad: 0 };
  return line;
}

/** Of the parts that the pod count does not explain. */
function correlationWithLoad(rows: Weighted[], other: 'instrument' | 'used'): number {
  const pp = total(rows, (r) => r.pods * r.pods);
  const beyondPods = (a: keyof Weighted, b: keyof Weighted): number =>
    total(rows, (r) => r[a] * r[b]) - (total(rows, (r) => r[a] * r.pods) * total(rows, (r) => r[b] * r.pods)) / pp;
  return beyondPods('load', other) / Math.sqrt(beyondPods('load', 'load') * beyondPods(other, other));
}

/**
 * Noise in the measured load would flatten the line. The load of the neighbouring samples has other noise, so it is the
 * instrument, if it predicts what the pod count does not.
 */
function withInstruments(rows: Weighted[]): Weighted[] {
  const paired = rows.map((row, index) => {
    const [before, after] = [rows[index - 1], rows[index + 1]];
    return { ...row, instrument: (((before ?? after)?.load ?? 0) + ((after ?? before)?.load ?? 0)) / 2 };
  });

  return correlationWithLoad(paired, 'instrument') >= LEAST_CORRELATION ? paired : rows;
}

const unweighted = (sample: Sample): Weighted => ({ ...sample, weight: 1, instrument: sample.load });

/** Of the lines through a quiet and a busy sample, the one with the least median miss. Outliers cannot pull it. */
function startingLine(samples: Sample[], scatterOf: (line: Line, some: Sample[]) => number): Line | undefined {
  const some = spread(samples, 5 * STARTS).toSorted((a, b) => a.load / a.pods - b.load / b.pods);
  const half = some.length >> 1;
  const pairs = some
    .slice(0, half)
    .flatMap((low, index) =>
      [some[index + half], some.at(-1 - index)].map((high = low) => [low, high].map(unweighted)),
    );
  const lines = spread(pairs, STARTS - 1).flatMap((pair) => {
    const line = solve(pair);
    return line ? notNegative(line, pair) : [];
  });
  return minBy(lines, (line) => scatterOf(line, some));
}

/** Without an instrument: how much steeper the line is if all scatter is noise in the load. It cannot start below zero. */
function flatteningOf({ perLoad }: Line, rows: Weighted[]): number {
  if (rows.some(({ instrument, load }) => instrument !== load)) return 0;
  const correlation = correlationWithLoad(rows, 'used');
  const steepest = total(rows, (r) => r.pods * r.used) / total(rows, (r) => r.pods * r.load);
  return Math.max(0, Math.min(steepest, perLoad / (correlation * correlation)) - perLoad) || 0;
}

/** Neighbouring samples err together, so the jackknife leaves out whole stretches of time. */
function marginOf(rows: Weighted[]): Line {
  const blocks = chunk(rows, Math.ceil(rows.length / BLOCKS));
  const lines = blocks
    .map((left) => solve(blocks.filter((block) => block !== left).flat()))
    .filter((line) => line !== null);
  const marginIn = (factor: keyof Line): number => {
    const mean = meanBy(lines, (line) => line[factor]);
    const squares = sumBy(lines, (line) => (line[factor] - mean) * (line[factor] - mean));
    return lines.length < 2 ? Infinity : MARGIN_ERRORS * Math.sqrt((squares * (lines.length - 1)) / lines.length);
  };
  return { perPod: marginIn('perPod'), perLoad: marginIn('perLoad') };
}

/** The samples are in time order, and have pods. Null if they do not determine a line. */
export function regress(samples: Sample[]): Regression | null {
  // Noise grows with usage, but does not vanish with it.
  const floor = 0.2 * median(samples.map(({ used }) => used)) || 1;
  const missFrom = (line: Line, sample: Sample): number =>
    (sample.used - heightOf(line, sample)) / (heightOf(line, sample) + floor);
  const scatterOf = (line: Line, some = samples): number =>
    Math.max(LEAST_SCATTER, DEVIATIONS_PER_MEDIAN * median(some.map((sample) => Math.abs(missFrom(line, sample)))));
  function weighted(line: Line): Weighted[] {
    const furthest = OUTLIER_DEVIATIONS * scatterOf(line);
    return samples.map((sample) => {
      const off = Math.min(1, Math.abs(missFrom(line, sample)) / furthest);
      const root = (1 - off * off) / (heightOf(line, sample) + floor);
      return { ...sample, weight: root * root, instrument: sample.load };
    });
  }

  let line = startingLine(samples, scatterOf);
  let rows: Weighted[] = [];
  for (let round = 0; line && round < ROUNDS; round++) {
    rows = withInstruments(weighted(line));
    const solved = solve(rows);
    line = solved ? notNegative(solved, rows) : undefined;
  }
  if (!line) return null;
  const [found, scatter] = [line, scatterOf(line)];
  const [margin, flattening] = [marginOf(rows), flatteningOf(line, rows)];
  const loadPerPod = total(rows, (r) => r.pods * r.load) / total(rows, (r) => r.pods * r.pods);
  return {
    ...found,
    margin: { perPod: margin.perPod + flattening * loadPerPod, perLoad: margin.perLoad + flattening },
    scatter,
    missOf: (sample) => missFrom(found, sample),
    isOutlier: (sample) => Math.abs(missFrom(found, sample)) > OUTLIER_DEVIATIONS * scatter,
  };
}
