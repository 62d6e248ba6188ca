import { useMemo, type ReactNode } from 'react';
import { formatDuration } from '../../../kube/duration';
import { timeOfDayAt, type StartTime } from '../../../scenario/start-time';
import type { Point } from '../../../scenario/traffic-csv/points';
import { formatNumber, formatTimeOfDay } from '../../../text/format';
import type { Range } from '../../charts/axes';
import { TimePlot, type Drawing } from '../../charts/plot/TimePlot';
import { thinPairs, topOf, type Trace } from '../../charts/plot/traces';
import { useSize } from '../../state/hooks/use-size';
import { useFullText } from '../../state/full-text';

export function TrafficChart({ points, start }: { points: Point[]; start: StartTime | null }): ReactNode {
  const { traffic: text } = useFullText().data;
  const [measure, size] = useSize();
  const seconds = points.at(-1)?.[0] ?? 0;
  const peak = points.reduce((highest, [, rate]) => Math.max(highest, rate), 0);
  const drawing = useMemo((): Drawing => {
    const range: Range = [0, Math.max(1, seconds)];
    const traces: Trace[] = [
      { name: 'load', color: 'var(--color-accent)', look: 'area', points: thinPairs(points, range, size.width) },
    ];
    return { ...size, range, unit: 'plain', traces, top: topOf(traces, range, 'plain') };
  }, [points, seconds, size]);
  return (
    <div
      role="img"
      aria-label={text.preview(formatNumber(peak), formatDuration(seconds))}
      className="pl-9 text-2xs text-muted tabular-nums"
    >
      <div>{text.peak(formatNumber(peak))}</div>
      <div ref={measure} className="relative h-28">
        {size.width > 0 && <TimePlot drawing={drawing} />}
      </div>
      <div className="flex justify-between">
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
