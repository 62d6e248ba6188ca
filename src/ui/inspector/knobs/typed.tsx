import { clsx } from 'clsx';
import { Slider } from 'radix-ui';
import { useId, useRef, useState, type ReactNode } from 'react';
import type { Knob } from '../../../text/knob';
import { halfWidth } from '../../kit/form/draft';
import type { SubmitResult } from '../../kit/form/submit-result';
import { FieldError } from '../../kit/inputs';
import { act } from '../../state/commands';
import { useText } from '../../state/text';
import { BOX, KnobRow } from './knobs';

// Knobs whose value is typed or dragged. Each change is one action.

export interface Typed {
  value: string;
  placeholder?: string;
  build: (text: string) => SubmitResult;
}

interface BoxProps extends Typed {
  id: string;
  label?: string;
  error: string | undefined;
  errorId: string;
  onError: (message: string | undefined) => void;
}

const LONGEST_SHORT_VALUE = 6;

/** Enter or leaving the box applies it, and Escape puts the value back. */
function Box({ value, placeholder, build, id, label, error, errorId, onError }: BoxProps): ReactNode {
  // While it has the focus it keeps its text, however the value moves.
  const [typed, setTyped] = useState<{ text: string; edited: boolean } | null>(null);

  function reset(): void {
    setTyped(null);
    onError(undefined);
  }

  function commit(): void {
    if (!typed?.edited) return reset();
    const outcome = build(halfWidth(typed.text).trim());
    if (!outcome.ok) return onError(outcome.problems[0]?.message);
    act(outcome.changes);
    return reset();
  }

  return (
    <input
      id={id}
      aria-label={label}
      aria-invalid={error !== undefined}
      aria-describedby={error && errorId}
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      enterKeyHint="done"
      placeholder={placeholder}
      className={clsx(
        BOX,
        'shrink-0 text-center tabular-nums placeholder:font-normal',
        value.length > LONGEST_SHORT_VALUE ? 'w-24' : 'w-17',
      )}
      value={typed?.text ?? value}
      onFocus={({ target }) => {
        setTyped(typed ?? { text: value, edited: false });
        target.select();
      }}
      onChange={({ target }) => setTyped({ text: target.value, edited: true })}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing) return;
        if (event.key === 'Enter') commit();
        if (event.key !== 'Escape' || !typed?.edited) return;
        // Otherwise it would also clear the selection.
        event.stopPropagation();
        reset();
      }}
    />
  );
}

export function TypedKnob({ text, unit, ...typed }: Typed & { text: Knob; unit?: string }): ReactNode {
  const id = useId();
  const [error, setError] = useState<string>();
  return (
    <>
      <KnobRow text={text} id={id}>
        {unit && <span className="max-w-24 truncate text-muted">{unit}</span>}
        <Box {...typed} id={id} error={error} errorId={`${id}-error`} onError={setError} />
      </KnobRow>
      <FieldError id={`${id}-error`} error={error} />
    </>
  );
}

type Bound = Typed & { label: string };

export function RangeKnob({ text, min, max }: { text: Knob; min: Bound; max: Bound }): ReactNode {
  const id = useId();
  const [minError, setMinError] = useState<string>();
  const [maxError, setMaxError] = useState<string>();
  const errorId = `${id}-error`;
  return (
    <>
      <KnobRow text={text} id={id}>
        <Box {...min} id={id} error={minError} errorId={errorId} onError={setMinError} />
        <span className="text-muted">{useText().inspector.knobs.to}</span>
        <Box {...max} id={`${id}-max`} error={maxError} errorId={errorId} onError={setMaxError} />
      </KnobRow>
      <FieldError id={errorId} error={minError ?? maxError} />
    </>
  );
}

/** The thumb stays where it was dropped for this long, while the engine's answer arrives. */
const SETTLE_MS = 400;

interface SliderKnobProps {
  text: Knob;
  /** The slider's name, which differs from the box's. */
  label: string;
  unit?: string;
  value: number;
  format: (value: number) => string;
  build: Typed['build'];
  range: { min: number; max: number; step: number };
  color: string;
}

export function SliderKnob({ text, label, unit, value, format, build, range, color }: SliderKnobProps): ReactNode {
  const [held, setHeld] = useState<number | null>(null);
  const moved = useRef<number | null>(null);
  const settling = useRef<ReturnType<typeof setTimeout>>(undefined);
  const shown = held ?? value;

  function move([to = 0]: number[]): void {
    clearTimeout(settling.current);
    moved.current = to;
    setHeld(to);
  }

  // One drag, or one press of a key however long it is held, is one action.
  function release(): void {
    if (moved.current === null) return;
    const outcome = build(String(moved.current));
    if (outcome.ok) act(outcome.changes);
    moved.current = null;
    settling.current = setTimeout(() => setHeld(null), SETTLE_MS);
  }

  return (
    <>
      <TypedKnob text={text} unit={unit} value={format(shown)} build={build} />
      <Slider.Root
        {...range}
        className="relative flex h-5 cursor-pointer touch-none items-center select-none max-lg:h-11"
        value={[shown]}
        onValueChange={move}
        onLostPointerCapture={release}
        onKeyUp={release}
        onBlur={release}
      >
        <Slider.Track className="relative h-1 grow rounded-full bg-line">
          <Slider.Range className="absolute h-full rounded-full" style={{ background: color }} />
        </Slider.Track>
        <Slider.Thumb
          aria-label={label}
          aria-valuetext={format(shown)}
          className="block size-4.5 rounded-full border-2 bg-surface max-lg:size-6"
          style={{ borderColor: color }}
        />
      </Slider.Root>
    </>
  );
}
