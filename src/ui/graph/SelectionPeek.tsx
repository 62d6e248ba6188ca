import type { ReactNode } from 'react';
import { explain } from '../../text/explain/explain';
import { usePaced } from '../state/hooks/use-paced';
import { useText } from '../state/text';

const REFRESH_MS = 500;

/** On a small screen the Why panel is in another tab, so its first sentence is shown here. */
export function SelectionPeek(): ReactNode {
  const t = useText();
  const sentence = usePaced(({ selection, inspection }) => {
    const finding = selection && inspection?.findings[0];
    return finding ? explain(finding, t).sentence : null;
  }, REFRESH_MS);
  if (sentence === null) return null;
  return (
    <p className="pointer-events-none absolute inset-x-3 bottom-1 z-10 rounded-xl border bg-surface p-2.5 text-xs wrap-anywhere shadow-pop lg:hidden">
      {sentence}
    </p>
  );
}
