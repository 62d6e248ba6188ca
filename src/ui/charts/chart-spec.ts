import type { SeriesName } from '../../engine/history/series';
import { MI } from '../../kube/quantity';
import { formatCpu, formatDollars, formatLatency, formatMemory, formatNumber, formatPercent } from '../../text/format';

export type Unit = 'count' | 'plain' | 'percent' | 'millicores' | 'mebibytes' | 'milliseconds' | 'dollars';

/** Actual values are filled and desired values dashed. The other styles distinguish lines without colour. */
export type Look = 'area' | 'solid' | 'dashed' | 'dotted';

export type Area = 'hpa' | 'vpa' | 'ca' | 'nap';

export interface Line {
  series: SeriesName;
  label: string;
  color: string;
  look: Look;
  /** Holds its value between samples, as a count does. */
  stepped?: boolean;
  /** A count in another unit, on its own axis at the right. */
  aside?: boolean;
}

export interface ChartSpec {
  id: string;
  title: string;
  /** The app that the chart is about. */
  app?: string;
  unit: Unit;
  lines: Line[];
  /** The band may exceed the top of the chart: a new VPA's upper bound is many times its target. */
  band?: { lower: SeriesName; upper: SeriesName; label: string; color: string };
  /** Running totals, marked where they rise. */
  events?: { series: SeriesName; label: string; symbol: string; color: string }[];
  /** The decisions to mark, by the area of their evidence: an MPA decides in two. */
  marked?: Area[];
}

export const VALUE_FORMATS: Record<Unit, (value: number) => string> = {
  count: formatNumber,
  plain: (value) => formatNumber(value >= 10 ? Math.round(value) : value),
  percent: formatPercent,
  millicores: formatCpu,
  mebibytes: (mebibytes) => formatMemory(mebibytes * MI),
  milliseconds: formatLatency,
  dollars: formatDollars,
};

const compact = (value: number): string =>
  value >= 1e6 ? `${formatNumber(value / 1e6)}M` : value >= 1e3 ? `${formatNumber(value / 1e3)}k` : formatNumber(value);

/** Short enough for the axis. CPU is spelt as in a manifest: `500m`, `2`. */
export function formatAxisValue(value: number, unit: Unit): string {
  if (value === 0) return '0';
  switch (unit) {
    case 'count':
    case 'plain':
      return compact(value);
    case 'millicores':
      return value >= 1000 ? compact(value / 1000) : formatCpu(value);
    case 'milliseconds':
      return value >= 1000 ? `${formatNumber(value / 1000)}s` : `${formatNumber(value)}ms`;
    case 'dollars':
      return value >= 10 ? `$${compact(value)}` : `$${value.toFixed(value < 0.02 ? 3 : 2)}`;
    default:
      return VALUE_FORMATS[unit](value);
  }
}
