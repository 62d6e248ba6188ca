import { clsx } from 'clsx';
import { useId, type ReactNode } from 'react';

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
