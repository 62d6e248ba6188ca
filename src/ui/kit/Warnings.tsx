import type { ReactNode } from 'react';

export function Warnings({ texts }: { texts: string[] }): ReactNode {
  return texts.map((text) => (
    <p key={text} className="rounded-lg bg-warning-soft px-3 py-2 wrap-anywhere text-warning-ink">
      {text}
    </p>
  ));
}
