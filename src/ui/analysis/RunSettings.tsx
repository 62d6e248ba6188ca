import { useState, type ReactNode } from 'react';
import { parseGoalPart, type GoalPart } from '../../analysis/goal';
import { formatDuration, parseDuration } from '../../kube/duration';
import { LIMITS } from '../../kube/schema/limits';
import type { Knob } from '../../text/knob';
import { halfWidth } from '../kit/form/draft';
import { Labelled, TextInput } from '../kit/inputs';
import { useText } from '../state/text';
import { setGoal, useAnalysis } from './analysis-store';

interface SettingFieldProps {
  text: Knob;
  value: string;
  error: string;
  /** Null if the text is invalid. */
  parse: (typed: string) => number | null;
  onChange: (value: number) => void;
}

/** Applies on Enter or blur, since each change starts a run. */
function SettingField({ text, value, error, parse, onChange }: SettingFieldProps): ReactNode {
  const [draft, setDraft] = useState<{ typed: string; refused: boolean } | null>(null);
  const commit = (): void => {
    if (!draft) return;
    const parsed = parse(halfWidth(draft.typed));
    setDraft(parsed === null ? { ...draft, refused: true } : null);
    if (parsed !== null) onChange(parsed);
  };
  return (
    <Labelled text={text} error={draft?.refused ? error : undefined}>
      {(control) => (
        <TextInput
          {...control}
          value={draft?.typed ?? value}
          onChange={({ target }) => setDraft({ typed: target.value, refused: false })}
          onBlur={commit}
          onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && commit()}
        />
      )}
    </Labelled>
  );
}

function parseLength(typed: string): number | null {
  const seconds = Math.round(parseDuration(typed.replace(/\s/g, '')) ?? 0);
  return seconds >= 1 && seconds <= LIMITS.seconds ? seconds : null;
}

export function LengthField({ seconds }: { seconds: number }): ReactNode {
  const { length, badLength } = useText().analysis;
  const onChange = (chosen: number): void => useAnalysis.setState({ seconds: chosen });
  return (
    <SettingField
      text={length}
      value={formatDuration(seconds)}
      error={badLength}
      parse={parseLength}
      onChange={onChange}
    />
  );
}

export function GoalField({ part, text }: { part: GoalPart; text: Knob }): ReactNode {
  const { badGoal } = useText().analysis;
  const value = useAnalysis(({ goal }) => goal[part]);
  return (
    <SettingField
      text={text}
      value={part === 'longestWaitSeconds' ? formatDuration(value) : String(value)}
      error={badGoal[part]}
      parse={(typed) => parseGoalPart(part, typed)}
      onChange={(chosen) => setGoal({ [part]: chosen })}
    />
  );
}

export function RunSettings({ seconds }: { seconds: number }): ReactNode {
  const { latencyGoal } = useText().analysis;
  return (
    <div className="grid shrink-0 grid-cols-[6rem_7.5rem] gap-3">
      <LengthField seconds={seconds} />
      <GoalField part="latencyP95Ms" text={latencyGoal} />
    </div>
  );
}
