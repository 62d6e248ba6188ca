import { clsx } from 'clsx';
import type { KeyboardEvent, PointerEvent, ReactNode } from 'react';
import { startOf, timeOfDayAt } from '../../scenario/start-time';
import { formatClock, formatTimeOfDay } from '../../text/format';
import { seek, zoom } from '../state/commands';
import { usePaced } from '../state/hooks/use-paced';
import { usePlayground } from '../state/store';
import { useText } from '../state/text';
import { PACE_MS } from './Plot';
import { zoomedAround, zoomRangeOf, type Range } from './axes';
import { NO_CURSOR, useCursor } from './cursor';
import { momentAt, offsetIn } from './timeline/markers';

const CURSOR_STEPS = 60;
/** A drag across less than this share of the chart is a click. */
const CLICK_SLACK = 0.03;

function goTo(moment: number): void {
  if (moment <= usePlayground.getState().horizon) seek(moment);
}

/** The line at the moment shown. After a rewind, what lies beyond it is dimmed. */
function Now({ range }: { range: Range }): ReactNode {
  // Updated at the same rate as the lines, so that it does not get ahead of them.
  const left = usePaced(({ time }) => offsetIn(range, time), PACE_MS);
  const inRange = usePlayground(({ time }) => time >= range[0] && time <= range[1]);
  const rewound = usePlayground(({ time, horizon }) => time < horizon);
  return (
    <span
      data-rewound={rewound}
      className={clsx('absolute -inset-y-0.5 right-0 border-ink/70', inRange && 'border-l', rewound && 'bg-surface/65')}
      style={{ left }}
    />
  );
}

/** Covers a chart's plotting area and handles pointer gestures. */
export function CursorLayer({ title, range }: { title: string; range: Range }): ReactNode {
  const words = useText().stage.charts;
  const { at, dragFrom } = useCursor();
  const [from, to] = range;
  const pointed = (event: PointerEvent): number => momentAt(event.currentTarget, event.clientX, range);

  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    useCursor.setState({ at: pointed(event), dragFrom: pointed(event) });
  }

  function release(event: PointerEvent): void {
    if (dragFrom === null) return;
    const end = pointed(event);
    useCursor.setState(NO_CURSOR);
    if (Math.abs(end - dragFrom) < (to - from) * CLICK_SLACK) goTo(end);
    else zoom(zoomRangeOf(dragFrom, end));
  }

  function handleKey(event: KeyboardEvent): void {
    const moment = at ?? usePlayground.getState().time;
    const step = Math.ceil((to - from) / CURSOR_STEPS);
    if (event.key === 'ArrowLeft') useCursor.setState({ at: Math.max(from, moment - step) });
    else if (event.key === 'ArrowRight') useCursor.setState({ at: Math.min(to, moment + step) });
    else if (event.key === 'Enter') goTo(moment);
    else if (event.key === '+') zoom(zoomedAround(moment, range));
    else if (event.key === '-') zoom(null);
    else return;
    event.preventDefault();
  }

  const startTime = usePlayground(({ scenario }) => scenario.startTime);
  const clear = (): void => useCursor.setState(NO_CURSOR);
  return (
    <div
      role="slider"
      tabIndex={0}
      aria-label={words.cursor(title)}
      aria-description={words.help}
      aria-valuemin={from}
      aria-valuemax={to}
      aria-valuenow={at ?? from}
      aria-valuetext={formatClock(at ?? from)}
      className="absolute inset-0 cursor-crosshair touch-pan-y select-none"
      onPointerDown={press}
      onPointerMove={(event) => useCursor.setState({ at: pointed(event) })}
      onPointerUp={release}
      onPointerLeave={clear}
      onBlur={() => dragFrom === null && clear()}
      onKeyDown={handleKey}
    >
      <Now range={range} />
      {at !== null && dragFrom !== null && (
        <span
          className="absolute inset-y-0 bg-accent/15"
          style={{
            left: offsetIn(range, Math.min(at, dragFrom)),
            width: offsetIn(range, from + Math.abs(at - dragFrom)),
          }}
        />
      )}
      {at !== null && (
        <span
          className="pointer-events-none absolute inset-y-0 border-l border-accent"
          style={{ left: offsetIn(range, at) }}
        >
          <span className="absolute top-full z-10 mt-1.5 -translate-x-1/2 rounded bg-ink px-1 text-2xs whitespace-nowrap text-surface tabular-nums">
            {startTime ? formatTimeOfDay(timeOfDayAt(startOf(startTime), at)) : formatClock(at)}
          </span>
        </span>
      )}
    </div>
  );
}
