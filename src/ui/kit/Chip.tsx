import { clsx } from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

const SHAPE = 'inline-flex max-w-full items-center gap-1 rounded-full border px-2 text-xs';

/** A small fact, such as a taint or a label. */
export function Chip({ className, ...rest }: ComponentProps<'span'>): ReactNode {
  return <span className={clsx(SHAPE, 'min-h-5 bg-surface text-muted', className)} {...rest} />;
}

/** A small action, or a toggle when it has `aria-pressed`. */
export function ChipButton({ className, ...rest }: ComponentProps<'button'>): ReactNode {
  return (
    <button
      type="button"
      className={clsx(
        SHAPE,
        'h-6 bg-surface whitespace-nowrap enabled:hover:border-line-strong enabled:hover:bg-sunken disabled:opacity-40',
        'aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent-ink',
        className,
      )}
      {...rest}
    />
  );
}
