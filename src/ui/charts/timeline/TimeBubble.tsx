import type { ReactNode } from 'react';
import { formatClock } from '../../../text/format';

/** The time, above whatever is being dragged. */
export function TimeBubble({ time }: { time: number }): ReactNode {
  return (
    <span className="absolute bottom-full left-1/2 z-20 mb-1 -translate-x-1/2 rounded bg-ink px-1 text-2xs whitespace-nowrap text-surface tabular-nums">
      {formatClock(time)}
    </span>
  );
}
