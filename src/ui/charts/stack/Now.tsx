import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { usePlayground } from '../../state/store';
import { shareOf } from '../axes';
import { yOf, type Drawing } from '../plot/TimePlot';
import { sampleAt } from '../plot/thin';

/** In pixels. A longer straight line would misstate what happened in between. */
const LONGEST_JOIN = 120;

/**
 * The line at the moment shown, with a dot on the value reached. The dot is joined to the end of the plot, which is
 * redrawn less often. After a rewind, what lies beyond is dimmed.
 */
export function Now({ drawing }: { drawing: Drawing }): ReactNode {
  const { range, width, height, traces } = drawing;
  const reached = traces.length <= 4 ? traces.find(({ look }) => look === 'area') : undefined;
  const x = usePlayground(({ time }) => Math.round(width * shareOf(range, time)));
  const y = usePlayground(({ series: recorded, present, time }) => {
    const series = present ?? recorded;
    const value = reached && series[reached.name]?.[sampleAt(series.time, time)];
    return typeof value === 'number' ? Math.round(yOf(drawing, value)) : null;
  });
  const rewound = usePlayground(({ time, horizon }) => time < horizon);
  const last = reached?.points.at(-1);
  const end = last && last.value !== null && { x: width * shareOf(range, last.time), y: yOf(drawing, last.value) };
  const inRange = x >= 0 && x <= width;
  return (
    <svg aria-hidden data-rewound={rewound} width={width} height={height} className="absolute overflow-visible">
      {rewound && x < width && (
        <rect x={Math.max(0, x)} width={width - Math.max(0, x)} height={height} className="fill-surface/60" />
      )}
      {inRange && end && y !== null && end.x < x && x - end.x < LONGEST_JOIN && (
        <polyline
          points={clsx(`${end.x},${end.y}`, reached?.stepped && `${x},${end.y}`, `${x},${y}`)}
          fill="none"
          stroke={reached?.color}
          strokeWidth={2}
        />
      )}
      {inRange && <line x1={x} x2={x} y1={-1} y2={height} strokeWidth={2} className="stroke-ink/75" />}
      {inRange && y !== null && (
        <circle cx={x} cy={y} r={3.5} fill={reached?.color} strokeWidth={1.5} className="stroke-surface" />
      )}
    </svg>
  );
}
