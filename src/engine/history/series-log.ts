import { noNumbers } from '../base/v8-shapes';
import { standsOut, withExtremes, withNulls, type Extreme } from './extremes';
import { addSample, lastSampleButOne, copySamples, push, type Numbers, type Samples } from './samples';
import { NO_SERIES, type Row, type SeriesTable, type SeriesWriter } from './series';

export const FIRST_INTERVAL_SECONDS = 5;
const MAX_POINTS = 2048;

interface Column extends Samples {
  readonly series: string;
  /** The index of its first point, so that a short-lived pool uses little memory. */
  readonly from: number;
  /** An `Extreme`, as three numbers, for each interval in which the series went beyond both end points. */
  readonly extremes: Numbers;
  /** The least and the most since the last point. */
  low: number;
  high: number;
}

/** Where the values of one owner's row go, by their position. It saves a look-up for every value. */
interface Target {
  readonly columns: (Column | null)[];
  /** The extremes that have not been passed to the columns yet. */
  readonly lows: Float64Array;
  readonly highs: Float64Array;
  hasExtremes: boolean;
}

/** Samples at even intervals. When it is full, the interval doubles, and only extremes are kept of the samples between. */
export interface SeriesLog {
  intervalSeconds: number;
  points: number;
  /** By owner (an app or pool; empty for the cluster), then by series. A column may end early. */
  readonly columns: Map<string, Map<string, Column>>;
  /** By kind of row and owner. */
  readonly targets: Map<Row, Map<string, Target>>;
}

export const createSeriesLog = (): SeriesLog => ({
  intervalSeconds: FIRST_INTERVAL_SECONDS,
  points: 0,
  columns: new Map(),
  targets: new Map(),
});

export const nextSampleAt = (log: SeriesLog): number => log.points * log.intervalSeconds;

function mapColumns(log: SeriesLog, change: (column: Column) => Column): SeriesLog['columns'] {
  passOnExtremes(log);
  return new Map(
    [...log.columns].map(([owner, columns]) => [
      owner,
      new Map([...columns].map(([series, column]) => [series, change(column)])),
    ]),
  );
}

const shared = ({ values, length }: Numbers): Numbers => ({ values, length });
const separate = ({ values, length }: Numbers): Numbers => ({ values: values.slice(0, length), length });
const empty = (): Numbers => ({ values: noNumbers(), length: 0 });

function copyColumn(column: Column, copy: (numbers: Numbers) => Numbers): Column {
  const { values, length } = copy(column);
  const { series, from, count, last, repeats, extremes, low, high } = column;
  return { series, from, values, length, count, last, repeats, extremes: copy(extremes), low, high };
}

export const copySeries = (log: SeriesLog): SeriesLog => ({
  intervalSeconds: log.intervalSeconds,
  points: log.points,
  columns: mapColumns(log, (column) => copyColumn(column, shared)),
  targets: new Map(),
});

const startColumn = (series: string, from: number): Column => ({
  series,
  from,
  values: noNumbers(),
  length: 0,
  count: 0,
  last: NaN,
  repeats: 0,
  extremes: empty(),
  low: Infinity,
  high: -Infinity,
});

/** Before and after its owner exists, a count is 0; an autoscaler's figure is unknown. */
export const absentValue = (series: string): number => (/^(hpa|vpa)/.test(series) ? NaN : 0);

/** Only for the column's last two points, and those beyond its ends. */
function latestValueAt(column: Column, point: number): number {
  const end = column.from + column.count;
  if (point < column.from || point >= end) return absentValue(column.series);
  return point === end - 1 ? column.last : lastSampleButOne(column);
}

/** From the first point of the log. */
function valuesOf(column: Column, points: number): Float64Array {
  const values = new Float64Array(points).fill(absentValue(column.series));
  copySamples(column, values, column.from);
  return values;
}

function padTo(column: Column, points: number): void {
  if (column.from + column.count >= points) return;
  const absent = absentValue(column.series);
  while (column.from + column.count < points) addSample(column, absent);
}

function widen(column: Column, value: number): void {
  if (value < column.low) column.low = value;
  if (value > column.high) column.high = value;
}

/** Stores the extremes after `point`, once the next point is known. */
function closeInterval(column: Column, point: number, before: number, after: number): void {
  if (standsOut(column, before, after)) {
    push(column.extremes, point);
    push(column.extremes, column.low);
    push(column.extremes, column.high);
  }
  column.low = Infinity;
  column.high = -Infinity;
}

function extremesOf({ extremes: { values, length } }: Column): Extreme[] {
  const extremes: Extreme[] = [];
  for (let at = 0; at < length; at += 3)
    extremes.push({ point: values[at] ?? 0, low: values[at + 1] ?? NaN, high: values[at + 2] ?? NaN });
  return extremes;
}

function columnOf(log: SeriesLog, owner: string, series: string): Column {
  let columns = log.columns.get(owner);
  if (!columns) log.columns.set(owner, (columns = new Map()));
  let column = columns.get(series);
  if (!column) columns.set(series, (column = startColumn(series, log.points)));
  return column;
}

function targetOf(log: SeriesLog, owner: string, row: Row): Target {
  let byOwner = log.targets.get(row);
  if (!byOwner) log.targets.set(row, (byOwner = new Map()));
  let target = byOwner.get(owner);
  if (target) return target;
  const filled = (value: number): Float64Array => row.values.map(() => value);
  target = {
    columns: Array.from(row.names, () => null),
    lows: filled(Infinity),
    highs: filled(-Infinity),
    hasExtremes: false,
  };
  byOwner.set(owner, target);
  return target;
}

function writeRow(log: SeriesLog, owner: string, row: Row): void {
  const { columns } = targetOf(log, owner, row);
  const { names, values } = row;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? NaN;
    if (value === NO_SERIES) continue;
    const column = (columns[index] ??= columnOf(log, owner, names[index] ?? ''));
    padTo(column, log.points);
    addSample(column, value);
  }
}

function noteRow(log: SeriesLog, owner: string, row: Row): void {
  const target = targetOf(log, owner, row);
  const { columns, lows, highs } = target;
  const { names, values } = row;
  target.hasExtremes = true;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? NaN;
    if (value === NO_SERIES) continue;
    columns[index] ??= columnOf(log, owner, names[index] ?? '');
    if (value < (lows[index] ?? 0)) lows[index] = value;
    if (value > (highs[index] ?? 0)) highs[index] = value;
  }
}

function passOnExtremes({ targets }: SeriesLog): void {
  for (const byOwner of targets.values()) {
    for (const target of byOwner.values()) {
      if (!target.hasExtremes) continue;
      const { columns, lows, highs } = target;
      target.hasExtremes = false;
      for (let index = 0; index < columns.length; index++) {
        const column = columns[index];
        if (!column) continue;
        column.low = Math.min(column.low, lows[index] ?? Infinity);
        column.high = Math.max(column.high, highs[index] ?? -Infinity);
        lows[index] = Infinity;
        highs[index] = -Infinity;
      }
    }
  }
}

function writePoint(log: SeriesLog, sample: (write: SeriesWriter) => void): void {
  passOnExtremes(log);
  sample((owner, row) => writeRow(log, owner, row));
  if (log.intervalSeconds > FIRST_INTERVAL_SECONDS) {
    const point = log.points - 1;
    for (const columns of log.columns.values()) {
      for (const column of columns.values()) {
        if (column.low > column.high) continue;
        closeInterval(column, point, latestValueAt(column, point), latestValueAt(column, point + 1));
      }
    }
  }
  log.points++;
}

function thin(column: Column): Column {
  const { series, from, count } = column;
  const values = valuesOf(column, MAX_POINTS);
  const thinned = startColumn(series, (from + 1) >> 1);
  for (let point = 2 * thinned.from; point < from + count; point += 2) addSample(thinned, values[point] ?? NaN);
  const extremes = extremesOf(column);
  const last = Math.max(from + count - 1, extremes.at(-1)?.point ?? 0);
  let next = 0;
  for (let point = Math.max(0, thinned.from - 1); 2 * point <= last; point++) {
    const dropped = values[2 * point + 1] ?? NaN;
    const hasExtremes = next < extremes.length && (extremes[next]?.point ?? Infinity) <= 2 * point + 1;
    // A value that repeats the one before it hides nothing.
    if (!hasExtremes && dropped === values[2 * point]) continue;
    widen(thinned, dropped);
    for (let extreme; next < extremes.length && (extreme = extremes[next]) && extreme.point <= 2 * point + 1; next++) {
      widen(thinned, extreme.low);
      widen(thinned, extreme.high);
    }
    // The last interval stays open until the next sample.
    if (2 * point + 2 < MAX_POINTS)
      closeInterval(thinned, point, values[2 * point] ?? NaN, values[2 * point + 2] ?? NaN);
  }
  return thinned;
}

export function appendSample(log: SeriesLog, sample: (write: SeriesWriter) => void): void {
  writePoint(log, sample);
  if (log.points < MAX_POINTS) return;
  const thinned = mapColumns(log, thin);
  for (const [owner, columns] of thinned) log.columns.set(owner, columns);
  log.targets.clear();
  log.points /= 2;
  log.intervalSeconds *= 2;
}

/** Takes a sample between two points, of which only the extremes are kept. */
export function noteExtremes(log: SeriesLog, sample: (write: SeriesWriter) => void): void {
  sample((owner, row) => noteRow(log, owner, row));
}

/** The samples so far, and a last one for `now`. */
export function toSeriesTable(log: SeriesLog, now: number, sample: (write: SeriesWriter) => void): SeriesTable {
  // Not `copySeries`: writing to the shared arrays would make the run stop sharing them with its checkpoints.
  const copy = { ...log, columns: mapColumns(log, (column) => copyColumn(column, separate)), targets: new Map() };
  writePoint(copy, sample);
  const table: SeriesTable = { time: [...Array.from({ length: log.points }, (_, i) => i * log.intervalSeconds), now] };
  for (const [owner, columns] of copy.columns) {
    for (const [series, column] of columns) {
      const values = withExtremes(valuesOf(column, copy.points), extremesOf(column));
      table[owner === '' ? series : `${series}/${owner}`] = withNulls(values);
    }
  }
  return table;
}
