import { createContext, memo, use, type ReactElement, type ReactNode } from 'react';
import {
  CartesianGrid,
  ComposedChart,
  usePlotArea,
  useXAxisScale,
  useYAxisScale,
  XAxis,
  YAxis,
  type BaseTickContentProps as TickProps,
} from 'recharts';
import { usePaced } from '../state/hooks/use-paced';
import type { Size } from '../state/hooks/use-size';
import { usePlayground } from '../state/store';
import { labelledTicks, shareOf, type Range } from './axes';
import { formatAxisValue, type ChartSpec, type Look } from './chart-spec';
import { areaPath, bandPath, linePath, risesOf, type Plot as Scales } from './paths';

/** The room around the plotting area, in pixels. */
export const INSET = { left: 38, right: 20, top: 7, bottom: 22 };
export const DASHES: Record<Look, string | undefined> = {
  area: undefined,
  solid: undefined,
  dashed: '4 3',
  dotted: '1.5 2.5',
};

const MARGIN = { left: 0, top: INSET.top, bottom: 0 };
const BARE_AXIS = {
  niceTicks: 'none',
  type: 'number',
  interval: 0,
  allowDataOverflow: true,
  axisLine: false,
  tickLine: false,
} as const;

const LABEL = { fontSize: 10.5, fill: 'var(--color-muted)' };
const PIXELS_PER_TICK = 52;
export const PACE_MS = 70;
const STROKE_ROOM = 2;
/** Recharts draws no axes without data. */
const PLACEHOLDER = [{ time: 0 }];

/** The values at the ends of the axes. Recharts gets a fixed domain of 0 to 1, so it does not redraw as they grow. */
export const Extents = createContext<{ range: Range; top: number; asideTop: number }>({
  range: [0, 1],
  top: 1,
  asideTop: 1,
});

function AxisValue({ share, unit, aside }: { share: number; unit: ChartSpec['unit']; aside?: true }): ReactNode {
  const { top, asideTop } = use(Extents);
  return formatAxisValue(share * (aside ? asideTop : top), unit);
}

/** Recharts' default tick measures its text, which forces a layout for each tick. */
function tickOf(label: (value: number) => ReactNode, fill = LABEL.fill): (tick: TickProps) => ReactElement {
  return ({ x, y, textAnchor, payload }) => (
    <text {...LABEL} x={x} y={y} dy={4} textAnchor={textAnchor} fill={fill}>
      {label(Number(payload.value))}
    </text>
  );
}

function TimeLabels(): ReactNode {
  const { range } = use(Extents);
  const startTime = usePlayground(({ scenario }) => scenario.startTime);
  const [scaleX, area] = [useXAxisScale(), usePlotArea()];
  if (!scaleX || !area) return null;
  const intervals = Math.max(2, Math.floor(area.width / PIXELS_PER_TICK));
  return labelledTicks(range, intervals, startTime).map(([time, label], place) => (
    <text key={place} {...LABEL} x={scaleX(shareOf(range, time))} y={area.y + area.height + 17} textAnchor="middle">
      {label}
    </text>
  ));
}

function Series({ spec }: { spec: ChartSpec }): ReactNode {
  const table = usePaced((state) => state.series, PACE_MS);
  const { range, top, asideTop } = use(Extents);
  const [scaleX, scaleY, area] = [useXAxisScale(), useYAxisScale(), usePlotArea()];
  if (!scaleX || !scaleY || !area) return null;
  const plot: Scales = {
    times: table.time,
    x: (time) => scaleX(shareOf(range, time)) ?? 0,
    y: (value) => scaleY(value / top) ?? 0,
  };
  const asidePlot: Scales = { ...plot, y: (value) => scaleY(value / asideTop) ?? 0 };
  const { band, lines, events = [] } = spec;
  const clip = { ...area, height: area.height + STROKE_ROOM };
  return (
    <svg {...clip} viewBox={`${clip.x} ${clip.y} ${clip.width} ${clip.height}`}>
      {band && (
        <path d={bandPath(plot, table[band.lower] ?? [], table[band.upper] ?? [])} fill={band.color} opacity={0.13} />
      )}
      {lines.map(({ series, color, look, stepped = false, aside }) => (
        <g key={series} data-series={series}>
          {look === 'area' && <path d={areaPath(plot, table[series] ?? [], stepped)} fill={color} opacity={0.11} />}
          <path
            d={linePath(aside ? asidePlot : plot, table[series] ?? [], stepped)}
            fill="none"
            stroke={color}
            strokeWidth={look === 'dashed' ? 1.4 : 1.8}
            strokeDasharray={DASHES[look]}
            strokeLinejoin="round"
          />
        </g>
      ))}
      {events.map(({ series, symbol, color }, row) => {
        const places = [
          ...new Set(risesOf(table.time, table[series] ?? []).map((time) => Math.round(plot.x(time) / 4) * 4)),
        ];
        return (
          <text
            key={series}
            x={places.join(' ')}
            y={area.y + 8 + 10 * row}
            fill={color}
            fontSize={9}
            textAnchor="middle"
          >
            {symbol.repeat(places.length)}
          </text>
        );
      })}
    </svg>
  );
}

interface PlotProps {
  spec: ChartSpec;
  size: Size;
}

/** A Recharts render takes over 10 ms, so it draws only the axes, which seldom change. `Series` draws the data. */
export const Plot = memo(function Plot({ spec, size }: PlotProps): ReactNode {
  const aside = spec.lines.find((line) => line.aside);
  return (
    <ComposedChart
      {...size}
      data={PLACEHOLDER}
      margin={{ ...MARGIN, right: aside ? 0 : INSET.right }}
      accessibilityLayer={false}
    >
      <CartesianGrid vertical={false} stroke="var(--color-line)" syncWithTicks />
      <XAxis {...BARE_AXIS} dataKey="time" domain={[0, 1]} tick={false} height={INSET.bottom} />
      <TimeLabels />
      <YAxis
        {...BARE_AXIS}
        domain={[0, 1]}
        ticks={[0, 0.5, 1]}
        width={INSET.left}
        tick={tickOf((share) => (
          <AxisValue share={share} unit={spec.unit} />
        ))}
        tickSize={2}
      />
      {aside && (
        <YAxis
          {...BARE_AXIS}
          yAxisId="aside"
          orientation="right"
          domain={[0, 1]}
          ticks={[0.5, 1]}
          width={INSET.right}
          tick={tickOf(
            (share) => (
              <AxisValue share={share} unit="count" aside />
            ),
            aside.color,
          )}
          tickSize={0}
        />
      )}
      <Series spec={spec} />
    </ComposedChart>
  );
});
