import { clsx } from 'clsx';
import { ChevronsDownUp, ChevronsUpDown, Pin } from 'lucide-react';
import { memo, useCallback, useEffect, useRef, type ReactNode } from 'react';
import { IconButton } from '../../kit/Button';
import { useGuessing } from '../../state/guide';
import { useInSight } from '../../state/hooks/use-in-sight';
import { useSize } from '../../state/hooks/use-size';
import { useFullText } from '../../state/full-text';
import type { PlaygroundState } from '../../state/store';
import type { Range } from '../axes';
import { Notes } from '../notes/Notes';
import { TimePlot } from '../plot/TimePlot';
import { keyOf, nameOf, type ChartSpec } from '../specs/chart-spec';
import { CursorLayer } from './CursorLayer';
import { Now } from './Now';
import { Readout } from './Readout';
import { Tail } from './Tail';
import { toggleEnlarged, togglePinned, useArrangement } from './arrangement';
import { drawChart, isOutdated, type ChartDrawing } from './drawing';
import { useRedrawn } from './use-redrawn';

function Events({ events }: Pick<ChartDrawing, 'events'>): ReactNode {
  return (
    <svg aria-hidden className="absolute size-full overflow-visible text-2xs">
      {events.map(({ symbol, color, xs }, row) => (
        <text key={symbol} x={xs.join(' ')} y="100%" dy={-2 - 10 * row} fill={color} textAnchor="middle">
          {symbol.repeat(xs.length)}
        </text>
      ))}
    </svg>
  );
}

function Plot({ spec, range, inSight }: { spec: ChartSpec; range: Range; inSight: boolean }): ReactNode {
  const t = useFullText();
  const [measure, size] = useSize();
  const guessing = useGuessing((state) => state.guessing);
  const draw = useCallback(
    (state: PlaygroundState) => ({ ...drawChart(spec, state, range, size, t), light: state.playing }),
    [spec, range, size, t],
  );
  const drawing = useRedrawn(inSight && size.width > 0 ? draw : null, isOutdated);
  return (
    <div ref={measure} className="relative col-start-2 row-start-2 min-h-16 @2xl:row-start-1 @2xl:min-h-0">
      {drawing && (
        <>
          <TimePlot drawing={drawing} light={drawing.light} />
          {inSight && <Tail drawing={drawing} />}
          {drawing.events.length > 0 && <Events events={drawing.events} />}
          {inSight && <Now drawing={drawing} />}
          {!guessing && <Notes notes={drawing.notes} />}
        </>
      )}
      <CursorLayer spec={spec} range={range} />
    </div>
  );
}

const TOOL = '@max-2xl:size-11';

/** One row of the stack. In a narrow panel its labels are above the plot. */
export const Chart = memo(function Chart({ spec, range }: { spec: ChartSpec; range: Range }): ReactNode {
  const words = useFullText().stage.charts;
  const [watch, inSight] = useInSight();
  const key = keyOf(spec);
  const enlarged = useArrangement((state) => state.enlarged === key);
  const pinned = useArrangement((state) => state.pinned.some((pin) => keyOf(pin) === key));
  const caption = useRef<HTMLElement>(null);
  useEffect(() => {
    if (enlarged || pinned) caption.current?.parentElement?.scrollIntoView({ block: 'nearest' });
  }, [enlarged, pinned]);
  const about = [spec.owner, spec.unitLabel].filter(Boolean).join(', ');
  return (
    <figure
      ref={watch}
      data-chart={spec.id}
      className={clsx(
        'group relative grid w-[100cqw] will-change-[opacity] grid-cols-[var(--before)_minmax(0,1fr)_var(--after)] grid-rows-[auto_1fr] @2xl:grid-rows-1',
        'before:absolute before:inset-x-3 before:top-0 before:border-t before:border-line @2xl:before:inset-x-6',
        enlarged ? 'min-h-(--enlarged)' : 'min-h-(--row)',
      )}
    >
      <div className="relative col-start-3 row-start-1 flex justify-self-end @max-2xl:flex-row-reverse @2xl:mr-4 @2xl:flex-col">
        <IconButton
          size="small"
          icon={enlarged ? ChevronsDownUp : ChevronsUpDown}
          label={words.enlarge(nameOf(spec))}
          aria-pressed={enlarged}
          className={TOOL}
          onClick={() => toggleEnlarged(spec)}
        />
        <IconButton
          size="small"
          icon={Pin}
          label={words.pin(nameOf(spec))}
          aria-pressed={pinned}
          className={clsx(
            TOOL,
            pinned
              ? 'text-accent-ink! [&>svg]:fill-current'
              : '@2xl:pointer-fine:not-group-focus-within:not-group-hover:opacity-0',
          )}
          onClick={() => togglePinned(spec)}
        />
      </div>
      <Plot spec={spec} range={range} inSight={inSight} />
      <figcaption
        ref={caption}
        className="col-span-2 col-start-1 row-start-1 grid min-w-0 grid-cols-1 content-start gap-0.5 pt-1.5 pb-0.5 pr-15 pl-3 @2xl:col-span-1 @2xl:col-start-1 @2xl:pr-10 @2xl:pl-6"
      >
        {/* The button at the right does the same for the keyboard. */}
        <span
          role="presentation"
          className="cursor-pointer truncate text-xs text-muted"
          title={`${spec.title} ${about}`}
          onClick={() => toggleEnlarged(spec)}
        >
          <b className="font-semibold text-ink">{spec.title}</b> {about}
        </span>
        <Readout spec={spec} inSight={inSight} />
      </figcaption>
    </figure>
  );
});
