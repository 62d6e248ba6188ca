import type { ReactNode } from 'react';
import { Curve } from 'recharts';
import { shareOf } from '../axes';
import type { Drawing } from './TimePlot';
import { AREA_OPACITY, curveOf, STROKES, ZONE_FILL } from './traces';

interface Point {
  x: number;
  y: number | null;
}

/** The series of a chart as Recharts' bare curves, without its store, whose update is most of a redraw. */
export function Curves({ drawing, y }: { drawing: Drawing; y: (value: number) => number }): ReactNode {
  const { width, height, range, traces, shades = [], zone } = drawing;
  const x = (time: number): number => width * shareOf(range, time);
  const place = (time: number, value: number | null = null): Point => ({
    x: x(time),
    y: value === null ? null : y(value),
  });
  return (
    <svg aria-hidden data-curves width={width} height={height} className="absolute">
      {zone && (
        <rect
          {...ZONE_FILL}
          x={x(zone.from)}
          y={y(zone.values[1])}
          width={width}
          height={y(zone.values[0]) - y(zone.values[1])}
        />
      )}
      {shades.map(({ name, color, opacity, stepped, points }) => (
        <Curve
          key={name}
          type={curveOf(stepped)}
          points={points.map(({ time, value }) => place(time, value?.[1]))}
          baseLine={points.map(({ time, value }) => place(time, value?.[0]))}
          fill={color}
          fillOpacity={opacity}
        />
      ))}
      {traces.map(({ name, color, look, stepped, points }) => {
        const curve = { type: curveOf(stepped), points: points.map(({ time, value }) => place(time, value)) };
        return (
          <g key={name}>
            {look === 'area' && <Curve {...curve} baseLine={y(0)} fill={color} fillOpacity={AREA_OPACITY} />}
            <Curve {...curve} {...STROKES[look]} fill="none" stroke={color} strokeLinejoin="round" />
          </g>
        );
      })}
    </svg>
  );
}
