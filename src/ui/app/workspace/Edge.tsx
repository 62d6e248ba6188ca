import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { Separator } from 'react-resizable-panels';

/** The line between two panels, with a grip. */
export function Edge({ label, upright }: { label: string; upright?: boolean }): ReactNode {
  return (
    <Separator
      aria-label={label}
      className={clsx('group relative z-10 bg-line outline-none', upright ? 'w-px' : 'h-px')}
    >
      <span
        className={clsx(
          'absolute top-1/2 left-1/2 -translate-1/2 rounded-full bg-line-strong group-hover:bg-accent group-focus-visible:bg-accent group-focus-visible:ring-4 group-focus-visible:ring-accent/30',
          upright ? 'h-9 w-[5px]' : 'h-[5px] w-9',
        )}
      />
    </Separator>
  );
}
