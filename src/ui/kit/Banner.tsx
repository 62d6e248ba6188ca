import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { traceOf } from '../state/errors';
import { useText } from '../state/text';
import { Button } from './Button';
import { downloadScenario } from './download';

/** An error banner. It always offers to download the scenario. */
export function Banner({
  message,
  detail,
  error,
  children,
}: {
  message: string;
  detail?: string;
  error?: Error;
  children: ReactNode;
}): ReactNode {
  const { commands, failure } = useText().shell;
  return (
    <div role="alert" className="flex flex-wrap items-center gap-2 border-b bg-danger-soft px-4 py-2">
      <TriangleAlert aria-hidden className="size-4 shrink-0 text-danger-ink" />
      <p className="line-clamp-4 min-w-48 flex-1 wrap-anywhere text-danger-ink">
        <strong className="font-semibold">{message}</strong> {detail}
      </p>
      {children}
      <Button onClick={downloadScenario}>{commands.download}</Button>
      {error && (
        <details className="w-full text-xs text-danger-ink">
          <summary className="cursor-pointer">{failure.trace}</summary>
          <pre className="max-h-40 overflow-auto font-mono whitespace-pre-wrap wrap-anywhere">{traceOf(error)}</pre>
        </details>
      )}
    </div>
  );
}
