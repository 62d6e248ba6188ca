import type { Manifest } from '../../kube/kinds';
import { LIMITS } from '../../kube/schema/limits';
import type { InputFile } from '../import/documents';
import { noteAt, type ImportNote } from '../import/notes';
import { formatStartTime } from '../start-time';
import type { TrafficChoices } from '../traffic-csv/choices';
import type { Table } from '../traffic-csv/columns';
import { Refusal, type Observe } from '../traffic-csv/notes';
import { addUp } from '../traffic-csv/points';
import { readTable } from '../traffic-csv/read-traffic';
import { amountTest, readAmounts } from './amounts';
import { Unreadable, type AppMeasurements, type MeasurementProblem, type Metric, type Points } from './metrics';
import { seriesByApp } from './series-owners';

export interface MeasurementFile extends InputFile {
  metric: Metric;
  choices: TrafficChoices;
}

/** What was found in one file. */
export interface FileReading {
  file: string;
  metric: Metric;
  apps: string[];
  /** Series that name no workload. */
  skipped: string[];
  notes: ImportNote[];
  problem: MeasurementProblem | null;
  /** Its times name no zone and are read as UTC, while those of another file do name one. */
  lacksZone: boolean;
}

export interface Measurements {
  /** Timed from the first measured load. */
  apps: Map<string, AppMeasurements>;
  seconds: number;
  startTime?: string;
}

interface Read {
  reading: FileReading;
  table?: Pick<Table, 'start' | 'first'>;
  series: Map<string, Points>;
}

export const isRefused = ({ problem, notes }: FileReading): boolean =>
  problem !== null || notes.some(({ severity }) => severity === 'refused');

function readFile(file: MeasurementFile, manifests: Manifest[]): Read {
  const { name, metric, choices } = file;
  const reading: FileReading = {
    file: name,
    metric,
    apps: [],
    skipped: [],
    notes: [],
    problem: null,
    lacksZone: false,
  };
  const read: Read = { reading, series: new Map() };
  const observe: Observe = (remark, line) => {
    // A fit leaves gaps out. Other notes are made once, however many series a file has.
    if (remark.code === 'traffic-gaps' || reading.notes.some(({ code }) => code === remark.code)) return;
    reading.notes.push(noteAt({ file: name, line, object: null }, remark));
  };
  try {
    const table = readTable(file, choices, observe, amountTest(metric));
    const { series, skipped } = seriesByApp(table.columns, metric, manifests, name);
    for (const [app, columns] of series) {
      const parts = columns.map((column) => readAmounts(column, metric, app, choices, observe));
      const { points } = parts.length === 1 && parts[0] ? parts[0] : addUp(parts);
      if (points.length > 0) read.series.set(app, points);
    }
    read.table = table;
    Object.assign(reading, { apps: [...read.series.keys()], skipped });
  } catch (error) {
    if (error instanceof Unreadable) reading.problem = error.problem;
    else if (!(error instanceof Refusal)) throw error;
    else if (error.remark.code === 'traffic-no-table') reading.problem = { code: 'no-table', values: {} };
    else observe(error.remark, error.line);
  }
  return read;
}

const clockOf = ({ table }: Read): string => (table?.start ? (table.start.hasDate ? 'date' : 'day') : 'none');
const beginningOf = ({ table }: Read): number => table?.start?.unixSeconds ?? table?.first ?? 0;

/** `measurements` is null if a file is refused, or if load or CPU is missing. */
export function readMeasurements(
  files: MeasurementFile[],
  manifests: Manifest[],
): { readings: FileReading[]; measurements: Measurements | null } {
  const all = files.map((file) => readFile(file, manifests));
  const readings = all.map(({ reading }) => reading);
  const loads = all.filter(({ reading }) => reading.metric === 'load');
  const [leader] = loads;
  if (!leader || readings.some(isRefused)) return { readings, measurements: null };

  for (const read of all)
    if (clockOf(read) !== clockOf(leader)) read.reading.problem = { code: 'other-clock', values: {} };
  const ends = loads.flatMap((read) =>
    [...read.series.values()].flatMap((points) =>
      [points[0], points.at(-1)].map((point) => beginningOf(read) + (point?.[0] ?? 0)),
    ),
  );
  const origin = Math.round(Math.min(...ends));
  const seconds = Math.min(LIMITS.seconds, Math.round(Math.max(...ends)) - origin);
  const hasZone = all.some(({ table }) => table?.start && !table.start.withoutZone);
  const apps = new Map<string, AppMeasurements>();
  for (const read of all) {
    const { reading, series, table } = read;
    const shift = Math.round(beginningOf(read)) - origin;
    let overlaps = false;
    reading.lacksZone = hasZone && Boolean(table?.start?.withoutZone);
    for (const [app, points] of series) {
      const moved = points.map(([at, value]): Points[number] => [at + shift, value]);
      const kept = moved.filter(([at]) => at >= 0 && at <= seconds);
      // A count holds until the next, so the last one before the load begins is the count at 0:00.
      const before = reading.metric === 'replicas' ? moved.findLast(([at]) => at < 0) : undefined;
      if (before && (kept[0]?.[0] ?? 0) > 0) kept.unshift([0, before[1]]);
      if (apps.get(app)?.[reading.metric]) reading.problem ??= { code: 'twice', values: { app, columns: [] } };
      if (kept.length > 0) apps.set(app, { ...apps.get(app), [reading.metric]: kept });
      overlaps ||= kept.length > 0;
    }
    if (!overlaps) reading.problem ??= { code: 'no-overlap', values: {} };
  }
  if (readings.some(isRefused) || !readings.some(({ metric }) => metric === 'cpu'))
    return { readings, measurements: null };
  const start = leader.table?.start;
  const startTime = start ? formatStartTime({ unixSeconds: origin, utcOffset: start.utcOffset }) : undefined;
  return { readings, measurements: { apps, seconds, startTime } };
}
