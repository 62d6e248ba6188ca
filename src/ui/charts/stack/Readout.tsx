import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { SeriesName } from '../../../engine/history/series';
import { CHARTS_PACE } from '../../state/hooks/pace';
import { usePaced } from '../../state/hooks/use-paced';
import { useText } from '../../state/text';
import { LineKey } from '../plot/LineKey';
import { sampleAt } from '../plot/thin';
import { VALUE_FORMATS, type ChartSpec } from '../specs/chart-spec';
import { measuredAt } from '../specs/measured';
import { useCursor } from './cursor';
import { MEASURED_COLOR } from './drawing';

const OUT_OF_SIGHT_PACE_MS = 2000;

function Reading({ label, value, children }: { label: string; value?: string; children: ReactNode }): ReactNode {
  return (
    <span className="flex min-w-0 items-center gap-1 whitespace-nowrap">
      {children}
      <b className="font-semibold text-ink tabular-nums">{value}</b>{' '}
      <span title={label} className="truncate">
        {label}
      </span>
    </span>
  );
}

/** The chart's legend, with the values under the pointer, or else at the moment shown, even if that is outside a zoom. */
export function Readout({ spec, inSight }: { spec: ChartSpec; inSight: boolean }): ReactNode {
  const { noValue } = useText().stage.charts;
  const { lines, measured = [], band, events = [], unit } = spec;
  const pointedAt = useCursor((cursor) => cursor.at);
  const values = usePaced(
    useShallow(({ series: recorded, present, time, horizon }) => {
      const moment = pointedAt ?? time;
      const series = present && moment === time ? present : recorded;
      const sample = moment > horizon ? -1 : sampleAt(series.time, moment);
      const show = (value: number | null = null, format = VALUE_FORMATS[unit]): string =>
        value === null ? noValue : format(value);
      const read = (name: SeriesName, format?: (value: number) => string): [string, string] => [
        name,
        show(series[name]?.[sample], format),
      ];
      return new Map([
        ...lines.map((line) => read(line.series)),
        ...measured.map(({ series: name, points }): [string, string] => [
          `measured/${name}`,
          show(measuredAt(points, moment)),
        ]),
        ...(band ? [read(band.lower), read(band.upper)] : []),
        ...events.map((event) => read(event.series, VALUE_FORMATS.count)),
      ]);
    }),
    inSight ? CHARTS_PACE : OUT_OF_SIGHT_PACE_MS,
  );
  // The layout does not depend on the figures, so a chart keeps its height as they change.
  const isList = values.size > 2 || unit === 'millicores' || unit === 'mebibytes';
  return (
    <div
      className={clsx(
        'flex gap-x-2.5 text-2xs text-muted',
        isList && 'flex-wrap @2xl:flex-col @2xl:flex-nowrap @2xl:leading-[0.8125rem]',
      )}
    >
      {lines.map(({ series, label, color, look }) => (
        <Reading key={series} label={label} value={values.get(series)}>
          <LineKey color={color} look={look} />
        </Reading>
      ))}
      {measured.map(({ series, label }) => (
        <Reading key={series} label={label} value={values.get(`measured/${series}`)}>
          <LineKey color={MEASURED_COLOR} look="dotted" />
        </Reading>
      ))}
      {band && (
        <Reading label={band.label} value={`${values.get(band.lower)} … ${values.get(band.upper)}`}>
          <span className="h-2.5 w-3 shrink-0 rounded-xs opacity-25" style={{ background: band.color }} />
        </Reading>
      )}
      {events.map(({ series, label, symbol, color }) => (
        <Reading key={series} label={label} value={values.get(series)}>
          <span aria-hidden className="w-3 text-center" style={{ color }}>
            {symbol}
          </span>
        </Reading>
      ))}
    </div>
  );
}
