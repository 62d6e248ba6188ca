import { noNumbers } from '../base/v8-shapes';
import type { SeriesTable } from './series';

const FIRST_INTERVAL_SECONDS = 5;
const MAX_POINTS = 2048;

interface Column {
  /** The point of its first value, so that a pool which comes late and soon goes takes little room. */
  readonly from: number;
  /** NaN stands for unknown: an array of nothing but numbers is stored flat, and costs far less to keep and copy. */
  values: number[];
  /** How many of `values` are its own. Copies share the array, which only grows, until they write at different places. */
  length: number;
}

/** Samples at even intervals. When it is full, every other sample goes and the interval doubles. */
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

function mapColumns(log: SeriesLog, change: (column: Column) => Column): SeriesLog['columns'] {
  return new Map(
    [...log.columns].map(([owner, columns]) => [
      owner,
      new Map([...columns].map(([series, column]) => [series, change(column)])),
    ]),
  );
}

export const copySeries = (log: SeriesLog): SeriesLog => ({
  intervalSeconds: log.intervalSeconds,
  points: log.points,
  columns: mapColumns(log, ({ from, values, length }) => ({ from, values, length })),
});

const columnOf = (from: number, values: number[]): Column => ({ from, values, length: values.length });

function push(column: Column, value: number): void {
  if (column.values.length > column.length) column.values = column.values.slice(0, column.length);
  column.values[column.length++] = value;
}

/** Before and after its owner exists, a count is 0; an autoscaler's figure is unknown. */
const absentValue = (series: string): number => (/^(hpa|vpa)/.test(series) ? NaN : 0);

function padTo(column: Column, points: number, series: string): void {
  if (column.from + column.length >= points) return;
  const absent = absentValue(series);
  while (column.from + column.length < points) push(column, absent);
}

function writePoint(log: SeriesLog, sample: (write: SeriesWriter) => void): void {
  sample((owner) => {
    const columns = log.columns.get(owner) ?? new Map<string, Column>();
    if (columns.size === 0) log.columns.set(owner, columns);
    return (series, value) => {
      let column = columns.get(series);
      if (!column) columns.set(series, (column = columnOf(log.points, noNumbers())));
      padTo(column, log.points, series);
      push(column, value ?? NaN);
    };
  });
  log.points++;
}

function thin({ from, values, length }: Column): Column {
  const kept = noNumbers();
  for (let index = from % 2; index < length; index += 2) kept.push(values[index] ?? NaN);
  return columnOf(Math.ceil(from / 2), kept);
}

export function appendSample(log: SeriesLog, sample: (write: SeriesWriter) => void): void {
  writePoint(log, sample);
  if (log.points < MAX_POINTS) return;
  const thinned = mapColumns(log, thin);
  for (const [owner, columns] of thinned) log.columns.set(owner, columns);
  log.points /= 2;
  log.intervalSeconds *= 2;
}

/** The samples so far, and a last one for `now`. */
export function toSeriesTable(log: SeriesLog, now: number, sample: (write: SeriesWriter) => void): SeriesTable {
  // Not `copySeries`: writing to the shared arrays would make the run stop sharing them with its checkpoints.
  const copy = {
    ...log,
    columns: mapColumns(log, ({ from, values, length }) => columnOf(from, values.slice(0, length))),
  };
  writePoint(copy, sample);
  const table: SeriesTable = { time: [...Array.from({ length: log.points }, (_, i) => i * log.intervalSeconds), now] };
  for (const [owner, columns] of copy.columns) {
    for (const [series, column] of columns) {
      padTo(column, copy.points, series);
      const absent = absentValue(series);
      const values = Array.from({ length: column.from }, () => absent).concat(column.values);
      table[owner === '' ? series : `${series}/${owner}`] = values.includes(NaN)
        ? values.map((value) => (Number.isNaN(value) ? null : value))
        : values;
    }
  }
  return table;
}
