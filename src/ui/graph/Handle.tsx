import { clsx } from 'clsx';
import { useRef, useState, type CSSProperties, type KeyboardEvent, type ReactNode } from 'react';
import { parseNumber } from '../kit/form/draft';

// The two ways to set a number in the graph: a handle to drag, and a figure to type over.

/** A dropped handle stays for this long, while the engine's answer arrives. */
const SETTLE_MS = 500;
const LEAST_DRAG_PX = 5;

export interface Setting {
  /** The value in hand, or else the present one. */
  value: number;
  isHeld: boolean;
  hold: (value: number) => void;
  release: () => void;
  cancel: () => void;
  set: (value: number) => void;
}

/** One drag, or one press of a key however long it is held, calls `commit` once. */
export function useSetting(present: number, commit: (value: number) => void): Setting {
  const [held, setHeld] = useState<{ value: number; dropped: boolean } | null>(null);
  const settling = useRef<ReturnType<typeof setTimeout>>(undefined);
  function set(value: number): void {
    clearTimeout(settling.current);
    setHeld({ value, dropped: true });
    commit(value);
    settling.current = setTimeout(() => setHeld(null), SETTLE_MS);
  }
  const isHeld = held?.dropped === false;
  return {
    value: held?.value ?? present,
    isHeld,
    hold(value) {
      clearTimeout(settling.current);
      setHeld({ value, dropped: false });
    },
    release: () => isHeld && (held.value === present ? setHeld(null) : set(held.value)),
    cancel: () => setHeld(null),
    set,
  };
}

interface HandleProps {
  setting: Setting;
  min: number;
  max: number;
  step: number;
  label: string;
  valueText: string;
  /** What releasing it would do. */
  effect: string;
  className: string;
  style?: CSSProperties;
}

export function Handle({ setting, label, valueText, effect, className, ...rest }: HandleProps): ReactNode {
  // After Escape the browser goes on reporting the drag, until the button is released.
  const drag = useRef<'none' | 'pressed' | 'live' | 'cancelled'>('none');
  const press = useRef({ x: 0, isDrag: false });
  function end(): void {
    drag.current = 'none';
    setting.release();
  }
  function cancelOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !setting.isHeld) return;
    event.stopPropagation();
    if (drag.current !== 'none') drag.current = 'cancelled';
    setting.cancel();
  }
  return (
    <>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={valueText}
        className={clsx('nopan loop-handle', className)}
        value={setting.value}
        onPointerDown={({ currentTarget, clientX, pointerType }) => {
          // A browser moves the thumb to a finger that merely rests near it.
          drag.current = pointerType === 'mouse' ? 'live' : 'pressed';
          press.current = { x: clientX, isDrag: false };
          // Safari does not, and Escape would not arrive.
          currentTarget.focus({ preventScroll: true });
        }}
        onPointerMove={({ clientX }) => {
          if (drag.current === 'pressed' && Math.abs(clientX - press.current.x) >= LEAST_DRAG_PX) drag.current = 'live';
        }}
        onChange={({ target }) => {
          if (drag.current === 'cancelled' || drag.current === 'pressed') return;
          press.current.isDrag = true;
          setting.hold(target.valueAsNumber);
        }}
        // A press that changed nothing selects the card or gauge.
        onClick={(event) => press.current.isDrag && event.stopPropagation()}
        onKeyDown={cancelOnEscape}
        onKeyUp={() => drag.current === 'none' && end()}
        onPointerUp={({ currentTarget }) => {
          // A slider swallows the click of a tap.
          if (drag.current === 'pressed') currentTarget.click();
          end();
        }}
        onPointerCancel={() => {
          drag.current = 'none';
          setting.cancel();
        }}
        onBlur={end}
        {...rest}
      />
      {setting.isHeld && <output className="loop-bubble">{effect}</output>}
    </>
  );
}

const GROUPED = /^\s*\d{1,3}([,，]\d{3})+(\.\d+)?\s*$/;

interface FigureProps {
  setting: Setting;
  /** As it reads until it is edited. */
  text: string;
  label: string;
  /** Shown if the typed text is not a number that `accepts` takes. */
  error: string;
  accepts: (value: number) => boolean;
  className?: string;
}

export function TypedFigure({ setting, text, label, error, accepts, className }: FigureProps): ReactNode {
  const [typed, setTyped] = useState<{ text: string; edited: boolean; refused?: true } | null>(null);
  /** False if the text is refused. */
  function commit(): boolean {
    if (!typed?.edited) return true;
    const bare = typed.text.replace(/[%％]\s*$/, '');
    const value = parseNumber(GROUPED.test(bare) ? bare.replaceAll(/[,，]/g, '') : bare);
    if (typeof value !== 'number' || !accepts(value)) return false;
    setting.set(value);
    return true;
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Enter') setTyped(commit() ? null : typed && { ...typed, refused: true });
    if (event.key !== 'Escape' || !typed?.edited) return;
    event.stopPropagation();
    setTyped(null);
  }
  const shown = typed?.text ?? text;
  return (
    <>
      {/* The text gives the field its width, and shows in its place until it has the focus. */}
      <span className={clsx('relative min-w-2 shrink-0 rounded-sm tabular-nums hover:bg-line', className)}>
        <span aria-hidden className="pr-px whitespace-pre">
          {shown}
        </span>
        <input
          inputMode="decimal"
          enterKeyHint="done"
          autoComplete="off"
          aria-label={label}
          aria-invalid={typed?.refused}
          className="nopan absolute inset-0 size-full rounded-sm bg-surface text-ink opacity-0 focus:opacity-100"
          value={shown}
          onFocus={({ target }) => {
            setTyped({ text, edited: false });
            target.select();
          }}
          onChange={({ target }) => setTyped({ text: target.value, edited: true })}
          onKeyDown={onKeyDown}
          onBlur={() => {
            commit();
            setTyped(null);
          }}
        />
      </span>
      {typed?.refused && (
        <span role="alert" className="loop-bubble">
          {error}
        </span>
      )}
    </>
  );
}
