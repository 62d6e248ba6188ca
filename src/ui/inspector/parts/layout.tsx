import { clsx } from 'clsx';
import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';

/** A band across the inspector, ruled off from the one above. */
export function Section({
  title,
  aside,
  children,
}: {
  title?: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="flex flex-col gap-1.5 border-t px-4.5 py-3.5 empty:hidden">
      {title !== undefined && (
        <div className="flex min-h-5 items-center justify-between gap-3">
          <h3 className="font-semibold">{title}</h3>
          <div className="text-xs text-muted tabular-nums">{aside}</div>
        </div>
      )}
      {children}
    </div>
  );
}

export const Hint = ({ children }: { children: ReactNode }): ReactNode => <p className="text-muted">{children}</p>;

const ROW = 'flex min-h-7 w-full items-center gap-1.5 rounded-md text-left text-muted hover:text-ink max-lg:min-h-11';

interface MoreRowProps {
  label: string;
  value?: string;
  onClick: () => void;
}

/** Opens a form. */
export function MoreRow({ label, value, onClick }: MoreRowProps): ReactNode {
  return (
    <button type="button" className={ROW} onClick={onClick}>
      <ChevronRight aria-hidden className="-ml-0.5 size-3.5 shrink-0" />
      <span className="grow">{label}</span>
      {value && <span className="max-w-1/2 truncate font-medium text-ink"> {value}</span>}
    </button>
  );
}

/** Unfolds in place. Its content is rendered only while it is open. */
export function Fold({ label, children }: { label: ReactNode; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <div>
      <button type="button" aria-expanded={open} className={ROW} onClick={() => setOpen(!open)}>
        <ChevronRight
          aria-hidden
          className={clsx('-ml-0.5 size-3.5 shrink-0 transition-transform', open && 'rotate-90')}
        />
        {label}
      </button>
      {open && <div className="flex flex-col gap-1 pt-0.5 pb-1">{children}</div>}
    </div>
  );
}

/** A fact whose value is null or false is left out. */
export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="flex flex-col gap-1">
      {facts
        .filter(([, value]) => value !== null && value !== false)
        .map(([label, value]) => (
          <div key={label} className="flex min-h-5 items-baseline justify-between gap-4">
            <dt className="shrink-0 text-muted">{label}</dt>
            <dd className="min-w-0 text-right font-medium wrap-anywhere tabular-nums">{value}</dd>
          </div>
        ))}
    </dl>
  );
}
