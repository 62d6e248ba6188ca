import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Tooltip } from './Tooltip';

const VARIANTS = {
  primary: 'bg-ink text-surface enabled:hover:bg-ink/85',
  outline: 'border bg-surface enabled:hover:bg-sunken',
  ghost: 'text-muted enabled:hover:bg-sunken enabled:hover:text-ink',
  danger: 'border text-danger-ink enabled:hover:bg-danger-soft',
};
const SIZES = { normal: 'h-8 min-w-8 rounded-lg text-sm', small: 'h-6 min-w-6 rounded-md text-xs' };

interface ButtonProps extends ComponentProps<'button'> {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
}

export function Button(props: ButtonProps): ReactNode {
  const { variant = 'outline', size = 'normal', icon: Icon, className, children, ...rest } = props;
  return (
    <button
      type="button"
      className={clsx(
        'inline-flex shrink-0 items-center justify-center gap-1.5 font-medium whitespace-nowrap disabled:opacity-40',
        VARIANTS[variant],
        SIZES[size],
        children !== undefined && (size === 'small' ? 'px-2' : 'px-3'),
        className,
      )}
      {...rest}
    >
      {Icon && <Icon aria-hidden className={clsx('shrink-0', size === 'small' ? 'size-3.5' : 'size-4')} />}
      {children}
    </button>
  );
}

/** An icon-only button. `label` is its accessible name and tooltip. */
export function IconButton({ label, ...rest }: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <Tooltip content={label}>
      <Button variant="ghost" aria-label={label} {...rest} />
    </Tooltip>
  );
}
