import { memo, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { SeriesName } from '../../engine/history/series';
import { usePaced } from '../state/hooks/use-paced';
import { useText } from '../state/text';
import { DASHES } from './Plot';
import { VALUE_FORMATS, type ChartSpec, type Line } from './chart-spec';
import { useCursor } from './cursor';
import { sampleAt } from './paths';

const Key = memo(function Key({ line: { color, look } }: { line: Line }): ReactNode {
  return (
    <svg aria-hidden width={11} height={8} className="shrink-0">
      {look === 'area' && <rect y={3} width={11} height={5} fill={color} opacity={0.2} />}
      <path d="M0,3.5H11" stroke={color} strokeWidth={2} strokeDasharray={DASHES[look]} />
    </svg>
  );
});

function Reading({ label, value, children }: { label: string; value?: string; children: ReactNode }): ReactNode {
  return (
    <span className="flex items-center gap-1 text-2xs whitespace-nowrap text-muted">
      {children}
      <span title={label} className="max-w-32 truncate">
        {label}
      </span>{' '}
      <b className="font-semibold text-ink tabular-nums">{value}</b>
    </span>
  );
}

/** The chart's legend, with values at the cursor, or else at the visible time nearest the current one. */
export function Readout({ spec }: { spec: ChartSpec }): ReactNode {
  const { noValue } = useText().stage.charts;
  const { lines, band, events = [], unit } = spec;
  const pointedAt = useCursor((cursor) => cursor.at);
  const values = usePaced(
    useShallow(({ series: recorded, present, time, horizon, zoomRange }) => {
      const [from, to] = zoomRange ?? [0, horizon];
      const moment = pointedAt ?? Math.min(Math.max(time, from), to);
      const series = present && moment === time ? present : recorded;
      const sample = moment > horizon ? -1 : sampleAt(series.time, moment);
      const read = (name: SeriesName, format = VALUE_FORMATS[unit]): [string, string] => {
        const value = series[name]?.[sample] ?? null;
        return [name, value === null ? noValue : format(value)];
      };
      return new Map([
        ...lines.map((line) => read(line.series)),
        ...(band ? [read(band.lower), read(band.upper)] : []),
        ...events.map((event) => read(event.series, VALUE_FORMATS.count)),
      ]);
    }),
  );
  return (
    <>
      {lines.map((line) => (
        <Reading key={line.series} label={line.label} value={values.get(line.series)}>
          <Key line={line} />
        </Reading>
      ))}
      {band && (
        <Reading label={band.label} value={`${values.get(band.lower)} … ${values.get(band.upper)}`}>
          <span className="h-2 w-2.5 opacity-25" style={{ background: band.color }} />
        </Reading>
      )}
      {events
        .filter(({ series }) => !['0', noValue].includes(values.get(series) ?? noValue))
        .map(({ series, label, symbol, color }) => (
          <Reading key={series} label={label} value={values.get(series)}>
            <span aria-hidden className="text-[9px]" style={{ color }}>
              {symbol}
            </span>
          </Reading>
        ))}
    </>
  );
}
