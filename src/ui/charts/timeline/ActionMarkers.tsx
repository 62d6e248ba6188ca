import { clsx } from 'clsx';
import { Popover } from 'radix-ui';
import { memo, useRef, useState, type MouseEvent, type PointerEvent, type ReactNode } from 'react';
import type { Action } from '../../../scenario/actions';
import { describeChange } from '../../../text/explain/explain';
import { formatClock } from '../../../text/format';
import { moveAction } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import type { Range } from '../axes';
import { useTimeRange } from '../time-range';
import { ActionEditor } from './ActionEditor';
import { TimeBubble } from './TimeBubble';
import { clusterByTime, momentAt, offsetIn, type Cluster } from './markers';

const PIXELS_PER_MARKER = 14;
const DRAG_THRESHOLD_PIXELS = 4;
const MOST_LISTED = 50;

interface Entry {
  action: Action;
  index: number;
}

interface MarkerProps {
  cluster: Cluster<Entry>;
  range: Range;
  width: number;
}

function ActionMarker({ cluster: { first, items }, range, width }: MarkerProps): ReactNode {
  const t = useFullText();
  const words = t.stage.timeline;
  const { at } = first.action;
  const isToCome = usePlayground(({ time }) => at > time);
  // It steps aside, so that both it and the cursor can be grabbed.
  const isUnderCursor = usePlayground(
    ({ time, playing }) => !playing && (Math.abs(at - time) / (range[1] - range[0])) * width < PIXELS_PER_MARKER,
  );
  const [draggedTo, setDraggedTo] = useState<number | null>(null);
  const pressedAt = useRef<number | null>(null);
  const dropped = useRef(false);
  const alone = items.length === 1;
  const label = alone
    ? words.action(formatClock(at), describeChange(first.action, t))
    : words.actions(items.length, formatClock(at));

  function press(event: PointerEvent): void {
    dropped.current = false;
    if (!alone || event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    pressedAt.current = event.clientX;
  }

  function drag({ currentTarget, clientX }: PointerEvent): void {
    const track = currentTarget.parentElement;
    if (pressedAt.current === null || !track) return;
    if (draggedTo !== null || Math.abs(clientX - pressedAt.current) > DRAG_THRESHOLD_PIXELS) {
      setDraggedTo(momentAt(track, clientX, range));
    }
  }

  function drop(): void {
    dropped.current = draggedTo !== null;
    if (draggedTo !== null) moveAction(first.index, draggedTo);
  }

  function letGo(): void {
    pressedAt.current = null;
    setDraggedTo(null);
  }

  function ignoreClickOfDrop(event: MouseEvent): void {
    if (dropped.current) event.preventDefault();
    dropped.current = false;
  }

  return (
    <Popover.Root>
      <Popover.Trigger
        aria-label={label}
        title={label}
        className={clsx(
          'group absolute top-(--track) z-10 grid size-4 -translate-1/2 touch-none place-items-center pointer-coarse:size-6',
          draggedTo === null && (at > range[1] ? 'ml-3.5' : isUnderCursor && 'mt-3'),
          alone && 'cursor-grab!',
        )}
        style={{ left: offsetIn(range, draggedTo ?? at) }}
        onPointerDown={press}
        onPointerMove={drag}
        onPointerUp={drop}
        onLostPointerCapture={letGo}
        onClick={ignoreClickOfDrop}
      >
        <span
          className={clsx(
            'size-2 rotate-45 rounded-[1.5px] border-[1.5px] border-ink outline outline-surface group-hover:scale-125',
            isToCome ? 'bg-surface' : 'bg-ink',
            !alone && 'shadow-[2px_-2px_0_var(--color-line-strong)]',
          )}
        />
        {draggedTo !== null && <TimeBubble time={draggedTo} />}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={label}
          side="top"
          sideOffset={6}
          collisionPadding={8}
          className="z-40 grid max-h-80 w-72 animate-appear gap-3 overflow-y-auto rounded-xl border bg-surface p-3 shadow-pop"
        >
          {items.slice(0, MOST_LISTED).map(({ action, index }) => (
            <ActionEditor key={`${index} ${action.at}`} action={action} index={index} />
          ))}
          {items.length > MOST_LISTED && <p className="text-xs text-muted">{words.more(items.length - MOST_LISTED)}</p>}
          {alone && <p className="text-2xs text-muted">{words.dragHint}</p>}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

/** Actions to come are hollow. Those after the axis's end share one marker just beyond it. */
export const ActionMarkers = memo(function ActionMarkers({ width }: { width: number }): ReactNode {
  const range = useTimeRange();
  const timeline = usePlayground((state) => state.scenario.timeline);
  const entries = timeline.map((action, index) => ({ action, index }));
  const clusters = clusterByTime(entries, ({ action }) => action.at, range, width / PIXELS_PER_MARKER);
  const later = entries.filter(({ action }) => action.at > range[1]);
  if (later[0]) clusters.push({ first: later[0], items: later });
  return clusters.map((cluster) => (
    <ActionMarker key={cluster.first.action.at} cluster={cluster} range={range} width={width} />
  ));
});
