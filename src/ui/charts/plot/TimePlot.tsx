import { memo, type ReactNode } from 'react';
import { Area, ComposedChart, Line, ReferenceArea, XAxis, YAxis } from 'recharts';
import { ticksOf, type TimeAxis } from '../TimeLabels';
import { valueTicks, type Range } from '../axes';
import { formatAxisValue, type Unit } from '../specs/chart-spec';
import { offsetIn } from '../timeline/markers';
import { isWhole, STROKES, type Shade, type Trace } from './traces';

/** The room above the axis's top and below its zero, in pixels. */
export const INSET = { top: 9, bottom: 7 };

const NO_MARGIN = { top: 0, right: 0, bottom: 0, left: 0 };
const STILL = { isAnimationActive: false, dot: false, activeDot: false, dataKey: 'value' } as const;
const AXIS = { type: 'number', hide: true, allowDataOverflow: true, niceTicks: 'none' } as const;

export interface Drawing extends TimeAxis {
  height: number;
  unit: Unit;
  top: number;
  traces: Trace[];
  shades?: Shade[];
  /** A level band from a moment on, such as a tolerance. */
  zone?: { from: number; values: Range } | null;
}

/** Where a value lies, in pixels from the top. */
export const yOf = ({ height, top }: Pick<Drawing, 'height' | 'top'>, value: number): number =>
  INSET.top + (height - INSET.top - INSET.bottom) * (1 - Math.min(1, value / top));

/** Plain elements, because Recharts' own grid and axis labels measure their text, which doubles the cost of a redraw. */
function Grid({ drawing }: { drawing: Drawing }): ReactNode {
  const { range, top, height, unit } = drawing;
  return (
    <>
      {ticksOf(drawing).map(([time]) => (
        <span
          key={time}
          className="absolute inset-y-0 border-l border-line/60"
          style={{ left: offsetIn(range, time) }}
        />
      ))}
      {valueTicks(top, height - INSET.top - INSET.bottom, isWhole(unit)).map((value, place) => (
        <span key={place} className="absolute inset-x-0 border-t border-line/60" style={{ top: yOf(drawing, value) }}>
          <span className="absolute right-full mr-1.5 -translate-y-1/2 text-2xs text-muted tabular-nums">
            {formatAxisValue(value, unit)}
          </span>
        </span>
      ))}
    </>
  );
}

const curveOf = (stepped?: boolean): 'stepAfter' | 'linear' => (stepped ? 'stepAfter' : 'linear');

/** Every chart over time. It fills a positioned parent, and its value labels hang out to the left. */
export const TimePlot = memo(function TimePlot({ drawing }: { drawing: Drawing }): ReactNode {
  const { width, height, range, top, traces, shades = [], zone } = drawing;
  return (
    <div aria-hidden className="pointer-events-none absolute inset-0">
      <Grid drawing={drawing} />
      <ComposedChart width={width} height={height} margin={NO_MARGIN} accessibilityLayer={false}>
        <XAxis {...AXIS} dataKey="time" domain={range} />
        <YAxis {...AXIS} domain={[0, top]} padding={INSET} />
        {zone && (
          <ReferenceArea
            x1={zone.from}
            y1={zone.values[0]}
            y2={zone.values[1]}
            ifOverflow="hidden"
            fill="var(--color-muted)"
            fillOpacity={0.13}
          />
        )}
        {shades.map(({ name, color, opacity, stepped, points }) => (
          <Area
            {...STILL}
            key={name}
            className={`shade-${name}`}
            data={points}
            type={curveOf(stepped)}
            stroke="none"
            fill={color}
            fillOpacity={opacity}
          />
        ))}
        {traces.map(({ name, color, look, stepped, points }) => {
          const line = { ...STILL, ...STROKES[look], name, data: points, type: curveOf(stepped), stroke: color };
          return look === 'area' ? (
            <Area key={name} {...line} fill={color} fillOpacity={0.09} strokeLinejoin="round" />
          ) : (
            <Line key={name} {...line} strokeLinejoin="round" />
          );
        })}
      </ComposedChart>
    </div>
  );
});
