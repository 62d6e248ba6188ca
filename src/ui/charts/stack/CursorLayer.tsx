import { useCallback, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import { startOf, timeOfDayAt } from '../../../scenario/start-time';
import { formatClock, formatTimeOfDay } from '../../../text/format';
import { seek, zoom } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { shareOf, zoomRangeOf, type Range } from '../axes';
import { nameOf, type ChartSpec } from '../specs/chart-spec';
import { zoomByKey } from '../time-range';
import { momentAt, offsetIn } from '../timeline/markers';
import { toggleEnlarged } from './arrangement';
import { NO_CURSOR, useCursor } from './cursor';
import { liftFinger, listenForWheel, moveFinger, putFingerDown } from './pinch';

const CURSOR_STEPS = 60;
/** A drag across less than this share of the chart is a click. */
const CLICK_SLACK = 0.03;

function goTo(moment: number): void {
  if (moment <= usePlayground.getState().horizon) seek(moment);
}

/** Covers a chart's plotting area and handles pointer gestures. */
export function CursorLayer({ spec, range }: { spec: ChartSpec; range: Range }): ReactNode {
  const words = useText().stage.charts;
  const { at, dragFrom } = useCursor();
  const [from, to] = range;
  const pointed = (event: PointerEvent): number => momentAt(event.currentTarget, event.clientX, range);

  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const moment = pointed(event);
    const pinches = putFingerDown(event.pointerId, moment, shareOf(range, moment));
    useCursor.setState(pinches ? NO_CURSOR : { at: moment, dragFrom: moment });
  }

  function move(event: PointerEvent): void {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    if (!moveFinger(event.pointerId, (event.clientX - left) / width)) useCursor.setState({ at: pointed(event) });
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
    else if (event.key === 'Enter' && at === null) toggleEnlarged(spec);
    else if (event.key === 'Enter') goTo(moment);
    else if (event.key === 'Escape' && dragFrom !== null) useCursor.setState(NO_CURSOR);
    else if (!zoomByKey(event, moment)) return;
    event.preventDefault();
  }

  const startTime = usePlayground(({ scenario }) => scenario.startTime);
  const ref = useCallback((element: HTMLDivElement) => listenForWheel(element, range), [range]);
  const clear = (): void => useCursor.setState(NO_CURSOR);
  return (
    <div
      ref={ref}
      role="slider"
      tabIndex={0}
      aria-label={words.cursor(nameOf(spec))}
      aria-description={words.help}
      aria-valuemin={from}
      aria-valuemax={to}
      aria-valuenow={at ?? from}
      aria-valuetext={formatClock(at ?? from)}
      className="absolute inset-0 cursor-crosshair touch-pan-y -outline-offset-2 select-none"
      onPointerDown={press}
      onPointerMove={move}
      onLostPointerCapture={(event) => liftFinger(event.pointerId)}
      onPointerUp={release}
      onPointerLeave={clear}
      onBlur={() => dragFrom === null && clear()}
      onKeyDown={handleKey}
    >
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
          <span className="absolute bottom-0 z-10 hidden -translate-x-1/2 rounded bg-ink in-[[role=slider]:is(:hover,:focus)]:block px-1 text-2xs whitespace-nowrap text-surface tabular-nums">
            {startTime ? formatTimeOfDay(timeOfDayAt(startOf(startTime), at)) : formatClock(at)}
          </span>
        </span>
      )}
    </div>
  );
}
