import { clsx } from 'clsx';
import { memo, type ReactNode } from 'react';
import { labelledTicks, shareOf, type Range } from './axes';
import { offsetIn } from './timeline/markers';

const PIXELS_PER_TICK = 64;
/** A label this close to an end of the axis is aligned with that end. */
const EDGE_PIXELS = 12;

export interface TimeAxis {
  range: Range;
  width: number;
  /** With one, the axis shows times of day. */
  startTime?: string;
}

export const ticksOf = ({ range, width, startTime }: TimeAxis): [time: number, label: string][] =>
  labelledTicks(range, Math.max(2, width / PIXELS_PER_TICK), startTime);

export const TimeLabels = memo(function TimeLabels(axis: TimeAxis): ReactNode {
  const { range, width } = axis;
  return (
    <div aria-hidden className="relative h-4 text-2xs whitespace-nowrap text-muted tabular-nums">
      {ticksOf(axis).map(([time, label]) => {
        const x = width * shareOf(range, time);
        const shift = x > width - EDGE_PIXELS ? '-translate-x-full' : x > EDGE_PIXELS && '-translate-x-1/2';
        return (
          <span key={time} className={clsx('absolute', shift)} style={{ left: offsetIn(range, time) }}>
            {label}
          </span>
        );
      })}
    </div>
  );
});
