import type { ReactNode } from 'react';
import type { Knob } from '../../../text/knob';
import { textOf } from '../../kit/form/draft';
import { refusedAt, type SubmitResult } from '../../kit/form/submit-result';
import { useText } from '../../state/text';
import { parseCount, parseTime } from './parse';
import { TypedKnob } from './typed';

interface SpecKnobProps {
  text: Knob;
  value: string | number | undefined;
  /** What applies while the box is empty. */
  placeholder: string;
  isTime?: boolean;
  /** Gets null for an empty box. */
  build: (value: string | number | null) => SubmitResult;
}

/** An optional number or time of an app, a call or a backend. */
export function SpecKnob({ value, isTime, build, ...knob }: SpecKnobProps): ReactNode {
  const { needsTimeUnit } = useText().inspector.knobs;
  function buildTyped(typed: string): SubmitResult {
    if (typed === '' || !isTime) return build(parseCount(typed) ?? null);
    const time = parseTime(typed);
    return time === null ? refusedAt([], needsTimeUnit) : build(time);
  }
  const shown = isTime && typeof value === 'number' ? `${value}s` : textOf(value);
  return <TypedKnob {...knob} value={shown} build={buildTyped} />;
}
