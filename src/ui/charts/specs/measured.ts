import type { Scenario } from '../../../scenario/scenario';
import type { Catalog } from '../../../text/catalog';
import type { ChartSpec } from './chart-spec';

type Points = NonNullable<ChartSpec['measured']>[number]['points'];

/** The chart with what the scenario has measured of its series. */
export function withMeasured(spec: ChartSpec, all: Scenario['measured'], t: Catalog): ChartSpec {
  const lines = spec.lines.filter(({ series }) => all?.[series]);
  const { measured: word } = t.stage.charts.lines;
  const measured = lines.map(({ series, label }) => ({
    series,
    label: lines.length > 1 ? `${word} (${label})` : word,
    points: all?.[series] ?? [],
  }));
  return measured.length > 0 ? { ...spec, measured } : spec;
}

/** The latest measurement by then. */
export const measuredAt = (points: Points, time: number): number | undefined =>
  points.findLast(([at]) => at <= time)?.[1];
