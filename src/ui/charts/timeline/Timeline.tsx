import { ChevronsRight } from 'lucide-react';
import { useMemo, useRef, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import { formatClock } from '../../../text/format';
import { Button } from '../../kit/Button';
import { pause, play, seek } from '../../state/commands';
import { useSize } from '../../state/hooks/use-size';
import { usePlayground, type PlaygroundState } from '../../state/store';
import { useText } from '../../state/text';
import { axisEnd, type Range } from '../axes';
import { ActionMarkers } from './ActionMarkers';
import { DecisionTicks } from './DecisionTicks';
import { TimeBubble } from './TimeBubble';
import { momentAt, offsetIn } from './markers';
import { momentAfterKey } from './scrub-keys';

/** Each rewind replays from a checkpoint, so seeks during a drag are throttled to this interval. */
const SEEK_INTERVAL_MS = 80;

/** The scenario's length, including scripted future actions, or the run's length if that is greater. */
function lengthOf({ scenario, horizon, seekingTo }: PlaygroundState): number {
  const planned = Math.max(scenario.duration, scenario.timeline.at(-1)?.at ?? 0, 1);
  const reached = Math.max(horizon, seekingTo ?? 0);
  return reached <= planned ? planned : axisEnd(reached);
}

function Scrubber({ range, width }: { range: Range; width: number }): ReactNode {
  const words = useText().stage.timeline;
  const time = usePlayground((state) => state.time);
  const horizon = usePlayground((state) => state.horizon);
  const seekingTo = usePlayground((state) => state.seekingTo);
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
    const moment = momentAfterKey(event, thumb, range[1]);
    if (moment === null) return;
    event.preventDefault();
    pause();
    seek(moment);
  }

  return (
    <div
      role="slider"
      tabIndex={0}
      aria-label={words.label}
      aria-valuemin={0}
      aria-valuemax={range[1]}
      aria-valuenow={time}
      aria-valuetext={formatClock(time)}
      className="group absolute inset-x-0 bottom-0 flex h-7 cursor-pointer touch-none items-center outline-none select-none"
      onPointerDown={press}
      onPointerMove={(event) => dragged !== null && drag(event)}
      onPointerUp={(event) => dragged !== null && seek(pointed(event))}
      onLostPointerCapture={() => setDragged(null)}
      onKeyDown={handleKey}
    >
      <span className="absolute h-1 w-full rounded-full bg-line" />
      <span className="absolute h-1 rounded-full bg-line-strong" style={{ width: offsetIn(range, horizon) }} />
      <span className="absolute h-1 rounded-full bg-ink" style={{ width: offsetIn(range, time) }} />
      <DecisionTicks range={range} width={width} />
      <span
        className="absolute size-3.5 -translate-x-1/2 rounded-full border-[1.5px] border-ink bg-surface outline-accent group-focus-visible:outline-2 group-focus-visible:outline-offset-1"
        style={{ left: offsetIn(range, thumb) }}
      >
        {dragged !== null && <TimeBubble time={dragged} />}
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

/** Beside the scrubber: the progress of a long jump, a button to return to the latest time, or a hint. */
function Status({ end }: { end: number }): ReactNode {
  const words = useText().stage.timeline;
  const seekingTo = usePlayground((state) => state.seekingTo);

  const rewound = usePlayground(({ time, horizon }) => time < horizon);
  if (seekingTo !== null) return <Jump key={seekingTo} to={seekingTo} />;
  if (!rewound) return `${formatClock(end)} · ${words.hint}`;
  return (
    <Button size="small" icon={ChevronsRight} onClick={returnToLatest}>
      {words.backToLatest}
    </Button>
  );
}

export function Timeline(): ReactNode {
  const [measure, { width }] = useSize();
  const end = usePlayground(lengthOf);
  const range = useMemo((): Range => [0, end], [end]);
  return (
    <div className="flex min-w-0 grow basis-72 items-end gap-3">
      <div ref={measure} className="relative mx-1.5 h-9 min-w-0 grow">
        <Scrubber range={range} width={width} />
        <ActionMarkers range={range} width={width} />
      </div>
      <div className="flex h-7 min-w-32 shrink-0 items-center justify-end gap-2 text-2xs whitespace-nowrap text-muted tabular-nums">
        <Status end={end} />
      </div>
    </div>
  );
}
