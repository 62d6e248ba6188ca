import { groupBy } from '../../kube/group-by';
import type { TrafficChoices } from './choices';
import { Refusal, type Observe } from './notes';
import { looksLikeRate, type Cell } from './rates';
import { findSeparator, readRows, type Row } from './rows';
import { findLayout, type Heading, type Layout } from './structure';
import { parseTimes, type FileStart } from './times';
import { refuseIfTooLong } from './too-long';

/** `at` is in seconds from the earliest time in the file. */
export interface TimedCell extends Cell {
  at: number;
}

/** One series. Its numbers are parsed only if it is used, so an unused column cannot cause a refusal. */
export interface Column {
  /** Unique in its file. */
  name: string;
  /** Of its column in the file, which several series share if the rows have labels. */
  heading: string;
  captions: string[];
  /** The lines above the table. */
  titles: string[];
  separator: string;
  cells(): TimedCell[];
}

export interface Table {
  columns: Column[];
  /** Null if its times only count from some moment. */
  start: FileStart | null;
  /** Its earliest time in seconds, which the cells count from. */
  first: number;
}

/** Each row's time, by its line. */
type Timeline = Float64Array;

/** A time of day from its cell, or from a cell for the hour and perhaps one for the minute. */
const clockOf = ([hour = '', minute = '0']: string[]): string =>
  /^\d{1,2}$/.test(hour) ? `${hour}:${minute.padStart(2, '0')}` : hour;

function timelinesOf(
  { body, times }: Layout,
  choices: TrafficChoices,
  observe: Observe,
): { timelines: Timeline[]; start: FileStart | null; first: number } {
  const absolute = times.map(({ index, date, clock, captions }) => {
    const rows = times.length > 1 ? body.filter(({ cells }) => cells[index]) : body;
    const textOf = (cells: string[]): string =>
      date.length + clock.length === 1
        ? (cells[index] ?? '')
        : `${date.map((each) => cells[each] ?? '').join('-')} ${clockOf(clock.map((each) => cells[each] ?? ''))}`;
    const written = rows.map(({ line, cells }) => ({ line, text: textOf(cells).trim() }));
    return { rows, ...parseTimes(written, captions.join(' '), choices, observe) };
  });
  const first = Math.min(...absolute.map(({ seconds }) => seconds.reduce((a, b) => Math.min(a, b), Infinity)));
  const timelines = absolute.map(({ rows, seconds }) => {
    const timeline = new Float64Array((rows.at(-1)?.line ?? 0) + 1).fill(NaN);
    rows.forEach(({ line }, index) => (timeline[line] = Math.round(((seconds[index] ?? 0) - first) * 1000) / 1000));
    return timeline;
  });
  const starts = absolute.flatMap(({ start }) => start ?? []);
  return { timelines, first, start: starts.toSorted((a, b) => a.unixSeconds - b.unixSeconds)[0] ?? null };
}

/** Rows by the series that they belong to. Text splits a table only if its times repeat. */
function groupRows({ body, labels }: Layout, timeline: Timeline | undefined): Map<string, Row[]> {
  if (labels.length === 0) return new Map([['', body]]);
  const groups = groupBy(body, (row) =>
    labels
      .map(({ index }) => row.cells[index] ?? '')
      .join(' ')
      .trim(),
  );
  const times = timeline?.filter((at) => !Number.isNaN(at)) ?? [];
  const timesRepeat = new Set(times).size < times.length;
  return groups.size === 1 || timesRepeat ? groups : new Map([['', body]]);
}

export function withUniqueNames(columns: Column[]): Column[] {
  const taken = new Set<string>();
  return columns.map((column, index) => {
    const name = column.name && !taken.has(column.name) ? column.name : `${column.name} #${index + 1}`.trim();
    taken.add(name);
    return { ...column, name };
  });
}

export const MOST_SERIES = 10_000;

export function readColumns(text: string, choices: TrafficChoices, observe: Observe, isAmount = looksLikeRate): Table {
  const separator = findSeparator(text, isAmount);
  if (separator === null) throw new Refusal({ code: 'traffic-no-table', values: {} });
  refuseIfTooLong(text, separator, isAmount);
  const layout = findLayout(readRows(text, separator), separator, observe, isAmount);
  const { timelines, start, first } = timelinesOf(layout, choices, observe);
  const groups = groupRows(layout, timelines[0]);
  if (groups.size * layout.values.length > MOST_SERIES)
    throw new Refusal({ code: 'traffic-too-wide', values: { most: MOST_SERIES } });

  function columnOf({ index, name, captions }: Heading, series: string, rows: Row[]): Column {
    const timeline =
      timelines[
        Math.max(
          0,
          layout.times.findLastIndex((time) => time.index < index),
        )
      ];
    const cells = (): TimedCell[] =>
      rows
        .map((row) => ({ at: timeline?.[row.line] ?? NaN, line: row.line, text: row.cells[index] ?? '' }))
        .filter(({ at }) => !Number.isNaN(at));
    const parts = groups.size === 1 ? [name] : layout.values.length === 1 ? [series] : [series, name];
    return {
      name: parts.join(' '),
      heading: name,
      captions: [...captions, series],
      titles: layout.titles,
      separator: separator ?? ',',
      cells,
    };
  }
  const columns = withUniqueNames(
    [...groups].flatMap(([series, rows]) => layout.values.map((each) => columnOf(each, series, rows))),
  );
  return { columns, start, first };
}
