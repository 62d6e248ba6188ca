import { clsx } from 'clsx';
import { useEffect, useRef, type ReactNode } from 'react';
import { formatClock } from '../../../text/format';
import { useFullText } from '../../state/full-text';
import { runCommand, useConsole, type Entry } from './console-store';

const EXAMPLES = [
  'kubectl get pods -o wide',
  'kubectl describe hpa',
  'kubectl top nodes',
  'kubectl events',
  'kubectl help',
];

function Welcome(): ReactNode {
  const { panel } = useFullText().kubectl;
  return (
    <div className="flex flex-col items-start gap-1">
      <p className="pb-1 font-sans text-sm text-muted">{panel.welcome}</p>
      {EXAMPLES.map((command) => (
        <button
          key={command}
          type="button"
          onClick={() => void runCommand(command)}
          className="min-h-6 text-xs text-accent-ink hover:underline"
        >
          {command}
        </button>
      ))}
    </div>
  );
}

function Exchange({ entry: { time, command, output, failed } }: { entry: Entry }): ReactNode {
  const [warnings = ''] = /^(Warning: .*\n)*/.exec(output) ?? [];
  return (
    <div className="not-first:pt-3">
      <div className="flex gap-2">
        <pre className="min-w-0 flex-1 font-semibold wrap-anywhere whitespace-pre-wrap">$ {command}</pre>
        <span className="text-muted">{formatClock(time)}</span>
      </div>
      {/* A table keeps its columns and scrolls; a warning or an error is prose and wraps. */}
      {warnings && <pre className="wrap-anywhere whitespace-pre-wrap text-warning-ink">{warnings}</pre>}
      <pre className={clsx(failed && 'wrap-anywhere whitespace-pre-wrap text-danger-ink')}>
        {output.slice(warnings.length)}
      </pre>
    </div>
  );
}

export function Transcript(): ReactNode {
  const { panel } = useFullText().kubectl;
  const entries = useConsole((state) => state.entries);
  const log = useRef<HTMLDivElement>(null);
  // Scroll to the start of long output.
  useEffect(() => {
    const latest = log.current?.lastElementChild;
    if (entries.length > 0 && latest instanceof HTMLElement) log.current?.scrollTo(0, latest.offsetTop);
  }, [entries]);
  return (
    <div
      ref={log}
      role="log"
      aria-label={panel.output}
      tabIndex={0}
      className="relative min-h-0 flex-1 overflow-auto rounded-lg bg-sunken p-2.5 font-mono text-2xs"
    >
      {entries.length === 0 ? <Welcome /> : entries.map((entry) => <Exchange key={entry.id} entry={entry} />)}
    </div>
  );
}
