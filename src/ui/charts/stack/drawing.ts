import type { SeriesTable } from '../../../engine/history/series';
import type { Catalog } from '../../../text/catalog';
import type { PlaygroundState } from '../../state/store';
import type { Size } from '../../state/hooks/use-size';
import { shareOf, type Range } from '../axes';
import { loadNotes, nodeActionNotes, podActionNotes } from '../notes/causes';
import { delayNotes, toleranceOf } from '../notes/delays';
import { gapNotes } from '../notes/gaps';
import type { Note, NoteTopic } from '../notes/note';
import { placeNotes, type PlacedNote } from '../notes/placement';
import type { Drawing } from '../plot/TimePlot';
import { risesOf, sampleAt, thin } from '../plot/thin';
import { pointsOf, thinPairs, topOf, type Shade, type Trace } from '../plot/traces';
import type { ChartSpec } from '../specs/chart-spec';

export type Run = Pick<PlaygroundState, 'series' | 'delays' | 'decisions' | 'scenario' | 'horizon'>;

export interface ChartDrawing extends Drawing {
  spec: ChartSpec;
  /** What it was drawn from. */
  series: SeriesTable;
  notes: PlacedNote[];
  events: { symbol: string; color: string; xs: number[] }[];
}

/** Lets a band show above the lines that it surrounds. */
const BAND_HEADROOM = 1.25;
const PIXELS_PER_EVENT = 6;

export const MEASURED_COLOR = 'var(--color-ink)';

function notesOn(topic: NoteTopic, { id, owner }: ChartSpec, run: Run, t: Catalog): Note[] {
  const { delays, scenario, horizon } = run;
  const [app, pool] = id === 'pool' ? [undefined, owner] : [owner, undefined];
  const done = scenario.timeline.filter(({ at }) => at <= horizon);
  if (topic === 'nodeActions') return nodeActionNotes(done, t);
  if (topic === 'load' && app !== undefined) return loadNotes({ ...scenario, timeline: done }, app, t);
  if (topic === 'podActions' && app !== undefined) return podActionNotes(done, app, t);
  return delayNotes(delays, topic, { app, pool }, t.stage.charts.notes);
}

function shadesOf({ band, gap, lines }: ChartSpec, series: SeriesTable, kept: number[], top: number): Shade[] {
  const between = (lower: string, upper: string): Shade['points'] => {
    const [lows = [], highs = []] = [series[lower], series[upper]];
    return kept.map((index) => {
      // An unknown upper bound is unlimited.
      const [low = null, high] = [lows[index], Math.min(highs[index] ?? Infinity, 2 * top)];
      return { time: series.time[index] ?? 0, value: low === null ? null : [low, Math.max(low, high)] };
    });
  };
  const shades: Shade[] = [];
  if (band)
    shades.push({
      name: 'band',
      color: band.color,
      opacity: 0.13,
      stepped: true,
      points: between(band.lower, band.upper),
    });
  const points = gap ? between(gap.reached, gap.wanted) : [];
  if (gap && points.some(({ value }) => value && value[1] > value[0])) {
    shades.push({ name: 'gap', color: `var(--color-${gap.tone})`, opacity: 0.25, stepped: lines[0]?.stepped, points });
  }
  return shades;
}

/** Around the latest target, from when it was set. */
function zoneOf({ tolerated, owner }: ChartSpec, { series, decisions }: Run, range: Range): Drawing['zone'] {
  const targets = (tolerated && series[tolerated]) ?? [];
  const target = targets.at(-1);
  const shares = target && owner !== undefined ? toleranceOf(decisions, owner) : null;
  if (!target || !shares) return null;
  const from = series.time[targets.findLastIndex((each) => each !== target) + 1] ?? 0;
  return { from: Math.max(from, range[0]), values: [target * shares[0], target * shares[1]] };
}

const namesOf = ({ lines, band, gap }: ChartSpec): string[] => [
  ...lines.map((line) => line.series),
  ...(band ? [band.lower, band.upper] : []),
  ...(gap ? [gap.reached, gap.wanted] : []),
];

function keptOf(spec: ChartSpec, series: SeriesTable, range: Range, width: number): number[] {
  const columns = [...new Set(namesOf(spec))].map((name) => series[name] ?? []);
  return thin(series.time, columns, range, width);
}

const tracesOf = ({ lines }: ChartSpec, series: SeriesTable, kept: number[]): Trace[] =>
  lines.map(({ series: name, color, look, stepped }) => ({
    name,
    color,
    look,
    stepped,
    points: pointsOf(series.time, series[name] ?? [], kept),
  }));

/** The curves from the end of a drawing to the end of newer series, on the drawing's axes. Null if there are none. */
export function drawTail(drawing: ChartDrawing, newer: SeriesTable): Drawing | null {
  const { spec, series, range, width, top } = drawing;
  const end = series.time.at(-1) ?? Infinity;
  const next = sampleAt(newer.time, end) + 1;
  if (end >= range[1] || next === 0 || next === newer.time.length) return null;
  const tail: SeriesTable = { time: [end, ...newer.time.slice(next)] };
  for (const name of namesOf(spec)) tail[name] = [series[name]?.at(-1) ?? null, ...(newer[name]?.slice(next) ?? [])];
  const kept = keptOf(spec, tail, range, width);
  return { ...drawing, traces: tracesOf(spec, tail, kept), shades: shadesOf(spec, tail, kept, top), zone: null };
}

/** Whether a tail cannot bring the drawing up to date: the run is now shorter, or a line has left the value axis. */
export function isOutdated({ spec, series, range, top }: ChartDrawing, newer: SeriesTable): boolean {
  const last = sampleAt(newer.time, range[1]);
  return (
    (newer.time.at(-1) ?? 0) < (series.time.at(-1) ?? 0) ||
    spec.lines.some((line) => (newer[line.series]?.[last] ?? 0) > top)
  );
}

/** Everything that a chart shows of a run, thinned to its size. */
export function drawChart(spec: ChartSpec, run: Run, range: Range, size: Size, t: Catalog): ChartDrawing {
  const { measured = [], events = [], notes = [], gap, band, unit } = spec;
  const { series } = run;
  const { width } = size;
  const kept = keptOf(spec, series, range, width);
  const traces: Trace[] = [
    ...tracesOf(spec, series, kept),
    ...measured.map(({ series: name, points }) => ({
      name: `measured/${name}`,
      color: MEASURED_COLOR,
      look: 'dotted' as const,
      stepped: unit === 'count',
      points: thinPairs(points, range, width),
    })),
  ];
  const top = topOf(traces, range, unit, band ? BAND_HEADROOM : 1);
  const drawing: Drawing = {
    ...size,
    range,
    startTime: run.scenario.startTime,
    unit,
    top,
    traces,
    shades: shadesOf(spec, series, kept, top),
    zone: zoneOf(spec, run, range),
  };
  const [widestGap, ...otherGaps] = gap ? gapNotes(gap, series) : [];
  const remarks = [
    ...(widestGap ? [widestGap] : []),
    ...notes.flatMap((topic) => notesOn(topic, spec, run, t)),
    ...otherGaps,
  ];
  const placeOf = (time: number): number =>
    Math.round((width * shareOf(range, time)) / PIXELS_PER_EVENT) * PIXELS_PER_EVENT;
  return {
    ...drawing,
    spec,
    series,
    notes: placeNotes(remarks, drawing),
    events: events.map(({ series: name, symbol, color }) => ({
      symbol,
      color,
      xs: [...new Set(risesOf(series.time, series[name] ?? []).map(placeOf))].filter((x) => x >= 0 && x <= width),
    })),
  };
}
