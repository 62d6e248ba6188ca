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
import { risesOf, thin } from '../plot/thin';
import { pointsOf, thinPairs, topOf, type Shade, type Trace } from '../plot/traces';
import type { ChartSpec } from '../specs/chart-spec';

export type Run = Pick<PlaygroundState, 'series' | 'delays' | 'decisions' | 'scenario' | 'horizon'>;

export interface ChartDrawing extends Drawing {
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

function shadesOf({ band, gap, lines }: ChartSpec, { series }: Run, kept: number[], top: number): Shade[] {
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

/** Everything that a chart shows of a run, thinned to its size. */
export function drawChart(spec: ChartSpec, run: Run, range: Range, size: Size, t: Catalog): ChartDrawing {
  const { lines, measured = [], events = [], notes = [], gap, band, unit } = spec;
  const { series } = run;
  const { width } = size;
  const names = [...lines.map((line) => line.series), ...(band ? [band.lower, band.upper] : [])];
  const kept = thin(
    series.time,
    names.map((name) => series[name] ?? []),
    range,
    width,
  );
  const traces: Trace[] = [
    ...lines.map(({ series: name, color, look, stepped }) => ({
      name,
      color,
      look,
      stepped,
      points: pointsOf(series.time, series[name] ?? [], kept),
    })),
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
    shades: shadesOf(spec, run, kept, top),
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
    notes: placeNotes(remarks, drawing),
    events: events.map(({ series: name, symbol, color }) => ({
      symbol,
      color,
      xs: [...new Set(risesOf(series.time, series[name] ?? []).map(placeOf))].filter((x) => x >= 0 && x <= width),
    })),
  };
}
