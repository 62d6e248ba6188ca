import { ChevronsRight, ZoomOut } from 'lucide-react';
import { useRef, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import { formatClock } from '../../../text/format';
import { Button } from '../../kit/Button';
import { deferred } from '../../kit/on-demand';
import { pause, play, seek, zoom } from '../../state/commands';
import { useSize } from '../../state/hooks/use-size';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { TimeLabels } from '../TimeLabels';
import type { Range } from '../axes';
import { useTimeRange, wholeLength, zoomByKey } from '../time-range';
import { TimeBubble } from './TimeBubble';
import { momentAt, offsetIn } from './markers';
import { momentAfterKey } from './scrub-keys';

const ActionMarkers = deferred(async () => (await import('./ActionMarkers')).ActionMarkers);
const DecisionMarkers = deferred(async () => (await import('./DecisionMarkers')).DecisionMarkers);

/** Each rewind replays from a checkpoint, so seeks during a drag are throttled to this interval. */
const SEEK_INTERVAL_MS = 80;

const TRACK = 'absolute top-(--track) h-1 -translate-y-1/2 rounded-full';
// On a phone the target is taller than the button looks.
const WAY_BACK = 'relative text-accent-ink max-lg:after:absolute max-lg:after:inset-x-0 max-lg:after:-inset-y-2.5';

function Scrubber({ range }: { range: Range }): ReactNode {
  const words = useText().stage.timeline;
  const time = usePlayground((state) => state.time);
  const horizon = usePlayground((state) => state.horizon);
  const seekingTo = usePlayground((state) => state.seekingTo);
  const end = usePlayground(wholeLength);
  const [dragged, setDragged] = useState<number | null>(null);
  const lastSeekAt = useRef(0);
  const thumb = dragged ?? seekingTo ?? time;
  const pointed = (event: PointerEvent): number => momentAt(event.currentTarget, event.clientX, range);

  function drag(event: PointerEvent): void {
    const moment = pointed(event);
    setDragged(moment);
    // The future is simulated only on release.
    if (moment > horizon || event.timeStamp - lastSeekAt.current < SEEK_INTERVAL_MS) return;
    lastSeekAt.current = event.timeStamp;
    seek(moment);
  }

  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    pause();
    drag(event);
  }

  function handleKey(event: KeyboardEvent): void {
    if (zoomByKey(event, thumb)) return event.preventDefault();
    const moment = momentAfterKey(event, thumb, end, range);
    if (moment === null) return;
    event.preventDefault();
    pause();
    return seek(moment);
  }

  return (
    <div
      role="slider"
      tabIndex={0}
      aria-label={words.label}
      aria-valuemin={0}
      aria-valuemax={end}
      aria-valuenow={time}
      aria-valuetext={formatClock(time)}
      className="group absolute inset-0 cursor-pointer touch-none outline-none select-none"
      onPointerDown={press}
      onPointerMove={(event) => dragged !== null && drag(event)}
      onPointerUp={(event) => dragged !== null && seek(pointed(event))}
      onLostPointerCapture={() => setDragged(null)}
      onKeyDown={handleKey}
    >
      <span className={`${TRACK} w-full bg-line`} />
      <span className={`${TRACK} bg-line-strong/50`} style={{ width: offsetIn(range, horizon) }} />
      <span className={`${TRACK} bg-line-strong`} style={{ width: offsetIn(range, time) }} />
      <span
        data-outside={thumb < range[0] || thumb > range[1] || undefined}
        className="absolute top-(--track) bottom-0 z-20 -ml-px w-0.5 bg-ink/75 data-outside:bg-transparent data-outside:opacity-30"
        style={{ left: offsetIn(range, thumb) }}
      >
        <span className="absolute left-px size-4 -translate-1/2 cursor-grab rounded-full border-2 border-ink bg-surface outline-accent group-focus-visible:outline-2 group-focus-visible:outline-offset-1">
          {dragged !== null && <TimeBubble time={dragged} />}
        </span>
      </span>
    </div>
  );
}

function Jump({ to }: { to: number }): ReactNode {
  const words = useText().stage.timeline;
  const time = usePlayground((state) => state.time);
  const [from] = useState(time);
  const percent = Math.floor((100 * (time - from)) / Math.max(1, to - from));
  return (
    <>
      <span role="progressbar" aria-label={words.jumping(formatClock(to))} aria-valuenow={percent}>
        {percent}%
      </span>
      <Button size="small" onClick={pause}>
        {words.cancel}
      </Button>
    </>
  );
}

function returnToLatest(): void {
  const { horizon, playing } = usePlayground.getState();
  seek(horizon);
  if (playing) play();
}

/** Over the end of the axis: the progress of a long jump, and the ways back from a rewind and from a zoom. */
function WaysBack(): ReactNode {
  const { timeline: words, charts } = useText().stage;
  const seekingTo = usePlayground((state) => state.seekingTo);
  const rewound = usePlayground(({ time, horizon }) => time < horizon);
  const zoomed = usePlayground(({ zoomRange }) => zoomRange !== null);
  return (
    <div className="absolute top-0 right-0 z-10 @2xl:top-0.5 flex items-center gap-1.5 bg-surface pl-2 text-2xs whitespace-nowrap text-muted tabular-nums empty:hidden">
      {seekingTo !== null && <Jump key={seekingTo} to={seekingTo} />}
      {seekingTo === null && rewound && (
        <Button size="small" icon={ChevronsRight} className={WAY_BACK} onClick={returnToLatest}>
          {words.backToLatest}
        </Button>
      )}
      {zoomed && (
        <Button size="small" icon={ZoomOut} className={WAY_BACK} onClick={() => zoom(null)}>
          {charts.resetZoom}
        </Button>
      )}
    </div>
  );
}

export function Timeline(): ReactNode {
  const [measure, { width }] = useSize();
  const range = useTimeRange();
  const startTime = usePlayground(({ scenario }) => scenario.startTime);
  return (
    <div
      ref={measure}
      className="relative isolate col-start-2 h-11 pt-0.5 [--track:1.75rem] @2xl:h-13 @2xl:pt-2.5 @2xl:[--track:2.25rem]"
    >
      <TimeLabels range={range} width={width} startTime={startTime} />
      <Scrubber range={range} />
      <DecisionMarkers width={width} />
      <ActionMarkers width={width} />
      <WaysBack />
    </div>
  );
}
