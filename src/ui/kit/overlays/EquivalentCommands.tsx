import { Copy, SquareTerminal } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { equivalentCommand } from '../../../kubectl/equivalent';
import type { Change } from '../../../scenario/actions';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { Button } from '../Button';
import { copyText } from '../clipboard';

/** The equivalent commands for a real cluster, collapsed to their first line. Renders nothing if there are none. */
export function EquivalentCommands({ changes }: { changes: Change[] }): ReactNode {
  const { command: text } = useText().shell;
  const [copied, setCopied] = useState<{ commands: string; ok: boolean } | null>(null);
  // The commands depend on the state before the change.
  const [config] = useState(usePlayground.getState().config);
  const commands = changes.flatMap((change) => equivalentCommand(change, config) ?? []).join('\n');
  if (!commands) return null;
  const copy = (): void => void copyText(commands).then((ok) => setCopied({ commands, ok }));
  return (
    <details className="group min-w-0 basis-full rounded-lg bg-sunken text-xs">
      <summary className="flex h-7 items-center gap-2 rounded-lg px-2 text-muted">
        <SquareTerminal aria-hidden className="size-3.5 shrink-0" />
        <span className="sr-only group-open:not-sr-only">{text.title}</span>
        <code className="truncate group-open:hidden">{commands.split('\n', 1)[0]}</code>
      </summary>
      <div className="flex items-start gap-2 px-2 pb-2">
        <pre tabIndex={0} className="max-h-32 grow overflow-auto wrap-anywhere whitespace-pre-wrap">
          {commands}
        </pre>
        <Button size="small" icon={Copy} onClick={copy}>
          {copied?.commands !== commands ? text.copy : copied.ok ? text.copied : text.notCopied}
        </Button>
      </div>
    </details>
  );
}
