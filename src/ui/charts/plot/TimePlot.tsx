import { memo, useState, type ReactNode } from 'react';
import { Area, ComposedChart, ReferenceArea, XAxis, YAxis } from 'recharts';
import { ticksOf, type TimeAxis } from '../TimeLabels';
import { shareOf, valueTicks, type Range } from '../axes';
import { formatAxisValue, type Unit } from '../specs/chart-spec';
import { Curves } from './Curves';
import { AREA_OPACITY, curveOf, isWhole, STROKES, ZONE_FILL, type Shade, type Trace } from './traces';

/** The room above the axis's top and below its zero, in pixels. */
const INSET = { top: 9, bottom: 7 };

const NO_MARGIN = { top: 0, right: 0, bottom: 0, left: 0 };
/** With a `zIndex` of 0, series are stacked in the order given, and need no portal. */
const STILL = { isAnimationActive: false, dot: false, activeDot: false, zIndex: 0 } as const;
const AXIS = { type: 'number', hide: true, allowDataOverflow: true, niceTicks: 'none' } as const;

export interface Drawing extends TimeAxis {
  height: number;
  unit: Unit;
  top: number;
  /** Traces and shades have the same times, except for dotted traces. */
  traces: Trace[];
  shades?: Shade[];
  /** A level band from a moment on, such as a tolerance. */
  zone?: { from: number; values: Range } | null;
}

export const unclampedY = ({ height, top }: Pick<Drawing, 'height' | 'top'>, value: number): number =>
  INSET.top + (height - INSET.top - INSET.bottom) * (1 - value / top);

/** Where a value lies, in pixels from the top. */
export const yOf = (drawing: Pick<Drawing, 'height' | 'top'>, value: number): number =>
  unclampedY(drawing, Math.min(value, drawing.top));

/** Plain elements, because Recharts' own grid and axis labels measure their text, which doubles the cost of a redraw. */
function Grid({ drawing }: { drawing: Drawing }): ReactNode {
  const { range, top, width, height, unit } = drawing;
  const values = valueTicks(top, height - INSET.top - INSET.bottom, isWhole(unit));
  const lines = [
    ...ticksOf(drawing).map(([time]) => `M${Math.round(width * shareOf(range, time)) + 0.5} 0V${height}`),
    ...values.map((value) => `M0 ${Math.round(yOf(drawing, value)) + 0.5}H${width}`),
  ];
  return (
    <svg width={width} height={height} className="absolute overflow-visible text-2xs tabular-nums">
      <path d={lines.join('')} className="stroke-line/60" />
      {values.map((value, place) => (
        <text key={place} x={-6} y={Math.round(yOf(drawing, value)) + 4} textAnchor="end" className="fill-muted">
          {formatAxisValue(value, unit)}
        </text>
      ))}
    </svg>
  );
}

// The series read the chart's one table and keep their props, which makes a redraw a third cheaper.

const ShadeSeries = memo(function ShadeSeries({ name, color, opacity, stepped }: Omit<Shade, 'points'>): ReactNode {
  return (
    <Area
      {...STILL}
      name={name}
      dataKey={name}
      type={curveOf(stepped)}
      stroke="none"
      fill={color}
      fillOpacity={opacity}
    />
  );
});

const TraceSeries = memo(function TraceSeries({
  name,
  color,
  look,
  stepped,
  points,
}: Omit<Trace, 'points'> & Partial<Trace>): ReactNode {
  // A function, because Recharts reads a dot in a name as a path.
  const dataKey = (row: Row): unknown => row[points ? 'value' : name];
  const line = { ...STILL, ...STROKES[look], name, dataKey, data: points, type: curveOf(stepped), stroke: color };
  // A `Line` would measure its path in every redraw.
  return (
    <Area
      {...line}
      baseValue={0}
      fill={look === 'area' ? color : 'none'}
      fillOpacity={AREA_OPACITY}
      strokeLinejoin="round"
    />
  );
});

type Row = Record<string, unknown>;

function rowsOf(series: (Trace | Shade)[]): Row[] {
  const rows: Row[] = [];
  for (const { name, points } of series)
    points.forEach(({ time, value }, index) => ((rows[index] ??= { time })[name] = value));
  return rows;
}

const FullChart = memo(function FullChart({ drawing }: { drawing: Drawing }): ReactNode {
  const { width, height, range, top, traces, shades = [], zone } = drawing;
  const rows = rowsOf([...shades, ...traces.filter(({ look }) => look !== 'dotted')]);
  // Recharts clips at the ends of the domain, which would halve a line at zero or at the top.
  const perPixel = top / Math.max(1, height - INSET.top - INSET.bottom);
  return (
    <ComposedChart width={width} height={height} data={rows} margin={NO_MARGIN} accessibilityLayer={false}>
      <XAxis {...AXIS} dataKey="time" domain={range} />
      <YAxis {...AXIS} domain={[-INSET.bottom * perPixel, top + INSET.top * perPixel]} />
      {zone && (
        <ReferenceArea
          x1={zone.from}
          y1={zone.values[0]}
          y2={zone.values[1]}
          ifOverflow="hidden"
          zIndex={0}
          {...ZONE_FILL}
        />
      )}
      {/* Recharts would draw a single sample as a dot, half outside the plot. */}
      {rows.length > 1 &&
        shades.map(({ name, color, opacity, stepped }) => (
          <ShadeSeries key={name} name={name} color={color} opacity={opacity} stepped={stepped} />
        ))}
      {traces
        .filter(({ look }) => rows.length > 1 || look === 'dotted')
        .map(({ points, ...trace }) => (
          <TraceSeries key={trace.name} {...trace} points={trace.look === 'dotted' ? points : undefined} />
        ))}
    </ComposedChart>
  );
});

interface TimePlotProps {
  drawing: Drawing;
  /** Draws only the curves, which is several times cheaper than a redraw of the whole chart. */
  light?: boolean;
}

/** Every chart over time. It fills a positioned parent, and its value labels hang out to the left. */
export const TimePlot = memo(function TimePlot({ drawing, light = false }: TimePlotProps): ReactNode {
  // The whole chart is hidden rather than removed, because making it again is slow.
  const [full, setFull] = useState(light ? null : drawing);
  if (!light && full !== drawing) setFull(drawing);
  return (
    <div aria-hidden className="pointer-events-none absolute inset-0">
      <Grid drawing={drawing} />
      <div hidden={light}>{full && <FullChart drawing={full} />}</div>
      {light && <Curves drawing={drawing} y={(value) => unclampedY(drawing, value)} />}
    </div>
  );
});
