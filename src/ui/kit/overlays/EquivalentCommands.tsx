import { Check, Copy, SquareTerminal } from 'lucide-react';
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
  const outcome = copied?.commands === commands ? copied.ok : null;
  return (
    <div className="flex min-w-0 basis-full items-start rounded-lg bg-sunken text-xs">
      <details className="group min-w-0 flex-1">
        <summary className="flex h-7 items-center gap-2 rounded-lg px-2 text-muted">
          <SquareTerminal aria-hidden className="size-3.5 shrink-0" />
          <span className="sr-only group-open:not-sr-only">{text.title}</span>
          <code className="truncate group-open:hidden">{commands.split('\n', 1)[0]}</code>
        </summary>
        <pre tabIndex={0} className="mx-2 mb-2 max-h-32 overflow-auto wrap-anywhere whitespace-pre-wrap">
          {commands}
        </pre>
      </details>
      <Button variant="ghost" size="small" icon={outcome ? Check : Copy} className="h-7" onClick={copy}>
        {outcome === null ? text.copy : outcome ? text.copied : text.notCopied}
      </Button>
    </div>
  );
}
