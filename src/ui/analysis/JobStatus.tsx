import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { useText } from '../state/text';
import { CARD } from './parts';
import type { Job } from './use-job';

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

/** Renders nothing once the job is done. */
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
