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
import { usePaced } from '../hooks/use-paced';
import type { Size } from '../hooks/use-size';
import { formatTick, timeTicks, type Range } from './axes';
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

const PIXELS_PER_TICK = 52;
export const PACE_MS = 70;
const STROKE_ROOM = 2;
/** Recharts draws no axes without data. */
const PLACEHOLDER = [{ time: 0 }];

/** What the top of each value axis stands for. To Recharts they run from 0 to 1, so it need not redraw as they grow. */
export const Tops = createContext({ top: 1, asideTop: 1 });

function AxisValue({ share, unit, aside }: { share: number; unit: ChartSpec['unit']; aside?: true }): ReactNode {
  const { top, asideTop } = use(Tops);
  return formatAxisValue(share * (aside ? asideTop : top), unit);
}

/** Recharts' own tick measures its words, which forces a layout for each. */
function tickOf(
  label: (value: number) => ReactNode,
  dy: number,
  fill = 'var(--color-muted)',
): (tick: TickProps) => ReactElement {
  return ({ x, y, textAnchor, payload }) => (
    <text x={x} y={y} dy={dy} textAnchor={textAnchor} fontSize={10.5} fill={fill}>
      {label(Number(payload.value))}
    </text>
  );
}

function Series({ spec }: { spec: ChartSpec }): ReactNode {
  const table = usePaced((state) => state.series, PACE_MS);
  const { top, asideTop } = use(Tops);
  const [scaleX, scaleY, area] = [useXAxisScale(), useYAxisScale(), usePlotArea()];
  if (!scaleX || !scaleY || !area) return null;
  const plot: Scales = { times: table.time, x: (time) => scaleX(time) ?? 0, y: (value) => scaleY(value / top) ?? 0 };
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
  range: Range;
}

/** Recharts costs over 10 ms a render, so it draws only the frame, which seldom changes. `Series` follows the run. */
export const Plot = memo(function Plot({ spec, size, range }: PlotProps): ReactNode {
  const aside = spec.lines.find((line) => line.aside);
  const intervals = Math.max(2, Math.floor((size.width - INSET.left - INSET.right) / PIXELS_PER_TICK));
  return (
    <ComposedChart
      {...size}
      data={PLACEHOLDER}
      margin={{ ...MARGIN, right: aside ? 0 : INSET.right }}
      accessibilityLayer={false}
    >
      <CartesianGrid vertical={false} stroke="var(--color-line)" syncWithTicks />
      <XAxis
        {...BARE_AXIS}
        dataKey="time"
        domain={range}
        ticks={timeTicks(range, intervals)}
        height={INSET.bottom}
        tick={tickOf((time) => formatTick(time, range), 8)}
        tickMargin={3}
      />
      <YAxis
        {...BARE_AXIS}
        domain={[0, 1]}
        ticks={[0, 0.5, 1]}
        width={INSET.left}
        tick={tickOf(
          (share) => (
            <AxisValue share={share} unit={spec.unit} />
          ),
          4,
        )}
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
            4,
            aside.color,
          )}
          tickSize={0}
        />
      )}
      <Series spec={spec} />
    </ComposedChart>
  );
});
