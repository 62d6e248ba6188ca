import { clsx } from 'clsx';
import type { CSSProperties, ReactNode } from 'react';
import type { Autoscaler } from '../../../engine/history/decision';
import type { Timer } from '../../../engine/views/gauges';
import { formatClock } from '../../../text/format';
import { COUNTDOWN_PACE } from '../../state/hooks/pace';
import { usePaced } from '../../state/hooks/use-paced';
import { useText } from '../../state/text';

/** Gives an element its autoscaler's colours, as `--tone`, `--tone-ink` and `--tone-soft`. */
export function toneOf(autoscaler: Autoscaler): CSSProperties {
  const color = `--color-${autoscaler.toLowerCase()}`;
  return {
    '--tone': `var(${color})`,
    '--tone-ink': `var(${color}-ink)`,
    '--tone-soft': `var(${color}-soft)`,
  } as object;
}

/** Longer waits read better as minutes and seconds. */
const MOST_SECONDS = 99;

function Countdown({ timer: { kind, since, until }, ringOnly }: { timer: Timer; ringOnly: boolean }): ReactNode {
  const words = useText().stage.graph.gauges;
  const left = usePaced(({ time }) => Math.max(0, Math.ceil(until - time)), COUNTDOWN_PACE);
  const text = left > MOST_SECONDS ? formatClock(left) : words.seconds(left);
  const label = words.timers[kind](text);
  return (
    <span data-timer={kind} role="timer" aria-label={label} title={label} className="loop-timer">
      <svg aria-hidden viewBox="0 0 14 14">
        <circle cx="7" cy="7" r="5.5" opacity="0.25" />
        <circle cx="7" cy="7" r="5.5" pathLength="1" strokeDasharray={`${1 - left / Math.max(1, until - since)} 1`} />
      </svg>
      {!ringOnly && text}
    </span>
  );
}

const percentOf = (share: number): string => `${(100 * Math.min(1, Math.max(0, share))).toFixed(1)}%`;

interface BarProps {
  /** All are shares of the bar's length. */
  value: number | null;
  tick?: number;
  band?: [low: number, high: number];
  children?: ReactNode;
}

export function Bar({ value, tick, band, children }: BarProps): ReactNode {
  return (
    <span className="loop-bar">
      {value !== null && <span className="loop-bar-value" style={{ width: percentOf(value) }} />}
      {band && <span className="loop-bar-band" style={{ left: percentOf(band[0]), right: percentOf(1 - band[1]) }} />}
      {tick !== undefined && <span className="loop-bar-tick" style={{ left: percentOf(tick) }} />}
      {children}
    </span>
  );
}

interface FaceProps {
  autoscaler: Autoscaler;
  height: number;
  /** Three lines, or else one. */
  open: boolean;
  /** It has its colour. */
  lit: boolean;
  title: string;
  timer: Timer | null;
  bar: ReactNode;
  /** Under the bar, left and right. */
  reading: ReactNode;
  goal: ReactNode;
  /** All that is said on one line. */
  brief: ReactNode;
  /** On one line, the timer has room for its figure. */
  isWide?: boolean;
}

export function Face(props: FaceProps): ReactNode {
  const { autoscaler, height, open, lit, title, timer, bar, reading, goal, brief, isWide = false } = props;
  const countdown = lit && timer && <Countdown timer={timer} ringOnly={!open && !isWide} />;
  // The bar keeps its place among the children, so that a drag goes on when the gauge opens or closes.
  return (
    <div data-open={open} data-lit={lit} className="loop-face" style={{ ...toneOf(autoscaler), height }}>
      <span data-term={autoscaler} className="loop-badge">
        {autoscaler}
      </span>
      <span className={clsx('truncate font-medium text-ink [grid-area:title]', !open && 'sr-only')}>{title}</span>
      {bar}
      <span className="loop-reading">
        <span className={clsx('truncate', !open && 'ml-auto')}>{open ? reading : brief}</span>
        {open && <span className="ml-auto flex shrink-0 gap-1">{goal}</span>}
      </span>
      {countdown}
    </div>
  );
}
