import { parseInEitherOrder, type Moment } from './dates';
import { LONGEST_CELL, Refusal, type Observe } from './notes';
import { isGap, type IsAmount } from './rates';
import type { Row } from './rows';
import { isSurelyTime, looksLikeTime, namesHourOfDay, namesTime } from './times';

// Finds the table among titles, metadata and totals, and what each of its columns is.

export interface Heading {
  index: number;
  name: string;
  /** All that is written above the column: its name, labels and unit. */
  captions: string[];
}

interface TimeColumns extends Heading {
  /** The column of the whole time or of its date, or those of its year, month and day. */
  date: number[];
  /** The column of its time of day, or those of its hour and minute. */
  clock: number[];
}

export interface Layout {
  body: Row[];
  /** Several, where series stand side by side with a time column each. */
  times: TimeColumns[];
  values: Heading[];
  /** Columns of text or codes, which name the series where each row holds one value of one series. */
  labels: Heading[];
  titles: string[];
}

const SAMPLE_ROWS = 200;
const MOST_COLUMNS = 1000;
const CLOUD_MONITORING = /^TimeSeries ID$/i;

const DATE_PARTS = [/^(?:year|jahr|年)$/i, /^(?:month|monat|月)$/i, /^(?:day|tag|日)$/i];
const HOUR_BESIDE_DATE = /^(?:hours|time|uhrzeit|時刻|時間)$/i;
const MINUTE_OF_HOUR = /^(?:min|minute|分)$/i;
const CODE_NAME =
  /(?:^|[ _.-])(?:code|status|statuscode|port|shard|partition|id|version|instance|pod|replica)$|コード|ステータス/i;

const noTable = (): Refusal => new Refusal({ code: 'traffic-no-table', values: {} });
const cellOf = (row: Row | undefined, index: number): string => row?.cells[index] ?? '';

function indexesOf(rows: Row[]): number[] {
  const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
  if (width > MOST_COLUMNS) throw new Refusal({ code: 'traffic-too-wide', values: { most: MOST_COLUMNS } });
  return Array.from({ length: width }, (_, index) => index);
}

/** Whether most of the column's first filled cells pass the test. */
function mostly(rows: Row[], index: number, test: (text: string) => boolean): boolean {
  let [filled, passed] = [0, 0];
  for (const row of rows) {
    if (index >= row.cells.length || isGap(cellOf(row, index))) continue;
    if (test(cellOf(row, index))) passed++;
    if (++filled >= SAMPLE_ROWS) break;
  }
  return passed > 0 && passed >= filled / 2;
}

function findTimeColumn(rows: Row[], isAmount: IsAmount): number {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const numeric = sample.filter(({ cells }) => cells.length > 1 && cells.some(isAmount));
  const sure = indexesOf(sample).find((index) => mostly(numeric, index, isSurelyTime));
  const isNamed = (index: number): boolean => sample.some((row) => namesTime(cellOf(row, index)));
  // `250m` of CPU could be minutes, and 2,000,000,000 bytes a time since 1970.
  if (sure !== undefined && (isNamed(sure) || !mostly(numeric, sure, isAmount))) return sure;
  const possible = indexesOf(sample).filter((index) => mostly(numeric, index, looksLikeTime));
  const named = possible.find((index) => index < (sure ?? Infinity) && isNamed(index));
  const counting = possible.find((index) => numeric.some((row) => cellOf(row, index) === '0'));
  const index = named ?? sure ?? (counting === 0 ? counting : undefined);
  if (index === undefined) throw noTable();
  return index;
}

/** A row whose time is mistyped still belongs to the table, so that it is refused and not passed over. */
function findBody(rows: Row[], time: number, isAmount: IsAmount): { from: number; to: number } {
  const hasRate = (row: Row | undefined): boolean =>
    row?.cells.some((cell, index) => index !== time && isAmount(cell)) ?? false;
  const isData = (row: Row): boolean => looksLikeTime(cellOf(row, time)) && hasRate(row);
  let [from, to] = [rows.findIndex(isData), rows.findLastIndex(isData) + 1];
  if (from < 0) throw noTable();
  const header = rows.slice(0, from).findLastIndex((row) => namesTime(cellOf(row, time)));
  const hasHeader = header >= 0 && !rows.slice(0, from).some((row) => CLOUD_MONITORING.test(cellOf(row, time)));
  const isBelowHeader = (index: number): boolean => hasHeader && index > header && hasRate(rows[index]);
  while (/^\d/.test(cellOf(rows[from - 1], time)) || isBelowHeader(from - 1)) from--;
  while (/^\d/.test(cellOf(rows[to], time))) to++;
  return { from, to };
}

/** Cloud Monitoring writes a row for each label. The labels that differ between series form their names. */
function namesFromLabels(preamble: Row[], time: number): (index: number) => string {
  const labels = preamble.filter((row) => !CLOUD_MONITORING.test(cellOf(row, time)));
  const distinguishing = labels.filter(({ cells }) => new Set(cells.filter((cell) => cell !== cells[time])).size > 1);
  return (index) =>
    (distinguishing.length > 0 ? distinguishing : labels.slice(-1)).map((row) => cellOf(row, index)).join(' ');
}

function refuseRaggedRows(body: Row[], header: Row): void {
  const expected = header.cells.length;
  const ragged = body.find(({ cells }) => cells.length > expected && /^\d+(?:\.\d+)?$/.test(cells[expected] ?? ''));
  if (ragged)
    throw new Refusal({ code: 'traffic-ragged', values: { found: ragged.cells.length, expected } }, ragged.line);
}

/** Null unless the parts of one time stand in several columns: date and time, or year, month, day, hour and minute. */
function splitTimeOf(headings: Heading[], timed: Heading[], body: Row[]): TimeColumns | null {
  const momentIn = ({ index }: Heading): Moment | null => parseInEitherOrder(cellOf(body[0], index));
  const part = (isNamed: (name: string) => boolean, digits: RegExp): Heading[] =>
    headings.filter(({ name, index }) => isNamed(name) && mostly(body, index, (text) => digits.test(text))).slice(0, 1);
  const dateParts = DATE_PARTS.flatMap((names) => part((name) => names.test(name), /^\d{1,4}$/));
  const wholeDate = timed.filter((heading) => momentIn(heading)?.hasClock === false).slice(0, 1);
  const date = dateParts.length === DATE_PARTS.length && wholeDate.length === 0 ? dateParts : wholeDate;
  const wholeClock = timed.filter((heading) => momentIn(heading)?.hasDate === false).slice(0, 1);
  const hour = part((name) => namesHourOfDay(name) || HOUR_BESIDE_DATE.test(name), /^[0-2]?\d$/);
  const minute = hour.length > 0 ? part((name) => MINUTE_OF_HOUR.test(name), /^[0-5]?\d$/) : [];
  const clock = wholeClock.length > 0 ? wholeClock : [...hour, ...minute];
  const [first, ...others] = [...date, ...clock];
  if (!first || others.length === 0) return null;
  const indexes = (parts: Heading[]): number[] => parts.map(({ index }) => index);
  const captions = [first, ...others].flatMap((each) => each.captions);
  return { ...first, captions, date: indexes(date), clock: indexes(clock) };
}

function timeColumnsOf(headings: Heading[], body: Row[], first: number): TimeColumns[] {
  const found = headings.filter(({ index }) => index === first || mostly(body, index, isSurelyTime));
  const split = splitTimeOf(headings, found, body);
  if (split) return [split];
  const name = headings[first]?.name;
  return found
    .filter((heading) => heading.index === first || heading.name === name)
    .map((each) => ({ ...each, date: [each.index], clock: [] }));
}

/**
 * Whether a column of integers names series, as status codes do: its heading says so, or it has a few values that
 * distinguish the rows of each time.
 */
function holdsCodes({ index, name }: Heading, sample: Row[], keys: number[]): boolean {
  if (!sample.every((row) => /^\d*$/.test(cellOf(row, index)))) return false;
  const distinct = (indexes: number[]): number =>
    new Set(sample.map((row) => indexes.map((each) => cellOf(row, each)).join('\n'))).size;
  if (distinct([index]) > sample.length / 2 && distinct(keys) === sample.length) return false;
  if (CODE_NAME.test(name)) return true;
  return (
    distinct([index]) <= sample.length / 2 &&
    distinct(keys) <= sample.length / 2 &&
    distinct([...keys, index]) === sample.length
  );
}

export function findLayout(rows: Row[], separator: string, observe: Observe, isAmount: IsAmount): Layout {
  const time = findTimeColumn(rows, isAmount);
  const { from, to } = findBody(rows, time, isAmount);
  const preamble = rows.slice(0, from).slice(-SAMPLE_ROWS);
  const wide = preamble.filter(({ cells }) => cells.length > 1);
  const header = wide.findLast((row) => namesTime(cellOf(row, time))) ?? wide.at(-1);
  const headerText = header?.cells.join();
  // Exports that were joined end to end repeat their header.
  const body = rows.slice(from, to).filter(({ cells }) => cells[0] !== header?.cells[0] || cells.join() !== headerText);
  // An unquoted `1,234` or `12,5` has been split in two.
  if (header && separator === ',') refuseRaggedRows(body, header);
  const footer = rows[to];
  if (footer)
    observe({ code: 'traffic-footer', values: { found: footer.cells.slice(0, 3).join(separator) } }, footer.line);

  const isLabelled = preamble.some((row) => CLOUD_MONITORING.test(cellOf(row, time)));
  const nameOf = isLabelled ? namesFromLabels(preamble, time) : (index: number): string => cellOf(header, index);
  const above = isLabelled ? preamble : wide.slice(Math.max(0, wide.findIndex((row) => row === header) - 1));
  const headings = indexesOf(body).map((index) => ({
    index,
    name: nameOf(index),
    captions: above.map((row) => cellOf(row, index)),
  }));
  const times = timeColumnsOf(headings, body, time);
  const others = headings.filter(
    ({ index }) => !times.some((each) => each.date.includes(index) || each.clock.includes(index)),
  );
  const numbers = others.filter(({ index }) => mostly(body, index, isAmount));
  const texts = others.filter(
    (each) =>
      !numbers.includes(each) &&
      mostly(body, each.index, (text) => !/^\d/.test(text) || /^\dxx$|^[\d.]{7,}(?::\d+)?$/i.test(text)),
  );
  const keys = [...times.flatMap(({ date, clock }) => [...date, ...clock]), ...texts.map(({ index }) => index)];
  const sample = body.slice(0, 10 * SAMPLE_ROWS);
  const coded = numbers.filter((each) => holdsCodes(each, sample, keys));
  // Some column must be left to hold the requests.
  const named = coded.filter(({ name }) => CODE_NAME.test(name));
  const codes = [coded, named].find((each) => each.length < numbers.length) ?? [];
  const values = numbers.filter((each) => !codes.includes(each));
  if (values.length === 0) throw noTable();
  const labels = others.filter((each) => texts.includes(each) || codes.includes(each));
  const titles = preamble.filter((row) => row !== header).map(({ cells }) => cells.join(' ').slice(0, LONGEST_CELL));
  return { body, times, values, labels, titles };
}
