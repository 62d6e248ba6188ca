import type { ReactNode } from 'react';
import { formatDuration } from '../../../kube/duration';
import { timeOfDayAt, type StartTime } from '../../../scenario/start-time';
import type { Point } from '../../../scenario/traffic-csv/points';
import { formatNumber, formatTimeOfDay } from '../../../text/format';
import { useText } from '../../state/text';

const WIDTH = 600;
const HEIGHT = 100;

/** The lowest and highest point of each pixel column, so that no spike is lost however long the recording is. */
function outline(points: Point[], seconds: number, peak: number): string {
  const columns = new Map<number, [low: number, high: number]>();
  for (const [at, rate] of points) {
    const x = Math.round((at / seconds) * WIDTH);
    const [low, high] = columns.get(x) ?? [rate, rate];
    columns.set(x, [Math.min(low, rate), Math.max(high, rate)]);
  }
  const y = (rate: number): string => (HEIGHT * (1 - rate / (peak || 1))).toFixed(1);
  return [...columns].map(([x, [low, high]]) => `${x},${y(low)} ${x},${y(high)}`).join(' ');
}

export function TrafficChart({ points, start }: { points: Point[]; start: StartTime | null }): ReactNode {
  const { traffic: text } = useText().data;
  const seconds = points.at(-1)?.[0] ?? 0;
  const peak = points.reduce((highest, [, rate]) => Math.max(highest, rate), 0);
  const line = outline(points, seconds, peak);
  return (
    <div
      role="img"
      aria-label={text.preview(formatNumber(peak), formatDuration(seconds))}
      className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-2 gap-y-1 text-2xs text-muted tabular-nums"
    >
      <div className="flex flex-col items-end justify-between">
        <span>{text.peak(formatNumber(peak))}</span>
        <span>0</span>
      </div>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        className="h-24 w-full overflow-visible border-b"
      >
        <polygon points={`0,${HEIGHT} ${line} ${WIDTH},${HEIGHT}`} className="fill-accent-soft" />
        <polyline points={line} vectorEffect="non-scaling-stroke" className="fill-none stroke-accent stroke-[1.5]" />
      </svg>
      <div className="col-start-2 flex justify-between">
        <span>{start ? formatTimeOfDay(timeOfDayAt(start, 0)) : 0}</span>
        <span>
          {start
            ? `${formatTimeOfDay(timeOfDayAt(start, seconds))} (${formatDuration(seconds)})`
            : formatDuration(seconds)}
        </span>
      </div>
    </div>
  );
}
