import type { KeyboardEvent, ReactNode } from 'react';
import { needsMoreLines } from '../../../kubectl/shell';
import { useFullText } from '../../state/full-text';
import { completeLine, recall, runCommand, setLine, useConsole } from './console-store';

const MOST_ROWS = 8;

/** The key's command, or null for the browser's default. */
function commandFor({
  key,
  shiftKey,
  nativeEvent,
  currentTarget,
}: KeyboardEvent<HTMLTextAreaElement>): (() => unknown) | null {
  const { value, selectionStart } = currentTarget;
  if (shiftKey || nativeEvent.isComposing) return null;
  if (key === 'Enter' && !needsMoreLines(value)) return () => runCommand(value);
  // With nothing to complete, Tab moves on as it does everywhere else.
  if (key === 'Tab' && value.trim() !== '' && !value.includes('\n') && selectionStart === value.length)
    return completeLine;
  if (key === 'ArrowUp' && !value.slice(0, selectionStart).includes('\n')) return () => recall(-1);
  if (key === 'ArrowDown' && !value.slice(selectionStart).includes('\n')) return () => recall(1);
  return null;
}

function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
  const command = commandFor(event);
  if (!command) return;
  event.preventDefault();
  void command();
}

export function Prompt(): ReactNode {
  const { panel } = useFullText().kubectl;
  const line = useConsole((state) => state.line);
  const candidates = useConsole((state) => state.candidates);
  return (
    <div className="shrink-0">
      <div
        role="status"
        aria-label={panel.completions}
        className="flex max-h-24 flex-wrap gap-x-3 overflow-y-auto font-mono text-2xs text-muted not-empty:pb-1.5"
      >
        {candidates.map((candidate) => (
          <span key={candidate}>{candidate}</span>
        ))}
      </div>
      <div className="flex gap-1.5 rounded-lg border border-line-strong px-2 py-1.5 font-mono text-xs focus-within:border-accent focus-within:ring-1 focus-within:ring-accent">
        <span aria-hidden className="text-muted">
          $
        </span>
        <textarea
          aria-label={panel.input}
          placeholder={panel.placeholder}
          value={line}
          rows={Math.min(MOST_ROWS, line.split('\n').length)}
          spellCheck={false}
          autoCapitalize="off"
          autoComplete="off"
          onChange={(event) => setLine(event.target.value)}
          onKeyDown={onKeyDown}
          className="field-sizing-content max-h-32 min-w-0 flex-1 resize-none outline-none"
        />
      </div>
      <p className="pt-1 text-2xs text-muted">{panel.keys}</p>
    </div>
  );
}
