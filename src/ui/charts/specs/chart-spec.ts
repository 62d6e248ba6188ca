import type { SeriesName } from '../../../engine/history/series';
import { MI } from '../../../kube/quantity';
import {
  formatCompact,
  formatCpu,
  formatDollars,
  formatLatency,
  formatMemory,
  formatNumber,
  formatPercent,
} from '../../../text/format';
import type { NoteTopic } from '../notes/note';
import type { Look } from '../plot/traces';

export type Unit = 'count' | 'plain' | 'percent' | 'millicores' | 'mebibytes' | 'milliseconds' | 'dollars';

export interface Line {
  series: SeriesName;
  label: string;
  color: string;
  look: Look;
  /** Holds its value between samples, as a count does. */
  stepped?: boolean;
}

export interface ChartSpec {
  /** What a lesson points at, as `chart/ID`. */
  id: string;
  title: string;
  /** The app, backend or pool that the chart is about. Without one, it is about the cluster. */
  owner?: string;
  unit: Unit;
  /** Says what the figures count, where they do not show it themselves. */
  unitLabel?: string;
  lines: Line[];
  /** From a real cluster, in the chart's unit. They have their own times, and are dotted. */
  measured?: { series: SeriesName; label: string; points: readonly (readonly [time: number, value: number])[] }[];
  /** Shaded where less was reached than wanted. `count` is the series whose peak labels each stretch. */
  gap?: {
    wanted: SeriesName;
    reached: SeriesName;
    tone: 'danger' | 'warning';
    label: (count: number) => string | null;
    count?: SeriesName;
  };
  /** The band may exceed the top of the chart: a new VPA's upper bound is many times its target. */
  band?: { lower: SeriesName; upper: SeriesName; label: string; color: string };
  /** The HPA's target, around which its tolerance is shaded. */
  tolerated?: SeriesName;
  /** Running totals, marked where they rise. */
  events?: { series: SeriesName; label: string; symbol: string; color: string }[];
  /** What to mark on it, the most important first. */
  notes?: NoteTopic[];
}

export const keyOf = ({ id, owner = '' }: Pick<ChartSpec, 'id' | 'owner'>): string => `${id}/${owner}`;

export const nameOf = ({ title, owner }: ChartSpec): string => (owner === undefined ? title : `${title} · ${owner}`);

export const VALUE_FORMATS: Record<Unit, (value: number) => string> = {
  count: formatNumber,
  plain: (value) => formatNumber(value >= 10 ? Math.round(value) : value),
  percent: formatPercent,
  millicores: formatCpu,
  mebibytes: (mebibytes) => formatMemory(mebibytes * MI),
  milliseconds: formatLatency,
  dollars: formatDollars,
};

/** Short enough for the axis. CPU is spelt as in a manifest: `500m`, `2`. */
export function formatAxisValue(value: number, unit: Unit): string {
  if (value === 0) return '0';
  switch (unit) {
    case 'count':
    case 'plain':
      return formatCompact(value);
    case 'millicores':
      return value >= 1000 ? formatCompact(value / 1000) : formatCpu(value);
    case 'milliseconds':
      return value >= 1000 ? `${formatNumber(value / 1000)}s` : `${formatNumber(value)}ms`;
    case 'dollars':
      return value >= 10 ? `$${formatCompact(value)}` : `$${value.toFixed(value < 0.02 ? 3 : 2)}`;
    default:
      return VALUE_FORMATS[unit](value);
  }
}
