import { noNumbers } from '../base/v8-shapes';
import { standsOut, withExtremes, type Extreme } from './extremes';
import type { SeriesTable } from './series';

export const FIRST_INTERVAL_SECONDS = 5;
const MAX_POINTS = 2048;

interface Numbers {
  /** NaN means unknown. An array of only numbers is stored unboxed, and is much cheaper to keep and copy. */
  values: number[];
  /** How many of `values` belong to this column. Copies share the append-only array until their writes diverge. */
  length: number;
}

interface Column extends Numbers {
  /** The index of its first point, so that a short-lived pool uses little memory. */
  readonly from: number;
  /** An `Extreme`, as three numbers, for each interval in which the series went beyond both end points. */
  readonly extremes: Numbers;
  /** The least and the most since the last point. */
  low: number;
  high: number;
}

/** Samples at even intervals. When it is full, the interval doubles, and only extremes are kept of the samples between. */
export interface SeriesLog {
  intervalSeconds: number;
  points: number;
  /** By owner (an app or pool; empty for the cluster), then by series. A column may end early. */
  readonly columns: Map<string, Map<string, Column>>;
}

export type SeriesWriter = (owner: string) => (series: string, value: number | null) => void;

export const createSeriesLog = (): SeriesLog => ({
  intervalSeconds: FIRST_INTERVAL_SECONDS,
  points: 0,
  columns: new Map(),
});

export const nextSampleAt = (log: SeriesLog): number => log.points * log.intervalSeconds;

function mapColumns(log: SeriesLog, change: (column: Column, series: string) => Column): SeriesLog['columns'] {
  return new Map(
    [...log.columns].map(([owner, columns]) => [
      owner,
      new Map([...columns].map(([series, column]) => [series, change(column, series)])),
    ]),
  );
}

const shared = ({ values, length }: Numbers): Numbers => ({ values, length });
const separate = ({ values, length }: Numbers): Numbers => ({ values: values.slice(0, length), length });
const empty = (): Numbers => ({ values: noNumbers(), length: 0 });

function copyColumn(column: Column, copy: (numbers: Numbers) => Numbers): Column {
  const { values, length } = copy(column);
  return { from: column.from, values, length, extremes: copy(column.extremes), low: column.low, high: column.high };
}

export const copySeries = (log: SeriesLog): SeriesLog => ({
  intervalSeconds: log.intervalSeconds,
  points: log.points,
  columns: mapColumns(log, (column) => copyColumn(column, shared)),
});

const startColumn = (from: number): Column => ({
  from,
  values: noNumbers(),
  length: 0,
  extremes: empty(),
  low: Infinity,
  high: -Infinity,
});

function push(numbers: Numbers, value: number): void {
  if (numbers.values.length > numbers.length) numbers.values = numbers.values.slice(0, numbers.length);
  numbers.values[numbers.length++] = value;
}

/** Before and after its owner exists, a count is 0; an autoscaler's figure is unknown. */
export const absentValue = (series: string): number => (/^(hpa|vpa)/.test(series) ? NaN : 0);

const valueAt = ({ from, values, length }: Column, point: number, series: string): number =>
  point >= from && point < from + length ? (values[point - from] ?? NaN) : absentValue(series);

function padTo(column: Column, points: number, series: string): void {
  if (column.from + column.length >= points) return;
  const absent = absentValue(series);
  while (column.from + column.length < points) push(column, absent);
}

function widen(column: Column, value: number): void {
  if (value < column.low) column.low = value;
  if (value > column.high) column.high = value;
}

/** Stores the extremes after `point`, once the next point is known. */
function closeInterval(column: Column, point: number, series: string): void {
  if (column.low > column.high) return;
  if (standsOut(column, valueAt(column, point, series), valueAt(column, point + 1, series)))
    for (const each of [point, column.low, column.high]) push(column.extremes, each);
  column.low = Infinity;
  column.high = -Infinity;
}

function extremesOf({ extremes: { values, length } }: Column): Extreme[] {
  return Array.from({ length: length / 3 }, (_, index) => {
    const [point = 0, low = NaN, high = NaN] = values.slice(3 * index, 3 * index + 3);
    return { point, low, high };
  });
}

function columnsOf(log: SeriesLog, owner: string): Map<string, Column> {
  let columns = log.columns.get(owner);
  if (!columns) log.columns.set(owner, (columns = new Map()));
  return columns;
}

function addColumn(log: SeriesLog, columns: Map<string, Column>, series: string): Column {
  const column = startColumn(log.points);
  columns.set(series, column);
  return column;
}

function writePoint(log: SeriesLog, sample: (write: SeriesWriter) => void): void {
  sample((owner) => {
    const columns = columnsOf(log, owner);
    return (series, value) => {
      const column = columns.get(series) ?? addColumn(log, columns, series);
      padTo(column, log.points, series);
      push(column, value ?? NaN);
    };
  });
  if (log.intervalSeconds > FIRST_INTERVAL_SECONDS) {
    for (const columns of log.columns.values())
      columns.forEach((column, series) => closeInterval(column, log.points - 1, series));
  }
  log.points++;
}

function thin(column: Column, series: string): Column {
  const { from, values, length } = column;
  const thinned = startColumn(Math.ceil(from / 2));
  for (let index = from % 2; index < length; index += 2) push(thinned, values[index] ?? NaN);
  const extremes = new Map(extremesOf(column).map((extreme) => [extreme.point, extreme]));
  const last = Math.max(from + length - 1, ...extremes.keys());
  for (let point = Math.max(0, thinned.from - 1); 2 * point <= last; point++) {
    widen(thinned, valueAt(column, 2 * point + 1, series));
    for (let half = 0; half < 2 && extremes.size > 0; half++) {
      const extreme = extremes.get(2 * point + half);
      widen(thinned, extreme?.low ?? NaN);
      widen(thinned, extreme?.high ?? NaN);
    }
    // The last interval stays open until the next sample.
    if (2 * point + 2 < MAX_POINTS) closeInterval(thinned, point, series);
  }
  return thinned;
}

export function appendSample(log: SeriesLog, sample: (write: SeriesWriter) => void): void {
  writePoint(log, sample);
  if (log.points < MAX_POINTS) return;
  const thinned = mapColumns(log, thin);
  for (const [owner, columns] of thinned) log.columns.set(owner, columns);
  log.points /= 2;
  log.intervalSeconds *= 2;
}

/** Takes a sample between two points, of which only the extremes are kept. */
export function noteExtremes(log: SeriesLog, sample: (write: SeriesWriter) => void): void {
  sample((owner) => {
    const columns = columnsOf(log, owner);
    return (series, value) => widen(columns.get(series) ?? addColumn(log, columns, series), value ?? NaN);
  });
}

/** The samples so far, and a last one for `now`. */
export function toSeriesTable(log: SeriesLog, now: number, sample: (write: SeriesWriter) => void): SeriesTable {
  // Not `copySeries`: writing to the shared arrays would make the run stop sharing them with its checkpoints.
  const copy = { ...log, columns: mapColumns(log, (column) => copyColumn(column, separate)) };
  writePoint(copy, sample);
  const table: SeriesTable = { time: [...Array.from({ length: log.points }, (_, i) => i * log.intervalSeconds), now] };
  for (const [owner, columns] of copy.columns) {
    for (const [series, column] of columns) {
      padTo(column, copy.points, series);
      const absent = absentValue(series);
      const sampled = Array.from({ length: column.from }, () => absent).concat(column.values);
      const values = column.extremes.length > 0 ? withExtremes(sampled, extremesOf(column)) : sampled;
      table[owner === '' ? series : `${series}/${owner}`] = values.includes(NaN)
        ? values.map((value) => (Number.isNaN(value) ? null : value))
        : values;
    }
  }
  return table;
}
