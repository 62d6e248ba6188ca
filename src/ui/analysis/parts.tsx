import { clsx } from 'clsx';
import { useId, useState, type ReactNode } from 'react';
import { parseGoalPart, type GoalPart } from '../../analysis/goal';
import { formatDuration, parseDuration } from '../../kube/duration';
import { LIMITS } from '../../scenario/limits';
import type { Knob } from '../../text/knob';
import { Button } from '../kit/Button';
import { Labelled, TextInput } from '../kit/inputs';
import { useText } from '../text';
import { setGoal, useAnalysis } from './analysis-store';
import type { Job } from './use-job';

export const PAGE = 'flex flex-col gap-3 p-3 sm:p-4';
export const CARD = 'min-w-0 rounded-xl border bg-surface p-3.5';

interface SectionProps {
  title: string;
  /** Shown at the end of the title's row. */
  beside?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Section({ title, beside, className, children }: SectionProps): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className={clsx(CARD, 'flex flex-col gap-2', className)}>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1">
        <h3 id={id} className="text-base font-semibold">
          {title}
        </h3>
        {beside}
      </div>
      {children}
    </section>
  );
}

interface SettingFieldProps {
  text: Knob;
  value: string;
  error: string;
  /** Null if the text makes no sense. */
  parse: (typed: string) => number | null;
  onChange: (value: number) => void;
}

/** Takes effect on Enter or on leaving it, since each change starts a run. */
function SettingField({ text, value, error, parse, onChange }: SettingFieldProps): ReactNode {
  const [draft, setDraft] = useState<{ typed: string; refused: boolean } | null>(null);
  const commit = (): void => {
    if (!draft) return;
    const parsed = parse(draft.typed);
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
          onKeyDown={({ key }) => key === 'Enter' && commit()}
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

export function Progress({
  label,
  share,
  onCancel,
}: {
  label: string;
  share: number;
  onCancel: () => void;
}): ReactNode {
  const { cancel, running } = useText().analysis;
  const percent = Math.round(100 * share);
  return (
    <div className={clsx(CARD, 'flex flex-wrap items-center gap-x-4 gap-y-2')}>
      <p className="tabular-nums">{label}</p>
      <div
        role="progressbar"
        aria-label={running}
        aria-valuenow={percent}
        className="h-1.5 min-w-24 flex-1 rounded-full bg-line"
      >
        <div className="h-full rounded-full bg-accent" style={{ width: `${percent}%` }} />
      </div>
      <Button size="small" onClick={onCancel}>
        {cancel}
      </Button>
    </div>
  );
}

/** Nothing once the job is done. */
export function JobStatus({ job: { state, cancel, restart } }: { job: Job<unknown> }): ReactNode {
  const { analysis } = useText();
  if (state.status === 'done') return null;
  if (state.status === 'running') return <Progress label={analysis.running} share={state.share} onCancel={cancel} />;
  return (
    <div className={clsx(CARD, 'flex items-center justify-between gap-4')}>
      <p role="alert">{state.status === 'failed' ? analysis.failed(state.message) : analysis.cancelled}</p>
      <Button size="small" autoFocus onClick={restart}>
        {analysis.again}
      </Button>
    </div>
  );
}
