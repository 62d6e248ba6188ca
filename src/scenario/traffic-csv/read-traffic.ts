import { findTimeZone } from '../../kube/time-zone';
import type { InputFile } from '../import/documents';
import { noteAt, type ImportNote } from '../import/notes';
import { ALL_COLUMNS, type Pairing, type TrafficChoices } from './choices';
import { readColumns, type Column, type Table } from './columns';
import { Refusal, type Observe } from './notes';
import { completePairings } from './pairing';
import { addUp, recordingOf, type Point, type Recording } from './points';
import { isPrometheusAnswer, readPrometheus } from './prometheus';
import type { IsAmount } from './rates';
import { findSeparator } from './rows';
import type { FileStart } from './times';

/** `points` is set once the column is known and parses, even if the app is not chosen yet. */
export interface Replay extends Pairing {
  points?: Point[];
}

/** What was found in one file, and what could be chosen for it. */
export interface TrafficReading {
  file: string;
  columns: string[];
  apps: string[];
  replays: Replay[];
  /** The moment that the points count from. Null if the file has no times of day. */
  start: FileStart | null;
  /** The zones of the cron schedules that the traffic meets. */
  zones: string[];
  notes: ImportNote[];
}

const TABLE_EXTENSION = /\.[ct]sv$/i;
const OBJECT_EXTENSION = /\.(?:ya?ml|json)$/i;
const OBJECT_MARK =
  /^[ \t{[-]{0,40}"?(?:apiVersion|kind|metadata|nodePools|addonsConfig|format_version|terraform_version)"?:/m;
const MOST_NAMES_SHOWN = 12;

/** A workbook is a zip archive with a folder `xl`, or an OpenDocument one. */
export const isSpreadsheet = ({ name, text }: InputFile): boolean =>
  /\.(?:xls[xmb]?|f?ods|numbers)$/i.test(name) ||
  (text.startsWith('PK') && /xl\/workbook|opendocument\.spreadsheet/.test(text));

export function readTable(file: InputFile, choices: TrafficChoices, observe: Observe, isAmount?: IsAmount): Table {
  if (isPrometheusAnswer(file.text)) return readPrometheus(file.text, choices);
  // Some programs give a text table the name of a workbook.
  if (isSpreadsheet(file) && (file.text.includes('\0') || findSeparator(file.text, isAmount) === null))
    throw new Refusal({ code: 'traffic-spreadsheet', values: {} });
  return readColumns(file.text, choices, observe, isAmount);
}

/** By its name, or for pasted text and standard input by its content. */
export function isTrafficFile({ name, text }: InputFile): boolean {
  if (TABLE_EXTENSION.test(name) || isSpreadsheet({ name, text }) || isPrometheusAnswer(text)) return true;
  return !OBJECT_EXTENSION.test(name) && !OBJECT_MARK.test(text) && findSeparator(text) !== null;
}

/** Where the rows have labels and several columns hold numbers, a column's heading stands for the sum of its series. */
function sharedHeadings(columns: Column[]): string[] {
  const headings = new Set(columns.map(({ heading }) => heading));
  if (headings.size === 1) return [];
  for (const { name } of columns) headings.delete(name);
  return [...headings].filter(Boolean);
}

function record(name: string | undefined, columns: Column[], choices: TrafficChoices, observe: Observe): Recording {
  const column = columns.find((each) => each.name === name);
  const parts =
    name === ALL_COLUMNS ? columns : columns.filter(({ heading }) => heading.toLowerCase() === name?.toLowerCase());
  if (!column && parts.length === 0) {
    const names = columns.slice(0, MOST_NAMES_SHOWN).map((each) => each.name);
    throw new Refusal({ code: 'traffic-which-column', values: { found: name ?? null, columns: names } });
  }
  const recording = column
    ? recordingOf(column, choices, observe)
    : addUp(parts.map((each) => recordingOf(each, choices, observe)));
  if (recording.points.length < 2) throw new Refusal({ code: 'traffic-too-short', values: { column: name ?? '' } });
  return recording;
}

function fillIn(reading: TrafficReading, text: string, choices: TrafficChoices, observe: Observe): void {
  const { file, apps } = reading;
  const { columns, start } = readTable({ name: file, text }, choices, observe);
  reading.start = start;
  reading.columns = [...columns.map(({ name }) => name), ...sharedHeadings(columns)];
  reading.replays = completePairings(choices.pairings ?? [], columns, apps, file);
  for (const replay of reading.replays) {
    const { app, column = '' } = replay;
    const { points, per } = record(replay.column, columns, choices, observe);
    replay.points = points;
    if (app === undefined || !apps.includes(app)) {
      throw new Refusal({
        code: 'traffic-which-app',
        values: { found: app ?? null, apps: apps.slice(0, MOST_NAMES_SHOWN) },
      });
    }
    const peak = points.reduce((highest, [, rate]) => Math.max(highest, rate), 0);
    const values = { app, column, points: points.length, seconds: points.at(-1)?.[0] ?? 0, peak, per };
    observe({ code: 'traffic-imported', values }, null);
  }
  const local = reading.zones.filter((name) => findTimeZone(name)?.offset !== 0 || findTimeZone(name)?.daylight);
  if (start?.withoutZone && local.length > 0) {
    const { text: found, line } = start.withoutZone;
    throw new Refusal({ code: 'traffic-which-zone', values: { found, zones: local } }, line);
  }
}

/** `apps` are the workloads that can take load. A refusal is the last of the notes. */
export function readTraffic(
  { name: file, text }: InputFile,
  apps: string[],
  choices: TrafficChoices,
  zones: string[] = [],
): TrafficReading {
  const reading: TrafficReading = { file, columns: [], apps, replays: [], start: null, zones, notes: [] };
  const observe: Observe = (remark, line) => {
    // Reported once, however many series a file has.
    if (remark.code === 'traffic-per-second' && reading.notes.some(({ code }) => code === remark.code)) return;
    reading.notes.push(noteAt({ file, line, object: null }, remark));
  };
  try {
    fillIn(reading, text, choices, observe);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    observe(error.remark, error.line);
  }
  return reading;
}
